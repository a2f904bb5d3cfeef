//! Keeps each state once and names it by a small id.

use std::ops::{Index, IndexMut};

use super::control::Meter;
use super::memory::{Arena, Memory};
use super::outcome::Stop;

/// A state's place in a [`Store`]. Ids count up from 0 in order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The parent of a root.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What [`Store::insert`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    New(NodeId),
    Known(NodeId),
}

/// States, each with the `Data` that a search keeps on it. A hash only finds a state; equality
/// confirms it.
pub struct Store<State, Data> {
    nodes: Arena<(State, Data)>,
    table: Table,
}

/// An open-addressed table of ids. It knows no type of state, so it is compiled once.
///
/// ```text
/// slot:  | upper 32 bits of the hash | id + 1 |        0 is an empty slot
/// ```
///
/// The top bits of the hash choose the slot, so doubling the table is one pass from left to right
/// that never looks at a state.
struct Table {
    slots: Arena<u64>,
    /// Turns a hash, or a slot, into the place where its probe starts.
    shift: u32,
}

const FINGERPRINT: u64 = !0 << 32;

impl<State: Eq, Data> Store<State, Data> {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { nodes: Arena::new(memory), table: Table::new(memory)? })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.table.slots.bytes()
    }

    #[inline]
    pub fn state(&self, id: NodeId) -> &State {
        &self.nodes[id.index()].0
    }

    #[inline]
    pub fn find(&self, state: &State, hash: u64) -> Option<NodeId> {
        self.probe(state, hash).ok()
    }

    /// `false` if no state has this hash, which is cheaper to learn than building one to [find](Self::find).
    #[inline]
    pub fn has_fingerprint(&self, hash: u64) -> bool {
        let (slots, first) = (&self.table.slots, (hash >> self.table.shift) as usize);
        let probes = (first..).map(|place| slots[place & (slots.len() - 1)]);
        probes.take_while(|&slot| slot != 0).any(|slot| (slot ^ hash) & FINGERPRINT == 0)
    }

    /// Adds `state` with `data`, unless it is there already.
    #[inline]
    pub fn insert(
        &mut self,
        state: State,
        hash: u64,
        data: Data,
        meter: &mut Meter,
    ) -> Result<Entry, Stop> {
        let vacant = match self.probe(&state, hash) {
            Ok(id) => return Ok(Entry::Known(id)),
            Err(vacant) => vacant,
        };
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push((state, data))?;
        self.table.slots[vacant] = (hash & FINGERPRINT) | u64::from(id.0 + 1);
        if self.nodes.len() * 8 > self.table.slots.len() * 5 {
            self.table.grow(meter)?;
        }
        Ok(Entry::New(id))
    }

    /// Reads the slots for several hashes at once, so that their cache misses overlap.
    #[inline]
    pub fn warm(&self, hashes: impl Iterator<Item = u64>) {
        if self.table.outgrows_cache() {
            std::hint::black_box(hashes.fold(0, |all, hash| all ^ self.table.first_slot(hash)));
        }
    }

    /// The same for the nodes that those slots name, once the slots are warm.
    #[inline]
    pub fn warm_nodes(&self, hashes: impl Iterator<Item = u64>)
    where
        Data: Copy,
    {
        for hash in hashes.take_while(|_| self.table.outgrows_cache()) {
            let slot = self.table.first_slot(hash);
            // A stranger's slot reads the first node, as a branch would be mispredicted.
            let is_likely = (slot ^ hash) & FINGERPRINT == 0;
            let place = if is_likely { (slot as u32).saturating_sub(1) } else { 0 };
            std::hint::black_box(self.nodes.get(place as usize).map(|node| node.1));
        }
    }

    /// The states from a root to `id`, along the links that `parent` reads. There are none if there
    /// is no such node.
    pub fn trail(&self, mut id: NodeId, parent: impl Fn(&Data) -> NodeId) -> Vec<State>
    where
        State: Copy,
    {
        let mut states = Vec::new();
        while let Some((state, data)) = self.nodes.get(id.index()) {
            states.push(*state);
            id = parent(data);
        }
        states.reverse();
        states
    }

    /// The state's id, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, state: &State, hash: u64) -> Result<NodeId, usize> {
        let mut place = (hash >> self.table.shift) as usize;
        loop {
            let slot = self.table.slots[place];
            if slot == 0 {
                return Err(place);
            }
            if (slot ^ hash) & FINGERPRINT == 0 {
                let id = NodeId(slot as u32 - 1);
                if self.state(id) == state {
                    return Ok(id);
                }
            }
            place = (place + 1) & (self.table.slots.len() - 1);
        }
    }
}

impl Table {
    const FIRST_BITS: u32 = 8;

    fn new(memory: &Memory) -> Result<Self, Stop> {
        let slots = Arena::filled(memory, 1 << Self::FIRST_BITS, 0)?;
        Ok(Self { slots, shift: 64 - Self::FIRST_BITS })
    }

    #[inline]
    fn outgrows_cache(&self) -> bool {
        self.slots.len() > 1 << 16
    }

    #[inline]
    fn first_slot(&self, hash: u64) -> u64 {
        self.slots[(hash >> self.shift) as usize]
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        // A small table is rebuilt so often that it pays to skip sizes.
        let extra_bits = if self.slots.len() < 1 << 15 { 2 } else { 1 };
        let shift = self.shift - extra_bits;
        if shift < 32 {
            return Err(Stop::Memory);
        }
        let mut slots = Arena::filled(self.slots.memory(), 1 << (64 - shift), 0)?;
        let last = slots.len() - 1;
        for chunk in self.slots.chunks(1 << 14) {
            meter.spend(8 * chunk.len() as u64)?;
            for &slot in chunk.iter().filter(|&&slot| slot != 0) {
                let mut place = (slot >> shift) as usize;
                while slots[place] != 0 {
                    place = (place + 1) & last;
                }
                slots[place] = slot;
            }
        }
        (self.slots, self.shift) = (slots, shift);
        Ok(())
    }
}

impl<State, Data> Index<NodeId> for Store<State, Data> {
    type Output = Data;

    #[inline]
    fn index(&self, id: NodeId) -> &Data {
        &self.nodes[id.index()].1
    }
}

impl<State, Data> IndexMut<NodeId> for Store<State, Data> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Data {
        &mut self.nodes[id.index()].1
    }
}

#[cfg(test)]
mod tests {
    use super::super::control::Control;
    use super::*;

    #[test]
    fn states_with_one_hash_stay_apart_as_the_table_grows() {
        let control = Control::unlimited();
        let mut meter = control.meter();
        let mut store = Store::new(control.memory()).unwrap();
        let hash = |state: u32| u64::from(state % 7).wrapping_neg() << 60;
        for state in 0..1000 {
            let entry = store.insert(state, hash(state), (), &mut meter);
            assert_eq!(entry, Ok(Entry::New(NodeId(state))));
        }
        for state in 0..1000 {
            assert_eq!(store.find(&state, hash(state)), Some(NodeId(state)));
        }
        assert_eq!(store.find(&1000, hash(1000)), None);
    }
}
