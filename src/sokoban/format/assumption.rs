//! What a reader assumed about a board that is not plain XSB.

use crate::language::{Message, ToMessage, display_in_english, message};

/// What the reader assumed about a board that is not plain XSB. It is displayed in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// The legend with this name.
    Legend(&'static str),
    /// This character is a wall.
    Wall(char),
    /// `*` is a box that is on no goal.
    StarIsBox,
    /// Spaces or separators stand between the squares.
    SeparatedCells,
    /// The rows are numbered, and all start in one column.
    RowNumbersFillColumn,
    /// The rows are numbered, and each starts just after its number.
    RowsFollowNumbers,
    /// The numbers before the rows are run-length counts.
    NumbersAreCounts,
}

impl ToMessage for Assumption {
    fn to_message(&self) -> Message {
        match self {
            Self::Legend(name) => message!("assumed-legend", name),
            Self::Wall(wall) => message!("assumed-wall", symbol = Message::quoted(wall)),
            Self::StarIsBox => message!("assumed-star-is-box"),
            Self::SeparatedCells => message!("assumed-separators"),
            Self::RowNumbersFillColumn => message!("assumed-number-column"),
            Self::RowsFollowNumbers => message!("assumed-rows-follow-numbers"),
            Self::NumbersAreCounts => message!("assumed-counts"),
        }
    }
}

display_in_english!(Assumption);
