//! New puzzles, for callers of the library.

mod generator;
mod item;
mod keys;
mod kinds;
mod options;
mod order;
mod series;

pub use generator::Generator;
pub use item::{Generated, Shortfall};
pub use kinds::{KlotskiGenerator, SokobanGenerator, SokobanShape};
pub use options::GenerateOptions;
