//! The Sokoban subcommands: their tasks, their input, and the files that they write beside results.

mod certify;
mod improvements;
mod levels;
mod tasks;

pub use tasks::{analyze, evaluate, generate, optimize, solve, verify};
