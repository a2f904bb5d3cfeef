//! Which of a level's stored games are solutions.
//!
//! A few bytes of run-length code can stand for millions of moves, so games are measured and
//! replayed here without being expanded.

use super::entry::Entry;
use super::lurd::{self, MAX_MOVES, MovesError};
use super::stored::{self, Kind, StoredGame};
use crate::error::{Error, ErrorKind};
use crate::language::message;
use crate::sokoban::level::Level;
use crate::sokoban::rules::{Counts, Rejection};

/// Moves in a level's notes that are meant to solve it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSolution {
    /// Its `Solution name:`, or else its heading.
    pub title: Option<String>,
    /// As the file has them. They may be wrong.
    pub moves: String,
}

impl Entry {
    /// The games in the notes that solve the level or are headed as solutions, and any other that
    /// cannot be played and is not marked as a saved game.
    ///
    /// # Errors
    /// If their run-length code expands to too many moves.
    pub fn stored_solutions(&self) -> Result<Vec<StoredSolution>, Error> {
        let games = stored::games(&self.notes);
        let moves = games.iter().map(|game| count_moves(&game.moves));
        if moves.fold(0, usize::saturating_add) > MAX_MOVES + self.notes.len() {
            let cause = message!("file-too-many-moves", limit = MAX_MOVES);
            return Err(Error::new(ErrorKind::UnreadableMoves, cause));
        }
        let level = std::cell::LazyCell::new(|| self.level().ok());
        let is_solution = |game: &StoredGame| {
            game.kind == Kind::Solution
                || match level.as_ref().and_then(|level| replay(level, &game.moves)) {
                    Some(Ok(_)) => true,
                    Some(Err(Rejection::Unfinished { .. })) => false,
                    _ => game.kind == Kind::Unmarked,
                }
        };
        let solutions = games.into_iter().filter(is_solution);
        Ok(solutions
            .map(|StoredGame { title, moves, .. }| StoredSolution { title, moves })
            .collect())
    }
}

/// How many moves reading `text` can take memory for.
pub fn count_moves(text: &str) -> usize {
    match lurd::length(text) {
        Ok(length) => length,
        Err(MovesError::TooLarge) => MAX_MOVES,
        Err(_) => text.len().min(MAX_MOVES),
    }
}

/// `None` if `moves` is not LURD, or is too long.
pub(super) fn replay(level: &Level, moves: &str) -> Option<Result<Counts, Rejection>> {
    Some(level.count(lurd::stream(moves).ok()?))
}
