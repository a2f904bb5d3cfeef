//! Keeps `--format sok` from writing a collection back with some of its text lost.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use crate::cli::input::{Place, STDIN, Source};

/// Detects replacement characters that decoding has inserted.
#[derive(Clone)]
pub struct DecodingCheck {
    encoding: Option<&'static Encoding>,
    /// The file of the last level, and whether it is valid UTF-8, if that had to be found out.
    source: Option<(Arc<Source>, Option<bool>)>,
}

impl DecodingCheck {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, source: None }
    }

    pub fn check(&mut self, place: &Place) -> Result<(), String> {
        let Some(entry) = place.puzzle.as_sokoban() else { return Ok(()) };
        self.source.take_if(|(source, _)| !Arc::ptr_eq(source, &place.source));
        let file_notes = if self.source.is_none() { &place.source.notes } else { "" };
        let (source, is_utf8) = self.source.get_or_insert_with(|| (place.source.clone(), None));
        let texts = [entry.title().unwrap_or_default(), entry.notes(), entry.board(), file_notes];
        let is_whole = !texts.iter().any(|text| text.contains(char::REPLACEMENT_CHARACTER))
            || *is_utf8.get_or_insert_with(|| is_utf8_file(source, self.encoding));
        is_whole.then_some(()).ok_or_else(|| {
            format!(
                "{}: some text cannot be decoded, and --format sok would lose it; name the \
                 file's encoding with --encoding, such as latin1, gbk or shift_jis",
                place.subject(None)
            )
        })
    }
}

/// Such a file had its replacement characters before it was read, so they are no new loss.
fn is_utf8_file(source: &Source, encoding: Option<&'static Encoding>) -> bool {
    let path = source.name.as_deref().filter(|&name| name != STDIN).map(std::path::Path::new);
    let file = path.filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
    encoding.is_none_or(|encoding| encoding == UTF_8)
        && file.is_some_and(|file| BufReader::new(file).lines().all(|line| line.is_ok()))
}
