//! Moves as text: `l`, `u`, `r` and `d`, in either case, with run-length code and any spacing.

use super::run_length::{self, CodeError, MAX_NESTING};
use crate::grid::Direction;

/// The most moves that a text may expand to.
pub const MAX_MOVES: usize = 10_000_000;

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MovesError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("character {}: {symbol:?} is not a move; use l, u, r and d", at + 1)]
    UnknownCharacter { at: usize, symbol: char },
    #[error("character {}: {}", .0.position() + 1, .0)]
    Code(CodeError),
    #[error("too large: over {MAX_MOVES} moves, or groups nested over {MAX_NESTING} deep")]
    TooLarge,
    #[error("these moves are a reverse game, which starts with `[`, not a solution")]
    Reverse,
    #[error("these moves change player with `{{`, and a level has only one")]
    SeveralPlayers,
}

/// Reads LURD text. The `*` with which a saved game marks its current position is passed over.
pub fn read(text: &str) -> Result<Vec<Direction>, MovesError> {
    if text.trim_start().starts_with('[') {
        return Err(Cause::Reverse.into());
    }
    if text.contains('{') {
        return Err(Cause::SeveralPlayers.into());
    }
    let symbols = || text.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && c != '*');
    let is_known = |c| run_length::is_code(c) || Direction::from_letter(c).is_some();
    if let Some((at, symbol)) = symbols().find(|&(_, c)| !is_known(c)) {
        return Err(Cause::UnknownCharacter { at, symbol }.into());
    }
    run_length::check(symbols()).map_err(Cause::Code)?;
    let mut directions = Vec::new();
    let direction = |_, letter| Direction::from_letter(letter).expect("checked above");
    run_length::expand(symbols(), direction, MAX_MOVES, &mut directions)
        .map_err(|_| Cause::TooLarge)?;
    Ok(directions)
}

/// Reads a game as far as it was played: up to its `*`, if it has one.
pub fn read_played(text: &str) -> Result<Vec<Direction>, MovesError> {
    read(text.split_once('*').map_or(text, |(played, _undone)| played))
}
