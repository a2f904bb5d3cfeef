//! Sokoban levels, read from files.

use std::sync::Arc;

use sokoban_klotski::{ErrorKind, Klotski, SokobanEntry as Entry, SokobanReader as Reader};

use crate::cli::args::SokobanFiles;
use crate::cli::error::Error;
use crate::cli::input::{Files, Input, Puzzle, PuzzleArgs, Puzzles, Text};

impl PuzzleArgs<Entry> for SokobanFiles {
    const IS_SOKOBAN: bool = true;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let legend = self.notation.legend.clone().map(Arc::new);
        let parse = move |text: Text| match Reader::with_legend(text, legend.clone()) {
            Ok(reader) => Ok(Box::new(reader) as _),
            Err(error) => Err(error.to_string()),
        };
        files.puzzles(&self.files, Arc::new(parse))
    }
}

impl Puzzles<Entry> for Reader<'static> {
    fn read_next(&mut self) -> Result<Option<Entry>, String> {
        self.next().transpose().map_err(|error| match error.kind() {
            ErrorKind::NoPuzzle if starts_with_layout(self.notes()) => {
                "no level found: this is a sliding-block puzzle: use `solve klotski`".to_owned()
            }
            _ => error.to_string(),
        })
    }

    fn notes(&self) -> &str {
        self.notes()
    }
}

fn starts_with_layout(text: &str) -> bool {
    const HEAD_BYTES: usize = 16 << 10;
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    Klotski::parse_all(head).is_ok_and(|layouts| layouts[0].is_ok())
}

impl Puzzle for Entry {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn canonical_text(&self) -> String {
        self.puzzle().map_or_else(|_| self.board().to_owned(), |level| level.to_string())
    }

    fn assumed(&self) -> Vec<String> {
        self.assumed().iter().map(ToString::to_string).collect()
    }

    fn fingerprint(&self) -> Option<u128> {
        Some(self.puzzle().ok()?.fingerprint())
    }

    fn as_sokoban(&self) -> Option<&Entry> {
        Some(self)
    }
}
