//! The platform where there is an operating system.

use std::io;
use std::path::Path;
use std::thread::{Builder, Scope, ScopedJoinHandle};
pub use std::time::Instant;

/// A large table of bytes.
pub use memmap2::MmapMut as Pages;

/// Tells the clock of work that has been counted. A real clock has no use for it.
#[inline]
pub fn note_work(_work: u64) {}

/// `None` if the system has no thread to spare.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    Builder::new().spawn_scoped(scope, job).ok()
}

/// [`spawn`] with a stack of `bytes`.
pub fn spawn_with_stack<'scope>(
    scope: &'scope Scope<'scope, '_>,
    bytes: usize,
    job: impl FnOnce() + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, ()>> {
    Builder::new().stack_size(bytes).spawn_scoped(scope, job).ok()
}

/// Zeros, for a table that is read at scattered places.
pub fn zeroed_pages(bytes: usize) -> io::Result<Pages> {
    let pages = Pages::map_anon(bytes)?;
    // On small pages most of the time of a lookup goes on TLB misses.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// The directory for cached tables, if one was `asked` for and there are files.
pub fn cache_directory(asked: Option<&Path>) -> Option<&Path> {
    asked
}
