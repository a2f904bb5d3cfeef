//! Solving, hints, verifying, optimising and analysing.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use sokoban_klotski::task::{Arguments, Call, CallLimits, Finished, Input, Puzzle};
use sokoban_klotski::{Language, Message, Solver};

use crate::convert::{Json, Options, OrValueError};
use crate::interrupt::{briefly, interruptible};
use crate::layout::Layout;
use crate::level::Level;

/// How long one puzzle is tried on the caller's thread, before it is started again on another.
const BRIEF: Duration = Duration::from_micros(500);

/// A puzzle, its file and its level.
type Placed<P> = (Py<P>, Option<String>, usize);
/// The index of its puzzle, its JSON, its verdict and any certificate.
type Done = (usize, Json, Verdict, Option<String>);
/// The results, and the exception that cut them short, if one did.
type Outcome = (Vec<Done>, Option<Py<PyBaseException>>);

/// It is put into words only when it is read, which most are not.
#[pyclass(frozen, module = "sokoban_klotski._native")]
pub struct Verdict(Message, Language);

#[pymethods]
impl Verdict {
    fn __str__(&self) -> String {
        self.0.text(self.1)
    }
}

#[pyfunction]
pub fn run_sokoban(
    py: Python,
    command: &str,
    options: Options,
    puzzles: Vec<Placed<Level>>,
) -> PyResult<Outcome> {
    let call = Call::sokoban(command, Arguments::new(options)).or_value_error()?;
    let inputs = puzzles.iter().map(|it| input(&it.0.get().entry, it));
    run(py, &call, inputs.collect())
}

#[pyfunction]
pub fn run_klotski(
    py: Python,
    command: &str,
    options: Options,
    puzzles: Vec<Placed<Layout>>,
) -> PyResult<Outcome> {
    let call = Call::klotski(command, Arguments::new(options)).or_value_error()?;
    let inputs = puzzles.iter().map(|it| input(&it.0.get().entry, it));
    run(py, &call, inputs.collect())
}

fn input<'a, P, Entry>(puzzle: &'a Entry, (_, file, level): &'a Placed<P>) -> Input<'a, Entry> {
    Input { file: file.as_deref(), level: *level, puzzle }
}

fn run<P: Puzzle>(py: Python, call: &Call<P>, inputs: Vec<Input<P>>) -> PyResult<Outcome> {
    let cancelled = Arc::<AtomicBool>::default();
    let search = |solver: Solver| {
        let done = |Finished { input, json, answer }| {
            let verdict = Verdict(answer.verdict(), call.language);
            (input, Json(json), verdict, answer.certification.and_then(|it| it.text))
        };
        call.run(&inputs, &solver, &(), done)
    };
    if inputs.len() == 1 {
        let solver = solver(py, &call.limits, cancelled.clone());
        let results = briefly(py, || search(solver.cancelled_after(BRIEF)));
        if !cancelled.swap(false, Relaxed) {
            return Ok((results, None));
        }
    }
    let solver = solver(py, &call.limits, cancelled.clone());
    let (results, raised) = interruptible(py, &cancelled, || search(solver))?;
    Ok((results, raised.map(|error| error.into_value(py))))
}

/// Calls with no memory limit of their own share the default one, so that many Python threads stay
/// within it together. They also share pattern databases.
pub fn solver(_: Python, limits: &CallLimits, cancelled: Arc<AtomicBool>) -> Solver {
    // It is locked only under the GIL, and so never while the process forks.
    static SHARED: Mutex<Option<(u32, Solver)>> = Mutex::new(None);
    if limits.memory_limit.is_some() {
        return limits.solver(cancelled);
    }
    let (mut shared, id) = (SHARED.lock().unwrap(), process::id());
    // A parent's solver may have locks and leases of threads that a forked child lacks.
    std::mem::forget(shared.take_if(|(owner, _)| *owner != id));
    let (_, solver) = shared.get_or_insert_with(|| (id, limits.solver(Arc::default())));
    solver.sharing(&limits.limits().cancelled_by(cancelled))
}
