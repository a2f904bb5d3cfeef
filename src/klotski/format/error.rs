//! Why a text is not a layout.

use super::assumption::side_name;
use crate::grid::Direction;
use crate::klotski::layout::{Label, Layout};
use crate::language::{Message, ToMessage, display_in_english, message};
use crate::text::foreign::Foreign;

/// Why a layout cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct LayoutError {
    /// The line at fault, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// A `&'static str` is the id of a message, apart from `nearest`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    NoGrid,
    Ragged { found: usize, expected: usize },
    TooLarge,
    UnknownCharacter(char),
    NoPiece,
    NoEmptyCell,
    TwoEmpties(char, char),
    TwoShapes(char, &'static str, &'static str),
    TwoRedCars(Label, Label),
    UprightRedCar(Label),
    TwoExits,
    MissesExit(Label, Direction),
    ExitForTiles,
    Foreign(Foreign),
    TilesOrCode,
    TileOrNumbering,
    SplitPiece(Label),
    NoGoal,
    NoGoalPiece,
    GoalSize { goal: (usize, usize), board: (usize, usize) },
    UnknownGoalPiece(Label),
    SpareGoalPiece,
    GoalShape(Label),
    GoalOnWall(Label),
    GoalOrPuzzle,
    SecondGoal,
    GivenGoal(Box<Cause>),
    UnknownKey(String),
    UnknownRule(String),
    NotABar(Label),
    NoRedCar,
    HalfPiece(char),
    CommonCode(&'static str),
    ShortCode(&'static str),
    NotSquare(usize),
    RepeatedTile(u16),
    TileOutOfRange(usize),
    UnknownNotation,
    SeveralLayouts,
    UnknownName { nearest: &'static str },
}

impl Cause {
    pub(super) fn at(self, line: usize) -> LayoutError {
        LayoutError { line, cause: self }
    }
}

impl ToMessage for LayoutError {
    fn to_message(&self) -> Message {
        message!("at-line", line = self.line, cause = &self.cause)
    }
}

impl ToMessage for Cause {
    fn to_message(&self) -> Message {
        let quoted = Message::quoted;
        let size = |(width, height)| message!("grid-size", width, height);
        match self {
            Self::NoGrid => message!("layout-no-grid"),
            Self::Ragged { found, expected } => message!("layout-ragged", found, expected),
            Self::TooLarge => message!("layout-too-large", side = Layout::MAX_SIDE),
            Self::UnknownCharacter(it) => message!("layout-unknown-character", symbol = quoted(it)),
            Self::NoPiece => message!("layout-no-piece"),
            Self::NoEmptyCell => message!("layout-no-empty-cell"),
            Self::TwoEmpties(one, other) => {
                message!("layout-two-empties", first = quoted(one), second = quoted(other))
            }
            Self::TwoShapes(digit, one, other) => message!(
                "layout-two-shapes",
                digit,
                first = message!(*one),
                second = message!(*other)
            ),
            Self::TwoRedCars(first, second) => message!("layout-two-red-cars", first, second),
            Self::UprightRedCar(label) => message!("layout-upright-red-car", label),
            Self::TwoExits => message!("layout-two-exits"),
            Self::MissesExit(label, side) => {
                message!("layout-misses-exit", label, side = side_name(*side))
            }
            Self::ExitForTiles => message!("layout-exit-for-tiles"),
            Self::Foreign(kind) => kind.to_message(),
            Self::TilesOrCode => message!("layout-tiles-or-code"),
            Self::TileOrNumbering => message!("layout-tile-or-numbering"),
            Self::SplitPiece(label) => message!("layout-split-piece", label),
            Self::NoGoal => message!("layout-no-goal"),
            Self::NoGoalPiece => message!("layout-no-goal-piece"),
            Self::GoalSize { goal, board } => {
                message!("layout-goal-size", goal = size(*goal), board = size(*board))
            }
            Self::UnknownGoalPiece(label) => message!("layout-unknown-goal-piece", label),
            Self::SpareGoalPiece => message!("layout-spare-goal-piece"),
            Self::GoalShape(label) => message!("layout-goal-shape", label),
            Self::GoalOnWall(label) => message!("layout-goal-on-wall", label),
            Self::GoalOrPuzzle => message!("layout-goal-or-puzzle"),
            Self::SecondGoal => message!("layout-second-goal"),
            Self::GivenGoal(cause) => message!("colon", first = "--goal", second = &**cause),
            Self::UnknownKey(key) => message!("layout-unknown-key", key = Message::quoted(key)),
            Self::UnknownRule(rule) => {
                message!("layout-unknown-rule", rule = Message::quoted(rule))
            }
            Self::NotABar(label) => message!("layout-not-a-bar", label),
            Self::NoRedCar => message!("layout-no-red-car"),
            Self::HalfPiece(it) => message!("layout-half-piece", symbol = quoted(it)),
            Self::CommonCode(id) => message!("layout-common-code", cause = message!(*id)),
            Self::ShortCode(id) => message!("layout-short-code", cause = message!(*id)),
            Self::NotSquare(tiles) => message!("layout-not-square", tiles),
            Self::RepeatedTile(tile) => message!("layout-repeated-tile", tile),
            Self::TileOutOfRange(last) => message!("layout-tile-out-of-range", last),
            Self::UnknownNotation => message!("layout-unknown-notation"),
            Self::SeveralLayouts => message!("layout-several"),
            Self::UnknownName { nearest } => message!("layout-unknown-name", nearest),
        }
    }
}

display_in_english!(LayoutError, Cause);
