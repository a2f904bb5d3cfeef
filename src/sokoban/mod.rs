//! Sokoban: a player pushes boxes, one at a time, until each stands on a goal.
//!
//! Each module may use those listed after it, and none before it.

// What a caller asks for.
mod certify;
mod evaluate;
pub mod generate;
mod hint;
mod turning_point;

mod difficulty;

mod fingerprint;

mod shorten;

mod solve;

pub mod options;

// The searches.
mod lost;

pub mod optimal;

pub mod fast;

pub mod exact;
pub mod optimize;
pub mod space;

// What they share.
mod findings;
pub mod tables;

pub mod heuristic;

pub mod deadlock;

pub mod board;

// The game itself.
pub mod certificate;
pub mod format;
pub mod metric;

pub mod rules;

pub mod level;

mod hole;

pub use certify::{Certificate, certify};
pub use difficulty::difficulty;
pub use evaluate::{Caller, Evaluator};
pub use fingerprint::fingerprint;
pub use hint::hint;
pub use level::Level;
pub use metric::Metric;
pub use options::{Algorithm, Known, Options, Params};
pub use rules::{Rejection, Solution};
pub use shorten::optimize;
pub use solve::{explain_loss, search, solve};
pub use turning_point::{TurningPoint, last_solvable};
