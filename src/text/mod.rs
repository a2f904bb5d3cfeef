//! What the readers of both puzzles share.

#[cfg(feature = "encoding")]
pub mod decode;
pub mod foreign;
pub mod line_ends;
pub mod moves;
pub mod tokens;
pub mod wrapping;
