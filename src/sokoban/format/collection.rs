//! The levels of one file, with their titles and notes.

use std::borrow::Cow;
use std::str::FromStr;

use super::xsb::LevelError;
use super::{slc, sok, stored};
use crate::sokoban::Level;

/// Why a whole file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// There is nothing in it that looks like a board.
    #[error(
        "no level found: a board is rows of # @ + $ * . and spaces with nothing else on their \
         lines, in UTF-8, or in UTF-16 with a byte order mark"
    )]
    NoLevel,
    /// It holds more than [`Collection::MAX_LEVELS`].
    #[error("too large: a file may hold {} levels", Collection::MAX_LEVELS)]
    TooManyLevels,
    /// It starts with `<`, and is not well-formed XML.
    #[error("line {line}: the XML does not parse: {cause}")]
    Xml {
        /// Where the fault is, from 1.
        line: usize,
        /// What it is.
        cause: String,
    },
}

/// The contents of an XSB, SOK, SLC, Boxoban or BoxMan file. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub(super) notes: String,
    pub(super) entries: Vec<Entry>,
}

impl Collection {
    /// The most levels that one file may hold.
    pub const MAX_LEVELS: usize = 1_000_000;

    /// The text about the collection as a whole.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// The levels in the order of the file, invalid ones included. There is at least one.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// As [`entries`](Self::entries), to keep.
    pub fn into_entries(self) -> Vec<Entry> {
        self.entries
    }
}

impl FromStr for Collection {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}'));
        if text.contains('\r') {
            text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        let is_xml = text.trim_start().starts_with('<');
        let collection = if is_xml { slc::read(&text) } else { sok::read(&text) }?;
        if collection.entries.is_empty() { Err(FileError::NoLevel) } else { Ok(collection) }
    }
}

/// Where a board stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// On whole lines, from this one on.
    Line(usize),
    /// For each row, its line and the number of characters before it there.
    Rows(Vec<(usize, usize)>),
}

/// One board of a [`Collection`]. It stays text until it is asked for, which keeps large files cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) title: Option<Box<str>>,
    pub(super) board: Box<str>,
    pub(super) origin: Origin,
    pub(super) notes: String,
}

impl Entry {
    /// The title, if the file gives one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level, or why the board is not one, with the place in the file.
    pub fn level(&self) -> Result<Level, LevelError> {
        self.board.parse().map_err(|error: LevelError| {
            error.in_file(|index| match &self.origin {
                Origin::Line(first) => (first + index, 0),
                Origin::Rows(starts) => starts[index.min(starts.len() - 1)],
            })
        })
    }

    /// The board as the file has it.
    pub fn board(&self) -> &str {
        &self.board
    }

    /// The rest of the level's text: its author, comments, solutions and saved games.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// The moves of each solution in the notes, unchecked. Saved and reverse games are left out.
    pub fn stored_solutions(&self) -> Vec<String> {
        stored::solutions(&self.notes)
    }

    /// The board, title and notes as SOK text, to be set off from other levels by a blank line.
    pub fn to_sok(&self) -> String {
        let board = self.level().map_or_else(|_| self.board.trim_end().into(), |it| it.to_string());
        // A line above the board keeps the last note of the level before from passing for a title.
        match &self.title {
            Some(title) => format!("; {title}\n{board}\nTitle: {title}\n{}", self.notes),
            None if self.notes.is_empty() => format!(":: untitled\n{board}\n"),
            None => format!(":: untitled\n{board}\n\n{}", self.notes),
        }
    }
}
