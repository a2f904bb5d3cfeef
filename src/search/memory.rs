//! One memory budget for the whole process, and containers that ask it before they grow.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use super::outcome::Stop;

/// Below this size an arena doubles, and is filled at once. Past it capacity grows by a quarter, so
/// that little of the budget lies unused.
const SMALL_BYTES: usize = 1 << 20;
const LEAST_LAZY_BYTES: usize = 2 << 20;

/// A number of bytes that searches draw on. Clones share it.
///
/// A program that holds much data of its own can [`reserve`](Self::reserve) room for it, so that
/// one limit covers both.
#[derive(Clone, Debug)]
pub struct Memory(Arc<Account>);

#[derive(Debug)]
struct Account {
    /// The limit is at least this, so smaller needs are met without asking for it.
    assured: usize,
    limit: LazyLock<usize, Box<dyn FnOnce() -> usize + Send>>,
    used: AtomicUsize,
    _from_parent: Option<Lease>,
}

impl Memory {
    /// A budget of `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self::open(bytes, || 0, None)
    }

    /// A budget that is slow to `find`, such as the machine's free memory. `find` is called at most
    /// once, and not at all while less than 2 MiB is needed, which is also the least that it can be.
    pub fn lazy(find: impl FnOnce() -> usize + Send + 'static) -> Self {
        Self::open(LEAST_LAZY_BYTES, find, None)
    }

    /// Splits off a budget of `bytes`, for another solver or for the program's own data. The bytes
    /// come back when it is dropped. Fails with [`Stop::Memory`] if there are too few.
    pub fn reserve(&self, bytes: usize) -> Result<Self, Stop> {
        Ok(Self::open(bytes, || 0, Some(self.lease(bytes)?)))
    }

    fn open(
        assured: usize,
        find: impl FnOnce() -> usize + Send + 'static,
        _from_parent: Option<Lease>,
    ) -> Self {
        let limit = LazyLock::new(Box::new(move || find().max(assured)) as _);
        Self(Arc::new(Account { assured, limit, used: AtomicUsize::new(0), _from_parent }))
    }

    /// The bytes that there are in all.
    pub fn limit(&self) -> usize {
        *self.0.limit
    }

    /// The bytes that no search, table or reservation holds now.
    pub fn available(&self) -> usize {
        self.limit() - self.0.used.load(Relaxed)
    }

    /// Sets `bytes` aside, or fails with [`Stop::Memory`]. It allocates nothing.
    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = self.empty_lease();
        lease.resize(bytes)?;
        Ok(lease)
    }

    pub(crate) fn empty_lease(&self) -> Lease {
        let memory = self.clone();
        Lease { memory, bytes: 0 }
    }
}

/// Bytes set aside from a [`Memory`] until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Lease {
    /// How many it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Holds `bytes` in all, or fails with [`Stop::Memory`] and stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let Account { assured, limit, used, .. } = &*self.memory.0;
        used.fetch_update(Relaxed, Relaxed, |used| {
            let after = (used - self.bytes).checked_add(bytes);
            after.filter(|after| after <= assured || *after <= **limit)
        })
        .map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    /// Pays for a full arena of `len` items to grow, and says by how many.
    fn make_room(&mut self, len: usize, item_bytes: usize) -> Result<usize, Stop> {
        let extra = if self.bytes < SMALL_BYTES {
            len.max(1024_usize.div_ceil(item_bytes.max(1)))
        } else {
            len.div_ceil(4)
        };
        // Items are named by `u32`, with the last value kept to mean "none".
        if len + extra > u32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.resize((len + extra) * item_bytes).map(|()| extra)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.0.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A vector that pays for its capacity, so that a full budget is an error and never an abort.
#[derive(Debug)]
pub struct Arena<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Arena<T> {
    pub fn new(memory: &Memory) -> Self {
        let (items, lease) = (Vec::new(), memory.empty_lease());
        Self { items, lease }
    }

    pub fn with_capacity(memory: &Memory, capacity: usize) -> Result<Self, Stop> {
        let lease = memory.lease(capacity.saturating_mul(size_of::<T>()))?;
        Ok(Self { items: Vec::with_capacity(capacity), lease })
    }

    pub fn filled(memory: &Memory, len: usize, value: T) -> Result<Self, Stop>
    where
        T: Clone,
    {
        let lease = memory.lease(len.saturating_mul(size_of::<T>()))?;
        // `vec!` leaves zeros unwritten, and a fresh page faults twice if it is read first.
        let items = if lease.bytes < SMALL_BYTES {
            let mut items = std::hint::black_box(Vec::with_capacity(len));
            items.resize(len, value);
            items
        } else {
            vec![value; len]
        };
        Ok(Self { items, lease })
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        if self.items.len() == self.items.capacity() {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn resize(&mut self, len: usize, value: T) -> Result<(), Stop>
    where
        T: Clone,
    {
        while self.items.capacity() < len {
            self.grow()?;
        }
        self.items.resize(len, value);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes
    }

    pub fn memory(&self) -> &Memory {
        &self.lease.memory
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let (len, capacity) = (self.items.len(), self.items.capacity());
        let extra = self.lease.make_room(capacity, size_of::<T>())?;
        self.items.try_reserve_exact(capacity - len + extra).map_err(|_| Stop::Memory)
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Arena<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arena_stops_at_the_limit_and_gives_its_bytes_back() {
        let memory = Memory::new(10_000);
        let mut arena = Arena::new(&memory);
        let refusal = (0..10_000_u64).find_map(|item| arena.push(item).err());
        assert_eq!(refusal, Some(Stop::Memory));
        assert_eq!(arena.len(), 1024);
        drop(arena);
        assert_eq!(memory.available(), 10_000);
    }

    #[test]
    fn a_resized_arena_pays_for_all_that_it_holds() {
        let mut arena = Arena::filled(&Memory::new(100_000), 3, 7_u64).unwrap();
        assert_eq!(arena.resize(5000, 0), Ok(()));
        assert_eq!((arena[2], arena[3], arena.len()), (7, 0, 5000));
        assert_eq!(arena.bytes(), 8 * arena.items.capacity());
        assert_eq!(arena.resize(20_000, 0), Err(Stop::Memory));
    }

    #[test]
    fn a_limit_is_found_out_only_when_more_is_wanted_than_is_assured() {
        let memory = Memory::open(100, || 1000, None);
        let mut lease = memory.lease(100).unwrap();
        assert_eq!(LazyLock::get(&memory.0.limit), None);
        assert_eq!([lease.resize(1000), lease.resize(1001)], [Ok(()), Err(Stop::Memory)]);
    }
}
