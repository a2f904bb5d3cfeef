//! `solve optimize sokoban`.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_klotski::internal::sokoban::format::Entry;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{
    Attempt, Sokoban, SokobanMetric, SokobanOptions, SokobanReport, SokobanSolution,
};

use super::checked::{Given, with_checked};
use super::improvements::{self, Improvements};
use super::lengths::rank;
use super::options::tuned;
use crate::cli::args::OptimizeArgs;
use crate::cli::batch::{Earlier, GivenMoves, Task};
use crate::cli::commands::params;
use crate::cli::error::Error;
use crate::cli::input::Files;

pub struct Optimize {
    pub(super) given: Given,
    pub(super) metric: SokobanMetric,
    options: SokobanOptions,
    improvements: Option<Arc<Improvements>>,
}

impl Optimize {
    pub fn new(args: &OptimizeArgs, files: &mut Files) -> Result<Self, Error> {
        let given = Given::new(&args.solution, &args.solution_file, files)?;
        let (options, improvements) = (tuned()?, Improvements::new(&args.improvements));
        Ok(Self { given, metric: args.metric.into(), options, improvements })
    }

    pub(super) fn options_for(&self, entry: &Entry, given: &[SokobanSolution]) -> SokobanOptions {
        self.improvements
            .iter()
            .fold(self.options.clone(), |options, it| it.watch(options, entry, given))
    }

    /// Begins with the best solution at hand, or else with one that it finds, and gives that back too.
    fn shorten(
        &self,
        level: &Sokoban,
        given: Option<&SokobanSolution>,
        options: SokobanOptions,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> (SokobanReport, Option<SokobanSolution>) {
        let rank = |it: &SokobanSolution| rank(it, self.metric);
        let (known, bound) = earlier.known(|it| level.verify(it).ok(), rank).unwrap_or_default();
        let start = match given.cloned().into_iter().chain(known).min_by_key(rank) {
            Some(start) => start,
            None => {
                let report = level.solve_with(&options, attempt);
                let Some(start) = report.solution() else { return (report, None) };
                start.clone()
            }
        };
        let options = options.known(None, bound);
        let report = level.optimize(&start, self.metric, &options, attempt);
        (report.expect("it has been replayed"), Some(start))
    }
}

impl Task for Optimize {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        format!("optimize sokoban --metric {}{}", self.metric.name(), params::signature())
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban_shortened(None, None, None)
    }

    fn reads_notes(&self) -> bool {
        self.given.is_stored()
    }

    fn side_outputs(&self) -> Vec<(&'static str, PathBuf)> {
        self.improvements.iter().map(|it| (improvements::OPTION, it.path.clone())).collect()
    }

    fn has_failed_to_write(&self) -> bool {
        self.improvements.as_ref().is_some_and(|it| it.has_failed())
    }

    fn open_side_outputs(&self) -> Result<(), Error> {
        self.improvements.iter().try_for_each(|it| it.open())
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        // The optimiser holds about as many copies of a solution as checking it does.
        let solutions = self.given.solutions(entry).into_iter();
        solutions.map(|moves| GivenMoves { bytes: 2 * moves.bytes, ..moves }).collect()
    }

    fn run(
        &self,
        entry: &Entry,
        moves: Option<&str>,
        earlier: &Earlier,
        attempt: &Attempt,
    ) -> Answer {
        with_checked(self, entry, moves, |level, given| {
            let options = self.options_for(entry, given.as_slice());
            let (report, first) = self.shorten(&level, given.as_ref(), options, earlier, attempt);
            let best = report.solution();
            let figures = Figures::sokoban_shortened(best, given.or(first).as_ref(), None);
            let mut answer = Answer::of_search(&report, figures, self.metric);
            if answer.status == Status::Limit {
                answer.lower_bound = answer.lower_bound.max(earlier.lower_bound);
            }
            answer.note_early_end(attempt);
            let directions = best.map(SokobanSolution::directions).unwrap_or_default();
            Answer { scene: Some(Scene::of_level(level, directions)), ..answer }
        })
    }
}
