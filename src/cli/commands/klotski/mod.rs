//! The sliding-block subcommands: their tasks, their input, and the list of built-in layouts.

mod layouts;
mod list;
mod tasks;

pub use list::list;
pub use tasks::{analyze, evaluate, generate, optimize, solve, verify};
