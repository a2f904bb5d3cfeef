//! The promised API: a thin layer over the solvers, which leaves them free to change.

#![deny(missing_docs)]

mod error;
mod klotski;
mod known;
mod limits;
mod sokoban;
mod solver;

pub use error::{Error, ErrorKind};
pub use klotski::{
    Klotski, KlotskiAnalysis, KlotskiEvaluator, KlotskiMove, KlotskiOptions, KlotskiReport,
    KlotskiSolution,
};
pub use limits::Limits;
pub use sokoban::{Sokoban, SokobanEvaluator, SokobanOptions, SokobanReport};
pub use solver::{Attempt, Solver};
