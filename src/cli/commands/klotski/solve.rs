//! `solve klotski`.

use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::report::{Answer, Figures, KlotskiLength, Status};
use sokoban_klotski::{
    Attempt, KlotskiAlgorithm as Algorithm, KlotskiMetric as Metric, KlotskiOptions,
};

use super::layouts::with_layout;
use super::options::{resumed, tuned};
use crate::cli::args::{KlotskiAlgorithm, KlotskiArgs, name_of};
use crate::cli::batch::{Earlier, Task};
use crate::cli::commands::hints;
use crate::cli::commands::params;
use crate::cli::error::Error;

pub struct Solve {
    options: KlotskiOptions,
    metric: Option<Metric>,
    after: String,
    wants_hint: bool,
    signature: String,
}

impl Solve {
    pub fn new(args: &KlotskiArgs) -> Result<Self, Error> {
        if args.quick && args.algorithm != KlotskiAlgorithm::Auto {
            return Error::usage("--quick chooses its own search: leave out --algorithm");
        }
        let metric = args.metric.map(Metric::from);
        let mut options = tuned()?.algorithm(args.algorithm.into());
        options = metric.into_iter().fold(options, KlotskiOptions::metric);
        options = args.pattern_pieces.into_iter().fold(options, KlotskiOptions::pattern_pieces);
        if args.quick {
            options = options.quick();
        }
        let signature = format!(
            "klotski --algorithm {} --metric {} --quick {} {}{}",
            name_of(args.algorithm),
            args.metric.map(name_of).unwrap_or_default(),
            args.quick,
            hints::signature(&args.hints),
            params::signature()
        );
        let after = args.hints.after.clone().unwrap_or_default();
        Ok(Self { options, metric, after, wants_hint: args.hints.hint, signature })
    }
}

impl Task for Solve {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        self.signature.clone()
    }

    fn blank_figures(&self) -> Figures {
        Figures::Klotski(KlotskiLength::default())
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        with_layout(self, entry, |start| {
            let moved = match (!self.after.is_empty()).then(|| start.after(&self.after)).transpose()
            {
                Ok(moved) => moved,
                Err(rejection) => {
                    let cause = format!("--after: {rejection}");
                    return Answer::because(Status::Invalid, Figures::klotski(&start, None), cause);
                }
            };
            let layout = moved.as_ref().unwrap_or(&start);

            let metric = self.metric.unwrap_or(layout.default_metric());
            let resumed = resumed(&self.options, layout, metric, earlier);
            let options = resumed.as_ref().unwrap_or(&self.options);
            let report = match self.wants_hint {
                true => start.hint(&self.after, options, attempt).expect("the moves are legal"),
                false => layout.solve_with(options, attempt),
            };
            let answer = Answer::of_klotski(layout, &report, metric);
            let answer = Answer { is_rest: moved.is_some(), ..answer };
            match report.solution().filter(|_| self.wants_hint) {
                Some(solution) => answer.with_klotski_hint(layout, solution),
                None => answer,
            }
        })
    }
}

impl From<KlotskiAlgorithm> for Algorithm {
    fn from(algorithm: KlotskiAlgorithm) -> Self {
        match algorithm {
            KlotskiAlgorithm::Auto => Self::Auto,
            KlotskiAlgorithm::Bfs => Self::Bfs,
            KlotskiAlgorithm::Bidirectional => Self::Bidirectional,
            KlotskiAlgorithm::Astar => Self::AStar,
            KlotskiAlgorithm::Ida => Self::Ida,
        }
    }
}
