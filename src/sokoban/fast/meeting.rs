//! The table in which forward and backward searches find each other.
//!
//! ```text
//! entry:  | 23 bits of the hash | way | lane (7 bits) | search (1) | generation (5) | node (27) |
//! ```
//!
//! It may forget a position or mistake one for another, since a meeting is only a hint: the two
//! trails are replayed before anything is claimed.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;
use crate::search::portfolio::LaneId;
use crate::search::store::NodeId;
use crate::search::sync::lock;
use crate::sokoban::board::position::Way;

/// Each lane may have two searches at a time.
pub const MOST_LANES: usize = 128;
const GENERATIONS: u8 = 32;

/// Names one search among all that use the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchId {
    place: u8,
    /// Tells it from the searches that had its place before.
    generation: u8,
}

impl SearchId {
    pub fn lane(self) -> LaneId {
        LaneId(usize::from(self.place / 2))
    }

    /// Which of its lane's two searches it is.
    pub fn number(self) -> usize {
        usize::from(self.place % 2)
    }

    #[inline]
    pub fn node_ref(self, node: NodeId) -> NodeRef {
        NodeRef { search: self, node }
    }
}

/// A node that is at most one move from the position entered.
#[derive(Clone, Copy, Debug)]
pub struct NodeRef {
    pub search: SearchId,
    pub node: NodeId,
}

pub struct MeetingTable {
    entries: Vec<AtomicU64>,
    /// The generation of the search that now has each place. Older entries are ignored.
    generations: Arc<[AtomicU8; 2 * MOST_LANES]>,
    _lease: Lease,
}

const NODE_BITS: u32 = 27;
const WAY_BIT: u32 = 40;

impl MeetingTable {
    const FIRST_ENTRIES: usize = 1 << 12;

    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        let _lease = memory.lease(8 * Self::FIRST_ENTRIES)?;
        let entries = (0..Self::FIRST_ENTRIES).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { entries, generations: Arc::new([const { AtomicU8::new(0) }; _]), _lease })
    }

    /// An id for a search that replaces a lane's search `number`, which is 0 or 1.
    pub fn new_search(&self, lane: LaneId, number: usize) -> SearchId {
        let place = u8::try_from(2 * lane.0 + number).expect("there are not too many lanes");
        let generation = self.generations[usize::from(place)].fetch_add(1, Relaxed).wrapping_add(1);
        SearchId { place, generation: generation % GENERATIONS }
    }

    /// How many entries suit lanes of this size: the table grows quickly while it is small, and
    /// then stays a fraction of them.
    fn size_for(lanes_bytes: usize, memory: &Memory) -> usize {
        (lanes_bytes / 2).min(1 << 21).max(lanes_bytes / 24).min(1 << 26).min(memory.limit() / 64)
    }

    fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// An entry does not know which half it now belongs to, so it is copied into both.
    fn doubled(&self, memory: &Memory) -> Result<Self, Stop> {
        let _lease = memory.lease(16 * self.entries.len())?;
        let twice = self.entries.iter().chain(&self.entries);
        Ok(Self {
            entries: twice.map(|entry| entry.load(Relaxed).into()).collect(),
            generations: self.generations.clone(),
            _lease,
        })
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.entries[hash as usize & (self.entries.len() - 1)]
    }

    /// Reads slots ahead of need, so that their cache misses overlap with others.
    #[inline]
    pub fn warm(&self, hashes: impl IntoIterator<Item = u64>) {
        let read = |all, hash| all ^ self.slot(hash).load(Relaxed);
        std::hint::black_box(hashes.into_iter().fold(0, read));
    }

    /// Enters a position, unless a search in the other way seems to have been there.
    #[inline]
    pub fn enter(&self, hash: u64, way: Way, node_ref: NodeRef) -> Option<NodeRef> {
        let slot = self.slot(hash);
        let label = (hash >> WAY_BIT & !1) | way as u64;
        let found = slot.load(Relaxed);
        let known = (found >> WAY_BIT | 1 == label | 1).then(|| self.unpack(found)).flatten();
        let is_ours = found >> WAY_BIT == label;
        if known.is_none() || !is_ours {
            let SearchId { place, generation } = node_ref.search;
            let search = u64::from(place) << 32 | u64::from(generation) << NODE_BITS;
            let node = u64::from(node_ref.node.0) & ((1 << NODE_BITS) - 1);
            slot.store(label << WAY_BIT | search | node, Relaxed);
        }
        known.filter(|_| !is_ours)
    }

    /// `None` if the entry's search is over.
    fn unpack(&self, entry: u64) -> Option<NodeRef> {
        let (place, generation) = ((entry >> 32) as u8, (entry >> NODE_BITS) as u8 % GENERATIONS);
        let node = NodeId(entry as u32 & ((1 << NODE_BITS) - 1));
        (self.generations[usize::from(place)].load(Relaxed) % GENERATIONS == generation)
            .then_some(SearchId { place, generation }.node_ref(node))
    }
}

/// The newest table, which doubles as the lanes grow and while there is memory to spare.
#[derive(Default)]
pub struct GrowingTable {
    newest: Mutex<Option<Arc<MeetingTable>>>,
    doubling: Mutex<()>,
}

impl GrowingTable {
    /// The table for one slice. While one thread doubles it, the others go on with the old one,
    /// which loses a few entries but makes nobody wait.
    pub fn sized_for(
        &self,
        lanes_bytes: usize,
        memory: &Memory,
    ) -> Result<Arc<MeetingTable>, Stop> {
        let doubling = self.doubling.try_lock();
        let table = match &mut *lock(&self.newest) {
            Some(table) => table.clone(),
            none => return Ok(none.insert(Arc::new(MeetingTable::new(memory)?)).clone()),
        };
        if doubling.is_ok()
            && 2 * table.capacity() <= MeetingTable::size_for(lanes_bytes, memory)
            && let Ok(doubled) = table.doubled(memory)
        {
            return Ok(lock(&self.newest).insert(Arc::new(doubled)).clone());
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_still_meet_after_the_table_has_doubled() {
        let memory = Memory::new(usize::MAX);
        let small = MeetingTable::new(&memory).unwrap();
        let node_ref = small.new_search(LaneId(3), 1).node_ref(NodeId(7));
        let hashes = [1 << 60 | 5, 1 << 61 | small.capacity() as u64 | 6];
        assert!(hashes.iter().all(|&hash| small.enter(hash, Way::Push, node_ref).is_none()));
        let large = small.doubled(&memory).unwrap();
        for hash in hashes {
            let met = large
                .enter(hash, Way::Pull, large.new_search(LaneId(0), 0).node_ref(NodeId(0)))
                .unwrap();
            assert_eq!((met.search, met.node), (node_ref.search, node_ref.node));
        }
    }

    #[test]
    fn a_search_that_is_over_meets_nobody_and_hides_nobody() {
        let (table, hash) = (MeetingTable::new(&Memory::new(usize::MAX)).unwrap(), 1 << 60);
        let start = |lane| table.new_search(LaneId(lane), 0).node_ref(NodeId(lane as u32));
        table.enter(hash, Way::Push, start(1));
        let successor = start(1);
        assert!(table.enter(hash, Way::Pull, start(2)).is_none());
        start(2);
        table.enter(hash, Way::Pull, start(3));
        assert_eq!(table.enter(hash, Way::Push, successor).unwrap().node, NodeId(3));
    }
}
