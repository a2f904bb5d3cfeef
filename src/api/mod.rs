//! The promised API: a thin layer over the solvers, which leaves them free to change.

#![deny(missing_docs)]

mod klotski;
mod limits;
mod sokoban;

pub use klotski::{Klotski, KlotskiSolution};
pub use limits::Limits;
pub use sokoban::Sokoban;

use crate::search::outcome::{self, Status, Stop};

/// How the work on a puzzle ended. Any solution in it has been replayed under the plain rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<Solution> {
    /// A solution, as short as was asked for.
    Solved(Solution),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The search gave up.
    #[non_exhaustive]
    Limit {
        /// Why it did.
        stop: Stop,
        /// The shortest solution that it had found.
        best: Option<Solution>,
        /// No solution is shorter than this, in the metric that was asked for.
        lower_bound: usize,
    },
}

impl<Solution> Outcome<Solution> {
    /// The solution, if the puzzle was solved.
    pub fn solved(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    fn new<Found: Into<Solution>, Metric>(outcome: outcome::Outcome<Found, Metric>) -> Self {
        let best = outcome.solution.map(Found::into);
        let lower_bound = outcome.lower_bound.unwrap_or(0) as usize;
        match outcome.status {
            Status::Solved => Self::Solved(best.expect("a solved outcome has its solution")),
            Status::Unsolvable => Self::Unsolvable,
            Status::Limit(stop) => Self::Limit { stop, best, lower_bound },
        }
    }
}

/// Why a text is not a puzzle, or some moves are not a solution. It names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The one puzzle that a text was meant to hold.
fn only<Puzzle>(puzzles: Vec<Result<Puzzle, Error>>) -> Result<Puzzle, Error> {
    let [puzzle] = puzzles.try_into().map_err(|puzzles: Vec<_>| {
        Error(format!("the text holds {} puzzles, not one: use `parse_all`", puzzles.len()))
    })?;
    puzzle
}
