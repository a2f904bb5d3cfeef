//! Runs a search without the GIL, and stops it when a signal handler raises, as at Ctrl-C.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

/// How often the caller's thread lets Python run its signal handlers.
pub const TICK: Duration = Duration::from_millis(50);

/// Depth-first searches recurse, and Python's own threads may have small stacks.
const STACK_BYTES: usize = 16 << 20;

pub fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs a `search` of about a millisecond or less on the caller's thread. Starting another and
/// waiting for it takes longer than a small puzzle does.
pub fn briefly<T: Send>(py: Python, search: impl FnOnce() -> T + Send) -> T {
    py.detach(|| stacker::maybe_grow(STACK_BYTES / 4, STACK_BYTES, search))
}

/// Gives what `search` returns, and any exception for which `cancelled` was set.
///
/// The thread ends with the call, so none is left when the process forks.
pub fn interruptible<T: Send>(
    py: Python,
    cancelled: &AtomicBool,
    search: impl FnOnce() -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let thread = search_thread().spawn_scoped(scope, || {
                let _running = running;
                search()
            })?;
            let mut raised = None;
            while raised.is_none() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                raised = handle_signals().err();
                cancelled.fetch_or(raised.is_some(), Relaxed);
            }
            Ok((thread.join().unwrap_or_else(|panic| resume_unwind(panic)), raised))
        })
    })
}

/// For a thread that has released the GIL. It does nothing once the interpreter is shutting down.
pub fn handle_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}
