//! What a reader assumed about a board that is not plain XSB.

use std::fmt;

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

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Legend(name) => write!(f, "the legend is {name}"),
            Self::Wall(wall) => write!(f, "{wall:?} is a wall"),
            Self::StarIsBox => f.write_str("'*' is a box"),
            Self::SeparatedCells => f.write_str("spaces or separators stand between the squares"),
            Self::RowNumbersFillColumn => f.write_str("the row numbers fill a column"),
            Self::RowsFollowNumbers => f.write_str("each row starts just after its number"),
            Self::NumbersAreCounts => f.write_str("the numbers are counts"),
        }
    }
}
