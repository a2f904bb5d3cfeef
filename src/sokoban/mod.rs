//! Sokoban: a player pushes boxes, one at a time, until each stands on a goal.

pub mod format;
pub mod level;
pub mod rules;

pub use level::Level;
pub use rules::{Rejection, Solution};
