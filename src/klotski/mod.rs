//! Sliding-block puzzles: Huarong Dao, Rush Hour, numbered tiles and any other board of polyominoes.

pub mod catalogue;
pub mod format;
mod layout;
mod rules;
mod solver;

pub use format::{Blank, Cause, Entry, LayoutError};
pub use layout::{Goal, Label, Layout, Piece, Rules, Terrain};
pub use rules::{Fault, Game, Metric, Move, Rejection, Solution};
pub use solver::{Algorithm, Analysis, Options, analyze, solve};
