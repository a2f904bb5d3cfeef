//! What a command has to supply to be run over files of puzzles.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_klotski::Attempt;
use sokoban_klotski::report::{Answer, Figures, SolutionName};

use super::earlier::Earlier;
use crate::cli::error::Error;
use crate::cli::input::Puzzle;

/// A solution to check or shorten.
#[derive(Clone)]
pub struct GivenMoves {
    pub text: Arc<str>,
    /// The memory that working on it takes, apart from any search.
    pub bytes: usize,
    /// Which one it is, if it is stored with the puzzle.
    pub name: Option<SolutionName>,
}

impl From<Arc<str>> for GivenMoves {
    fn from(text: Arc<str>) -> Self {
        Self { text, bytes: 0, name: None }
    }
}

pub trait Task: Send + Sync + 'static {
    type Puzzle: Puzzle;

    /// The command, and those of its options that change an answer. It is hashed into each `id`,
    /// so a change of wording makes `--resume` do everything again.
    fn signature(&self) -> String;

    /// The figures of a result that has none. They give a table its columns.
    fn blank_figures(&self) -> Figures;

    /// Whether the answer depends on the text that follows a puzzle.
    fn reads_notes(&self) -> bool {
        false
    }

    /// Whether a result names the earlier puzzle that it repeats, which need not be a chosen one.
    fn finds_duplicates(&self) -> bool {
        false
    }

    /// An option that was given, and makes sense for only one level.
    fn option_for_one_level(&self) -> Option<&'static str> {
        None
    }

    /// The files that it writes by itself, each with the option that names it.
    fn side_outputs(&self) -> Vec<(&'static str, PathBuf)> {
        Vec::new()
    }

    /// Whether `--force` applies to one of them.
    fn takes_force(&self) -> bool {
        false
    }

    /// Fails if work on the run's first puzzle would overwrite a file that it may not.
    fn check_side_outputs(&self, _: &Self::Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a write to one of its files has failed, which the task has reported.
    fn has_failed_to_write(&self) -> bool {
        false
    }

    /// Opens the files that it writes as it goes, once nothing else can refuse the run.
    fn open_side_outputs(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The solutions to work on, each of which gets a result. With none, the puzzle gets one.
    fn given_moves(&self, _: &Self::Puzzle) -> Vec<GivenMoves> {
        Vec::new()
    }

    /// The answer is no worse than what was found `earlier`.
    fn run(
        &self,
        puzzle: &Self::Puzzle,
        moves: Option<&str>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer;
}

pub type SharedTask<P> = Arc<dyn Task<Puzzle = P>>;
