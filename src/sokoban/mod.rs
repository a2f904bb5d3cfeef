//! Sokoban: a player pushes boxes, one at a time, until each stands on a goal.

pub mod bits;
pub mod board;
pub mod bound;
pub mod cuts;
pub mod deadlock;
pub mod exact;
mod fast;
pub mod fess;
pub mod format;
pub mod frame;
pub mod lanes;
pub mod level;
pub mod lone_box;
mod lost;
pub mod optimize;
pub mod options;
pub mod portfolio;
pub mod position;
pub mod route;
pub mod rules;
mod shorten;
mod solve;
mod subsets;
pub mod tables;

pub use level::Level;
pub use lost::{TurningPoint, last_solvable};
pub use options::{Algorithm, Metric, Options};
pub use rules::{Rejection, Solution};
pub use shorten::optimize;
pub use solve::solve;
