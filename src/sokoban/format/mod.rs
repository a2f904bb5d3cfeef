//! Levels and moves, to and from text.
//!
//! One reader covers every kind of file. XML goes to [`slc`]. In anything else, [`lines`] finds the
//! boards and [`sok`] shares out the text between them as titles and notes. [`xsb`] then turns a
//! board into a level, and [`stored`] finds the solutions in its notes.

mod collection;
mod lines;
pub mod lurd;
mod run_length;
mod slc;
mod sok;
mod stored;
pub mod xsb;

pub use collection::{Collection, Entry, FileError};
