//! Memory on Windows. `sysinfo` has neither the peak nor the commit limit.

#![allow(unsafe_code)]

use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// The memory of this process. It is all zeros if the call fails.
pub fn own_memory() -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: `counters` is writable and has that size, and the handle of this process is always valid.
    unsafe { K32GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size) };
    counters
}

/// The free memory that this process may commit. Windows does not overcommit, so with a small page
/// file that is less than what is free.
pub fn available_memory() -> Option<u64> {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status = MEMORYSTATUSEX { dwLength: size, ..Default::default() };
    // SAFETY: `status` is writable, and states its own size.
    let is_known = unsafe { GlobalMemoryStatusEx(&mut status) != 0 };
    is_known.then(|| status.ullAvailPhys.min(status.ullAvailPageFile))
}
