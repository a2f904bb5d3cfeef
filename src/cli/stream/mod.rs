//! A line in and a line out, for as long as lines come.
//!
//! `run` takes the `request` in each of the `lines` to the library's evaluator, and leaves
//! each reply in the `buffer`.

mod buffer;
mod lines;
mod request;
mod run;

pub use run::{run, solver};
