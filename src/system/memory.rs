//! Measures the memory of the machine and of the process.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

#[cfg(not(windows))]
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

#[cfg(windows)]
use super::windows;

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
#[cfg(not(windows))]
fn available() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // On macOS, "available" includes the pages that other programs are using.
    let free = match cfg!(target_os = "macos") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    let free = Some(free).filter(|&bytes| bytes > 0);
    #[cfg(target_os = "linux")]
    let free = free.into_iter().chain(super::cgroup::room()).min();
    Some(free?.try_into().unwrap_or(usize::MAX))
}

#[cfg(windows)]
fn available() -> Option<usize> {
    Some(windows::available_memory()?.try_into().unwrap_or(usize::MAX))
}

/// The resident memory of the process.
#[cfg(windows)]
pub fn resident() -> usize {
    windows::own_memory().WorkingSetSize
}

/// The resident memory of the process.
#[cfg(not(windows))]
pub fn resident() -> usize {
    let (Ok(mut system), Ok(pid)) = (System::new(), sysinfo::get_current_pid()) else { return 0 };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid).map_or(0, |process| process.memory() as usize)
}

#[cfg(windows)]
fn peak() -> usize {
    windows::own_memory().PeakWorkingSetSize
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
fn peak() -> usize {
    // SAFETY: all zeros are a valid `rusage`, and the call only fills it in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss as usize
    }
}

/// Outside Linux it is only the present size.
#[cfg(not(any(windows, target_os = "macos")))]
fn peak() -> usize {
    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|it| it.status())
        && let Some(kibibytes) = status.vmhwm
    {
        return kibibytes as usize * 1024;
    }
    resident()
}
