//! The ways to count a solution.

use std::fmt;

use crate::grid::Direction;

/// What the length of a solution counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece slid any distance, round corners included.
    Moves,
    /// One piece slid along one straight line.
    Slides,
    /// One piece slid by one cell.
    Steps,
}

impl Metric {
    /// Every metric, from the coarsest to the finest.
    pub const ALL: [Self; 3] = [Self::Moves, Self::Slides, Self::Steps];

    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        ["moves", "slides", "steps"][self as usize]
    }

    /// Whether a piece's `next` step counts as one with its `last`.
    pub(super) fn joins(self, last: Direction, next: Direction) -> bool {
        self == Self::Moves || (self == Self::Slides && last == next)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
