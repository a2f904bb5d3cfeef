//! The error type of the public API.

use std::io;

use crate::language::{Message, ToMessage};
use crate::search::outcome::Stop;

/// Why a text is not a puzzle, or some moves are not a solution. It names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
}

/// The part of an [`Error`] that a program can act on. The words of a message may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text holds no puzzle.
    NoPuzzle,
    /// The text holds several puzzles, where one was wanted.
    SeveralPuzzles,
    /// The text as a whole cannot be used: it is broken XML, holds too many levels, or cannot be read.
    InvalidFile,
    /// A board is not a well-formed puzzle.
    #[non_exhaustive]
    InvalidPuzzle {
        /// The line of the text, or the row of the grid, that is at fault, from 1.
        line: usize,
        /// The character of that line, from 1, if one is at fault.
        column: Option<usize>,
    },
    /// The text is not a list of moves.
    UnreadableMoves,
    /// A move is against the rules.
    #[non_exhaustive]
    IllegalMove {
        /// Its place among the moves, from 1.
        number: usize,
    },
    /// Every move is legal, but together they do not solve the puzzle.
    Unfinished,
    /// A certificate is damaged, is for another level, or does not prove what it claims.
    BadCertificate,
    /// A limit was reached before a certificate had been checked, or a level rated.
    Stopped(Stop),
    /// A lower bound that was given as known is higher than the length of a solution.
    WrongBound,
    /// What is asked of a generator or a task contradicts itself, or is past a limit.
    InvalidRequest,
}

impl Error {
    /// What kind of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl ToMessage) -> Self {
        Self { kind, message: cause.into_message() }
    }

    #[cfg(feature = "task")]
    pub(crate) fn request(cause: impl ToMessage) -> Self {
        Self::new(ErrorKind::InvalidRequest, cause)
    }

    pub(crate) fn unreadable(cause: io::Error) -> Self {
        Self::new(ErrorKind::InvalidFile, cause)
    }
}

impl ToMessage for Error {
    fn to_message(&self) -> Message {
        self.message.clone()
    }
}

/// The one puzzle that a text was meant to hold.
pub fn only<Puzzle>(puzzles: Vec<Result<Puzzle, Error>>) -> Result<Puzzle, Error> {
    let [puzzle] = puzzles.try_into().map_err(|puzzles: Vec<_>| {
        let cause = format!("the text holds {} puzzles, not one: use `parse_all`", puzzles.len());
        Error::new(ErrorKind::SeveralPuzzles, cause)
    })?;
    puzzle
}
