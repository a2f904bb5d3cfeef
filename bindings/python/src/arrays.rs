//! NumPy arrays of Sokoban boards.

use std::hash::Hash;

use numpy::{Element, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sokoban_klotski::{Error, Grids, Legend, NumberLegend, Positions, Sokoban, SokobanEvaluator};

use crate::convert::OrValueError;

type Pair<'py, T> = (PyReadonlyArray3<'py, T>, Option<PyReadonlyArray3<'py, T>>);

/// The state and any fixed layer, each contiguous, and boards by rows by columns.
#[derive(FromPyObject)]
pub enum Layers<'py> {
    U8(Pair<'py, u8>),
    I8(Pair<'py, i8>),
    I32(Pair<'py, i32>),
    I64(Pair<'py, i64>),
}

/// [`Grids`] of any type of number.
pub trait Boards: Positions<SokobanEvaluator> {
    fn level(&self, index: usize) -> Result<Sokoban, Error>;
}

impl<T: Copy + Into<i64> + Hash + Eq + Sync> Boards for Grids<'_, T> {
    fn level(&self, index: usize) -> Result<Sokoban, Error> {
        self.level(index)
    }
}

impl Layers<'_> {
    pub fn boards<'a>(&'a self, legend: &'a NumberLegend) -> PyResult<Box<dyn Boards + 'a>> {
        match self {
            Self::U8(pair) => boards(pair, legend),
            Self::I8(pair) => boards(pair, legend),
            Self::I32(pair) => boards(pair, legend),
            Self::I64(pair) => boards(pair, legend),
        }
    }
}

fn boards<'a, T: Element + Copy + Into<i64> + Hash + Eq>(
    (state, fixed): &'a Pair<T>,
    legend: &'a NumberLegend,
) -> PyResult<Box<dyn Boards + 'a>> {
    let fixed = fixed.as_ref().map(|it| it.as_slice()).transpose()?;
    let size = (state.shape()[2], state.shape()[1]);
    Ok(Box::new(Grids::new(legend, size, state.as_slice()?, fixed).or_value_error()?))
}

pub fn legend(text: &str) -> PyResult<Legend> {
    text.parse().map_err(|cause| format!("invalid legend {text:?}: {cause}")).or_value_error()
}

pub fn number_legend(text: &str) -> PyResult<NumberLegend> {
    let legend = NumberLegend::new(legend(text)?);
    legend
        .ok_or_else(|| format!("the legend {text:?} has characters, not numbers"))
        .or_value_error()
}
