//! The cells of a feature space, and whose turn it is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use ahash::HashMap;

use super::guide::Score;
use crate::search::memory::Lease;
use crate::search::outcome::Stop;
use crate::search::store::NodeId;

/// A node's place in its cell: lightest move, then best score after it, then oldest.
pub type QueueEntry = (u32, Score, NodeId);

/// The cells of the feature space, each with a queue of the nodes that have moves left.
pub struct Cells {
    queues: Vec<BinaryHeap<Reverse<QueueEntry>>>,
    places: HashMap<Score, usize>,
    /// The cells whose queues may hold something, in the order of their turns.
    rotation: VecDeque<usize>,
    rotating: Vec<bool>,
    turns: u64,
    lease: Lease,
}

impl Cells {
    pub fn new(lease: Lease) -> Self {
        let (queues, places, rotation, rotating) = Default::default();
        Self { queues, places, rotation, rotating, turns: 0, lease }
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    pub fn push(&mut self, cell: Score, entry: QueueEntry) -> Result<(), Stop> {
        let count = self.queues.len();
        let place = *self.places.entry(cell).or_insert(count);
        if place == count {
            self.queues.push(BinaryHeap::new());
            self.rotating.push(true);
            self.rotation.push_front(place);
        } else if !std::mem::replace(&mut self.rotating[place], true) {
            self.rotation.push_back(place);
        }
        let queue = &mut self.queues[place];
        if queue.len() == queue.capacity() {
            let extra = queue.len().max(4);
            self.lease.resize(self.lease.bytes() + extra * size_of::<QueueEntry>())?;
            queue.reserve_exact(extra);
        }
        queue.push(Reverse(entry));
        Ok(())
    }

    /// Gives the next turn to the best cell.
    pub fn favour_best(&mut self) {
        self.turns = 1;
    }

    /// Every other turn goes to the cell of the best position so far.
    pub fn pop(&mut self, best: Score) -> Option<NodeId> {
        self.turns += 1;
        if self.turns.is_multiple_of(2)
            && let Some(&place) = self.places.get(&best)
            && let Some(Reverse((_, _, id))) = self.queues[place].pop()
        {
            return Some(id);
        }
        loop {
            let place = self.rotation.pop_front()?;
            if let Some(Reverse((_, _, id))) = self.queues[place].pop() {
                self.rotation.push_back(place);
                return Some(id);
            }
            self.rotating[place] = false;
        }
    }
}
