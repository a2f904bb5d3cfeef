//! The stored nodes and the open list of a uniform-cost search. [`Bfs`](super::bfs::Bfs) has one,
//! and [`Bidirectional`](super::bidirectional::Bidirectional) has one for each direction.

use super::best_first::Route;
use super::control::Meter;
use super::memory::Memory;
use super::outcome::Stop;
use super::problem::{Cost, Successor};
use super::queue::LayerQueue;
use super::store::{Entry, NodeId, Store};

pub struct Wave<State> {
    pub store: Store<State, Route>,
    frontier: Frontier,
}

enum Frontier {
    /// With unit costs nodes arrive in order of cost, so the store is the queue.
    InOrder {
        next: u32,
    },
    Bucketed(LayerQueue<NodeId>),
}

impl<State: Copy + Eq> Wave<State> {
    pub fn new(unit_cost: bool, memory: &Memory) -> Result<Self, Stop> {
        let frontier = if unit_cost {
            Frontier::InOrder { next: 0 }
        } else {
            Frontier::Bucketed(LayerQueue::new(memory))
        };
        let store = Store::new(memory)?;
        Ok(Self { store, frontier })
    }

    pub fn frontier_len(&self) -> usize {
        match &self.frontier {
            Frontier::InOrder { next } => self.store.len() - *next as usize,
            Frontier::Bucketed(queue) => queue.len(),
        }
    }

    /// The least cost in the open list, or `None` if it is empty.
    #[inline]
    pub fn radius(&mut self) -> Option<Cost> {
        match &mut self.frontier {
            Frontier::InOrder { next } => {
                let next = NodeId(*next);
                (next.index() < self.store.len()).then(|| self.store[next].cost)
            }
            Frontier::Bucketed(queue) => queue.least_priority(),
        }
    }

    /// Takes the next entry of the open list. `None` if a cheaper path has since reached its node.
    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        match &mut self.frontier {
            Frontier::InOrder { next } => {
                *next += 1;
                Some(NodeId(*next - 1))
            }
            Frontier::Bucketed(queue) => {
                let (cost, id) = queue.pop()?;
                (cost == self.store[id].cost).then_some(id)
            }
        }
    }

    /// Puts in `batch` some nodes that cost the radius, so that the cache misses of their expansions
    /// can overlap. Nodes that are stored in order gain nothing by that, and come one at a time.
    #[inline]
    pub fn pop_batch(&mut self, batch: &mut Vec<NodeId>) {
        const LARGEST_BATCH: usize = 32;
        batch.clear();
        let Frontier::Bucketed(queue) = &mut self.frontier else { return batch.extend(self.pop()) };
        let Some(radius) = queue.least_priority() else { return };
        while batch.len() < LARGEST_BATCH && queue.least_priority() == Some(radius) {
            batch.extend(queue.pop().map(|(_, id)| id));
        }
        batch.retain(|&id| self.store[id].cost == radius);
    }

    /// Records a path to `next`, and returns its id if that path is the cheapest so far.
    #[inline]
    pub fn relax(
        &mut self,
        next: &Successor<State>,
        route: Route,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        let entry = self.store.insert(next.state, next.hash, route, meter)?;
        let id = match (entry, &mut self.frontier) {
            (Entry::New(id), _) => id,
            (Entry::Known(id), Frontier::Bucketed(_)) if route.cost < self.store[id].cost => {
                self.store[id] = route;
                id
            }
            (Entry::Known(_), _) => return Ok(None),
        };
        if let Frontier::Bucketed(queue) = &mut self.frontier {
            queue.push(route.cost, id)?;
        }
        Ok(Some(id))
    }

    pub fn add_root(&mut self, state: State, hash: u64, meter: &mut Meter) -> Result<(), Stop> {
        self.relax(&Successor { state, hash, cost: 0 }, Route::ROOT, meter).map(drop)
    }

    /// The states from a root to `id`.
    pub fn trail(&self, id: NodeId) -> Vec<State> {
        self.store.trail(id, |route| route.parent)
    }
}
