//! `solve klotski`.

use super::notation::MovesAs;
use crate::report::{Answer, Figures, Status};
use crate::task::earlier::Earlier;
use crate::task::job::{Task, hint_signature};
use crate::task::kind::Kind;
use crate::{
    Attempt, Error, Klotski, KlotskiAlgorithm, KlotskiEntry as Entry, KlotskiMetric as Metric,
    KlotskiOptions, Message,
};

/// `solve klotski`.
#[derive(Default)]
pub struct Solve {
    /// What the other fields are added to.
    pub search: KlotskiOptions,
    /// The search to run.
    pub algorithm: KlotskiAlgorithm,
    /// What to minimise, in place of the layout's default.
    pub metric: Option<Metric>,
    /// As [`KlotskiOptions::quick`].
    pub quick: bool,
    /// As [`KlotskiOptions::optimal`].
    pub optimal: bool,
    /// As [`KlotskiOptions::pattern_pieces`].
    pub pattern_pieces: Option<usize>,
    /// How the solution is written.
    pub moves_as: MovesAs,
    /// The moves that have been played.
    pub after: String,
    /// Whether to say what to do next.
    pub hint: bool,
}

impl Solve {
    fn options(&self) -> KlotskiOptions {
        let mut options = self.search.clone().algorithm(self.algorithm);
        options = self.metric.into_iter().fold(options, KlotskiOptions::metric);
        options = self.pattern_pieces.into_iter().fold(options, KlotskiOptions::pattern_pieces);
        if self.quick {
            options = options.quick();
        }
        if self.optimal { options.optimal() } else { options }
    }
}

impl Task for Solve {
    type Puzzle = Entry;

    fn check(&self) -> Result<(), Error> {
        if self.quick && self.algorithm != KlotskiAlgorithm::Auto {
            return Err(Error::request("--quick chooses its own search: leave out --algorithm"));
        }
        Ok(())
    }

    fn signature(&self) -> String {
        format!(
            "klotski --algorithm {} --metric {} --quick {} {}{}{}",
            self.algorithm.name(),
            self.metric.map_or("", Metric::name),
            self.quick,
            hint_signature(&self.after, self.hint),
            if self.optimal { " --optimal" } else { "" },
            self.moves_as.signature(),
        )
    }

    fn blank_figures(&self) -> Figures {
        Klotski::figures(None)
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        Klotski::with_valid(self, entry, |start| {
            if let Some(cause) = self.moves_as.objection(&start) {
                return Answer::because(Status::Invalid, Figures::klotski(&start, None), cause);
            }
            let moved = match (!self.after.is_empty()).then(|| start.after(&self.after)).transpose()
            {
                Ok(moved) => moved,
                Err(rejection) => {
                    let cause =
                        Message::new("colon").with("first", "--after").with("second", rejection);
                    return Answer::because(Status::Invalid, Figures::klotski(&start, None), cause);
                }
            };
            let layout = moved.as_ref().unwrap_or(&start);

            let metric = self.metric.unwrap_or(layout.default_metric());
            let (solution, bound) = layout.known(earlier, metric);
            let options = &self.options().known(solution, bound);
            let report = match self.hint {
                true => start.hint(&self.after, options, attempt).expect("the moves are legal"),
                false => layout.solve_with(options, attempt),
            };
            let answer = Answer::of_klotski(layout, &report, metric);
            let answer = Answer { is_rest: moved.is_some(), ..answer };
            let answer = match report.solution().filter(|_| self.hint) {
                Some(solution) => answer.with_klotski_hint(layout, solution),
                None => answer,
            };
            self.moves_as.apply(answer, report.solution())
        })
    }
}
