//! A text, whichever puzzle it is of, as a list for the page to choose from.

use std::sync::Arc;

use serde::Serialize;

use super::mixed::{Separated, looks_like_sokoban, separate};
use super::puzzle::{Kind, layout_text, no_puzzle};
use super::refusal::Refusal;
use crate::api::{Klotski, Sokoban};
use crate::klotski::{Entry, Reader, catalogue};
use crate::language::message;
use crate::report::Translations;
use crate::search::memory::{Lease, Memory};
use crate::sokoban::format::{self, Legend};

/// Run-length code lets a short text stand for far more than a browser could hold.
const MAX_LISTED_MIB: usize = 64;

/// The puzzles of one text, as a list for the page.
#[derive(Serialize)]
pub struct Collection {
    name: String,
    /// About the collection as a whole.
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    puzzles: Vec<Listed>,
    #[serde(skip)]
    bytes: usize,
    #[serde(skip)]
    lease: Lease,
}

#[derive(Serialize)]
struct Listed {
    kind: Kind,
    title: Option<String>,
    #[serde(flatten)]
    contents: Contents,
    /// Its author, comments and solutions, as its file has them.
    #[serde(skip_serializing_if = "String::is_empty")]
    notes: String,
    /// Those that its file has stored, and that solve it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Valid {
        text: String,
    },
    /// `source` is the board as it was written, to be edited.
    Invalid {
        error: Translations,
        source: String,
    },
}

impl Collection {
    /// The collections that are built in, with the easiest of each kind first.
    pub fn built_in(memory: &Memory) -> Result<Vec<Self>, Refusal> {
        let (first, rest) = Sokoban::BUILT_IN.split_at(1);
        let texts = first.iter().chain(Klotski::BUILT_IN).chain(rest);
        texts.map(|(name, text)| Self::read(name, text, memory)).collect()
    }

    /// Reads a text in any notation. It may hold both kinds of puzzle.
    pub fn read(name: &str, text: &str, memory: &Memory) -> Result<Self, Refusal> {
        let levels = Self::new(name, memory)?.with_levels(text, None, memory);
        if levels.as_ref().is_ok_and(Self::has_valid) {
            let Some(Separated { levels: rest, layouts }) = separate(text) else { return levels };
            drop(levels);
            return Self::new(name, memory)?
                .with_levels(&rest, None, memory)?
                .with_layouts(&layouts);
        }
        let layouts = Self::new(name, memory)?.with_layouts(text);
        if layouts.as_ref().is_ok_and(Self::has_valid) {
            return layouts;
        }
        // Nothing is valid, so choose the reader whose errors will help.
        if looks_like_sokoban(text) || text.trim_start().starts_with('<') {
            levels
        } else {
            layouts
        }
    }

    /// Sokoban levels that are written in `legend`.
    pub fn in_legend(
        name: &str,
        text: &str,
        legend: &Legend,
        memory: &Memory,
    ) -> Result<Self, Refusal> {
        Self::new(name, memory)?.with_levels(text, Some(legend.clone().into()), memory)
    }

    fn new(name: &str, memory: &Memory) -> Result<Self, Refusal> {
        let lease = memory.lease(0).map_err(Refusal::out_of_memory)?;
        let (notes, puzzles, bytes) = Default::default();
        Ok(Self { name: name.to_owned(), notes, puzzles, bytes, lease })
    }

    fn with_levels(
        mut self,
        text: &str,
        legend: Option<Arc<Legend>>,
        memory: &Memory,
    ) -> Result<Self, Refusal> {
        let mut reader =
            format::Reader::with_legend(text.as_bytes(), legend).map_err(Refusal::invalid)?;
        for entry in reader.by_ref() {
            self.push(level(entry.map_err(Refusal::invalid)?, memory))?;
        }
        self.notes = reader.notes().to_owned();
        Ok(self)
    }

    fn with_layouts(mut self, text: &str) -> Result<Self, Refusal> {
        if let Some(built_in) = catalogue::find(text.trim()) {
            return self.push(layout(built_in, &[])).map(|()| self);
        }
        let lines: Vec<_> = text.lines().collect();
        let mut entries = Reader::default().entries(text.lines()).peekable();
        while let Some(entry) = entries.next() {
            let end = entries.peek().map_or(lines.len(), |next| next.line - 1);
            let source = lines.get(entry.line - 1..end).unwrap_or_default();
            self.push(layout(entry, source))?;
        }
        if self.puzzles.is_empty() { Err(no_puzzle()) } else { Ok(self) }
    }

    fn push(&mut self, listed: Listed) -> Result<(), Refusal> {
        self.bytes += listed.bytes();
        if self.bytes > MAX_LISTED_MIB << 20 {
            let cause = message!("refused-collection", limit = MAX_LISTED_MIB);
            return Err(Refusal::TooLarge(cause));
        }
        // It is held as a list, and again as JSON, whose buffer is copied as it grows.
        self.lease.resize(3 * self.bytes).map_err(Refusal::out_of_memory)?;
        self.puzzles.push(listed);
        Ok(())
    }

    fn has_valid(&self) -> bool {
        self.puzzles.iter().any(|listed| matches!(listed.contents, Contents::Valid { .. }))
    }
}

impl Listed {
    fn bytes(&self) -> usize {
        let contents = match &self.contents {
            Contents::Valid { text } => text.len(),
            Contents::Invalid { error, source } => error.bytes() + source.len(),
        };
        let texts = self.title.iter().chain([&self.notes]).chain(&self.solutions);
        2 * size_of::<Self>() + contents + texts.map(String::len).sum::<usize>()
    }
}

fn level(entry: format::Entry, memory: &Memory) -> Listed {
    let (contents, solutions) = match entry.puzzle() {
        Ok(level) => {
            (Contents::Valid { text: level.to_string() }, stored_solutions(&entry, &level, memory))
        }
        Err(error) => {
            let (error, source) = (Translations::of(error), entry.board().to_owned());
            (Contents::Invalid { error, source }, Vec::new())
        }
    };
    let (title, notes) = (entry.title().map(str::to_owned), entry.notes().to_owned());
    Listed { kind: Kind::Sokoban, title, contents, notes, solutions }
}

/// The valid ones, or none if they do not fit in memory: the level can be played without them.
fn stored_solutions(entry: &format::Entry, level: &Sokoban, memory: &Memory) -> Vec<String> {
    const MOVE_BYTES: usize = 8;
    let stored = entry.stored_solutions().unwrap_or_default();
    let moves: usize = stored.iter().map(|it| format::count_moves(&it.moves)).sum();
    let Ok(_lease) = memory.lease(MOVE_BYTES * moves) else { return Vec::new() };
    stored.iter().filter_map(|it| Some(level.verify(&it.moves).ok()?.to_string())).collect()
}

/// `lines` are those that `entry` was read from.
fn layout(entry: Entry, lines: &[&str]) -> Listed {
    let contents = match &entry.layout {
        Ok(layout) => Contents::Valid { text: layout_text(layout) },
        Err(error) => {
            let rows = lines.iter().filter(|line| !line.starts_with("Title:"));
            let source = rows.flat_map(|line| [line, "\n"]).collect();
            Contents::Invalid { error: Translations::of(error), source }
        }
    };
    let (notes, solutions) = Default::default();
    Listed { kind: Kind::Klotski, title: entry.title, contents, notes, solutions }
}
