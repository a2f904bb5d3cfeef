//! Storage for states whose width is known only at run time, so that one compiled copy serves all.

use std::ops::{Index, IndexMut};

use super::hash::hash_words;
use super::memory::{Arena, Lease, Memory};
use super::outcome::Stop;
use super::store::NodeId;

/// Rows of one width, end to end. Like an [`Arena`], it pays for its capacity.
pub struct Rows<T> {
    items: Vec<T>,
    width: usize,
    len: usize,
    lease: Lease,
}

impl<T: Copy> Rows<T> {
    pub fn new(memory: &Memory, width: usize) -> Self {
        Self { items: Vec::new(), width, len: 0, lease: memory.empty_lease() }
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    /// Makes room for one more row, so that the next push cannot fail.
    #[inline]
    pub fn reserve(&mut self) -> Result<(), Stop> {
        if self.items.len() + self.width > self.items.capacity() { self.grow() } else { Ok(()) }
    }

    #[inline]
    pub fn push(&mut self, row: &[T]) -> Result<NodeId, Stop> {
        debug_assert_eq!(row.len(), self.width);
        self.reserve()?;
        self.items.extend_from_slice(row);
        self.len += 1;
        Ok(NodeId(self.len as u32 - 1))
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        const DOUBLES_BELOW_BYTES: usize = 1 << 20;
        let extra = if self.bytes() < DOUBLES_BELOW_BYTES { self.len } else { self.len / 4 }.max(1);
        if self.len + extra >= NodeId::NONE.index() {
            return Err(Stop::Memory);
        }
        self.lease.resize((self.len + extra) * self.width * size_of::<T>())?;
        self.items.try_reserve_exact(extra * self.width).map_err(|_| Stop::Memory)
    }
}

impl<T> Index<NodeId> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, id: NodeId) -> &[T] {
        &self.items[id.index() * self.width..][..self.width]
    }
}

impl<T> IndexMut<NodeId> for Rows<T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut [T] {
        &mut self.items[id.index() * self.width..][..self.width]
    }
}

/// Each row of words once, under ids that count up from 0. Its slots are laid out as those of a
/// [`Store`](super::store::Store): a hash only finds a row, and equality confirms it.
pub struct RowSet {
    rows: Rows<u64>,
    slots: Arena<u64>,
}

const FINGERPRINT: u64 = !0 << 32;

impl RowSet {
    pub fn new(memory: &Memory, words: usize) -> Self {
        Self { rows: Rows::new(memory, words), slots: Arena::new(memory) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.slots.bytes()
    }

    #[inline(always)]
    pub fn find(&self, row: &[u64]) -> Option<NodeId> {
        let hash = hash_words(row);
        let mut place = home(hash, &self.slots);
        loop {
            let slot = *self.slots.get(place).filter(|&&slot| slot != 0)?;
            let id = NodeId(slot as u32 - 1);
            // Word by word, as a call of `memcmp` costs more than a row of one or two.
            if (slot ^ hash) & FINGERPRINT == 0 && self[id].iter().zip(row).all(|(a, b)| a == b) {
                return Some(id);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Reads the slots for several rows at once, so that their cache misses overlap.
    #[inline]
    pub fn warm<'a>(&self, rows: impl Iterator<Item = &'a [u64]>) {
        if self.slots.len() > 1 << 16 {
            let slots = rows.map(|row| self.slots[home(hash_words(row), &self.slots)]);
            std::hint::black_box(slots.fold(0, |all, slot| all ^ slot));
        }
    }

    /// Adds a row that is not there yet. A failure changes nothing.
    #[inline]
    pub fn add(&mut self, row: &[u64]) -> Result<NodeId, Stop> {
        if self.len() * 8 >= self.slots.len() * 5 {
            self.grow()?;
        }
        let id = self.rows.push(row)?;
        put((hash_words(row) & FINGERPRINT) | u64::from(id.0 + 1), &mut self.slots);
        Ok(id)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let len = (2 * self.slots.len()).max(16);
        u32::try_from(len).map_err(|_| Stop::Memory)?;
        let mut slots = Arena::filled(self.slots.memory(), len, 0)?;
        self.slots.iter().filter(|&&slot| slot != 0).for_each(|&slot| put(slot, &mut slots));
        self.slots = slots;
        Ok(())
    }
}

impl Index<NodeId> for RowSet {
    type Output = [u64];

    #[inline]
    fn index(&self, id: NodeId) -> &[u64] {
        &self.rows[id]
    }
}

/// Where the probe for a hash, or for the slot that holds its upper half, starts.
#[inline]
fn home(hash: u64, slots: &[u64]) -> usize {
    (((hash >> 32) * slots.len() as u64) >> 32) as usize
}

#[inline]
fn put(slot: u64, slots: &mut [u64]) {
    let mut place = home(slot, slots);
    while slots[place] != 0 {
        place = (place + 1) & (slots.len() - 1);
    }
    slots[place] = slot;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_runs_out_of_memory_keeps_every_row_that_it_took() {
        let mut set = RowSet::new(&Memory::new(100_000), 3);
        let taken = (0..).take_while(|&n| set.add(&[7, n, 7]).is_ok()).count() as u64;
        assert!(taken > 1000 && set.bytes() <= 100_000);
        assert!((0..taken).all(|n| set.find(&[7, n, 7]) == Some(NodeId(n as u32))));
        assert_eq!([set.find(&[7, taken, 7]), set.find(&[7, 0, 8])], [None, None]);
    }
}
