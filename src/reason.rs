//! Why a Sokoban level is lost, in a player's terms.

use crate::grid::Point;
use crate::language::{Message, ToMessage, display_in_english, message};

/// Why a level is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// This box is in a corner, off a goal.
    Cornered(Point),
    /// This box can reach no goal, even alone.
    Stranded(Point),
    /// This box is frozen off a goal.
    Frozen(Point),
    /// This box is off a goal, and the player can never get to make a safe push of it.
    Immovable(Point),
    /// No box can reach a goal.
    Unfillable {
        /// The goal.
        goal: Point,
        /// Whether it is boxes frozen on other goals that keep them from it.
        for_frozen_boxes: bool,
    },
    /// Boxes frozen on goals keep this one from every other goal.
    CutOff(Point),
    /// Some boxes can reach fewer goals between them than they need.
    Unmatched,
    /// These boxes block each other, even with the rest taken away.
    Together(Vec<Point>),
    /// No rule explains it: a search has tried every order of pushes.
    Exhausted,
}

impl Reason {
    /// The squares to point at: the boxes at fault, or the goal that none can reach.
    pub fn squares(&self) -> &[Point] {
        match self {
            Self::Cornered(at)
            | Self::Stranded(at)
            | Self::Frozen(at)
            | Self::Immovable(at)
            | Self::CutOff(at)
            | Self::Unfillable { goal: at, .. } => std::slice::from_ref(at),
            Self::Together(boxes) => boxes,
            Self::Unmatched | Self::Exhausted => &[],
        }
    }
}

impl ToMessage for Reason {
    fn to_message(&self) -> Message {
        match self {
            Self::Cornered(square) => message!("loss-cornered", square),
            Self::Stranded(square) => message!("loss-stranded", square),
            Self::Frozen(square) => message!("loss-frozen", square),
            Self::Immovable(square) => message!("loss-immovable", square),
            Self::Unfillable { goal, for_frozen_boxes: false } => {
                message!("loss-unfillable", square = goal)
            }
            Self::Unfillable { goal, .. } => message!("loss-goal-cut-off", square = goal),
            Self::CutOff(square) => message!("loss-cut-off", square),
            Self::Unmatched => message!("loss-unmatched"),
            Self::Together(boxes) => {
                message!("loss-together", square = Message::list("semicolon", boxes))
            }
            Self::Exhausted => message!("loss-exhausted"),
        }
    }
}

display_in_english!(Reason);
