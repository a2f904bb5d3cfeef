//! A question that is not answered.

use serde::de::DeserializeOwned;

use crate::language::{Message, ToMessage, display_in_english, message};

/// Why a question is not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The question, its puzzle or its moves are at fault.
    Invalid(Message),
    /// It is past a limit on size or memory.
    TooLarge(Message),
    /// The library is at fault.
    Bug,
}

impl Refusal {
    /// [`Self::Invalid`], from any cause.
    pub fn invalid(cause: impl ToMessage) -> Self {
        Self::Invalid(cause.to_message())
    }

    /// [`Self::TooLarge`], from a failed lease.
    pub fn out_of_memory<Cause>(_: Cause) -> Self {
        Self::TooLarge(message!("refused-memory"))
    }
}

/// Reads the JSON of a request.
pub fn parse<Request: DeserializeOwned>(json: &[u8]) -> Result<Request, Refusal> {
    serde_json::from_slice(json).map_err(|error| Refusal::invalid(error.to_string()))
}

impl ToMessage for Refusal {
    fn to_message(&self) -> Message {
        match self {
            Self::Invalid(cause) => cause.clone(),
            Self::TooLarge(cause) => message!("refused-too-large", cause),
            Self::Bug => {
                "internal error: this is a bug in solve, so please report the puzzle".to_message()
            }
        }
    }
}

display_in_english!(Refusal);
