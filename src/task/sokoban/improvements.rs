//! Reports each solution that beats all earlier ones in either metric.

use std::sync::{Arc, Mutex};

use crate::{
    SokobanEntry as Entry, SokobanMetric as Metric, SokobanOptions, SokobanSolution as Solution,
};

/// It is called, from any thread, with each solution of a level that has fewer pushes or fewer moves
/// than those that were given or found before.
pub type OnImprovement = Arc<dyn Fn(&Entry, &Solution) + Send + Sync>;

pub fn watch(
    options: SokobanOptions,
    listener: &Option<OnImprovement>,
    entry: &Entry,
    given: &[Solution],
) -> SokobanOptions {
    let Some(listener) = listener.clone() else { return options };
    let least = |metric| (metric, given.iter().map(|it| it.rank(metric)).min());
    let (records, entry) = (Mutex::new([Metric::Pushes, Metric::Moves].map(least)), entry.clone());
    options.on_solution(move |solution| {
        let (mut records, mut is_record) = (records.lock().unwrap(), false);
        for (metric, record) in records.iter_mut() {
            if record.is_none_or(|record| solution.rank(*metric) < record) {
                (*record, is_record) = (Some(solution.rank(*metric)), true);
            }
        }
        if is_record {
            listener(&entry, solution);
        }
    })
}
