//! Levels and moves, to and from text.

pub mod lurd;
mod run_length;
pub mod xsb;
