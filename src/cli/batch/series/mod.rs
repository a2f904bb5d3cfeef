//! A run of `generate`. The library makes the puzzles in order, and this writes them as a batch does.

mod resume;
mod run;

pub use run::run_series;
