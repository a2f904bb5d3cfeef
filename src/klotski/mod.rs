//! Sliding-block puzzles: Huarong Dao, Rush Hour, numbered tiles and any other board of polyominoes.

mod bits;
mod blocks;
pub mod catalogue;
mod context;
mod difficulty;
mod evaluate;
mod fingerprint;
mod format;
pub mod generate;
mod hint;
mod layout;
mod metric;
mod names;
mod optimize;
mod options;
pub mod params;
mod rules;
mod solve;
pub mod tiles;

pub use blocks::{Analysis, analyze, bounds};
pub use difficulty::difficulty;
pub use evaluate::Evaluator;
pub use format::{
    Assumption, Blank, Cause, Cell, Entries, Entry, GoalOptions, LayoutError, Reader,
};
pub use hint::hint;
pub use layout::{Goal, Label, Layout, Piece, Rules, Terrain};
pub use metric::Metric;
pub use optimize::optimize;
pub use options::{Algorithm, Known, OnSolution, Options};
pub use params::Params;
pub use rules::{Fault, Game, Move, Rejection, Solution};
pub use solve::solve;
