//! What the searches of a level have established. It outlives them, so a limit loses none of it.

use super::level::Level;
use super::metric::Metric;
use super::rules::Solution;
use crate::grid::Direction;
use crate::outcome::Report;
use crate::search::outcome::{Stats, Status};
use crate::search::problem::Cost;

#[derive(Default)]
pub struct Findings {
    pub best: Option<Vec<Direction>>,
    pub lower_bound: Cost,
    pub stats: Stats,
}

impl Findings {
    /// Replays the solution, and claims an optimum only where the two bounds meet.
    pub fn report(self, level: &Level, status: Status, metric: Metric) -> Report<Solution, Metric> {
        let replay =
            |moves: Vec<_>| level.check(&moves).expect("a search's solution has to replay");
        let solution = self.best.map(replay);
        let length = solution.as_ref().map(|solution| metric.length(solution));
        let proved = length == Some(self.lower_bound as usize);
        let status = if proved { Status::Solved } else { status };
        let bound = (status != Status::Unsolvable).then_some(self.lower_bound);
        Report {
            optimal: proved.then_some(metric),
            ..Report::new(status, solution, bound, self.stats)
        }
    }
}
