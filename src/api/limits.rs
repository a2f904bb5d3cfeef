//! Limits on time, work, memory and threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// What a search may spend. By default: one thread, 2 GiB, and as long as it takes.
///
/// ```
/// # use {sokoban_klotski::Limits, std::time::Duration};
/// let limits = Limits::default().time(Duration::from_secs(10)).memory(512 << 20).threads(4);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) cancelled: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, work: None, memory: 2 << 30, threads: 1, cancelled: Arc::default() }
    }
}

impl Limits {
    /// Gives each search this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives each search this much counted work, in units of about a nanosecond. With one thread
    /// and one version, it then ends at the same place on any machine and under any load.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Gives each search this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Lets each search use this many threads, the caller's included.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Ends a search soon after `flag` is set, from any thread.
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..self }
    }
}
