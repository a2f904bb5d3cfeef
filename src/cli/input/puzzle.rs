//! The traits and types through which the command handles puzzles of either kind.

use std::sync::Arc;

use sokoban_klotski::Message;
use sokoban_klotski::report::{Original, SolutionName, Subject, label};
pub use sokoban_klotski::task::Puzzle;

use super::text::Text;

/// The puzzles of one text. An error is about the whole text, and ends it.
pub trait Puzzles<P>: Send {
    fn read_next(&mut self) -> Result<Option<P>, Message>;

    /// The notes of the whole text, as far as it has been read.
    fn notes(&self) -> &str {
        ""
    }
}

pub type Parser<P> = Arc<dyn Fn(Text) -> Result<Box<dyn Puzzles<P>>, Message> + Send + Sync>;

/// One input of a run.
#[derive(Clone)]
pub struct Source {
    /// The path as it was typed. A layout given on the command line has none.
    pub name: Option<String>,
    pub notes: String,
    /// How many puzzles it has. `None` for a pipe.
    pub count: Option<usize>,
}

impl Source {
    /// Its name, for a person.
    pub fn label(&self) -> Option<Message> {
        self.name.as_deref().map(label)
    }
}

/// A puzzle, and its position in the input.
#[derive(Clone)]
pub struct Place {
    pub source: Arc<Source>,
    /// From 1.
    pub level: usize,
    pub puzzle: Arc<dyn Puzzle>,
    /// Set only for a task that looks for duplicates.
    pub duplicate_of: Option<Original>,
}

impl Place {
    pub fn subject<'a>(&'a self, solution: Option<&'a SolutionName>) -> Subject<'a> {
        let (file, title) = (self.source.name.as_deref(), self.puzzle.title());
        Subject { file, level: self.level, title, assumed: self.puzzle.assumed(), solution }
    }
}
