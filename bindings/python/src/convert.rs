//! Options and text on the way in, and records and errors on the way out.

use std::fmt::Display;
use std::io::Read;

use jiter::PythonParse;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sokoban_klotski::task::{Arguments, values};
use sokoban_klotski::{Point, decode};

/// Names and values, as the command has them.
pub type Options = Vec<(String, String)>;

/// A line of the command's output, which Python gets as a `dict`. All records share the strings of
/// their keys, which makes this three times as fast as Python's own `json`.
#[derive(Clone)]
pub struct Json(pub String);

impl<'py> IntoPyObject<'py> for Json {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PythonParse::default().python_parse(py, self.0.as_bytes()).or_value_error()
    }
}

pub trait OrValueError<T> {
    fn or_value_error(self) -> PyResult<T>;
}

impl<T, Cause: Display> OrValueError<T> for Result<T, Cause> {
    fn or_value_error(self) -> PyResult<T> {
        self.map_err(|cause| PyValueError::new_err(cause.to_string()))
    }
}

/// Gives `take` the options, and fails if it leaves any.
pub fn with_all<T>(
    options: Options,
    take: impl FnOnce(&mut Arguments) -> Result<T, sokoban_klotski::Error>,
) -> PyResult<T> {
    let mut arguments = Arguments::new(options);
    let taken = take(&mut arguments).or_value_error()?;
    arguments.finish().or_value_error().map(|()| taken)
}

/// The text of a file. `encoding` is a label such as `latin1`.
#[pyfunction]
pub fn text_of(data: &[u8], encoding: Option<&str>) -> PyResult<String> {
    let encoding = encoding.map(values::encoding).transpose();
    let encoding = encoding.map_err(|cause| format!("encoding: {cause}")).or_value_error()?;
    let mut text = String::new();
    decode(data, encoding)?.read_to_string(&mut text)?;
    Ok(text)
}

/// Rows and columns.
pub fn pairs(points: &[Point]) -> Vec<(usize, usize)> {
    points.iter().map(|point| (point.row, point.column)).collect()
}
