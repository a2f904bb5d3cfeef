//! Limits go in, progress comes out: what a process shares, and what one puzzle may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::cost::Cost;
use super::memory::Memory;
use super::outcome::Stop;
use super::platform::{self, Instant};

/// What all the puzzles of one process share. Clones are handles on the same things.
#[derive(Clone, Debug)]
pub struct Resources {
    pub memory: Memory,
    /// Set from any thread, or a signal handler, to end every search.
    pub cancelled: Arc<AtomicBool>,
    /// When a search is to set that flag itself.
    pub cancel_at: Option<Instant>,
    idle_threads: Arc<AtomicUsize>,
}

impl Resources {
    /// `idle_threads` is how many threads searches may start beside those that call them.
    pub fn new(memory_bytes: usize, idle_threads: usize) -> Self {
        Self::with_memory(Memory::new(memory_bytes), idle_threads)
    }

    pub fn with_memory(memory: Memory, idle_threads: usize) -> Self {
        Self {
            memory,
            cancelled: Arc::default(),
            cancel_at: None,
            idle_threads: Arc::new(AtomicUsize::new(idle_threads)),
        }
    }

    /// The same memory and cancellation flag, with a separate count of idle threads.
    pub fn with_idle_threads(&self, idle_threads: usize) -> Self {
        Self { idle_threads: Arc::new(AtomicUsize::new(idle_threads)), ..self.clone() }
    }

    /// How many threads searches could borrow now.
    pub fn idle_threads(&self) -> usize {
        self.idle_threads.load(Relaxed)
    }

    /// Lets the searches start one more thread. A batch worker calls it when no puzzle is left.
    pub fn add_idle_thread(&self) {
        self.idle_threads.fetch_add(1, Relaxed);
    }

    /// A permit to run one more thread, until it is dropped.
    pub fn borrow_thread(&self) -> Option<ThreadPermit<'_>> {
        let one_fewer = |idle: usize| idle.checked_sub(1);
        let taken = self.idle_threads.fetch_update(Relaxed, Relaxed, one_fewer);
        taken.is_ok().then(|| ThreadPermit(self))
    }
}

pub struct ThreadPermit<'a>(&'a Resources);

impl Drop for ThreadPermit<'_> {
    fn drop(&mut self) {
        self.0.add_idle_thread();
    }
}

/// How far a search has come. Several may report on one puzzle, each knowing only one of the bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Positions whose moves have been tried.
    pub expanded: u64,
    /// No solution is shorter than this.
    pub lower_bound: Option<usize>,
    /// The length of the best solution so far.
    pub best: Option<usize>,
    /// The work that the whole attempt has counted.
    pub work: u64,
    /// While pattern databases are being built, how much of that is done.
    pub tables_percent: Option<u8>,
}

impl Progress {
    /// All that this report and a later one say together.
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        Self {
            expanded: self.expanded.max(other.expanded),
            lower_bound: self.lower_bound.max(other.lower_bound),
            best: self.best.into_iter().chain(other.best).min(),
            work: self.work.max(other.work),
            tables_percent: other.tables_percent,
        }
    }
}

/// Is called with progress about once a millisecond, from any thread, so it has to be quick.
pub type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// Takes the lines of a trace, from any thread.
pub type Tracer = Arc<dyn Fn(&str) + Send + Sync>;

/// The limits on one puzzle. Its clock starts when it is made.
#[derive(Clone)]
pub struct Control {
    pub resources: Resources,
    pub seed: u64,
    pub observer: Option<Observer>,
    pub tracer: Option<Tracer>,
    pub work_limit: Option<Work>,
    /// What all the meters have reported.
    work: Arc<AtomicU64>,
    /// Whether a portfolio has started a second thread.
    pub(super) is_parallel: Arc<AtomicBool>,
    started: Instant,
    deadline: Option<Instant>,
}

impl Control {
    pub const DEFAULT_SEED: u64 = 1;

    pub fn new(resources: &Resources, time_limit: Option<Duration>) -> Self {
        let started = Instant::now();
        Self {
            resources: resources.clone(),
            seed: Self::DEFAULT_SEED,
            observer: None,
            tracer: None,
            work_limit: None,
            work: Arc::default(),
            is_parallel: Arc::default(),
            started,
            deadline: time_limit.and_then(|limit| started.checked_add(limit)),
        }
    }

    /// One thread, and no limit on time or memory.
    pub fn unlimited() -> Self {
        Self::new(&Resources::new(usize::MAX, 0), None)
    }

    /// The same limits, and no more than `work` from now on.
    pub fn with_work_budget(&self, work: Work) -> Self {
        let end = self.work().saturating_add(work);
        Self {
            work_limit: Some(self.work_limit.map_or(end, |limit| limit.min(end))),
            ..self.clone()
        }
    }

    /// The same, with only a `share` of the time and the work that are left.
    pub fn portion(&self, share: f64) -> Self {
        let (now, work, share) =
            (Instant::now(), self.work(), if share > 0.0 { share.min(1.0) } else { 0.0 });
        let time = |end: Instant| now + end.saturating_duration_since(now).mul_f64(share);
        let work = |end: Work| end.min(work + (end.saturating_sub(work) as f64 * share) as Work);
        Self {
            deadline: self.deadline.map(time),
            work_limit: self.work_limit.map(work),
            ..self.clone()
        }
    }

    /// The same memory and cancellation, with a count of work of its own and no limit on it or on time.
    pub fn without_limits(&self) -> Self {
        Self::new(&self.resources, None)
    }

    /// The same deadline, with a count of work of its own and no limit on it.
    pub fn with_own_count(&self) -> Self {
        Self { deadline: self.deadline, ..self.without_limits() }
    }

    /// The same limits, for an unobserved search that is the same in every run: it has one thread
    /// and the default seed.
    pub fn repeatable(&self) -> Self {
        let (resources, seed) = (self.resources.with_idle_threads(0), Self::DEFAULT_SEED);
        let is_parallel = Arc::default();
        Self { resources, seed, observer: None, tracer: None, is_parallel, ..self.clone() }
    }

    /// Whether it has a limit on time or work.
    pub fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.work_limit.is_some()
    }

    pub fn memory(&self) -> &Memory {
        &self.resources.memory
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The work done on the puzzle by all threads. It is exact once their meters are dropped.
    pub fn work(&self) -> Work {
        self.work.load(Relaxed)
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.resources.cancel_at.is_some_and(|end| Instant::now() >= end) {
            self.resources.cancelled.store(true, Relaxed);
        }
        if self.resources.cancelled.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.work_limit.is_some_and(|limit| self.work() >= limit) {
            Err(Stop::Work)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Tells the observer, if there is one, of a search's progress.
    pub fn report(&self, expanded: u64, lower_bound: Option<Cost>, best: Option<Cost>) {
        if let Some(observer) = &self.observer {
            let [lower_bound, best] = [lower_bound, best].map(|it| Some(it? as usize));
            observer(Progress {
                expanded,
                lower_bound,
                best,
                work: self.work(),
                tables_percent: None,
            });
        }
    }

    /// Tells the observer what share of some tables has been built.
    pub fn report_tables(&self, share: f64) {
        if let Some(observer) = &self.observer {
            let tables_percent = Some((100.0 * share) as u8);
            observer(Progress { work: self.work(), tables_percent, ..Progress::default() });
        }
    }

    /// `line` is called only if somebody is listening.
    pub fn trace(&self, line: impl FnOnce() -> String) {
        if let Some(tracer) = &self.tracer {
            tracer(&line());
        }
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter { control: self, spent: 0, reported: 0, next_check: 0, interrupt: None }
    }
}

/// Counted effort, in units meant to take about a nanosecond. Unlike time, it repeats exactly.
pub type Work = u64;

/// Roughly a millisecond of [`Work`].
pub const MILLISECOND: Work = 1_000_000;

/// One thread's count of work done. It looks at the clock only now and then.
pub struct Meter<'a> {
    control: &'a Control,
    spent: Work,
    /// The part of `spent` that the control knows of.
    reported: Work,
    next_check: Work,
    /// Cancels this meter's work alone. Another thread sets it when that work is no longer needed.
    interrupt: Option<Arc<AtomicBool>>,
}

impl<'a> Meter<'a> {
    const CHECK_EVERY: Work = MILLISECOND / 8;

    pub fn control(&self) -> &'a Control {
        self.control
    }

    pub fn memory(&self) -> &'a Memory {
        self.control.memory()
    }

    pub fn spent(&self) -> Work {
        self.spent
    }

    /// Counts `work`, and fails once a limit is reached or the run is cancelled.
    #[inline]
    pub fn spend(&mut self, work: Work) -> Result<(), Stop> {
        self.spent += work;
        if self.spent >= self.next_check { self.check() } else { Ok(()) }
    }

    /// What to add to a counter that lanes share, for `work` that was just spent. With several
    /// threads it is mostly 0 and now and then a whole batch, so that they seldom contend for it.
    #[inline]
    pub fn batched(&self, work: Work) -> Work {
        const BATCH: Work = 1 << 16;
        match self.control.is_parallel.load(Relaxed) {
            true => (self.spent % BATCH + work) / BATCH * BATCH,
            false => work,
        }
    }

    /// Counts work that another meter has already reported.
    pub fn adopt(&mut self, work: Work) -> Result<(), Stop> {
        self.reported += work;
        self.spend(work)
    }

    /// Runs `job` under another control that shares this one's count, and counts its work here too.
    pub fn under<T>(
        &mut self,
        control: &Control,
        job: impl FnOnce(&mut Meter) -> T,
    ) -> Result<T, Stop> {
        let mut inner = control.meter();
        let result = inner.interrupted_by(self.interrupt.as_ref(), job);
        let spent = inner.spent;
        drop(inner);
        self.adopt(spent).map(|()| result)
    }

    /// Runs `job`, which is cancelled once `flag` is set. With `None` only the limits stop it.
    pub fn interrupted_by<T>(
        &mut self,
        flag: Option<&Arc<AtomicBool>>,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.interrupt, flag.cloned());
        let result = job(self);
        self.interrupt = outer;
        result
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.report_work();
        self.control.check()?;
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Stop::Cancelled);
        }
        self.next_check = self.spent + Self::CHECK_EVERY;
        Ok(())
    }

    fn report_work(&mut self) {
        self.control.work.fetch_add(self.spent - self.reported, Relaxed);
        platform::note_work(self.spent - self.reported);
        self.reported = self.spent;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report_work();
    }
}
