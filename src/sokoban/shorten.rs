//! The entry point for shortening a solution.

use super::level::Level;
use super::metric::Metric;
use super::optimal::Purpose;
use super::options::Options;
use super::rules::Solution;
use super::solve::{run, solve};
use crate::outcome::Report;
use crate::search::control::Control;
use crate::search::outcome::Status;

/// Shortens `start` in the metric of `options`, until nothing more is gained or a limit is reached.
/// With no `start`, it first solves the level. Returns the solution that it began with and the
/// outcome, which is [`Status::Solved`] and no longer than that solution if there was one.
///
/// # Panics
/// If `start` is not a solution of `level`.
pub fn optimize(
    level: &Level,
    start: Option<&Solution>,
    options: &Options,
    control: &Control,
) -> (Option<Solution>, Report<Solution, Metric>) {
    let start = match start.or(options.known.solution.as_ref()) {
        Some(start) => level.check(start.directions()).expect("`start` has to solve the level"),
        None => {
            let outcome = solve(level, &options.for_any_solution(), control);
            let Some(start) = outcome.solution().cloned() else { return (None, outcome) };
            start
        }
    };
    let metric = options.optimal.unwrap_or(Metric::Pushes);
    let mut findings = options.known.with(&start, metric).findings(level, metric);
    findings.stats.algorithm = "optimize";
    // However it ends, the findings hold the best so far.
    let _ended = run(level, Some(Purpose::Shorten), metric, options, control, &mut findings);
    (Some(start), findings.report(level, Status::Solved, metric))
}
