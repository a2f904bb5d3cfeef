//! The process and the machine: memory, signals, files, pipes and standard error.

mod allocator;
pub mod files;
pub mod locks;
pub mod memory;
pub mod pipes;
pub mod signals;
pub mod stderr;
#[cfg(windows)]
mod windows;

use std::num::NonZeroUsize;
use std::thread;

use sokoban_klotski::task::default_threads;

use super::error::Error;

/// Depth-first searches recurse. Only the pages that they touch are resident.
pub const SEARCH_STACK_BYTES: usize = 16 << 20;

/// Starts a detached thread whose stack is large enough for a search.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let thread = thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(work);
    thread.map(drop).or_else(|cause| Error::usage(format!("cannot start a thread: {cause}")))
}

/// Runs `work` with at least the 8 MiB of stack that the main thread has on Unix. Windows gives it 1 MiB.
pub fn with_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if !cfg!(windows) {
        return work();
    }
    let builder = thread::Builder::new().stack_size(SEARCH_STACK_BYTES);
    thread::scope(|scope| match builder.spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}

/// `--threads`, or else one for each core.
pub fn wanted_threads(asked: Option<NonZeroUsize>) -> usize {
    asked.map_or_else(default_threads, usize::from)
}
