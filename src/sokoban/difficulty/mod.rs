//! How hard a level is for a person, from the shape of its shortest solutions.
//!
//! People's times follow how badly a level decomposes and how often the box changes, and hardly its
//! length (Jarušek and Pelánek, 2010). `docs/analyze.md` has the formula and what has been checked.

mod rate;
mod regroup;
mod shortest;
mod table;
mod terms;
mod traps;

pub use rate::{Rating, difficulty, rate_by_table, rate_exactly};
pub use table::grow_table;
