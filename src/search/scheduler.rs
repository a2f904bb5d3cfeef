//! How counted work is cut into slices and attempts.

use super::control::Work;
use super::params::params;

/// A lane's claim on the work, relative to the others'. It has to be above 0.
pub type Share = f64;

params! {
    /// How long a lane runs before the next is chosen.
    #[derive(Copy)]
    pub struct Slicing {
        shortest: Work = 500_000,
        longest: Work = 8_000_000,
        /// Between those, a slice is the lane's work so far divided by this.
        divisor: Work = 8,
    }
}

impl Slicing {
    /// The next slice of a lane that has `spent` this much.
    pub fn after(self, spent: Work) -> Work {
        (spent / self.divisor.max(1)).min(self.longest).max(self.shortest)
    }
}

/// The work for the `number`th attempt, from 1, of a search that keeps restarting. Short attempts
/// are frequent and long ones rare, so that each length gets the same work.
pub fn attempt_work(shortest: Work, number: u64) -> Work {
    shortest << number.trailing_zeros()
}
