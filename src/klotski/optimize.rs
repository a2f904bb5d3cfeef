//! Shortens a solution.

use std::sync::Arc;

use super::layout::Layout;
use super::metric::Metric;
use super::options::{Algorithm, Known, Options};
use super::rules::Solution;
use super::solve::solve;
use super::tiles;
use crate::outcome::Report;
use crate::search::control::Control;
use crate::search::outcome::Counts;

/// Improves `start` in rounds of the quick searches, until the bound is met or a limit is reached. Unless
/// it is to go on [until the limit](Options::until_limit), it also ends at a round that gains nothing.
/// Numbered tiles get their default search, from `start`. The outcome is solved in any case, and never
/// longer.
///
/// # Panics
/// If `start` is not a solution of `layout`.
pub fn optimize(
    layout: &Layout,
    start: &Solution,
    options: &Options,
    control: &Control,
) -> Report<Solution, Metric> {
    let metric = options.metric.unwrap_or(layout.default_metric());
    let mut best = Solution::replay(layout, &start.to_steps()).expect("`start` has to solve it");
    if tiles::Puzzle::of(layout).is_some() {
        let known = Known { solution: Some(best), lower_bound: options.known.lower_bound };
        let (quick, optimal, algorithm) = (false, false, Algorithm::Auto);
        let mut outcome = solve(
            layout,
            &Options { known, quick, optimal, algorithm, ..options.clone() },
            control,
        );
        outcome.stats.algorithm = "optimize";
        return outcome;
    }
    let mut options = Options { quick: true, ..options.clone() };
    let (mut work, mut counts) = (options.params.optimize_round, Counts::default());
    let mut lower_bound = options.known.lower_bound;
    loop {
        Arc::make_mut(&mut options.params).quick_blocks.least_shortening = work;
        let (before, began) = (best.length(metric), control.work());
        options.known = Known { solution: Some(best), lower_bound };
        let mut outcome = solve(layout, &options, control);
        best = outcome.solution().cloned().expect("no search loses a known solution");
        lower_bound = outcome.bound().unwrap_or(0);
        counts += outcome.stats.counts();

        let is_proved = best.length(metric) == lower_bound as usize;
        // A round that leaves much of its work unused has run out of things to try.
        let may_gain = best.length(metric) < before
            || (options.until_limit && control.work() - began > work / 2);
        if is_proved || !may_gain || control.check().is_err() {
            outcome.stats.algorithm = "optimize";
            outcome.stats.set_counts(counts);
            return Report { optimal: is_proved.then_some(metric), ..outcome };
        }
        work = work.saturating_mul(2);
    }
}
