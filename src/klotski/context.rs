//! What the searches of one puzzle share, and what they hand back.

use std::sync::Arc;

use super::layout::Layout;
use super::metric::Metric;
use super::options::Options;
use super::params::Params;
use super::rules::{Solution, Step};
use crate::cache::{Cache, Recipe};
use crate::language::Message;
use crate::search::control::{Control, Meter, Work};
use crate::search::outcome::{Counts, Stats, Stop};
use crate::search::platform::{self, Instant};
use crate::search::problem::Cost;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer<Path> {
    /// With the cost that the search proved to be the least.
    Shortest(Path, Cost),
    /// A solution of any length.
    Found(Path),
    /// The lower bound has reached the length of the solution that was known.
    KnownIsShortest,
    /// With the reason, where a rule showed it and not a search.
    Unsolvable(Option<Message>),
}

impl<Path> Answer<Path> {
    pub fn map<Other>(self, convert: impl FnOnce(Path) -> Other) -> Answer<Other> {
        match self {
            Self::Shortest(path, cost) => Answer::Shortest(convert(path), cost),
            Self::Found(path) => Answer::Found(convert(path)),
            Self::KnownIsShortest => Answer::KnownIsShortest,
            Self::Unsolvable(why) => Answer::Unsolvable(why),
        }
    }
}

/// For a trace.
pub fn describe<Path>(answer: &Answer<Path>) -> String {
    match answer {
        Answer::Shortest(_, cost) => format!("proves {cost} shortest"),
        Answer::Found(_) => "finds a solution".to_owned(),
        Answer::KnownIsShortest => "ends as the best solution meets the bound".to_owned(),
        Answer::Unsolvable(_) => "proves it unsolvable".to_owned(),
    }
}

/// The work on one puzzle.
pub struct Context<'a> {
    pub layout: &'a Layout,
    pub options: &'a Options,
    pub params: &'a Params,
    pub metric: Metric,
    pub cache: Cache<'a>,
    pub meter: Meter<'a>,
    pub stats: Stats,
    /// No solution is shorter than this.
    pub lower_bound: Cost,
    /// The best solution so far, which may be the caller's. It has been replayed.
    pub known: Option<Solution>,
}

impl<'a> Context<'a> {
    pub fn new(layout: &'a Layout, options: &'a Options, control: &'a Control) -> Self {
        let metric = options.metric.unwrap_or(layout.default_metric());
        let known = options.known.solution.as_ref();
        let known = known.and_then(|known| Solution::replay(layout, &known.to_steps()));
        let refutes = |it: &Solution| it.length(metric) < options.known.lower_bound as usize;
        Self {
            layout,
            options,
            params: &options.params,
            metric,
            cache: Cache {
                in_memory: &options.tables,
                directory: platform::cache_directory(options.cache_directory.as_deref()),
            },
            meter: control.meter(),
            stats: Stats { algorithm: options.algorithm.name(), ..Stats::default() },
            lower_bound: if known.iter().any(refutes) { 0 } else { options.known.lower_bound },
            known,
        }
    }

    pub fn best_length(&self) -> Option<Cost> {
        self.known.as_ref().map(|known| known.length(self.metric) as Cost)
    }

    pub fn is_known_shortest(&self) -> bool {
        self.best_length().is_some_and(|length| length <= self.lower_bound)
    }

    /// Keeps a solution if it is the best so far.
    pub fn offer(&mut self, steps: &[Step]) {
        let found = Solution::replay(self.layout, steps).expect("searches keep to the rules");
        let length = found.length(self.metric) as Cost;
        if self.best_length().is_none_or(|best| length < best) {
            self.options.on_solution.iter().for_each(|listener| listener.0(&found));
            self.known = Some(found);
            self.note_progress(Counts::default(), 0);
        }
    }

    /// Gets a pattern database, and counts its time and its entries.
    pub fn table<R: Recipe>(
        &mut self,
        recipe: &R,
        worth_a_file: Work,
    ) -> Result<Arc<R::Table>, Stop> {
        let (began, before) = (Instant::now(), self.meter.spent());
        let table = self.cache.get(recipe, worth_a_file, &mut self.meter);
        self.stats.table_time += began.elapsed();
        let entries = table.as_deref().map(R::entries);
        self.stats.table_entries += entries.unwrap_or(0) as u64;
        self.trace("database", self.meter.spent() - before, &|| match entries {
            Ok(entries) => format!("{entries} entries"),
            Err(stop) => stop.to_string(),
        });
        table
    }

    /// Adds `counts` to the statistics, and tells the observer.
    pub fn note_progress(&mut self, counts: Counts, lower_bound: Cost) {
        self.stats.add_counts(counts);
        self.lower_bound = self.lower_bound.max(lower_bound);
        let (expanded, lower_bound) = (self.stats.expanded, Some(self.lower_bound));
        self.meter.control().report(expanded, lower_bound, self.best_length());
    }

    /// Says what came of the `work` that `engine` did. Call it while the engine holds its memory.
    pub fn trace(&self, engine: &str, work: Work, event: &dyn Fn() -> String) {
        self.meter.control().trace(|| {
            let memory = self.meter.memory();
            let (bound, kib) = (self.lower_bound, (memory.limit() - memory.available()) >> 10);
            format!("{engine}: work {work}, bound {bound}, memory {kib} KiB: {}", event())
        });
    }

    /// [`trace`](Self::trace) for the current engine, which began when `before` had been spent.
    pub fn trace_end<Path>(&self, before: Work, ending: &Result<Answer<Path>, Stop>) {
        self.trace(self.stats.algorithm, self.meter.spent() - before, &|| match ending {
            Ok(answer) => describe(answer),
            Err(Stop::GaveUp) => "gives way to a restart".to_owned(),
            Err(stop) => stop.to_string(),
        });
    }
}
