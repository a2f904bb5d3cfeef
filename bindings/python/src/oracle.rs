//! Distances and the worth of each move, for batches of positions.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sokoban_klotski::task::klotski::default_options;
use sokoban_klotski::task::values::Choice;
use sokoban_klotski::task::{CallLimits, Evaluate, Reply};
use sokoban_klotski::{
    Direction, Distance, Evaluation, Evaluator, EvaluatorPool, KlotskiEvaluator, Positions,
    SokobanEvaluator, SokobanLines, SokobanOptions, Solver,
};

use crate::arrays::{self, Layers};
use crate::convert::{Json, Options, with_all};
use crate::interrupt::{briefly, interruptible};
use crate::layout::Layout;
use crate::level::Level;

const LOST: i32 = -1;
const UNKNOWN: i32 = -2;
/// It can be solved, but the distance is not known. Python tells the two apart in another array.
const SOLVABLE: i32 = -3;

/// The distance of a position, the four after it, and whether a limit was reached.
type Row = [i32; 6];
/// A [`Row`] for each position, end to end, and the index and the cause of each that is invalid.
type Table<'py> = (Bound<'py, PyArray1<i32>>, Vec<(usize, String)>);

/// The mutex is only to make it `Sync`.
struct Oracle<E> {
    pool: Mutex<EvaluatorPool<E>>,
    cancelled: Arc<AtomicBool>,
    solvable_only: bool,
}

impl<E: Evaluator> Oracle<E> {
    fn new<Metric: Choice + Send + 'static>(
        options: Options,
        make: fn(Evaluate<Metric>, Solver) -> E,
    ) -> PyResult<Self>
    where
        E: 'static,
    {
        let (evaluate, limits) =
            with_all(options, |it| Ok((Evaluate::take(it)?, CallLimits::take(it)?)))?;
        let cancelled = Arc::<AtomicBool>::default();
        let pool =
            EvaluatorPool::new(limits.solver(cancelled.clone()), move |it| make(evaluate, it));
        Ok(Self { pool: Mutex::new(pool), cancelled, solvable_only: evaluate.solvable_only })
    }

    fn ask<T: Clone + Send>(
        &mut self,
        py: Python,
        positions: &dyn Positions<E>,
        keep: impl Fn(&Evaluation) -> T + Sync,
    ) -> PyResult<Vec<Result<T, Box<sokoban_klotski::Error>>>> {
        let (pool, mut answers) = (self.pool.get_mut().unwrap(), Vec::new());
        self.cancelled.store(false, Relaxed);
        briefly(py, || pool.evaluate_briefly(positions, &keep, &mut answers));
        if answers.len() < positions.count() {
            let search = || pool.evaluate(positions, &keep, &mut answers);
            if let (_, Some(raised)) = interruptible(py, &self.cancelled, search)? {
                return Err(raised);
            }
        }
        Ok(answers)
    }

    fn table<'py>(
        &mut self,
        py: Python<'py>,
        positions: &dyn Positions<E>,
    ) -> PyResult<Table<'py>> {
        let (answers, mut faults) = (self.ask(py, positions, row)?, Vec::new());
        let mut table = Vec::with_capacity(answers.len());
        for (index, answer) in answers.into_iter().enumerate() {
            table.push(answer.unwrap_or_else(|error| {
                faults.push((index, error.to_string()));
                [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 0]
            }));
        }
        Ok((table.into_flattened().into_pyarray(py), faults))
    }

    /// The command's JSON for each of `positions`, which are all valid.
    fn records(&mut self, py: Python, positions: &dyn Positions<E>) -> PyResult<Vec<Json>> {
        let solvable_only = self.solvable_only;
        let record = |evaluation: &Evaluation| {
            let mut reply = Reply::new(solvable_only);
            reply.of_evaluation(evaluation, &[]);
            Json(reply.text)
        };
        Ok(self.ask(py, positions, record)?.into_iter().flatten().collect())
    }
}

/// A step that is blocked leaves the distance as it is, and so does a walk where only pushes count.
fn row(evaluation: &Evaluation) -> Row {
    let code = |distance, is_solvable| match distance {
        Distance::Exact(length) => length as i32,
        Distance::Lost => LOST,
        _ if is_solvable == Some(true) => SOLVABLE,
        _ => UNKNOWN,
    };
    let mut row = [code(evaluation.distance(), evaluation.solvable()); 6];
    for ((name, distance), (_, is_safe)) in evaluation.next().zip(evaluation.safe()) {
        if let &[letter] = name.as_bytes()
            && let Some(direction) = Direction::from_letter(letter.into())
        {
            row[1 + direction as usize] = code(distance, is_safe);
        }
    }
    row[5] = evaluation.stop().is_some().into();
    row
}

#[pyclass(module = "sokoban_klotski._native")]
pub struct SokobanOracle(Oracle<SokobanEvaluator>);

#[pymethods]
impl SokobanOracle {
    #[new]
    fn new(options: Options) -> PyResult<Self> {
        Oracle::new(options, |it, solver| it.sokoban(SokobanOptions::default(), solver)).map(Self)
    }

    fn of_layers<'py>(
        &mut self,
        py: Python<'py>,
        layers: Layers,
        legend: &str,
    ) -> PyResult<Table<'py>> {
        self.0.table(py, &*layers.boards(&arrays::number_legend(legend)?)?)
    }

    fn of_texts<'py>(
        &mut self,
        py: Python<'py>,
        texts: Vec<PyBackedStr>,
        legend: Option<&str>,
    ) -> PyResult<Table<'py>> {
        let legend = legend.map(arrays::legend).transpose()?;
        self.0.table(py, &SokobanLines { lines: &texts, legend: legend.as_ref() })
    }

    fn of_puzzles<'py>(
        &mut self,
        py: Python<'py>,
        puzzles: Vec<Py<Level>>,
    ) -> PyResult<Table<'py>> {
        self.0.table(py, &Vec::from_iter(puzzles.iter().map(|it| &it.get().puzzle)))
    }

    fn records(&mut self, py: Python, puzzles: Vec<Py<Level>>) -> PyResult<Vec<Json>> {
        self.0.records(py, &Vec::from_iter(puzzles.iter().map(|it| &it.get().puzzle)))
    }
}

#[pyclass(module = "sokoban_klotski._native")]
pub struct KlotskiOracle(Oracle<KlotskiEvaluator>);

#[pymethods]
impl KlotskiOracle {
    #[new]
    fn new(options: Options) -> PyResult<Self> {
        Oracle::new(options, |it, solver| it.klotski(default_options(), solver)).map(Self)
    }

    fn of_puzzles<'py>(
        &mut self,
        py: Python<'py>,
        puzzles: Vec<Py<Layout>>,
    ) -> PyResult<Table<'py>> {
        self.0.table(py, &Vec::from_iter(puzzles.iter().map(|it| &it.get().puzzle)))
    }

    fn records(&mut self, py: Python, puzzles: Vec<Py<Layout>>) -> PyResult<Vec<Json>> {
        self.0.records(py, &Vec::from_iter(puzzles.iter().map(|it| &it.get().puzzle)))
    }
}
