//! A question that is not answered.

use std::fmt::Display;

/// Why a question is not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The question, its puzzle or its moves are at fault.
    #[error("{0}")]
    Invalid(String),
    /// It is past a limit on size or memory.
    #[error("too large: {0}")]
    TooLarge(String),
    /// The library is at fault.
    #[error("internal error: this is a bug in solve, so please report the puzzle")]
    Bug,
}

impl Refusal {
    /// [`Self::Invalid`], from any error.
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// [`Self::TooLarge`], from a failed lease.
    pub fn out_of_memory<Cause>(_: Cause) -> Self {
        Self::TooLarge("it does not fit in the memory limit".to_owned())
    }
}
