//! How long solutions are, and which is the better.

use sokoban_klotski::{SokobanMetric as Metric, SokobanSolution as Solution};

use crate::cli::args::SokobanMetric;
use crate::cli::report::record::{Figures, SokobanLength};

/// The length in `metric`, then in the other.
pub fn rank(solution: &Solution, metric: Metric) -> (usize, usize) {
    let (pushes, moves) = (solution.pushes(), solution.moves());
    if metric == Metric::Moves { (moves, pushes) } else { (pushes, moves) }
}

pub fn length(solution: Option<&Solution>) -> SokobanLength {
    SokobanLength {
        moves: solution.map(Solution::moves),
        pushes: solution.map(Solution::pushes),
        box_changes: solution.map(Solution::box_changes),
        box_lines: solution.map(Solution::box_lines),
        pushing_sessions: solution.map(Solution::pushing_sessions),
        player_lines: solution.map(Solution::player_lines),
    }
}

pub fn figures(solution: Option<&Solution>) -> Figures {
    Figures::Sokoban(length(solution))
}

pub fn name(metric: Metric) -> String {
    metric.name().to_owned()
}

impl From<SokobanMetric> for Metric {
    fn from(metric: SokobanMetric) -> Self {
        match metric {
            SokobanMetric::Pushes => Self::Pushes,
            SokobanMetric::Moves => Self::Moves,
        }
    }
}
