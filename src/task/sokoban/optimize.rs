//! `solve optimize sokoban`.

use std::sync::Arc;

use super::improvements::{OnImprovement, watch};
use crate::report::{Answer, Figures, Status};
use crate::task::earlier::Earlier;
use crate::task::given::{solutions, with_solution};
use crate::task::job::{GivenMoves, Task};
use crate::task::kind::Kind;
use crate::{
    Attempt, Sokoban, SokobanEntry as Entry, SokobanMetric, SokobanOptions, SokobanSolution,
};

/// `solve optimize sokoban`.
pub struct Optimize {
    /// What the other fields are added to.
    pub search: SokobanOptions,
    /// The moves to shorten, in place of the stored solutions.
    pub solution: Option<Arc<str>>,
    /// What to shorten first.
    pub metric: SokobanMetric,
    /// Hears of each better solution.
    pub on_improvement: Option<OnImprovement>,
}

impl Optimize {
    pub(super) fn options_for(&self, entry: &Entry, given: &[SokobanSolution]) -> SokobanOptions {
        watch(self.search.clone(), &self.on_improvement, entry, given)
    }
}

impl Task for Optimize {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        format!("optimize sokoban --metric {}", self.metric.name())
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban_shortened(None, None, None)
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        // The optimiser holds about as many copies of a solution as checking it does.
        let solutions = solutions::<Sokoban>(&self.solution, entry).into_iter();
        solutions.map(|moves| GivenMoves { bytes: 2 * moves.bytes, ..moves }).collect()
    }

    fn run(
        &self,
        entry: &Entry,
        moves: Option<&str>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        with_solution(self, entry, moves, |level: Sokoban, given| {
            let options = self.options_for(entry, given.as_slice());
            let with_bound = |bound| options.clone().known(None, bound);
            let (report, start) = level.shorten(
                given,
                earlier,
                self.metric,
                |_| level.solve_with(&options, attempt),
                |start, bound| level.optimize(start, self.metric, &with_bound(bound), attempt),
            );
            let figures = Figures::sokoban_shortened(report.solution(), start.as_ref(), None);
            let mut answer = Answer::of_search(&report, figures, self.metric);
            if answer.status == Status::Limit {
                answer.lower_bound = answer.lower_bound.max(earlier.lower_bound);
            }
            answer.note_early_end(attempt);
            level.draw(report.solution().ok_or(""), answer)
        })
    }
}
