//! Merges the result of a search with the solution and the bound that its caller already knew.

use crate::error::{Error, ErrorKind};
use crate::outcome::Report;
use crate::search::outcome::Status;
use crate::search::problem::Cost;

pub struct Known<Solution, Metric> {
    /// It has been replayed on this puzzle.
    pub solution: Option<Solution>,
    pub lower_bound: Cost,
    pub metric: Metric,
    /// A solution's length in a metric, and a tie-breaker.
    pub rank: fn(&Solution, Metric) -> (usize, usize),
}

impl<Solution: Clone, Metric: Copy> Known<Solution, Metric> {
    /// `search` takes the lower bound to start from.
    pub fn search(
        mut self,
        mut search: impl FnMut(Cost) -> Report<Solution, Metric>,
    ) -> Report<Solution, Metric> {
        let mut error = self.drop_refuted_bound();
        let mut report = search(self.lower_bound);
        if self.solution.is_none() && self.lower_bound == 0 {
            return report;
        }
        self.keep_shorter(report.solution().cloned());
        if let Some(refuted) = self.drop_refuted_bound() {
            // The search relied on the wrong bound, so its proofs do not hold.
            error = Some(refuted);
            report = search(0);
            self.keep_shorter(report.solution().cloned());
        }
        let (mut status, bound) = (report.status(), report.bound().max(Some(self.lower_bound)));
        if status == Status::Unsolvable {
            return report;
        }
        let Report { mut optimal, message: mut note, stats, .. } = report;
        if self.length() == bound {
            note = note.filter(|_| status == Status::Solved);
            (status, optimal) = (Status::Solved, Some(self.metric));
        }
        Report { optimal, error, ..Report::new(status, self.solution, bound, stats) }
            .with_note(note)
    }

    fn length(&self) -> Option<Cost> {
        self.solution.as_ref().map(|solution| (self.rank)(solution, self.metric).0 as Cost)
    }

    fn keep_shorter(&mut self, found: Option<Solution>) {
        let both = found.into_iter().chain(self.solution.take());
        self.solution = both.min_by_key(|solution| (self.rank)(solution, self.metric));
    }

    fn drop_refuted_bound(&mut self) -> Option<Error> {
        let length = self.length().filter(|&length| length < self.lower_bound)?;
        let bound = std::mem::take(&mut self.lower_bound);
        let cause = format!("the known lower bound of {bound} is wrong: a solution takes {length}");
        Some(Error::new(ErrorKind::WrongBound, cause))
    }
}

/// Saturates, which is safe: a lower value is still a lower bound.
pub fn cost(lower_bound: usize) -> Cost {
    lower_bound.try_into().unwrap_or(Cost::MAX)
}
