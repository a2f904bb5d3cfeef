//! From a level, and perhaps a solution, to a shorter solution.

use super::board::Board;
use super::exact::{Purpose, close_in};
use super::frame::with_words;
use super::solve::Findings;
use super::tables::Tables;
use super::{Level, Metric, Options, Solution, solve};
use crate::search::control::Control;
use crate::search::outcome::{Outcome, Status};

/// Shortens `start`, or else a solution that it finds, until nothing more is gained or a limit is
/// reached. It gives back the solution that it began with, and an outcome that is never longer.
///
/// The outcome is [`Status::Solved`] whenever there was a solution to begin with.
///
/// # Panics
/// If `start` is not a solution of `level`.
pub fn optimize(
    level: &Level,
    start: Option<&Solution>,
    metric: Metric,
    control: &Control,
) -> (Option<Solution>, Outcome<Solution, Metric>) {
    let start = match start {
        Some(start) => level.check(start.directions()).expect("`start` has to solve the level"),
        None => {
            let outcome = solve(level, &Options::default(), control);
            let Some(start) = outcome.solution else { return (None, outcome) };
            start
        }
    };
    let mut findings = Findings { best: Some(start.directions().to_vec()), ..Findings::default() };
    findings.stats.algorithm = "optimize";
    with_words!(level, N => {
        let board = Board::<N>::new(level, control.seed);
        let tables = Tables::new(&board);
        // However it ends, the findings hold the best so far.
        let _ended = close_in(&tables, Purpose::Shorten, metric, control, &mut findings);
        (findings.stats.table_entries, findings.stats.table_time) = tables.built();
    });
    (Some(start), findings.outcome(level, Status::Solved, metric))
}
