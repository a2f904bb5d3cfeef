//! Sliding blocks, for callers of the library.

mod evaluator;
mod options;
mod puzzle;
mod searches;

pub use evaluator::KlotskiEvaluator;
pub use options::KlotskiOptions;
pub use puzzle::Klotski;
pub use searches::{KlotskiAnalysis, KlotskiReport};
