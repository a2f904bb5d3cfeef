//! Breadth-first search of a whole state space, for distance tables and for counting positions.
//!
//! Each puzzle stores and marks its own states. The search can be paused after any node, and can be
//! resumed after a failure.

use super::control::{Meter, Work};
use super::cost::Cost;
use super::memory::{Arena, Memory};
use super::outcome::Stop;
use super::rows::RowSet;
use super::store::NodeId;

/// The queue of a breadth-first search.
pub struct Layers<Node> {
    /// Every state of this depth or less has been reached, and some of the next.
    pub depth: Cost,
    /// The nodes of that depth. The first `expanded` have added their successors to `next`.
    pub current: Arena<Node>,
    expanded: usize,
    pub next: Arena<Node>,
}

impl<Node> Layers<Node> {
    pub fn new(memory: &Memory) -> Self {
        Self { depth: 0, current: Arena::new(memory), expanded: 0, next: Arena::new(memory) }
    }

    pub fn has_ended(&self) -> bool {
        self.current.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.current.bytes() + self.next.bytes()
    }

    /// Makes `next` the current layer, at `depth`. If it is empty, the queue's memory is freed.
    pub fn begin_layer(&mut self, depth: Cost) {
        if self.next.is_empty() {
            *self = Self::new(self.next.memory());
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        (self.depth, self.expanded) = (depth, 0);
    }
}

pub trait BreadthFirst {
    type Node: Copy;

    fn layers(&mut self) -> &mut Layers<Self::Node>;

    /// Expands nodes for about `work`, or to the end of the layer. `expand` queues the new successors
    /// of a node and returns the work that took. If it fails, it is called again for the same node.
    #[inline]
    fn expand_layer(
        &mut self,
        work: Work,
        meter: &mut Meter,
        mut expand: impl FnMut(&mut Self, Self::Node) -> Result<Work, Stop>,
    ) -> Result<(), Stop> {
        let end = meter.spent().saturating_add(work);
        loop {
            let layers = self.layers();
            let Some(&node) = layers.current.get(layers.expanded) else {
                layers.begin_layer(layers.depth + 1);
                return Ok(());
            };
            let spent = expand(self, node)?;
            self.layers().expanded += 1;
            meter.spend(spent)?;
            if meter.spent() >= end {
                return Ok(());
            }
        }
    }
}

/// Counts the shortest paths from `start`, which is `length` moves from a goal, up to `u128::MAX`.
///
/// `successors_at(state, distance, out)` appends to `out`, end to end, the successors of `state` that
/// are `distance` from a goal, and returns the work that took.
pub fn count_shortest_paths(
    start: &[u64],
    length: Cost,
    meter: &mut Meter,
    mut successors_at: impl FnMut(&[u64], Cost, &mut Vec<u64>) -> Work,
) -> Result<u128, Stop> {
    let (memory, words, mut successors) = (meter.memory(), start.len(), Vec::new());
    // The states of one layer, and the number of paths to each.
    let (mut layer, mut paths) = (RowSet::new(memory, words), Arena::filled(memory, 1, 1_u128)?);
    layer.add(start)?;
    for distance in (0..length).rev() {
        let (mut next_layer, mut next_paths) = (RowSet::new(memory, words), Arena::new(memory));
        for (id, &count) in (0..).map(NodeId).zip(paths.iter()) {
            successors.clear();
            meter.spend(successors_at(&layer[id], distance, &mut successors))?;
            for next in successors.chunks(words) {
                match next_layer.find(next).map(NodeId::index) {
                    Some(known) => next_paths[known] = count.saturating_add(next_paths[known]),
                    None => next_layer.add(next).and_then(|_| next_paths.push(count))?,
                }
            }
        }
        (layer, paths) = (next_layer, next_paths);
    }
    Ok(paths.iter().fold(0, |total, &count| total.saturating_add(count)))
}
