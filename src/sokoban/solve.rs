//! From a level and options to a checked outcome.

use super::board::Board;
use super::exact::{Purpose, close_in};
use super::fast;
use super::frame::with_words;
use super::lost;
use super::portfolio::Lineup;
use super::tables::Tables;
use super::{Algorithm, Level, Metric, Options, Solution};
use crate::grid::Direction;
use crate::search::control::Control;
use crate::search::outcome::{Outcome, Stats, Status};
use crate::search::problem::Cost;

/// What the searches have established so far. It outlives them, so a limit loses none of it.
#[derive(Default)]
pub struct Findings {
    pub best: Option<Vec<Direction>>,
    pub lower_bound: Cost,
    pub stats: Stats,
}

impl Findings {
    /// Replays the solution, and claims an optimum only where the two bounds meet.
    pub fn outcome(
        self,
        level: &Level,
        status: Status,
        metric: Metric,
    ) -> Outcome<Solution, Metric> {
        let replay =
            |moves: Vec<_>| level.check(&moves).expect("a search's solution has to replay");
        let solution = self.best.map(replay);
        let length = solution.as_ref().map(|solution| match metric {
            Metric::Pushes => solution.pushes(),
            Metric::Moves => solution.moves(),
        });
        let proved = length == Some(self.lower_bound as usize);
        Outcome {
            solution,
            optimal: proved.then_some(metric),
            lower_bound: (status != Status::Unsolvable).then_some(self.lower_bound),
            ..Outcome::new(status, self.stats)
        }
    }
}

/// Solves `level` within the limits of `control`.
pub fn solve(level: &Level, options: &Options, control: &Control) -> Outcome<Solution, Metric> {
    let outcome = solve_unexplained(level, options, control);
    let note = (outcome.status == Status::Unsolvable).then(|| lost::explain(level, control));
    Outcome { note, ..outcome }
}

pub fn solve_unexplained(
    level: &Level,
    options: &Options,
    control: &Control,
) -> Outcome<Solution, Metric> {
    let mut findings = Findings::default();
    findings.stats.algorithm = options.algorithm.name();
    let status = if level.check(&[]).is_ok() {
        findings.best = Some(Vec::new());
        Status::Solved
    } else {
        with_words!(level, N => search::<N>(level, options, control, &mut findings))
    };
    findings.outcome(level, status, options.optimal.unwrap_or(Metric::Pushes))
}

fn search<const N: usize>(
    level: &Level,
    options: &Options,
    control: &Control,
    findings: &mut Findings,
) -> Status {
    let board = Board::<N>::new(level, control.seed);
    if !board.hopeless.is_empty() {
        return Status::Unsolvable;
    }
    let tables = Tables::new(&board);
    let metric = options.optimal.unwrap_or(Metric::Pushes);
    let status = match (options.algorithm, options.optimal) {
        (Algorithm::Auto, None) => fast::find(&tables, Lineup::All, findings, &mut control.meter()),
        (Algorithm::Fess, None) => {
            fast::find(&tables, Lineup::Fess, findings, &mut control.meter())
        }
        (engine, _) => close_in(&tables, Purpose::Prove(engine), metric, control, findings),
    };
    (findings.stats.table_entries, findings.stats.table_time) = tables.built();
    status.unwrap_or_else(Status::Limit)
}
