//! What a result is about: a puzzle, where it stands, and perhaps one of its stored solutions.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// What a result is about. It is displayed as the result's heading.
#[derive(Clone, Debug, Default)]
pub struct Subject<'a> {
    /// The path as it was typed, or `-` for standard input. A puzzle given as text has none.
    pub file: Option<&'a str>,
    /// The puzzle's place in its file, from 1.
    pub level: usize,
    /// The puzzle's title.
    pub title: Option<&'a str>,
    /// What the reader assumed where the text of the puzzle did not say.
    pub assumed: Vec<String>,
    /// The stored solution that was checked or shortened.
    pub solution: Option<&'a SolutionName>,
}

impl Subject<'_> {
    /// The title, unless it only repeats the number.
    pub(super) fn own_title(&self) -> Option<&str> {
        self.title.filter(|&title| title != self.level.to_string())
    }
}

impl Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file {
            None => f.write_str(self.title.unwrap_or("Layout"))?,
            Some(file) => {
                write!(f, "{}, level {}", label(file), self.level)?;
                self.own_title().map_or(Ok(()), |title| write!(f, " ({title})"))?
            }
        }
        self.solution.map_or(Ok(()), |name| write!(f, ", {name}"))
    }
}

/// One of the solutions that are stored with a puzzle.
#[derive(Clone, Debug)]
pub struct SolutionName {
    /// Its place among them, from 1.
    pub number: usize,
    pub title: Option<String>,
}

impl Display for SolutionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "solution {}", self.number)?;
        // A heading such as `Solution (7 moves)` adds nothing to the result.
        let words = |title: &str| title.split('(').next().unwrap_or_default().trim().to_lowercase();
        let title = self.title.as_ref().filter(|title| words(title) != "solution");
        title.map_or(Ok(()), |title| write!(f, " \"{title}\""))
    }
}

/// An input's name, for a person.
pub fn label(name: &str) -> &str {
    if name == "-" { "standard input" } else { name }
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
