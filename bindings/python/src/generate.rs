//! A series of new puzzles, which threads make a little ahead of the reader.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use pyo3::prelude::*;
use sokoban_klotski::task::{self, Arguments, SeriesCall, SeriesTask};

use crate::calls::solver;
use crate::convert::{Json, Options, OrValueError};
use crate::interrupt::{TICK, handle_signals, search_thread};
use crate::layout::Layout;
use crate::level::Level;

/// How many puzzles may wait to be read.
const MOST_WAITING: usize = 16;

/// A puzzle with its JSON and its verdict, or why the series ended early.
#[derive(IntoPyObject)]
enum Item {
    Level(Level, Json, String),
    Layout(Layout, Json, String),
    Shortfall(String),
}

#[pyclass(module = "sokoban_klotski._native")]
pub struct Series {
    cancelled: Arc<AtomicBool>,
    /// The mutex is only to make it `Sync`.
    state: Mutex<State>,
}

enum State {
    /// Nothing runs until the first puzzle is asked for.
    Ready(Box<dyn FnOnce() + Send>, Receiver<Item>),
    Running(JoinHandle<()>, Receiver<Item>),
    Closed,
}

impl Series {
    fn new<T: SeriesTask + Send + Sync + 'static>(
        py: Python,
        call: SeriesCall<T>,
        excluded: impl Iterator<Item = T::Puzzle>,
        item: fn(T::Puzzle, String, Json, String) -> Item,
    ) -> PyResult<Self> {
        let cancelled = Arc::<AtomicBool>::default();
        let mut generator =
            call.start(solver(py, &call.limits, cancelled.clone())).or_value_error()?;
        excluded.for_each(|puzzle| generator.exclude(&puzzle));
        let ((sender, items), mut place) = (mpsc::sync_channel(MOST_WAITING), 0);
        let make = move || {
            generator.for_each_in_parallel(|made| {
                place += 1;
                let _closed = sender.send(match made {
                    Ok(made) => {
                        let title = task::Series::title(call.series.level(made.number, place));
                        let verdict = call.task.answer(&made, &()).verdict().to_string();
                        let json = Json(call.json(&made, place, &()));
                        item(made.puzzle, title, json, verdict)
                    }
                    Err(shortfall) => Item::Shortfall(call.shortfall(&shortfall)),
                });
            })
        };
        Ok(Self { cancelled, state: Mutex::new(State::Ready(Box::new(make), items)) })
    }
}

#[pymethods]
impl Series {
    #[staticmethod]
    fn sokoban(py: Python, options: Options, exclude: Vec<Py<Level>>) -> PyResult<Self> {
        let call = SeriesCall::sokoban(Arguments::new(options)).or_value_error()?;
        let excluded = exclude.iter().map(|it| it.get().puzzle.clone());
        Self::new(py, call, excluded, |puzzle, title, json, verdict| {
            Item::Level(puzzle.with_title(title).into(), json, verdict)
        })
    }

    #[staticmethod]
    fn klotski(py: Python, options: Options, exclude: Vec<Py<Layout>>) -> PyResult<Self> {
        let call = SeriesCall::klotski(Arguments::new(options)).or_value_error()?;
        let excluded = exclude.iter().map(|it| it.get().puzzle.clone());
        Self::new(py, call, excluded, |puzzle, title, json, verdict| {
            Item::Layout(puzzle.with_title(title).into(), json, verdict)
        })
    }

    /// `None` at the end.
    fn next(&mut self, py: Python) -> PyResult<Option<Item>> {
        let state = self.state.get_mut().unwrap();
        *state = match std::mem::replace(state, State::Closed) {
            State::Ready(make, items) => State::Running(search_thread().spawn(make)?, items),
            state => state,
        };
        let State::Running(_, items) = state else { return Ok(None) };
        py.detach(move || {
            let items: &mut Receiver<_> = items;
            loop {
                match items.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => handle_signals()?,
                    item => return Ok(item.ok()),
                }
            }
        })
    }

    /// Stops its threads, and raises any panic of theirs. A forked child must not call it.
    fn close(&mut self, py: Python) {
        self.cancelled.store(true, Relaxed);
        let state = std::mem::replace(self.state.get_mut().unwrap(), State::Closed);
        if let State::Running(thread, items) = state {
            drop(items);
            py.detach(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
}
