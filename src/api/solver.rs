//! The resources that searches share, and the limits of one puzzle.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::limits::Limits;
use crate::cache::MemoryCache;
use crate::search::control::{Control, Progress, Resources};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::search::platform::Instant;

/// What many searches share: one budget of memory, spare threads, and the pattern databases of
/// sliding blocks, which are kept from call to call while they fit a third of the memory.
///
/// Any number of threads may use it at once. [`solve_all`](Self::solve_all) solves many puzzles on
/// its own threads.
///
/// ```
/// use sokoban_klotski::{Limits, Sokoban, SokobanMetric, SokobanOptions, Solver};
///
/// let solver = Solver::new(&Limits::default().memory(256 << 20));
/// let level: Sokoban = "7#|#@-$-.#|7#".parse()?;
/// let attempt = solver.attempt().seed(7).on_progress(|progress| eprintln!("{progress:?}"));
/// let report = level.solve_with(&SokobanOptions::default().shortest(SokobanMetric::Moves), &attempt);
/// assert_eq!((report.optimal, report.lower_bound), (Some(SokobanMetric::Moves), Some(3)));
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    pub(super) resources: Resources,
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    tables: MemoryCache,
}

impl Solver {
    /// The limits on time and work hold for each [`Attempt`]. The memory is for all of them
    /// together, and so are the threads beyond the first, which searches borrow when they can.
    pub fn new(limits: &Limits) -> Self {
        Self::with_memory(limits, &Memory::new(limits.memory))
    }

    /// The same, with `memory` instead of the memory limit in `limits`.
    pub fn with_memory(limits: &Limits, memory: &Memory) -> Self {
        let spare_threads = limits.threads.saturating_sub(1);
        let mut resources = Resources::with_memory(memory.clone(), spare_threads);
        resources.cancelled = limits.cancelled.clone();
        Self { resources, time: limits.time, work: limits.work, tables: MemoryCache::default() }
    }

    /// A solver with the time, work, threads and flag of `limits`, which shares this one's memory
    /// and tables.
    #[must_use]
    pub fn sharing(&self, limits: &Limits) -> Self {
        Self { tables: self.tables.clone(), ..Self::with_memory(limits, self.memory()) }
    }

    /// Makes its searches set their own [flag](Limits::cancelled_by) once `time` has passed from now.
    /// Unlike a time limit, that changes nothing in a search that ends sooner.
    #[must_use]
    pub fn cancelled_after(mut self, time: Duration) -> Self {
        self.resources.cancel_at = Instant::now().checked_add(time);
        self
    }

    /// Starts the clock for one puzzle.
    pub fn attempt(&self) -> Attempt<'static> {
        self.attempt_within(self.time, self.work)
    }

    /// The same, with limits on time and work in place of the solver's. `None` is no limit.
    pub fn attempt_within(&self, time: Option<Duration>, work: Option<u64>) -> Attempt<'static> {
        let mut control = Control::new(&self.resources, time);
        control.work_limit = work;
        Attempt { control, tables: self.tables.clone(), lifetime: PhantomData }
    }

    /// The budget that its searches draw on.
    pub fn memory(&self) -> &Memory {
        &self.resources.memory
    }

    /// The same limits, memory and tables, with a separate count of idle threads.
    pub(super) fn with_idle_threads(&self, idle_threads: usize) -> Self {
        let resources = self.resources.with_idle_threads(idle_threads);
        Self { resources, tables: self.tables.clone(), ..*self }
    }

    /// How many threads its searches could borrow now.
    pub(super) fn idle_threads(&self) -> usize {
        self.resources.idle_threads()
    }

    /// Takes the time, the work, the threads and the flag of `other`, and keeps its own memory.
    pub(super) fn take_limits_of(&mut self, other: &Self) {
        let memory = std::mem::replace(&mut self.resources, other.resources.clone()).memory;
        (self.resources.memory, self.time, self.work) = (memory, other.time, other.work);
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(&Limits::default())
    }
}

/// The work on one puzzle. Its limits cover all the calls that it is given to, together.
///
/// It borrows nothing, so it may outlive its solver or move to another thread. `'a` can always be
/// `'static`.
#[must_use]
pub struct Attempt<'a> {
    pub(super) control: Control,
    pub(super) tables: MemoryCache,
    lifetime: PhantomData<&'a ()>,
}

impl Attempt<'_> {
    /// The seed that is used by default.
    pub const DEFAULT_SEED: u64 = Control::DEFAULT_SEED;

    /// Seeds the searches' choices. One version, one thread and one seed give the same solution every time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.control.seed = seed;
        self
    }

    /// Ends this attempt soon after `flag` is set. It replaces the solver's flag.
    pub fn cancelled_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.control.resources.cancelled = flag;
        self
    }

    /// Calls `observe` up to about once a millisecond, from any thread, so it has to be quick.
    pub fn on_progress(mut self, observe: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.control.observer = Some(Arc::new(observe));
        self
    }

    /// Gives `trace` the lines of the command's `--trace`, from any thread. Their wording may change.
    pub fn on_trace(mut self, trace: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.control.tracer = Some(Arc::new(trace));
        self
    }

    /// A solver for a call that makes attempts of its own, with what is left of this one's limits.
    #[cfg(feature = "page")]
    pub(crate) fn solver(&self) -> Solver {
        let (resources, tables) = (self.control.resources.clone(), self.tables.clone());
        let work = self.control.work_limit.map(|limit| limit.saturating_sub(self.work()));
        Solver { resources, time: self.control.time_left(), work, tables }
    }

    /// The time since it began.
    pub fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    /// The work that has been counted, in the units of [`Limits::work`].
    pub fn work(&self) -> u64 {
        self.control.work()
    }

    /// Fails once it has been cancelled, or its time or work has run out.
    pub fn check(&self) -> Result<(), Stop> {
        self.control.check()
    }
}

impl fmt::Debug for Attempt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Attempt");
        fields.field("elapsed", &self.elapsed()).field("work", &self.work()).finish_non_exhaustive()
    }
}
