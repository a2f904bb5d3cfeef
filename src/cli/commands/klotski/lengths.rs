//! How long solutions are.

use sokoban_klotski::{KlotskiMetric as Metric, KlotskiSolution};

use crate::cli::args::KlotskiMetric;

/// The lesser is the better solution.
pub fn rank(solution: &KlotskiSolution, metric: Metric) -> (usize, usize) {
    (solution.length(metric), solution.length(Metric::Steps))
}

impl From<KlotskiMetric> for Metric {
    fn from(metric: KlotskiMetric) -> Self {
        match metric {
            KlotskiMetric::Moves => Self::Moves,
            KlotskiMetric::Slides => Self::Slides,
            KlotskiMetric::Steps => Self::Steps,
        }
    }
}
