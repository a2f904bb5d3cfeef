//! Measures the memory of the machine and of the process.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Used if the system does not report its free memory.
const LIMIT_IF_UNKNOWN: usize = 2 << 30;

/// The memory limit where none is given: half of what is available.
pub fn default_limit() -> usize {
    available().map_or(LIMIT_IF_UNKNOWN, |free| free / 2)
}

/// The peak resident memory of the process, after a job that took `elapsed`.
pub fn peak_after(elapsed: Duration) -> usize {
    // A job this short cannot have raised the peak much, and reading the peak would slow it down.
    const BRIEF: Duration = Duration::from_millis(1);
    static LAST_READ: AtomicUsize = AtomicUsize::new(0);
    if elapsed > BRIEF || LAST_READ.load(Relaxed) == 0 {
        LAST_READ.fetch_max(peak(), Relaxed);
    }
    LAST_READ.load(Relaxed)
}

/// What the machine has free, or what is left under a container's or a cluster job's limit.
fn available() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    #[cfg(target_os = "linux")]
    let free = free.into_iter().chain(super::cgroup::room()).min();
    Some(free?.try_into().unwrap_or(usize::MAX))
}

/// The resident memory of the process.
pub fn resident() -> usize {
    let (Ok(mut system), Ok(pid)) = (System::new(), sysinfo::get_current_pid()) else { return 0 };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid).map_or(0, |process| process.memory() as usize)
}

/// Outside Linux it is only the present size.
fn peak() -> usize {
    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|it| it.status())
        && let Some(kibibytes) = status.vmhwm
    {
        return kibibytes as usize * 1024;
    }
    resident()
}
