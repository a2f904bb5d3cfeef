//! The limits of a call, and their defaults.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::arguments::Arguments;
use super::values::{self, TimeLimit};
use crate::{Error, KlotskiOptions, Limits, Solver};

const DEFAULT_TIME: Duration = Duration::from_secs(600);

/// One for each core.
pub fn default_threads() -> usize {
    // Asking takes longer than a small puzzle does.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The limits that the caller gave.
#[derive(Clone, Copy, Debug, Default)]
pub struct CallLimits {
    /// For each puzzle. By default it is ten minutes.
    pub time_limit: Option<TimeLimit>,
    /// For each puzzle.
    pub work_limit: Option<u64>,
    /// For all the searches. By default it is half of what is available, or without the feature
    /// `system`, that of [`Limits`].
    pub memory_limit: Option<usize>,
    /// By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl CallLimits {
    /// Takes the options of the same names.
    pub fn take(arguments: &mut Arguments) -> Result<Self, Error> {
        Ok(Self {
            time_limit: arguments.take("time_limit", str::parse)?,
            work_limit: arguments.take("work_limit", values::work)?,
            memory_limit: arguments.take("memory_limit", values::bytes)?,
            threads: arguments.take("threads", values::threads)?,
        })
    }

    /// The time for each puzzle. `None` is no limit.
    pub fn time(&self) -> Option<Duration> {
        self.time_limit.map_or(Some(DEFAULT_TIME), |limit| limit.0)
    }

    /// A call that itself limits time or work says how much a puzzle is worth, so `options` are made
    /// to go on [until that limit](KlotskiOptions::until_limit).
    pub fn spend(&self, options: KlotskiOptions) -> KlotskiOptions {
        let has_time = self.time_limit.is_some_and(|limit| limit.0.is_some());
        if has_time || self.work_limit.is_some() { options.until_limit() } else { options }
    }

    /// The limits on time, work and threads, with the defaults filled in, and any on memory.
    pub fn limits(&self) -> Limits {
        let limits =
            Limits::default().threads(self.threads.map_or_else(default_threads, usize::from));
        let limits = self.time().into_iter().fold(limits, Limits::time);
        let limits = self.work_limit.into_iter().fold(limits, Limits::work);
        self.memory_limit.into_iter().fold(limits, Limits::memory)
    }

    /// A solver with these limits, whose searches end soon after `cancelled` is set.
    pub fn solver(&self, cancelled: Arc<AtomicBool>) -> Solver {
        let limits = self.limits().cancelled_by(cancelled);
        #[cfg(feature = "system")]
        if self.memory_limit.is_none() {
            return Solver::with_memory(
                &limits,
                &crate::Memory::lazy(crate::system::default_limit),
            );
        }
        Solver::new(&limits)
    }
}
