//! The figure that says how hard a puzzle is for a person.

use std::fmt;

/// In hundredths. It is worked out with integers alone, so it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(pub u32);

impl Difficulty {
    pub const MAX: Self = Self(u32::MAX);

    /// The sum of the terms' base-2 logarithms, each times its weight in hundredths. A term is at
    /// least 1. One with a negative weight is the divisor of a ratio that is at least 1.
    pub fn of_terms(terms: &[(i32, u64)]) -> Self {
        let weighted = terms.iter().map(|&(weight, term)| i64::from(weight) * log2(term) as i64);
        Self(((weighted.sum::<i64>() + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS) as u32)
    }

    /// The nearest to `figure`.
    pub fn near(figure: f64) -> Self {
        Self((100.0 * figure).round() as u32)
    }

    pub fn figure(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.figure())
    }
}

const FRACTION_BITS: u32 = 16;

/// In fixed point. Squaring a number doubles its logarithm, which gives one more bit each time.
fn log2(number: u64) -> u64 {
    let mut log = u64::from(number.ilog2());
    let mut mantissa = (u128::from(number) << 62) >> log;
    for _ in 0..FRACTION_BITS {
        mantissa = (mantissa * mantissa) >> 62;
        let bit = (mantissa >> 63) as u64;
        (log, mantissa) = (2 * log + bit, mantissa >> bit);
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figure_is_a_weighted_sum_of_logarithms() {
        assert_eq!(Difficulty::of_terms(&[(100, 1), (50, 16)]), Difficulty(200));
        assert_eq!(Difficulty::of_terms(&[(100, 10), (25, 1000)]).to_string(), "5.81");
        assert_eq!(Difficulty::of_terms(&[(50, 28), (-50, 7)]), Difficulty(100));
    }
}
