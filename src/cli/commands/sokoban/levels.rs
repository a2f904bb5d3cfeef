//! Sokoban levels, read from files.

use std::sync::Arc;

use sokoban_klotski::internal::sokoban::format::{Entry, FileError, Foreign, Reader};
use sokoban_klotski::{Klotski, Sokoban};

use crate::cli::args::SokobanFiles;
use crate::cli::error::Error;
use crate::cli::input::{Files, Input, Puzzle, PuzzleArgs, Puzzles, Text};

impl PuzzleArgs<Entry> for SokobanFiles {
    const IS_SOKOBAN: bool = true;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let legend = self.notation.legend.clone().map(Arc::new);
        let parse = move |text: Text| match Reader::with_legend(Box::new(text), legend.clone()) {
            Ok(reader) => Ok(Box::new(reader) as _),
            Err(error) => Err(error.to_string()),
        };
        files.puzzles(&self.files, Arc::new(parse))
    }
}

impl Puzzles<Entry> for Reader<'static> {
    fn read_next(&mut self) -> Result<Option<Entry>, String> {
        self.next().transpose().map_err(|error| match error {
            FileError::NoLevel if starts_with_layout(self.notes()) => {
                format!("no level found: {}", Foreign::SlidingBlocks)
            }
            _ => error.to_string(),
        })
    }

    fn notes(&self) -> &str {
        self.notes()
    }
}

fn starts_with_layout(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(Foreign::HEAD_BYTES)];
    Klotski::parse_all(head).is_ok_and(|layouts| layouts[0].is_ok())
}

impl Puzzle for Entry {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn canonical_text(&self) -> String {
        self.level().map_or_else(|_| self.board().to_owned(), |level| level.to_string())
    }

    fn assumed(&self) -> Vec<String> {
        self.assumed().iter().map(ToString::to_string).collect()
    }

    fn fingerprint(&self) -> Option<u128> {
        Some(Sokoban::from(self.level().ok()?).fingerprint())
    }

    fn as_sokoban(&self) -> Option<&Entry> {
        Some(self)
    }
}
