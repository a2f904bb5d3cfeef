//! What the readers of both puzzles share.

pub mod foreign;
pub mod moves;
pub mod tokens;
pub mod wrapping;
