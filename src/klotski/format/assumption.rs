//! What the reader assumed where the text of a puzzle did not say.

use std::fmt;

use crate::grid::Direction;
use crate::klotski::layout::Label;

/// Where the blank of a board of numbered tiles has to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blank {
    /// `0 1 2 ... 15`, as in research benchmarks.
    First,
    /// `1 2 ... 15 0`, as on toys.
    #[default]
    Last,
}

/// What the reader assumed where the text of a puzzle did not say. It is displayed in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// The text is a Huarong Dao common code.
    CommonCode,
    /// The characters name the pieces of Huarong Dao.
    ChineseGrid,
    /// The characters stand for shapes.
    ShapeGrid,
    /// A digit may stand for several pieces of one shape.
    DigitGrid,
    /// The board is Rush Hour.
    RushHour,
    /// The numbers are tiles.
    NumberedTiles,
    /// This character is an empty cell.
    EmptyCell(char),
    /// Spaces are empty cells.
    BlanksAreEmpty,
    /// The walls around the board are its frame.
    WallsAreFrame,
    /// This is the red car, since it has one of the usual labels.
    RedCar(Label),
    /// This is the red car, only since it is in line with the exit.
    UnnamedRedCar(Label),
    /// The exit is on this side.
    Exit(Direction),
    /// The goal is this piece at this edge.
    PieceAtEdge(Label, Direction),
    /// The goal is the tiles in order.
    TilesInOrder(Blank),
    /// The next grid has the same pieces, so it could have been meant as the goal.
    NextGridIsPuzzle,
}

impl Assumption {
    /// The option that overrides it, if the user should be warned: always for a doubtful assumption,
    /// and for an assumed goal if the puzzle `is_unsolvable`.
    pub fn remedy(self, is_unsolvable: bool) -> Option<&'static str> {
        match self {
            Self::UnnamedRedCar(_) => Some("--red"),
            Self::NextGridIsPuzzle => Some("a Goal: line above that grid"),
            _ if !is_unsolvable => None,
            Self::PieceAtEdge(..) => Some("--red, --exit or --goal"),
            Self::TilesInOrder(Blank::Last) => Some("--blank first or --goal"),
            Self::TilesInOrder(Blank::First) => Some("--blank last or --goal"),
            _ => None,
        }
    }
}

pub fn side_name(side: Direction) -> &'static str {
    ["left", "top", "right", "bottom"][side as usize]
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CommonCode => f.write_str("the text is a Huarong Dao common code"),
            Self::ChineseGrid => f.write_str("the characters name the pieces of Huarong Dao"),
            Self::ShapeGrid => f.write_str("the characters stand for shapes"),
            Self::DigitGrid => f.write_str("a digit may stand for several pieces of one shape"),
            Self::RushHour => f.write_str("the board is Rush Hour"),
            Self::NumberedTiles => f.write_str("the numbers are tiles"),
            Self::EmptyCell(symbol) => write!(f, "{symbol:?} is an empty cell"),
            Self::BlanksAreEmpty => f.write_str("blanks are empty cells"),
            Self::WallsAreFrame => f.write_str("the walls round the board are its frame"),
            Self::RedCar(car) | Self::UnnamedRedCar(car) => write!(f, "the red car is {car}"),
            Self::Exit(side) => write!(f, "the exit is at the {}", side_name(side)),
            Self::PieceAtEdge(piece, side) => {
                write!(f, "the goal is piece {piece} at the {} edge", side_name(side))
            }
            Self::TilesInOrder(blank) => {
                let place = if blank == Blank::First { "first" } else { "last" };
                write!(f, "the goal is the tiles in order with the blank {place}")
            }
            Self::NextGridIsPuzzle => f.write_str("the next grid is another puzzle, not the goal"),
        }
    }
}
