//! Shares the work among all the searches, since no rule can tell from a board which will suit it.
//!
//! Some prove bounds and some find solutions. It ends when one proves an answer, or when the best
//! solution meets the highest bound. At a limit the context holds both.

mod lane;
mod lane_kind;
mod search;

pub use search::{Aim, run};
