//! A* (Hart, Nilsson and Raphael, 1968): expands nodes in order of cost so far plus a lower bound.
//!
//! The bound has to be admissible but not consistent, since a node that is reached more cheaply is
//! opened again. The result is a shortest solution, or a proof that there is none.

use super::control::Meter;
use super::engine::{Engine, Verdict};
use super::memory::Arena;
use super::outcome::{Counts, Stop};
use super::problem::{Bounded, Cost, Estimate, Successors};
use super::queue::BucketQueue;
use super::store::{Entry, NodeId, Store};

pub struct AStar<P: Bounded> {
    problem: P,
    store: Store<P::State, Node>,
    /// Each entry notes the node's cost, to tell when a cheaper route has outdated it.
    open: BucketQueue<(NodeId, Cost)>,
    successors: Successors<P::State>,
    lower_bound: Cost,
    counts: Counts,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    cost: Cost,
}

impl<P: Bounded> AStar<P> {
    pub fn new(mut problem: P, meter: &mut Meter) -> Result<Self, Stop> {
        let mut store = Store::new(meter.memory())?;
        let mut open = BucketQueue::new(meter.memory());
        let (start, parent) = (problem.start(), NodeId::NONE);
        store.insert(start, problem.hash(&start), Node { parent, cost: 0 }, meter)?;
        let estimate = problem.estimate(&start, meter)?;
        if let Some(Estimate { cost, rank }) = estimate {
            open.push(cost, rank, (NodeId(0), 0))?;
        }
        Ok(Self {
            problem,
            store,
            open,
            successors: Arena::new(meter.memory()),
            lower_bound: estimate.map_or(0, |estimate| estimate.cost),
            counts: Counts::default(),
        })
    }
}

impl<P: Bounded> Engine for AStar<P> {
    type State = P::State;

    #[inline]
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<P::State>>, Stop> {
        let Some((total, (parent, cost))) = self.open.pop() else {
            return Ok(Some(Verdict::Unsolvable));
        };
        if cost > self.store[parent].cost {
            return Ok(None);
        }
        // Some node of a shortest solution is always open, so the least total is a bound.
        self.lower_bound = total;
        let state = *self.store.state(parent);
        if self.problem.is_goal(&state) {
            let path = self.store.trail(parent, |node| node.parent);
            return Ok(Some(Verdict::Shortest { path, cost }));
        }

        match self.problem.refine(&state, meter)? {
            None => return Ok(None),
            Some(left) if cost + left > total => {
                return self.open.push(cost + left, left, (parent, cost)).map(|()| None);
            }
            Some(_) => {}
        }

        self.successors.clear();
        self.problem.successors(&state, &mut self.successors, meter)?;
        self.counts.expanded += 1;
        self.counts.generated += self.successors.len() as u64;

        self.store.warm(self.successors.iter().map(|next| next.hash));
        let mut focused = false;
        for next in self.successors.iter() {
            let cost = cost + next.cost;
            let node = Node { parent, cost };
            let id = match self.store.insert(next.state, next.hash, node, meter)? {
                Entry::New(id) => id,
                Entry::Known(id) if cost < self.store[id].cost => {
                    self.store[id] = node;
                    id
                }
                Entry::Known(_) => continue,
            };
            if !std::mem::replace(&mut focused, true) {
                self.problem.focus(&state, meter)?;
            }
            if let Some(estimate) = self.problem.estimate(&next.state, meter)? {
                // No solution is shorter than the parent's total, so lower ones need not go first.
                let total = total.max(cost + estimate.cost);
                self.open.push(total, estimate.rank, (id, cost))?;
            }
        }
        Ok(None)
    }

    fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}
