//! Keeps what is resident close to what searches have leased.
//!
//! By default, glibc serves blocks of up to 32 MiB from a heap for each thread, and keeps them when
//! they are freed. Tables that grow on two threads then leave holes worth 40% of the limit.

#![allow(unsafe_code)]

/// Makes glibc map large blocks separately, so that each goes back to the system when it is freed.
/// `share` is what one thread may use. Call it before any other thread starts.
pub fn set_thresholds(share: usize) {
    let largest_kept = (share / 512).clamp(32 << 10, 2 << 20) as i32;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread is allocating, and both values are within the documented ranges.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, largest_kept);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 * largest_kept);
    }
    let _ = largest_kept;
}

/// Makes threads share heaps under a small `limit`, since each heap holds about a megabyte of free
/// blocks that no other can use. Call it before any other thread starts.
pub fn limit_heaps(limit: usize) {
    let heaps = (limit >> 25).clamp(1, 1024) as i32;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread is allocating, and any positive count is valid.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, heaps);
    }
    let _ = heaps;
}

/// Returns the free pages of every heap to the system.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and may be called from any thread at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}
