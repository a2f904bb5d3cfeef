//! A search tree that is cheap to grow: a node is an action from its parent, and only those that are
//! expanded hold a position.
//!
//! Positions are told apart by hash alone. A collision can hide a position but cannot make a false
//! path, which is enough for searches that prove nothing.

use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::geometry::Placement;
use crate::search::control::{Meter, Work};
use crate::search::hash::zobrist_keys;
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};
use crate::search::store::{Entry, NodeId, Store};

/// Numbers the *atoms*, each a class on one placement, and hashes positions as sets of those.
pub struct AtomKeys {
    /// For each slot, what to add to a placement, wrapping, to get its atom's number.
    offsets: Vec<u32>,
    keys: Arena<u64>,
}

impl AtomKeys {
    pub fn new(board: &BlockBoard, meter: &Meter) -> Result<Self, Stop> {
        let (mut offsets, mut count) = (Vec::new(), 0_u32);
        for class in &board.classes {
            let placements = &board.geometry.domains[class.domain].placements;
            offsets.resize(class.slots.end, count.wrapping_sub(placements.start));
            count += placements.len() as u32;
        }
        let mut keys = Arena::filled(meter.memory(), count as usize, 0)?;
        keys.copy_from_slice(&zobrist_keys(meter.control().seed, count as usize));
        Ok(Self { offsets, keys })
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn of(&self, slot: usize, placement: Placement) -> usize {
        self.offsets[slot].wrapping_add(placement) as usize
    }

    #[inline]
    pub fn key(&self, slot: usize, placement: Placement) -> u64 {
        self.keys[self.of(slot, placement)]
    }

    /// The hash of the first slots of a position, or of all.
    pub fn hash(&self, position: &[Placement]) -> u64 {
        position
            .iter()
            .enumerate()
            .fold(0, |hash, (slot, &placement)| hash ^ self.key(slot, placement))
    }
}

pub struct Tree<'a> {
    board: &'a BlockBoard,
    atoms: &'a AtomKeys,
    generator: ActionGenerator<'a>,
    store: Store<u64, Link>,
    /// The positions that actions start from, end to end, and the node of each.
    positions: Arena<Placement>,
    owners: Arena<NodeId>,
    /// The node last visited, and its position.
    current: NodeId,
    pub position: Vec<Placement>,
    /// The nodes that the last expansion added.
    pub children: Vec<(NodeId, Action)>,
    hashes: Vec<u64>,
    pub counts: Counts,
}

#[derive(Clone, Copy)]
struct Link {
    /// Which of the positions the action starts from.
    from: u32,
    slot: u32,
    to: Placement,
}

impl<'a> Tree<'a> {
    pub fn new(board: &'a BlockBoard, atoms: &'a AtomKeys, meter: &Meter) -> Result<Self, Stop> {
        Ok(Self {
            board,
            atoms,
            generator: ActionGenerator::new(&board.geometry, board.metric),
            store: Store::new(meter.memory())?,
            positions: Arena::new(meter.memory()),
            owners: Arena::new(meter.memory()),
            current: NodeId::NONE,
            position: board.start.clone(),
            children: Vec::new(),
            hashes: Vec::new(),
            counts: Counts::default(),
        })
    }

    /// Nodes are numbered from 0 as they are added.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    pub fn holds(&self, hash: u64) -> bool {
        self.store.find(&hash, hash).is_some()
    }

    pub fn add_root(&mut self, position: &[Placement], meter: &mut Meter) -> Result<(), Stop> {
        self.position.copy_from_slice(position);
        let from = self.keep_position(NodeId::NONE)?;
        let hash = self.atoms.hash(position);
        self.store.insert(hash, hash, Link { from, slot: 0, to: position[0] }, meter).map(drop)
    }

    /// Sets [`position`](Self::position) to that of `node`.
    pub fn visit(&mut self, node: NodeId) {
        let (Link { from, slot, to }, slots) = (self.store[node], self.position.len());
        self.position.copy_from_slice(&self.positions[from as usize * slots..][..slots]);
        self.position[slot as usize] = to;
        self.position[self.board.packing.class_slots(slot as usize)].sort_unstable();
        self.current = node;
    }

    pub fn is_solved(&self) -> bool {
        self.board.is_solved(|slot| self.position[slot])
    }

    /// Adds those successors of the node last visited that are new and whose hashes are `wanted`.
    pub fn expand(&mut self, wanted: impl Fn(u64) -> bool, meter: &mut Meter) -> Result<(), Stop> {
        self.generator.find_actions(&self.position);
        let key = |slot, placement| self.atoms.key(slot, placement);
        let hash = *self.store.state(self.current);
        let after =
            |&Action { slot, to }: &Action| hash ^ key(slot, self.position[slot]) ^ key(slot, to);
        self.hashes.clear();
        self.hashes.extend(self.generator.actions.iter().map(after));
        self.store.warm(self.hashes.iter().copied());

        self.children.clear();
        let from = self.owners.len() as u32;
        for (&action, &hash) in
            self.generator.actions.iter().zip(&self.hashes).filter(|(_, hash)| wanted(**hash))
        {
            let link = Link { from, slot: action.slot as u32, to: action.to };
            if let Entry::New(child) = self.store.insert(hash, hash, link, meter)? {
                self.children.push((child, action));
            }
        }
        if !self.children.is_empty() {
            self.keep_position(self.current)?;
        }
        self.counts += Counts { expanded: 1, generated: self.hashes.len() as u64 };
        meter.spend((20 * self.position.len() + 50 * self.hashes.len()) as Work)
    }

    /// The positions from a root to the node last visited.
    pub fn path(&mut self) -> Path {
        let (mut path, mut node) = (Vec::new(), self.current);
        while node != NodeId::NONE {
            self.visit(node);
            path.push(self.position.clone());
            node = self.owners[self.store[node].from as usize];
        }
        path.reverse();
        path
    }

    fn keep_position(&mut self, owner: NodeId) -> Result<u32, Stop> {
        self.position.iter().try_for_each(|&placement| self.positions.push(placement))?;
        self.owners.push(owner)?;
        Ok(self.owners.len() as u32 - 1)
    }
}
