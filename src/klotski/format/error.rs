//! Why a text is not a layout.

use super::assumption::side_name;
use crate::grid::Direction;
use crate::klotski::layout::{Label, Layout};
use crate::text::foreign::Foreign;

/// Why a layout cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct LayoutError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// Text from the input is quoted with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("no grid: the puzzle has no rows")]
    NoGrid,
    #[error("ragged rows: this row has {found} cells, where the others have {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("the board is too large: the limit is {0} by {0}", Layout::MAX_SIDE)]
    TooLarge,
    #[error("unknown character {0:?} in the grid")]
    UnknownCharacter(char),
    #[error("no piece is on the board")]
    NoPiece,
    #[error("no empty cell is to be seen: write . for each")]
    NoEmptyCell,
    #[error("either {0:?} or {1:?} could be the empty cell: write . for it")]
    TwoEmpties(char, char),
    #[error("the digit {0} could stand for {1} or for {2}: give each piece a letter of its own")]
    TwoShapes(char, &'static str, &'static str),
    #[error("no goal: either {0} or {1} could be the red car, so name it with --red")]
    TwoRedCars(Label, Label),
    #[error("no goal: the red car {0} stands upright, so give --exit top or --exit bottom")]
    UprightRedCar(Label),
    #[error("the frame or the marks round the board show more than one exit: leave only one")]
    TwoExits,
    #[error("piece {0} does not line up with the exit at the {side}: give --red, --exit or --goal",
        side = side_name(*.1))]
    MissesExit(Label, Direction),
    #[error("a gap or a mark beside the board shows an exit, which numbered tiles do not have")]
    ExitForTiles,
    #[error(transparent)]
    Foreign(Foreign),
    #[error(
        "this could be an 8-puzzle or a Huarong Dao code: write it as rows, with / between them"
    )]
    TilesOrCode,
    #[error("the first number could be a tile or the number of the puzzle: put / between the rows")]
    TileOrNumbering,
    #[error("piece {0} is in two parts: its cells have to join edge to edge")]
    SplitPiece(Label),
    #[error(
        "no goal: add a Goal: grid, --goal or --exit, or use a board 4 wide and 5 tall with one 2x2 piece"
    )]
    NoGoal,
    #[error("no goal: the Goal: grid shows no piece")]
    NoGoalPiece,
    #[error("the goal grid is {} wide and {} tall, but the board is {} wide and {} tall",
        goal.0, goal.1, board.0, board.1)]
    GoalSize { goal: (usize, usize), board: (usize, usize) },
    #[error("goal piece {0} is not on the board")]
    UnknownGoalPiece(Label),
    #[error("the goal has more pieces of one shape than the board")]
    SpareGoalPiece,
    #[error("goal piece {0} has another shape than on the board")]
    GoalShape(Label),
    #[error("goal piece {0} lies on a wall")]
    GoalOnWall(Label),
    #[error(
        "the next grid could be this puzzle's goal or another puzzle: put Goal: or Title: above it"
    )]
    GoalOrPuzzle,
    #[error("a second Goal: grid; start the next puzzle with Title:")]
    SecondGoal,
    #[error("--goal: {0}")]
    GivenGoal(Box<Cause>),
    #[error("unknown key {0:?}: the keys are Title, Name, Rule and Goal")]
    UnknownKey(String),
    #[error("unknown rule {0:?}: the rules are rush-hour and by-shape")]
    UnknownRule(String),
    #[error("piece {0} is not a straight bar of two or more cells, as Rush Hour needs")]
    NotABar(Label),
    #[error("no goal: no red car, such as X or A, is in line with the exit; give --red or --exit")]
    NoRedCar,
    #[error("{0:?} is half a piece: write < before >, and ^ above v")]
    HalfPiece(char),
    #[error("invalid common code: {0}")]
    CommonCode(&'static str),
    #[error("invalid short code: {0}")]
    ShortCode(&'static str),
    #[error("{0} numbers do not make a square board; put / or a new line between the rows")]
    NotSquare(usize),
    #[error("tile {0} appears twice")]
    RepeatedTile(u16),
    #[error("a tile is out of range: this board takes the numbers 0 to {0}, with 0 for the blank")]
    TileOutOfRange(usize),
    #[error("not a grid, a code, a Rush Hour string or a row of numbered tiles")]
    UnknownNotation,
    #[error("this is several layouts, where one is wanted: put them in a file")]
    SeveralLayouts,
    #[error("no layout has this name, and it is no known notation; did you mean {nearest}?")]
    UnknownName { nearest: &'static str },
}

impl Cause {
    pub(super) fn at(self, line: usize) -> LayoutError {
        LayoutError { line, cause: self }
    }
}
