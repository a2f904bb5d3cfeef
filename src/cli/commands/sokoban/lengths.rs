//! How long solutions are, and which is the better.

use sokoban_klotski::{SokobanMetric as Metric, SokobanSolution as Solution};

use crate::cli::args::SokobanMetric;

/// The length in `metric`, then in the other.
pub fn rank(solution: &Solution, metric: Metric) -> (usize, usize) {
    let (pushes, moves) = (solution.pushes(), solution.moves());
    if metric == Metric::Moves { (moves, pushes) } else { (pushes, moves) }
}

impl From<SokobanMetric> for Metric {
    fn from(metric: SokobanMetric) -> Self {
        match metric {
            SokobanMetric::Pushes => Self::Pushes,
            SokobanMetric::Moves => Self::Moves,
        }
    }
}
