//! Sokoban, for callers of the library.

mod evaluator;
mod grids;
mod options;
mod puzzle;
mod searches;

pub use evaluator::{SokobanEvaluator, SokobanLines};
pub use grids::{Grids, NumberLegend};
pub use options::SokobanOptions;
pub use puzzle::Sokoban;
pub use searches::SokobanReport;
