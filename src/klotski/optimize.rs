//! Shortens a solution.

use std::sync::Arc;

use super::layout::Layout;
use super::metric::Metric;
use super::options::{Known, Options};
use super::rules::Solution;
use super::solve::solve;
use crate::outcome::Report;
use crate::search::control::Control;
use crate::search::outcome::Counts;

/// Improves `start` in rounds of the quick searches, until one gains nothing, the bound is met or a
/// limit is reached. The outcome is solved in any case, and never longer.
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
    let mut options = Options { quick: true, ..options.clone() };
    let (mut work, mut counts) = (options.params.optimize_round, Counts::default());
    let mut lower_bound = options.known.lower_bound;
    loop {
        let params = Arc::make_mut(&mut options.params);
        (params.quick_blocks.least_shortening, params.quick_tiles.shortening) = (work, work);
        let before = best.length(metric);
        options.known = Known { solution: Some(best), lower_bound };
        let mut outcome = solve(layout, &options, control);
        best = outcome.solution().cloned().expect("no search loses a known solution");
        lower_bound = outcome.bound().unwrap_or(0);
        counts += outcome.stats.counts();

        let is_proved = best.length(metric) == lower_bound as usize;
        if is_proved || best.length(metric) == before || control.check().is_err() {
            outcome.stats.algorithm = "optimize";
            outcome.stats.set_counts(counts);
            return Report { optimal: is_proved.then_some(metric), ..outcome };
        }
        work = work.saturating_mul(2);
    }
}
