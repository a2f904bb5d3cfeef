//! Pattern databases: exact distances in the puzzle that is left when the last pieces are dropped.
//!
//! Every solution also solves that abstraction, once the moves of the dropped pieces are left out.
//! So its distance is a lower bound, and what the dropped pieces need at least can be added to it.

mod bound;
mod forecast;
mod groups;
mod selection;
mod table;

pub use bound::PatternBound;
pub use selection::{Pattern, Patterns};
