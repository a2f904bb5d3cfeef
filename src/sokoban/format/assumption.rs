//! What a reader assumed about a board that is not plain XSB.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// The legend with this name.
    Legend(&'static str),
    Wall(char),
    StarIsBox,
    SeparatedCells,
    RowNumbersFillColumn,
    RowsFollowNumbers,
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
