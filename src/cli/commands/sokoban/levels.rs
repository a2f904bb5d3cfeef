//! How the command reads Sokoban levels.

use std::sync::Arc;

use sokoban_klotski::task::sokoban::read_next;
use sokoban_klotski::{Message, SokobanEntry as Entry, SokobanReader as Reader, ToMessage};

use crate::cli::args::SokobanFiles;
use crate::cli::error::Error;
use crate::cli::input::{Files, Input, PuzzleArgs, Puzzles, Text};

impl PuzzleArgs<Entry> for SokobanFiles {
    const IS_SOKOBAN: bool = true;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let legend = self.notation.legend.clone().map(Arc::new);
        let parse = move |text: Text| match Reader::with_legend(text, legend.clone()) {
            Ok(reader) => Ok(Box::new(reader) as _),
            Err(error) => Err(error.to_message()),
        };
        files.puzzles(&self.files, Arc::new(parse))
    }
}

impl Puzzles<Entry> for Reader<'static> {
    fn read_next(&mut self) -> Result<Option<Entry>, Message> {
        read_next(self).map_err(|error| error.to_message())
    }

    fn notes(&self) -> &str {
        self.notes()
    }
}
