//! The levels of one file, in whatever format it has.

use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::str::FromStr;
use std::sync::Arc;

use super::entry::{Entry, Notation, Origin};
use super::keys::after_prefix;
use super::legend::Legend;
use super::notation::{self, Reading};
use super::xsb::Cause;
use super::{rows, slc, sok};
use crate::error::{Error, ErrorKind};
use crate::language::message;
use crate::text::foreign::Foreign;
use crate::text::line_ends::LineEnds;

const MAX_LEVELS: usize = 1_000_000;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Streams the levels of a file, invalid ones included. An error is about the whole file, and ends it.
///
/// A level's title and notes may follow it, so it is returned once the next board has begun.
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
    /// Starts to read UTF-8 `text`, with any kind of line end.
    pub fn new(text: impl Read + Send + 'a) -> Result<Self, Error> {
        Self::with_legend(text, None)
    }

    /// The same, but with a `legend` every board is read in that legend alone.
    pub fn with_legend(
        text: impl Read + Send + 'a,
        legend: Option<Arc<Legend>>,
    ) -> Result<Self, Error> {
        let mut text = BufReader::new(LineEnds::new(text));
        let mut head = read_head(&mut text).map_err(Error::unreadable)?;
        while head.starts_with(BYTE_ORDER_MARK) {
            head.drain(..BYTE_ORDER_MARK.len());
        }
        let start = String::from_utf8_lossy(&head);
        let start = start.trim_start();
        let is_snippet = ["<pre", "<code"].iter().any(|tag| after_prefix(start, tag).is_some());
        let is_xml = start.starts_with('<') && !is_snippet;
        let text = Box::new(Cursor::new(head).chain(text));
        let format = match is_xml {
            true => Format::Slc(slc::Reader::new(text)),
            false => {
                Format::Sok(sok::Reader::new(text, legend.clone()).map_err(Error::unreadable)?)
            }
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

    /// Reads all the levels that are left.
    pub fn into_collection(mut self) -> Result<Collection, Error> {
        let entries = self.by_ref().collect::<Result<_, _>>()?;
        Ok(Collection { notes: self.notes().to_owned(), entries })
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, Error> {
        let mut entry = match &mut self.format {
            Format::Sok(reader) => reader.read_entry().map_err(Error::unreadable)?,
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
            0 => {
                let cause = message!("file-no-level", cause = message!("file-board-format"));
                Err(Error::new(ErrorKind::NoPuzzle, cause))
            }
            1..=MAX_LEVELS => Ok(entry),
            _ => {
                let cause = message!("file-too-many-levels", limit = MAX_LEVELS);
                Err(Error::new(ErrorKind::InvalidFile, cause))
            }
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
    type Item = Result<Entry, Error>;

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
        let mut entries = Reader::with_legend(line.as_bytes(), legend).ok()?;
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

/// A whole XSB, SOK, SLC, Boxoban or BoxMan file. It is parsed from any of them, and displayed as SOK.
///
/// ```
/// use sokoban_klotski::{Limits, SokobanCollection};
///
/// let mut file: SokobanCollection = "Author: Ada\n\n; Hall\n7#|#@-$-.#|7#".parse()?;
/// for entry in &mut file.entries {
///     let solution = entry.puzzle()?.solve(&Limits::default()).solved().unwrap();
///     entry.add_solution(&solution);
/// }
/// let again: SokobanCollection = file.to_string().parse()?;
/// assert_eq!(again.notes, "Author: Ada\n");
/// assert_eq!(again.entries[0].stored_solutions()?[0].moves, "rRR");
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    /// The text about the collection as a whole.
    pub notes: String,
    /// The levels in the order of the file, invalid ones included.
    pub entries: Vec<Entry>,
}

impl FromStr for Collection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new(text.as_bytes())?.into_collection()
    }
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notes = (!self.notes.is_empty()).then(|| format!("{}\n", self.notes.trim_end()));
        let parts: Vec<_> =
            notes.into_iter().chain(self.entries.iter().map(Entry::to_sok)).collect();
        f.write_str(&parts.join("\n"))
    }
}
