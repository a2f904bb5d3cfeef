//! Moves as text: `l`, `u`, `r` and `d`, in either case, with run-length code and any spacing.

use super::run_length::{self, CodeError, Fault, MAX_NESTING};
use crate::grid::Direction;
use crate::language::{Message, ToMessage, display_in_english, message};
use crate::text::moves::{self, QUOTED_CHARS, Word};
use crate::text::tokens::characters;

/// The most moves that a text may expand to.
pub const MAX_MOVES: usize = 10_000_000;

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovesError {
    UnknownCharacter { at: usize, symbol: char },
    UnknownWord(String),
    Code(CodeError),
    TooLarge,
    Reverse,
    SeveralPlayers,
}

impl ToMessage for MovesError {
    fn to_message(&self) -> Message {
        let placed = |at: usize, cause| message!("at-character", number = at + 1, cause);
        match self {
            Self::UnknownCharacter { at, symbol } => {
                placed(*at, message!("lurd-unknown-character", symbol = Message::quoted(symbol)))
            }
            Self::UnknownWord(word) => message!("lurd-unknown-word", word = Message::quoted(word)),
            Self::Code(error) => placed(error.position(), error.to_message()),
            Self::TooLarge => message!("lurd-too-large", limit = MAX_MOVES, depth = MAX_NESTING),
            Self::Reverse => message!("lurd-reverse"),
            Self::SeveralPlayers => message!("lurd-several-players"),
        }
    }
}

display_in_english!(MovesError);

/// The letters and run-length code, without spacing or the `*` that marks a saved game's position.
fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && c != '*')
}

/// How many moves LURD text has.
pub(super) fn length(text: &str) -> Result<usize, MovesError> {
    if text.trim_start().starts_with('[') {
        return Err(MovesError::Reverse);
    }
    if text.contains('{') {
        return Err(MovesError::SeveralPlayers);
    }
    let is_known = |c| run_length::is_code(c) || Direction::from_letter(c).is_some();
    if let Some((at, symbol)) = symbols(text).find(|&(_, c)| !is_known(c)) {
        return Err(MovesError::UnknownCharacter { at, symbol });
    }
    run_length::check(symbols(text), MAX_MOVES).map_err(|fault| match fault {
        Fault::Syntax(error) => MovesError::Code(error),
        Fault::TooLarge(_) => MovesError::TooLarge,
    })
}

/// The moves of LURD text, one at a time.
pub(super) fn stream(text: &str) -> Result<impl Iterator<Item = Direction>, MovesError> {
    length(text)?;
    let letters = run_length::expand(symbols(text).map(|(_, symbol)| ((), symbol)));
    Ok(letters.filter_map(|((), letter)| Direction::from_letter(letter)))
}

pub fn read(text: &str) -> Result<Vec<Direction>, MovesError> {
    let mut directions = Vec::new();
    // Unlike `collect`, this runs through each count in a tight loop.
    stream(text)?.for_each(|way| directions.push(way));
    Ok(directions)
}

/// Reads LURD text, or else a list of directions: `Up, Left`, `["u", "l"]`, `1. right 3`, `↑←`.
pub fn read_any(text: &str) -> Result<Vec<Direction>, MovesError> {
    read(text).or_else(|cause| {
        let is_list = match cause {
            MovesError::Reverse => text.trim_end().trim_end_matches('.').ends_with(']'),
            MovesError::Code(CodeError::Unclosed(_)) | MovesError::TooLarge => false,
            _ => true,
        };
        match is_list.then(|| moves::read_or_numbered(text, read_list)) {
            Some(Ok(directions)) => Ok(directions),
            // Without a space or a comma, it is rather LURD with a typo.
            Some(Err(cause)) if text.trim().contains([' ', ',']) => Err(cause),
            _ => Err(cause),
        }
    })
}

fn read_list(text: &str) -> Result<Vec<Direction>, MovesError> {
    let (mut directions, mut named) = (Vec::new(), None);
    for word in moves::words(text) {
        let last = named.take();
        let Word::Text(word) = word else { continue };
        named = moves::direction(word);
        match (named, last, word.trim_start_matches(['x', '×']).parse::<usize>()) {
            (Some(way), ..) => directions.push(way),
            (_, Some(way), Ok(count @ 1..=MAX_MOVES)) => directions.extend(vec![way; count - 1]),
            _ => {
                let arrows = || characters(word).map(moves::direction).collect();
                let unknown = || MovesError::UnknownWord(word.chars().take(QUOTED_CHARS).collect());
                directions.extend(read(word).ok().or_else(arrows).ok_or_else(unknown)?)
            }
        }
        if directions.len() > MAX_MOVES {
            return Err(MovesError::TooLarge);
        }
    }
    Ok(directions)
}

/// Reads a game as far as it was played: up to its `*`, if it has one.
pub fn read_played(text: &str) -> Result<Vec<Direction>, MovesError> {
    read_any(text.split_once('*').map_or(text, |(played, _undone)| played))
}
