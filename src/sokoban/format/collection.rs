//! The levels of one file, in whatever format it has.

use std::borrow::Cow;
use std::io::{self, BufRead, Cursor, Read};
use std::str::FromStr;
use std::sync::Arc;

use super::entry::{Entry, Notation, Origin};
use super::error::{FileError, MAX_LEVELS};
use super::keys::after_prefix;
use super::legend::Legend;
use super::lines::Text;
use super::notation::{self, Reading};
use super::xsb::Cause;
use super::{rows, slc, sok};
use crate::text::foreign::Foreign;

/// Gives the levels of a file as they are read, invalid ones included, and ends at the first error.
///
/// A level's title and notes may follow it, so it comes once the next board has begun.
pub struct Reader<'a> {
    format: Format<'a>,
    legend: Option<Arc<Legend>>,
    count: usize,
    has_ended: bool,
}

enum Format<'a> {
    Sok(sok::Reader<'a>),
    Slc(slc::Reader<'a>),
}

impl<'a> Reader<'a> {
    pub fn new(text: Text<'a>) -> Result<Self, FileError> {
        Self::with_legend(text, None)
    }

    /// With a `legend`, every board is read in it and in nothing else.
    pub fn with_legend(mut text: Text<'a>, legend: Option<Arc<Legend>>) -> Result<Self, FileError> {
        let head = read_head(&mut text)?;
        let start = String::from_utf8_lossy(&head);
        let start = start.trim_start_matches('\u{feff}').trim_start();
        let is_snippet = ["<pre", "<code"].iter().any(|tag| after_prefix(start, tag).is_some());
        let is_xml = start.starts_with('<') && !is_snippet;
        let text = Box::new(Cursor::new(head).chain(text));
        let format = match is_xml {
            true => Format::Slc(slc::Reader::new(text)),
            false => Format::Sok(sok::Reader::new(text, legend.clone())?),
        };
        Ok(Self { format, legend, count: 0, has_ended: false })
    }

    /// The text about the collection as a whole, as far as it has been read.
    pub fn notes(&self) -> &str {
        match &self.format {
            Format::Sok(reader) => &reader.notes,
            Format::Slc(reader) => reader.notes(),
        }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, FileError> {
        let mut entry = match &mut self.format {
            Format::Sok(reader) => reader.read_entry()?,
            Format::Slc(reader) => reader.read_entry()?,
        };
        if let (Some(entry), Some(legend)) = (&mut entry, &self.legend) {
            entry.notation = Notation::Legend(legend.clone());
        }
        if self.count == 0
            && let Some(cause) = self.refusal(entry.as_ref())
        {
            self.has_ended = true;
            let (title, board, notes) = Default::default();
            let (origin, notation) = (Origin::Line(1), Notation::Refused(cause));
            return Ok(Some(Entry { title, board, origin, notation, notes }));
        }
        self.count += usize::from(entry.is_some());
        match self.count {
            0 => Err(FileError::NoLevel),
            1..=MAX_LEVELS => Ok(entry),
            _ => Err(FileError::TooManyLevels),
        }
    }

    /// Why the text as a whole is refused, if it is. Its `first` entry may be an accident.
    fn refusal(&self, first: Option<&Entry>) -> Option<Cause> {
        let kind = match first {
            None => Foreign::of(self.notes()),
            Some(entry) if entry.level().is_ok() => None,
            // A collection's notes may look like a list of pieces, and its other levels must run.
            Some(entry) => Foreign::of(&[self.notes(), &entry.board, &entry.notes].join("\n"))
                .filter(|&kind| kind != Foreign::PieceList),
        };
        let unknown =
            || (first.is_none() && rows::has_frame(self.notes())).then_some(Cause::UnknownLegend);
        kind.filter(|&kind| kind != Foreign::Sokoban).map(Cause::Foreign).or_else(unknown)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.read_entry().transpose();
        self.has_ended |= !matches!(next, Some(Ok(_)));
        next
    }
}

/// One level on one line, bare or wrapped as in a file: in a string, say, or an array of JSON.
pub fn read_line(line: &str, legend: Option<&Legend>) -> Reading {
    let bare = notation::read(line, legend);
    let unwrapped = || {
        let legend = legend.cloned().map(Arc::new);
        let mut entries = Reader::with_legend(Box::new(line.as_bytes()), legend).ok()?;
        let entry = entries.next()?.ok()?;
        entries.next().is_none().then(|| entry.reading())
    };
    if bare.level.is_ok() { bare } else { unwrapped().unwrap_or(bare) }
}

/// The blanks at the start of a text, and enough after them to tell its format.
fn read_head(text: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    const STEP: u64 = 16;
    let mut head = Vec::new();
    let mut steps_with_text = 0;
    while steps_with_text < 2 {
        let start = head.len();
        if text.take(STEP).read_until(b'\n', &mut head)? == 0 {
            break;
        }
        let has_text = steps_with_text > 0 || !head[start..].trim_ascii().is_empty();
        steps_with_text += usize::from(has_text);
    }
    Ok(head)
}

/// The contents of an XSB, SOK, SLC, Boxoban or BoxMan file. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    notes: String,
    entries: Vec<Entry>,
}

impl Collection {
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
        let mut reader = Reader::new(Box::new(text.as_bytes()))?;
        let entries = reader.by_ref().collect::<Result<_, _>>()?;
        Ok(Self { notes: reader.notes().to_owned(), entries })
    }
}
