//! Why a Sokoban level is lost, in a player's terms.

use std::fmt;

use crate::grid::Point;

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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cornered(at) => write!(f, "the box at {at} is stuck in a corner, off a goal"),
            Self::Stranded(at) => write!(f, "the box at {at} can never be pushed to a goal"),
            Self::Frozen(at) => write!(f, "the box at {at} is frozen off a goal"),
            Self::Immovable(at) => write!(
                f,
                "the box at {at} is off a goal, and the player can never get to make a safe push of it"
            ),
            Self::Unfillable { goal, for_frozen_boxes: false } => {
                write!(f, "no box can ever be pushed to the goal at {goal}")
            }
            Self::Unfillable { goal, .. } => {
                write!(f, "boxes frozen on goals keep every other box from the goal at {goal}")
            }
            Self::CutOff(at) => {
                write!(f, "boxes frozen on goals keep the box at {at} from every other goal")
            }
            Self::Unmatched => {
                f.write_str("some boxes can reach fewer goals between them than they need")
            }
            Self::Exhausted => f.write_str("no order of pushes gets every box to a goal"),
            Self::Together(boxes) => {
                let places: Vec<_> = boxes.iter().map(Point::to_string).collect();
                write!(
                    f,
                    "the boxes at {} block each other: they cannot all get to goals",
                    places.join("; ")
                )
            }
        }
    }
}
