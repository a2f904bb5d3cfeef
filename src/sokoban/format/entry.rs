//! One level of a file, with its title and notes.

use super::notation;
use super::xsb::{LevelError, RowStart};
use crate::sokoban::level::Level;

/// Where a board stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// On whole lines, from this one on.
    Line(usize),
    Rows(Vec<RowStart>),
}

/// One board of a file. It stays text until it is asked for, which keeps large files cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) title: Option<String>,
    pub(super) board: String,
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
        notation::read(&self.board).map_err(|error| {
            error.in_file(|index| match &self.origin {
                Origin::Line(first) => RowStart { line: first + index, margin: Some(0) },
                Origin::Rows(starts) => starts[index.min(starts.len() - 1)],
            })
        })
    }

    /// The board as the file has it, less its wrapping.
    pub fn board(&self) -> &str {
        &self.board
    }

    /// The rest of the level's text: its author, comments, solutions and saved games.
    pub fn notes(&self) -> &str {
        &self.notes
    }
}
