//! `solve optimize klotski`.

use std::sync::Arc;

use super::notation::MovesAs;
use crate::report::{Answer, Figures, KlotskiLength, Status};
use crate::task::earlier::Earlier;
use crate::task::given::{solutions, with_solution};
use crate::task::job::{GivenMoves, Task};
use crate::task::kind::Kind;
use crate::{Attempt, Klotski, KlotskiEntry as Entry, KlotskiMetric, KlotskiOptions};

/// `solve optimize klotski`.
pub struct Optimize {
    /// What the other fields are added to.
    pub search: KlotskiOptions,
    /// The moves to shorten, in place of the stored solutions.
    pub solution: Option<Arc<str>>,
    /// What to shorten, in place of the layout's default.
    pub metric: Option<KlotskiMetric>,
    /// How the solution is written.
    pub moves_as: MovesAs,
}

impl Task for Optimize {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        let metric = self.metric.map_or("", KlotskiMetric::name);
        format!("optimize klotski --metric {metric}{}", self.moves_as.signature())
    }

    fn blank_figures(&self) -> Figures {
        Figures::klotski_shortened(KlotskiLength::default(), None)
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        solutions::<Klotski>(&self.solution, entry)
    }

    fn run(
        &self,
        entry: &Entry,
        moves: Option<&str>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        with_solution(self, entry, moves, |layout: Klotski, given| {
            if let Some(cause) = self.moves_as.objection(&layout) {
                return Answer::because(Status::Invalid, self.blank_figures(), cause);
            }
            let metric = self.metric.unwrap_or(layout.default_metric());
            let options = |bound| self.search.clone().metric(metric).known(None, bound);
            let (report, start) = layout.shorten(
                given,
                earlier,
                metric,
                |bound| layout.solve_with(&options(bound).quick(), attempt),
                |start, bound| layout.optimize(start, metric, &options(bound), attempt),
            );
            let figures = Figures::klotski_shortened(KlotskiLength::default(), start.as_ref());
            let mut answer = Answer::of_search(&report, figures, metric);
            answer.note_early_end(attempt);
            self.moves_as.apply(layout.draw(report.solution().ok_or(""), answer), report.solution())
        })
    }
}
