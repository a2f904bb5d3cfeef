//! Levels and moves, to and from text.
//!
//! One [`Reader`] covers every kind of file, a level at a time. XML goes to `slc`. Anything else
//! goes through `sok`, in these steps:
//!
//! | Module | Step |
//! | --- | --- |
//! | `lines` | marks comment blocks, and has `wrapping` take off quote marks, strings and tags |
//! | `boards` | finds the runs of `rows` that are levels |
//! | `titles` | shares out the text between two boards as titles and notes |
//! | `notation` | when a level is asked for, reads its board as [`xsb`] or in a [`Legend`] |

mod assumption;
mod boards;
mod collection;
mod entry;
mod keys;
mod legend;
mod lines;
pub mod lurd;
mod notation;
mod rows;
mod run_length;
mod slc;
mod sok;
mod solutions;
mod stored;
mod titles;
mod wrapping;
mod write;
pub mod xsb;

pub use assumption::Assumption;
pub use collection::{Collection, Reader, read_line};
pub use entry::Entry;
pub use legend::{Legend, LegendError};
pub use notation::Reading;
pub use solutions::{StoredSolution, count_moves};
