//! The platform where there is no operating system.

use std::io;
use std::ops::Add;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

pub type Pages = Vec<u8>;

static HOST_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();
static WORK: AtomicU64 = AtomicU64::new(0);

/// Gives the library a monotonic clock, such as `performance.now()`. Call it once, before any
/// search. Without it, time is estimated from counted work, at a nanosecond a unit.
pub fn set_clock(now: fn() -> Duration) {
    HOST_CLOCK.get_or_init(|| now);
}

pub fn note_work(work: u64) {
    WORK.fetch_add(work, Relaxed);
}

/// The part of [`std::time::Instant`] that the searches use. That one traps on this target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(HOST_CLOCK.get().map_or(Duration::from_nanos(WORK.load(Relaxed)), |now| now()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().saturating_duration_since(*self)
    }

    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

pub fn spawn<'scope, T: Send + 'scope>(
    _scope: &'scope Scope<'scope, '_>,
    _job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    None
}

pub fn spawn_with_stack<'scope>(
    scope: &'scope Scope<'scope, '_>,
    _bytes: usize,
    job: impl FnOnce() + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, ()>> {
    spawn(scope, job)
}

pub fn zeroed_pages(bytes: usize) -> io::Result<Pages> {
    let mut pages = Vec::new();
    pages.try_reserve_exact(bytes)?;
    pages.resize(bytes, 0);
    Ok(pages)
}

pub fn cache_directory(_asked: Option<&Path>) -> Option<&Path> {
    None
}
