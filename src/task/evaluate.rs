//! `solve evaluate`, for either puzzle.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::arguments::Arguments;
use super::klotski::default_options;
use super::limits::CallLimits;
use super::reply::Reply;
use super::values::Choice;
use crate::report::Status;
use crate::{
    Error, KlotskiEvaluator, KlotskiMetric, KlotskiOptions, KlotskiReader, Legend,
    SokobanEvaluator, SokobanMetric, SokobanOptions, Solver,
};

/// What is asked about each position.
#[derive(Clone, Copy, Debug)]
pub struct Evaluate<Metric> {
    /// What distances count.
    pub metric: Metric,
    /// Whether to settle only what can still be solved.
    pub solvable_only: bool,
}

impl<Metric: Choice> Evaluate<Metric> {
    /// Takes the options of the same names. Distances count moves by default.
    pub fn take(arguments: &mut Arguments) -> Result<Self, Error> {
        let moves = Metric::named("moves").map_err(Error::request)?;
        let metric = arguments.choice("metric")?.unwrap_or(moves);
        Ok(Self { metric, solvable_only: arguments.flag("solvable_only")? })
    }
}

impl Evaluate<SokobanMetric> {
    /// An evaluator that answers this, with the limits of `solver`.
    pub fn sokoban(self, search: SokobanOptions, solver: Solver) -> SokobanEvaluator {
        let evaluator = SokobanEvaluator::new(solver, &search.shortest(self.metric));
        if self.solvable_only { evaluator.solvable_only() } else { evaluator }
    }
}

impl Evaluate<KlotskiMetric> {
    /// An evaluator that answers this, with the limits of `solver`.
    pub fn klotski(self, search: KlotskiOptions, solver: Solver) -> KlotskiEvaluator {
        let evaluator = KlotskiEvaluator::new(solver, &search.metric(self.metric));
        if self.solvable_only { evaluator.solvable_only() } else { evaluator }
    }
}

/// Answers a position on one line with a line of JSON.
#[derive(Debug)]
pub struct LineEvaluator {
    positions: Positions,
    /// The last answer.
    pub reply: Reply,
}

#[derive(Debug)]
enum Positions {
    Levels(Box<SokobanEvaluator>, Option<Legend>),
    Layouts(Box<KlotskiEvaluator>, KlotskiReader),
}

impl LineEvaluator {
    /// For the options of `solve evaluate sokoban`.
    pub fn sokoban(mut arguments: Arguments, cancelled: Arc<AtomicBool>) -> Result<Self, Error> {
        let (evaluate, legend) = (Evaluate::take(&mut arguments)?, arguments.legend()?);
        let solver = CallLimits::take(&mut arguments)?.solver(cancelled);
        arguments.finish()?;
        let evaluator = evaluate.sokoban(SokobanOptions::default(), solver);
        Ok(Self::of_levels(evaluator, legend, evaluate.solvable_only))
    }

    /// For the options of `solve evaluate klotski`.
    pub fn klotski(mut arguments: Arguments, cancelled: Arc<AtomicBool>) -> Result<Self, Error> {
        let (evaluate, reader) = (Evaluate::take(&mut arguments)?, arguments.klotski_reader()?);
        let solver = CallLimits::take(&mut arguments)?.solver(cancelled);
        arguments.finish()?;
        let evaluator = evaluate.klotski(default_options(), solver);
        Ok(Self::of_layouts(evaluator, reader, evaluate.solvable_only))
    }

    /// Reads each line in `legend`, if one is given.
    pub fn of_levels(
        evaluator: SokobanEvaluator,
        legend: Option<Legend>,
        solvable_only: bool,
    ) -> Self {
        Self {
            positions: Positions::Levels(evaluator.into(), legend),
            reply: Reply::new(solvable_only),
        }
    }

    /// Reads each line with `reader`.
    pub fn of_layouts(
        evaluator: KlotskiEvaluator,
        reader: KlotskiReader,
        solvable_only: bool,
    ) -> Self {
        Self {
            positions: Positions::Layouts(evaluator.into(), reader),
            reply: Reply::new(solvable_only),
        }
    }

    /// The answer to `line`, which is `invalid` if that cannot be read.
    pub fn json(&mut self, line: &str) -> &str {
        if let Err(cause) = self.answer(line) {
            self.reply.because(Status::Invalid, &cause);
        }
        &self.reply.text
    }

    /// Writes the [`reply`](Self::reply) to `line`. An error is the cause, after `line 1` and any column.
    pub fn answer(&mut self, line: &str) -> Result<Status, String> {
        let (evaluation, assumed): (_, Vec<_>) = match &mut self.positions {
            Positions::Levels(evaluator, legend) => {
                let mut assumed = Vec::new();
                let answer = evaluator.evaluate_line_in(line, legend.as_ref(), &mut assumed);
                let evaluation = answer.map_err(|error| match line.contains(['|', ',', '\n']) {
                    true => error.to_string(),
                    false => {
                        format!("{error}; write a position on one line, with | between its rows")
                    }
                })?;
                (evaluation, assumed.iter().map(ToString::to_string).collect())
            }
            Positions::Layouts(evaluator, reader) => {
                let entry = reader.read_argument(line);
                let layout = entry.puzzle().map_err(|error| error.to_string())?;
                (
                    evaluator.evaluate(&layout),
                    entry.assumed.iter().map(ToString::to_string).collect(),
                )
            }
        };
        Ok(self.reply.of_evaluation(evaluation, &assumed))
    }
}
