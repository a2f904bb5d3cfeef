//! `--moves-as`.

use crate::report::Answer;
use crate::task::values::Choice;
use crate::{Klotski, KlotskiSolution, Message};

/// How a solution is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MovesAs {
    /// Each piece and its path: `5:U 8:L`.
    #[default]
    Pieces,
    /// For numbered tiles, the directions in which the blank goes: `DR`.
    Blank,
    /// For Rush Hour, each car and how far it goes right or down: `A+2 C-1`.
    RushHour,
}

impl Choice for MovesAs {
    fn all() -> Vec<(&'static str, Self)> {
        vec![("pieces", Self::Pieces), ("blank", Self::Blank), ("rush-hour", Self::RushHour)]
    }
}

impl MovesAs {
    /// What it adds to a task's signature. The default adds nothing, so that stored ids still match.
    pub(super) fn signature(self) -> &'static str {
        match self {
            Self::Pieces => "",
            Self::Blank => " --moves-as blank",
            Self::RushHour => " --moves-as rush-hour",
        }
    }

    /// Why the moves of `layout` cannot be written so.
    pub(super) fn objection(self, layout: &Klotski) -> Option<Message> {
        match self {
            Self::Blank if !layout.is_numbered() => Some(Message::new("note-blank-needs-tiles")),
            Self::RushHour if !layout.rules().rush_hour => {
                Some(Message::new("notation-needs-cars"))
            }
            _ => None,
        }
    }

    pub(super) fn apply(self, answer: Answer, solution: Option<&KlotskiSolution>) -> Answer {
        match (self, solution) {
            (Self::Blank, Some(solution)) => answer.with_blank_moves(solution),
            (Self::RushHour, Some(solution)) => answer.with_rush_hour_moves(solution),
            _ => answer,
        }
    }
}
