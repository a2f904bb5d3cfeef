//! Runs a [`Task`] over all the puzzles of a command line.
//!
//! `run` has the steps of a run in order. `plan` turns puzzles into jobs, `resume` leaves out those that
//! are done, `pool` runs the rest on threads, and `results` collects their answers.
//! `series` is the same for `generate`, which reads no puzzles.

mod attempt;
mod decoded;
mod duplicates;
mod output;
mod paths;
mod plan;
mod pool;
mod progress;
mod results;
mod resume;
mod run;
mod series;
mod tally;
mod task;
mod unrated;

pub use pool::{EXIT_DEADLINE, TICK};
pub use run::{run, summarise};
pub use series::run_series;
pub use tally::{ExitStatus, Tally};
pub use task::{SideOutput, Task};
