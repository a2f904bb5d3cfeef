//! Divides the memory limit between the process and the searches.

use std::ops::RangeInclusive;
use std::time::Duration;

pub use sokoban_klotski::system::resident;
use sokoban_klotski::{Memory, system};

use super::allocator;

/// Code that has yet to be paged in: for one search at one board width, and for all of them.
const CODE_BYTES: RangeInclusive<usize> = 2 << 20..=6 << 20;
/// A quarter of the limit beyond this is set aside for code.
const TIGHT_LIMIT: usize = 10 << 20;
/// A thread's stack, its level's small tables, which are not leased, and the holes that it leaves
/// in the heap.
const THREAD_BYTES: usize = 768 << 10;
/// The least memory with which a thread is useful. Any machine is assumed to have this much.
const LEAST_SHARE: usize = 2 << 20;

pub struct Budget {
    /// What searches may lease: the limit, less what the process holds already.
    pub memory: Memory,
    /// The threads that were asked for, or fewer if the limit is small.
    pub threads: usize,
}

pub fn budget(limit: Option<usize>, threads: usize, is_lone_job: bool) -> Budget {
    // A very small limit would leave no room at all if the most were set aside.
    let spare = limit.unwrap_or(usize::MAX).saturating_sub(TIGHT_LIMIT);
    let code = (spare / 4).clamp(*CODE_BYTES.start(), *CODE_BYTES.end());
    let own = move || resident() + code;
    let room = match limit {
        Some(limit) => limit.saturating_sub(own()),
        None if !is_lone_job => {
            system::default_limit().saturating_sub(own()).max(LEAST_SHARE + THREAD_BYTES)
        }
        // Finding out what is available takes longer than a small puzzle does.
        None => {
            allocator::set_thresholds(usize::MAX);
            let find =
                move || system::default_limit().saturating_sub(own() + threads * THREAD_BYTES);
            return Budget { memory: Memory::lazy(find), threads };
        }
    };
    let threads = threads.min(room / (LEAST_SHARE + THREAD_BYTES)).max(1);
    // The default leaves half of the memory free, which is room enough for the allocator's waste.
    allocator::set_thresholds(limit.map_or(usize::MAX, |limit| limit / threads));
    limit.into_iter().for_each(allocator::limit_heaps);
    // The first thread is among what the process holds already.
    Budget { memory: Memory::new(room - (threads - 1) * THREAD_BYTES), threads }
}

/// Releases freed memory after a job that took `elapsed`, and gives the peak resident memory.
pub fn settle(elapsed: Duration) -> usize {
    // Only a job this long can have freed much memory.
    const LONG: Duration = Duration::from_millis(30);
    if elapsed > LONG {
        allocator::trim();
    }
    system::peak_after(elapsed)
}
