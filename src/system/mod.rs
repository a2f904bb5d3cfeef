//! The defaults that depend on the machine: its free memory, and the user's cache directory.

#![deny(missing_docs)]

#[cfg(target_os = "linux")]
mod cgroup;
mod memory;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;

pub use memory::{default_limit, peak_after, resident};

/// Where pattern databases are kept: `SOLVE_CACHE_DIR`, or `solve` in the user's cache directory.
pub fn cache_directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("SOLVE_CACHE_DIR").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("solve")))
}
