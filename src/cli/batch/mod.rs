//! Runs a [`Task`] over all the puzzles of a command line.
//!
//! `run` reads as the steps of a run. `plan` turns puzzles into jobs, `resume` leaves out those that
//! are done, `pool` shares the rest among threads, and `results` takes in what they find.

mod attempt;
mod decoded;
mod duplicates;
mod earlier;
mod gate;
mod output;
mod paths;
mod plan;
mod pool;
mod progress;
mod results;
mod resume;
mod run;
mod tally;
mod task;

pub use earlier::Earlier;
pub use pool::{EXIT_DEADLINE, TICK};
pub use run::{run, summarise};
pub use tally::{ExitStatus, Tally};
pub use task::{GivenMoves, Task};
