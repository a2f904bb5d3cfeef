//! The traditional Huarong Dao layouts, built into the program.

pub use super::format::built_in::TEXT;
use super::format::{Entry, Reader, built_in};

/// Every built-in layout. Its `title` is the Chinese name and its `name` the slug.
pub fn all() -> Vec<Entry> {
    Reader::default().read(TEXT)
}

/// Looks a layout up by its Chinese name, in either script, or by its slug in either case.
pub fn find(name: &str) -> Option<Entry> {
    Reader::default().read(built_in::find(name)?).pop()
}
