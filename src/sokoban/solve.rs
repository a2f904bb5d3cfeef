//! From a level and options to a checked outcome.

use super::board::Board;
use super::exact::{Proof, Prover};
use super::fast;
use super::frame::with_words;
use super::portfolio::Lineup;
use super::position::Way;
use super::tables::Tables;
use super::{Algorithm, Level, Metric, Options, Solution};
use crate::grid::Direction;
use crate::search::control::{Control, MILLISECOND, Progress};
use crate::search::outcome::{Outcome, Stats, Status, Stop};
use crate::search::problem::Cost;

/// What the searches have established so far. It outlives them, so a limit loses none of it.
#[derive(Default)]
pub struct Findings {
    pub best: Option<Vec<Direction>>,
    pub lower_bound: Cost,
    pub stats: Stats,
}

/// Solves `level` within the limits of `control`.
pub fn solve(level: &Level, options: &Options, control: &Control) -> Outcome<Solution, Metric> {
    let mut findings = Findings::default();
    findings.stats.algorithm = options.algorithm.name();
    let status = if level.check(&[]).is_ok() {
        findings.best = Some(Vec::new());
        Status::Solved
    } else {
        with_words!(level, N => search::<N>(level, options, control, &mut findings))
    };

    let replay = |moves: Vec<_>| level.check(&moves).expect("a search's solution has to replay");
    let solution = findings.best.map(replay);
    let metric = options.optimal.unwrap_or(Metric::Pushes);
    let length = solution.as_ref().map(|solution| match metric {
        Metric::Pushes => solution.pushes(),
        Metric::Moves => solution.moves(),
    });
    let proved = length == Some(findings.lower_bound as usize);
    Outcome {
        solution,
        optimal: proved.then_some(metric),
        lower_bound: (status != Status::Unsolvable).then_some(findings.lower_bound),
        ..Outcome::new(status, findings.stats)
    }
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
    let algorithm = match options.algorithm {
        Algorithm::Auto | Algorithm::Fess => Algorithm::Bidirectional,
        exact => exact,
    };
    let status = match (options.algorithm, options.optimal) {
        (Algorithm::Auto, None) => fast::find(&tables, Lineup::All, findings, &mut control.meter()),
        (Algorithm::Fess, None) => {
            fast::find(&tables, Lineup::Fess, findings, &mut control.meter())
        }
        _ => prove(&tables, algorithm, metric, control, findings),
    };
    (findings.stats.table_entries, findings.stats.table_time) = tables.built();
    status.unwrap_or_else(Status::Limit)
}

/// Runs one exact engine to its end.
fn prove<'a, const N: usize>(
    tables: &'a Tables<'a, N>,
    algorithm: Algorithm,
    metric: Metric,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    let meter = &mut control.meter();
    let mut prover = Prover::new(tables, algorithm, metric, Way::Push, meter)?;
    findings.stats.algorithm = algorithm.name();
    loop {
        let proof = prover.advance(MILLISECOND, meter);
        (findings.stats.counts, findings.lower_bound) = (prover.counts(), prover.lower_bound());
        match proof? {
            Some(Proof::Shortest { moves, cost }) => {
                (findings.best, findings.lower_bound) = (Some(moves), cost);
                return Ok(Status::Solved);
            }
            Some(Proof::Unsolvable) => return Ok(Status::Unsolvable),
            None => control.report(Progress {
                expanded: prover.counts().expanded,
                lower_bound: Some(findings.lower_bound),
                best: None,
            }),
        }
    }
}
