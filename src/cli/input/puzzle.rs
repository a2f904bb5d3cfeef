//! What the rest of the command knows of a puzzle, whichever kind it is.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sokoban_klotski::internal::sokoban::format::Entry;

use super::bytes::STDIN;
use super::text::Text;

/// A level or layout as it was read, which may be invalid.
pub trait Puzzle: Send + Sync + 'static {
    fn title(&self) -> Option<&str>;

    /// The same text for the same board, however it was written and wherever it stands.
    fn canonical_text(&self) -> String;

    /// What the reader assumed where the text did not say, in words.
    fn assumed(&self) -> Vec<String> {
        Vec::new()
    }

    /// The same for boards that are one puzzle, even if they are turned or mirrored.
    fn fingerprint(&self) -> Option<u128> {
        None
    }

    fn as_sokoban(&self) -> Option<&Entry> {
        None
    }
}

/// The puzzles of one text. An error is of the whole text, and ends it.
pub trait Puzzles<P>: Send {
    fn read_next(&mut self) -> Result<Option<P>, String>;

    /// What the text says of itself, as far as it has been read.
    fn notes(&self) -> &str {
        ""
    }
}

pub type Parser<P> = Arc<dyn Fn(Text) -> Result<Box<dyn Puzzles<P>>, String> + Send + Sync>;

/// One input of a run.
#[derive(Clone)]
pub struct Source {
    /// The path as it was typed. A layout given on the command line has none.
    pub name: Option<String>,
    pub notes: String,
    /// How many puzzles it has. A pipe does not say.
    pub count: Option<usize>,
}

impl Source {
    /// Its name, for a person.
    pub fn label(&self) -> Option<&str> {
        self.name.as_deref().map(label)
    }
}

/// An input's name, for a person.
pub fn label(name: &str) -> &str {
    if name == STDIN { "standard input" } else { name }
}

/// Where a puzzle first stood.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Original {
    pub file: Option<String>,
    pub level: usize,
}

impl fmt::Display for Original {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, level {}", label(self.file.as_deref().unwrap_or_default()), self.level)
    }
}

/// A puzzle, and where it stands.
#[derive(Clone)]
pub struct Place {
    pub source: Arc<Source>,
    /// From 1.
    pub level: usize,
    pub puzzle: Arc<dyn Puzzle>,
    /// Only a task that looks for duplicates is told.
    pub duplicate_of: Option<Original>,
}

impl Place {
    /// The title, unless it only repeats the number.
    pub fn own_title(&self) -> Option<&str> {
        self.puzzle.title().filter(|&title| title != self.level.to_string())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(label) = self.source.label() else {
            return f.write_str(self.puzzle.title().unwrap_or("Layout"));
        };
        write!(f, "{label}, level {}", self.level)?;
        self.own_title().map_or(Ok(()), |title| write!(f, " ({title})"))
    }
}
