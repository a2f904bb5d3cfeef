//! Everything that is written to standard error, so that no text mixes with the progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::RwLock;

use indicatif::ProgressBar;
use sokoban_klotski::render::printable;

static PROGRESS: RwLock<Option<ProgressBar>> = RwLock::new(None);

pub fn complain(message: impl Display) {
    remark(format_args!("solve: {message}"));
}

/// One line, in one write, so that jobs which share a log do not mix their lines.
pub fn remark(message: impl Display) {
    let line = format!("{}\n", printable(&message.to_string()));
    // If standard error is closed, the failure cannot be reported either.
    let _ = above_progress(|| io::stderr().write_all(line.as_bytes()));
}

/// Keeps `bar` below all other text, and clears the one before it.
pub fn set_progress(bar: Option<ProgressBar>) {
    let old = std::mem::replace(&mut *PROGRESS.write().unwrap(), bar);
    old.iter().for_each(ProgressBar::finish_and_clear);
}

/// Hides the progress bar while `write` writes to the terminal.
pub fn above_progress<T>(write: impl FnOnce() -> T) -> T {
    match &*PROGRESS.read().unwrap() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
