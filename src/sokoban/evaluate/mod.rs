//! Sokoban for an [oracle](crate::search::oracle).

mod evaluator;
mod spelling;
mod state_space;

pub use evaluator::Evaluator;
