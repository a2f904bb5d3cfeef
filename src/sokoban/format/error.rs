//! The faults of a whole file. Those of one level are in `xsb`.

use std::io;

/// The most levels that one file may hold.
pub const MAX_LEVELS: usize = 1_000_000;

/// Why a whole file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// There is nothing in it that looks like a board.
    #[error("no level found: a board is rows of # @ + $ * . and spaces, or needs --legend")]
    NoLevel,
    /// It holds more than a million levels.
    #[error("too large: a file may hold {MAX_LEVELS} levels")]
    TooManyLevels,
    /// It starts with `<`, and is not well-formed XML.
    #[error("line {line}: the XML does not parse: {cause}")]
    Xml {
        /// Where the fault is, from 1.
        line: usize,
        /// What it is.
        cause: String,
    },
    /// Its text could not be had.
    #[error("{0}")]
    Read(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Read(error.to_string())
    }
}
