//! The process and the machine: memory, signals, files, pipes and standard error.

mod allocator;
#[cfg(target_os = "linux")]
mod cgroup;
pub mod files;
pub mod memory;
pub mod pipes;
pub mod signals;
pub mod stderr;

use std::num::NonZeroUsize;
use std::thread;

/// Depth-first searches recurse. Only the pages that they touch are resident.
pub const SEARCH_STACK_BYTES: usize = 16 << 20;

/// `--threads`, or else one for each core.
pub fn wanted_threads(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
}
