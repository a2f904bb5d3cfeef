//! The ways in which a search can end, and what it did.

use std::ops::{Add, AddAssign};
use std::time::Duration;

use crate::language::{Message, ToMessage, display_in_english, message};

/// Why a search gave up. It says nothing about whether the puzzle can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// The search needed more memory than it may use.
    Memory,
    /// The caller asked it to stop.
    Cancelled,
    /// A search that does not cover every position ran out of things to try.
    GaveUp,
    /// The limit on counted work was reached.
    Work,
}

impl ToMessage for Stop {
    fn to_message(&self) -> Message {
        match self {
            Self::Time => message!("stop-time"),
            Self::Memory => message!("stop-memory"),
            Self::Cancelled => message!("stop-cancelled"),
            Self::GaveUp => message!("stop-gave-up"),
            Self::Work => message!("stop-work"),
        }
    }
}

display_in_english!(Stop);

/// How the work on a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is a solution, and it is as short as was asked for.
    Solved,
    /// A complete search, or a sound rule, proved that there is no solution.
    Unsolvable,
    /// Neither is known.
    Limit(Stop),
}

/// Positions looked at by the search proper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub expanded: u64,
    pub generated: u64,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// What a search did. Its time and its counted work are kept by the [`Attempt`](crate::Attempt).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The engine or lane that gave the answer, named as in the command's `stats.algorithm`.
    pub algorithm: &'static str,
    /// Positions whose moves were tried.
    pub expanded: u64,
    /// Positions that those moves led to.
    pub generated: u64,
    /// Entries of the pattern databases that it used.
    pub table_entries: u64,
    /// The time spent building or loading them.
    pub table_time: Duration,
}

impl Stats {
    pub(crate) fn of(algorithm: &'static str, Counts { expanded, generated }: Counts) -> Self {
        Self { algorithm, expanded, generated, ..Self::default() }
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts { expanded: self.expanded, generated: self.generated }
    }

    pub(crate) fn set_counts(&mut self, counts: Counts) {
        (self.expanded, self.generated) = (counts.expanded, counts.generated);
    }

    pub(crate) fn add_counts(&mut self, counts: Counts) {
        self.set_counts(self.counts() + counts);
    }
}
