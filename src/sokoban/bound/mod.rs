//! Lower bounds on the pushes, or pulls, that a position still needs.

pub mod assignment;
pub mod matching;
pub mod pairs;
pub mod potential;
