//! What threads share data through.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use ahash::RandomState;

use super::memory::{Lease, Memory};
use super::outcome::Stop;

/// Ignores poisoning, since the panic that caused it reaches the caller when the threads are joined.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A mutex that its holder cannot take again ahead of a thread that is already waiting for it.
#[derive(Default)]
pub struct FairMutex<T> {
    turnstile: Mutex<()>,
    value: Mutex<T>,
}

impl<T> FairMutex<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        let _next = lock(&self.turnstile);
        lock(&self.value)
    }
}

/// Has cache lines to itself, so that writing it does not slow the readers of its neighbours.
#[derive(Default)]
#[repr(align(128))]
pub struct Padded<T>(T);

impl<T> Deref for Padded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A set that threads read with no lock. It never grows, and drops an item whose slots are taken.
pub struct SharedSet<T> {
    slots: Box<[OnceLock<Box<T>>]>,
    hasher: RandomState,
    lease: Mutex<Lease>,
}

impl<T: Hash + Eq> SharedSet<T> {
    const PROBES: usize = 4;
    /// An item, and what the allocator adds to it.
    const ITEM_BYTES: usize = size_of::<T>() + 16;

    /// When it is full it holds about `most_bytes`.
    pub fn new(memory: &Memory, most_bytes: usize) -> Result<Self, Stop> {
        let slot_bytes = size_of::<OnceLock<Box<T>>>();
        let len = most_bytes / (slot_bytes + Self::ITEM_BYTES) + Self::PROBES;
        let lease = Mutex::new(memory.lease(len * slot_bytes)?);
        let slots = (0..len).map(|_| OnceLock::new()).collect();
        Ok(Self { slots, hasher: RandomState::new(), lease })
    }

    pub fn contains(&self, item: &T) -> bool {
        self.slots_for(item).iter().map_while(OnceLock::get).any(|other| **other == *item)
    }

    pub fn insert(&self, item: T) {
        if let Some(slot) = self.slots_for(&item).iter().find(|slot| slot.get().is_none()) {
            let mut lease = lock(&self.lease);
            let bytes = lease.bytes() + Self::ITEM_BYTES;
            if slot.get().is_none() && lease.resize(bytes).is_ok() {
                slot.get_or_init(|| Box::new(item));
            }
        }
    }

    fn slots_for(&self, item: &T) -> &[OnceLock<Box<T>>] {
        let first = self.hasher.hash_one(item) as usize % (self.slots.len() + 1 - Self::PROBES);
        &self.slots[first..][..Self::PROBES]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_set_keeps_to_its_bytes_and_holds_only_what_was_inserted() {
        let memory = Memory::new(1 << 20);
        let set = SharedSet::new(&memory, 40_000).unwrap();
        (0..10_000_u64).for_each(|item| set.insert(2 * item));
        assert!((0..10).all(|item| set.contains(&(2 * item))));
        assert!((0..10_000).all(|item| !set.contains(&(2 * item + 1))));
        assert!((35_000..41_000).contains(&(memory.limit() - memory.available())));
    }
}
