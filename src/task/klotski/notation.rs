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
}

impl Choice for MovesAs {
    fn all() -> Vec<(&'static str, Self)> {
        vec![("pieces", Self::Pieces), ("blank", Self::Blank)]
    }
}

impl MovesAs {
    /// What it adds to a task's signature. The default adds nothing, so that stored ids still match.
    pub(super) fn signature(self) -> &'static str {
        if self == Self::Blank { " --moves-as blank" } else { "" }
    }

    /// Why the moves of `layout` cannot be written so.
    pub(super) fn objection(self, layout: &Klotski) -> Option<Message> {
        (self == Self::Blank && !layout.is_numbered())
            .then(|| Message::new("note-blank-needs-tiles"))
    }

    pub(super) fn apply(self, answer: Answer, solution: Option<&KlotskiSolution>) -> Answer {
        match solution.filter(|_| self == Self::Blank) {
            Some(solution) => answer.with_blank_moves(solution),
            None => answer,
        }
    }
}
