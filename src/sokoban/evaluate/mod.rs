//! Sokoban for an [oracle](crate::search::oracle).

mod evaluator;
mod outline_cache;
mod state_space;

pub use evaluator::{Caller, Evaluator};
