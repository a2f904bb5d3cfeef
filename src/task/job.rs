//! The traits of a subcommand and of the puzzles that it is run on.

use std::hash::Hasher;
use std::sync::Arc;

use super::earlier::Earlier;
use crate::report::{Answer, Figures, SolutionName};
use crate::{Attempt, Error, Message, SokobanEntry};

/// A level or layout as it was read, which may be invalid.
pub trait Puzzle: Send + Sync + 'static {
    /// Its title, if the text gave one.
    fn title(&self) -> Option<&str>;

    /// The same text for the same board, however it was written and wherever it stands.
    fn canonical_text(&self) -> String;

    /// What the reader assumed where the text did not say, in words.
    fn assumed(&self) -> Vec<Message>;

    /// The same for boards that are one puzzle, even if they are turned or mirrored.
    fn fingerprint(&self) -> Option<u128> {
        None
    }

    /// Itself, if it is a Sokoban level.
    fn as_sokoban(&self) -> Option<&SokobanEntry> {
        None
    }

    /// The `id` of a result: a hash of everything that decides the answer. It is the same in every
    /// version, on every machine. `signature` is from [`Task::seeded_signature`].
    fn id(&self, signature: &str, moves: Option<&GivenMoves>) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        for part in [signature, &self.canonical_text(), moves.map_or("none", |moves| &moves.text)] {
            hasher.write(part.as_bytes());
            hasher.write(&[0]);
        }
        hasher.finish()
    }
}

/// A solution to check or shorten.
#[derive(Clone, Debug)]
pub struct GivenMoves {
    /// The moves, unchecked.
    pub text: Arc<str>,
    /// The memory that working on it takes, apart from any search.
    pub bytes: usize,
    /// Which one it is, if it is stored with the puzzle.
    pub name: Option<SolutionName>,
}

/// A subcommand with its options.
pub trait Task: Send + Sync + 'static {
    /// What it is run on.
    type Puzzle: Puzzle;

    /// Fails if the options contradict each other. Call it before [`run`](Self::run).
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The command, and those of its options that change an answer. It is hashed into each `id`,
    /// so a change of wording makes `--resume` do everything again.
    fn signature(&self) -> String;

    /// The same with the seed.
    fn seeded_signature(&self, seed: u64) -> String {
        format!("{} --seed {seed}", self.signature())
    }

    /// Figures with no values. They define the columns of a table.
    fn blank_figures(&self) -> Figures;

    /// Whether a result names the earlier puzzle that it repeats.
    fn finds_duplicates(&self) -> bool {
        false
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

/// What `--after` and `--hint` add to a signature.
pub fn hint_signature(after: &str, hint: bool) -> String {
    format!("--after {} --hint {hint}", after.trim())
}
