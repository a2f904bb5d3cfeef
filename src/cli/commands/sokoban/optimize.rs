//! `solve optimize sokoban`.

use std::sync::Arc;

use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{
    Attempt, Sokoban, SokobanEntry as Entry, SokobanMetric, SokobanOptions, SokobanSolution,
};

use super::improvements::Improvements;
use crate::cli::args::OptimizeArgs;
use crate::cli::batch::{Earlier, GivenMoves, SideOutput, Task};
use crate::cli::commands::given::{Given, with_solution};
use crate::cli::commands::kind::Kind;
use crate::cli::commands::{options, params};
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
        let (options, improvements) = (options::sokoban()?, Improvements::new(&args.improvements));
        Ok(Self { given, metric: args.metric, options, improvements })
    }

    pub(super) fn options_for(&self, entry: &Entry, given: &[SokobanSolution]) -> SokobanOptions {
        self.improvements
            .iter()
            .fold(self.options.clone(), |options, it| it.watch(options, entry, given))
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

    fn side_outputs(&self) -> Vec<&dyn SideOutput> {
        self.improvements.iter().map(|it| &**it as _).collect()
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        // The optimiser holds about as many copies of a solution as checking it does.
        let solutions = self.given.solutions::<Sokoban>(entry).into_iter();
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
