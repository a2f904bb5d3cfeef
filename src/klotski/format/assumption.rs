//! What the reader assumed where the text of a puzzle did not say.

use crate::grid::Direction;
use crate::klotski::layout::Label;
use crate::language::{Message, ToMessage, display_in_english, message};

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
    pub fn remedy(self, is_unsolvable: bool) -> Option<Message> {
        match self {
            Self::UnnamedRedCar(_) => Some("--red".to_message()),
            Self::NextGridIsPuzzle => Some(message!("remedy-goal-line")),
            _ if !is_unsolvable => None,
            Self::PieceAtEdge(..) => Some(message!("remedy-exit")),
            Self::TilesInOrder(Blank::Last) => Some(message!("remedy-blank", place = "first")),
            Self::TilesInOrder(Blank::First) => Some(message!("remedy-blank", place = "last")),
            _ => None,
        }
    }
}

pub fn side_name(side: Direction) -> Message {
    message!(["side-l", "side-u", "side-r", "side-d"][side as usize])
}

impl ToMessage for Assumption {
    fn to_message(&self) -> Message {
        match *self {
            Self::CommonCode => message!("assumed-common-code"),
            Self::ChineseGrid => message!("assumed-chinese-grid"),
            Self::ShapeGrid => message!("assumed-shapes"),
            Self::DigitGrid => message!("assumed-digits"),
            Self::RushHour => message!("assumed-rush-hour"),
            Self::NumberedTiles => message!("assumed-tiles"),
            Self::EmptyCell(it) => message!("assumed-empty-cell", symbol = Message::quoted(it)),
            Self::BlanksAreEmpty => message!("assumed-blanks"),
            Self::WallsAreFrame => message!("assumed-frame"),
            Self::RedCar(label) | Self::UnnamedRedCar(label) => message!("assumed-red-car", label),
            Self::Exit(side) => message!("assumed-exit", side = side_name(side)),
            Self::PieceAtEdge(label, side) => {
                message!("assumed-piece-at-edge", label, side = side_name(side))
            }
            Self::TilesInOrder(Blank::First) => message!("assumed-blank-first"),
            Self::TilesInOrder(Blank::Last) => message!("assumed-blank-last"),
            Self::NextGridIsPuzzle => message!("assumed-next-is-puzzle"),
        }
    }
}

display_in_english!(Assumption);
