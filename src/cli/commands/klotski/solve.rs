//! `solve klotski`.

use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::{
    Attempt, Klotski, KlotskiAlgorithm as Algorithm, KlotskiMetric as Metric, KlotskiOptions,
    KlotskiSolution,
};

use super::layouts::with_layout;
use super::lengths::figures;
use super::options::{resumed, tuned};
use crate::cli::args::{KlotskiAlgorithm, KlotskiArgs, name_of};
use crate::cli::batch::{Earlier, Task};
use crate::cli::commands::hints::{self, ALREADY_SOLVED};
use crate::cli::commands::params;
use crate::cli::error::Error;
use crate::cli::report::record::{Answer, Figures, Hint, KlotskiLength, Status};
use crate::render::{Scene, Timeline};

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
                    return Answer::because(Status::Invalid, figures(&start, None), cause);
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
            let solution = report.solution();
            let figures = figures(layout, solution);
            let answer = Answer::of_search(&report, figures, metric, |it| it.to_string());
            let answer = Answer { is_rest: moved.is_some(), ..answer };
            let layout = moved.unwrap_or(start);
            match solution.filter(|_| self.wants_hint) {
                Some(solution) => with_hint(answer, layout, solution),
                None => Answer { scene: Some(Scene::of_layout(layout, solution)), ..answer },
            }
        })
    }
}

/// Shows only the first move, and puts it into words.
fn with_hint(answer: Answer, layout: Klotski, solution: &KlotskiSolution) -> Answer {
    let moves = solution.first_move().map(|first| first.to_string()).unwrap_or_default();
    let scene = Scene::of_layout_after(layout, &moves);
    let first = Timeline::new(&scene).piece_moves.pop();
    let words = first.map_or(ALREADY_SOLVED.to_owned(), |first| format!("Move {}", first.words));
    Answer { hint: Some(Hint { words, moves }), scene: Some(scene), ..answer }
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
