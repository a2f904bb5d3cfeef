//! The stable API: puzzles, options and solvers, in front of searches that are free to change.

#![deny(missing_docs)]

mod batch;
mod gate;
mod generate;
mod klotski;
mod known;
mod limits;
mod pool;
mod sokoban;
mod solver;

pub use batch::Worker;
pub use generate::{
    GenerateOptions, Generated, Generator, KlotskiGenerator, Shortfall, SokobanGenerator,
    SokobanShape,
};
pub use klotski::{Klotski, KlotskiAnalysis, KlotskiEvaluator, KlotskiOptions, KlotskiReport};
pub use limits::Limits;
pub use pool::{Evaluator, EvaluatorPool, Positions};
pub use sokoban::{
    Grids, NumberLegend, Sokoban, SokobanEvaluator, SokobanLines, SokobanOptions, SokobanReport,
};
pub use solver::{Attempt, Solver};
