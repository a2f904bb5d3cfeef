//! Shortens a valid solution.

mod detour;
mod incumbent;
mod optimizer;
mod shortcuts;
mod splice;
mod sweep;
mod tidy;
mod vicinity;

pub use incumbent::{Incumbent, Length};
pub use optimizer::{Listener, Optimizer, Params, Technique, polish};
