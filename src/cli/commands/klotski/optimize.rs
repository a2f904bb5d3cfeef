//! `solve optimize klotski`.

use std::sync::Arc;

use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, KlotskiLength};
use sokoban_klotski::{
    Attempt, Klotski, KlotskiMetric as Metric, KlotskiOptions, KlotskiReport, KlotskiSolution,
};

use super::layouts::{solutions, with_layout};
use super::lengths::rank;
use super::options::tuned;
use crate::cli::args::{KlotskiMetric, OptimizeKlotskiArgs, name_of};
use crate::cli::batch::{Earlier, GivenMoves, Task};
use crate::cli::commands::{given, params};
use crate::cli::error::Error;
use crate::cli::input::Files;

pub struct Optimize {
    solution: Option<Arc<str>>,
    metric: Option<KlotskiMetric>,
    options: KlotskiOptions,
}

impl Optimize {
    pub fn new(args: &OptimizeKlotskiArgs, files: &mut Files) -> Result<Self, Error> {
        let solution = given::solution(&args.solution, &args.solution_file, files)?;
        Ok(Self { solution, metric: args.metric, options: tuned()? })
    }

    /// Gives back the solution that it began with too. It finds one if there is none at hand.
    fn shorten(
        &self,
        layout: &Klotski,
        given: Option<KlotskiSolution>,
        metric: Metric,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> (KlotskiReport, Option<KlotskiSolution>) {
        let known = earlier.known(|it| layout.verify(it).ok(), |it| rank(it, metric));
        let (known, bound) = known.unwrap_or_default();
        let options = self.options.clone().metric(metric).known(None, bound);
        let start = match given.iter().cloned().chain(known).min_by_key(|it| rank(it, metric)) {
            Some(start) => start,
            None => {
                let report = layout.solve_with(&options.clone().quick(), attempt);
                let Some(found) = report.solution() else { return (report, None) };
                found.clone()
            }
        };
        let report = layout.optimize(&start, metric, &options, attempt);
        (report.expect("it has been replayed"), given.or(Some(start)))
    }
}

impl Task for Optimize {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        let metric = self.metric.map(name_of).unwrap_or_default();
        format!("optimize klotski --metric {metric}{}", params::signature())
    }

    fn blank_figures(&self) -> Figures {
        Figures::klotski_shortened(KlotskiLength::default(), None)
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        solutions(&self.solution, entry)
    }

    fn run(
        &self,
        entry: &Entry,
        moves: Option<&str>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        with_layout(self, entry, |layout| {
            let given = match moves.map(|moves| layout.verify(moves)).transpose() {
                Ok(given) => given,
                Err(rejection) => {
                    let figures =
                        Figures::klotski_shortened(KlotskiLength::of(&layout, None), None);
                    let scene = Some(Scene::of_layout_after(layout, moves.unwrap_or_default()));
                    return Answer {
                        scene,
                        ..Answer::because(given::status_of(&rejection), figures, rejection)
                    };
                }
            };
            let metric = self.metric.map_or(layout.default_metric(), Metric::from);
            let (report, start) = self.shorten(&layout, given, metric, earlier, attempt);
            let best = report.solution();
            let figures =
                Figures::klotski_shortened(KlotskiLength::of(&layout, best), start.as_ref());
            let mut answer = Answer::of_search(&report, figures, metric);
            answer.note_early_end(attempt);
            Answer { scene: Some(Scene::of_layout(layout, best)), ..answer }
        })
    }
}
