//! What the length of a solution counts.

use std::fmt;

use super::rules::Solution;

/// What the length of a solution counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Steps that move a box.
    Pushes,
    /// All the player's steps.
    Moves,
}

impl Metric {
    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        }
    }

    pub(super) fn length(self, solution: &Solution) -> usize {
        solution.length(self)
    }
}

impl Solution {
    /// How long it is in `metric`.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Pushes => self.pushes(),
            Metric::Moves => self.moves(),
        }
    }

    /// A key that sorts better solutions first: the length in `metric`, then in the other metric.
    pub fn rank(&self, metric: Metric) -> (usize, usize) {
        let other = if metric == Metric::Moves { self.pushes() } else { self.moves() };
        (self.length(metric), other)
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
