//! A* for boards with a few singles, which are the pieces of one cell.
//!
//! Such pieces multiply the positions most. So a position is split into its *skeleton*, which is all
//! the other pieces, and the cells of the singles. Only skeletons are hashed and looked up in a pattern
//! database. Each has a row with two bytes for every way to lay the singles on the cells it leaves free.
//!
//! ```text
//! A A x B
//! A A . B      the free cells are x . . x, which is one of 6 ways, so the row has 6 costs
//! C C . x
//! ```

mod search;
mod singles;
mod successors;
mod table;

pub use search::SkeletonAStar;
pub use singles::Singles;
