//! A* for several threads. They expand a batch of equally promising nodes against a store that they
//! only read, and one thread then adds what they found.
//!
//! Any order among nodes of the least total is a valid order for A*, so the guarantees are those of
//! [`AStar`](super::astar::AStar). That stays apart, since a batch cannot repair one node's bound from
//! the last, nor put off a dear bound until the node comes up.

use super::best_first::{BestFirst, Route};
use super::control::Meter;
use super::engine::{Engine, Verdict};
use super::fork_join::ForkJoin;
use super::memory::Arena;
use super::outcome::{Counts, Stop};
use super::problem::{Bounded, Cost, Estimate, Successor};
use super::store::NodeId;

pub struct BatchedAStar<P: Bounded> {
    problem: P,
    nodes: BestFirst<P::State, Route>,
    batch: Vec<NodeId>,
    lower_bound: Cost,
    counts: Counts,
}

/// A state that was new, or more cheaply reached, when a thread looked.
struct Child<State> {
    state: State,
    hash: u64,
    route: Route,
    estimate: Estimate,
}

/// What one thread brings back from its share of a batch.
struct Expansion<State> {
    children: Arena<Child<State>>,
    generated: u64,
}

impl<P: Bounded<State: Send + Sync> + Clone + Sync> BatchedAStar<P> {
    /// Nodes that one thread expands at a time: enough to be worth starting it.
    const SHARE: usize = 4096;

    pub fn new(mut problem: P, meter: &mut Meter) -> Result<Self, Stop> {
        let state = problem.start();
        let (hash, estimate) = (problem.hash(&state), problem.estimate(&state, meter)?);
        let mut search = Self {
            problem,
            nodes: BestFirst::new(meter.memory())?,
            batch: Vec::new(),
            lower_bound: 0,
            counts: Counts::default(),
        };
        if let Some(estimate) = estimate {
            search.add(&Child { state, hash, route: Route::ROOT, estimate }, meter)?;
        }
        Ok(search)
    }

    fn add(&mut self, child: &Child<P::State>, meter: &mut Meter) -> Result<(), Stop> {
        let &Child { state, hash, route, estimate } = child;
        let Some(id) = self.nodes.relax(state, hash, route, meter)? else { return Ok(()) };
        self.nodes.open(id, self.lower_bound.max(route.cost + estimate.cost), estimate.rank)
    }

    fn expand(&self, parents: &[NodeId], meter: &mut Meter) -> Result<Expansion<P::State>, Stop> {
        let mut problem = self.problem.clone();
        let (mut successors, mut children) =
            (Arena::new(meter.memory()), Arena::new(meter.memory()));
        let mut generated = 0;
        for &parent in parents {
            successors.clear();
            problem.successors(self.nodes.store.state(parent), &mut successors, meter)?;
            generated += successors.len() as u64;
            self.nodes.store.warm(successors.iter().map(|next| next.hash));
            problem.focus(self.nodes.store.state(parent), meter)?;
            for &Successor { state, hash, cost } in successors.iter() {
                let route = Route { parent, cost: self.nodes.store[parent].cost + cost };
                let known = self.nodes.store.find(&state, hash);
                if known.is_none_or(|id| route.cost < self.nodes.store[id].cost)
                    && let Some(estimate) = problem.estimate(&state, meter)?
                {
                    children.push(Child { state, hash, route, estimate })?;
                }
            }
        }
        Ok(Expansion { children, generated })
    }
}

impl<P: Bounded<State: Send + Sync> + Clone + Sync> Engine for BatchedAStar<P> {
    type State = P::State;

    /// Expands one batch.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<P::State>>, Stop> {
        let Some(total) = self.nodes.least_total() else {
            return Ok(Some(Verdict::Unsolvable));
        };
        self.lower_bound = total;
        // A batch is a small part of the work so far, as much of the last one is wasted.
        let affordable = 1 + self.counts.expanded as usize / 32;
        let mut threads = ForkJoin::gather(meter.control(), affordable / (Self::SHARE / 8));
        let most = if threads.size() > 1 { threads.size() * Self::SHARE } else { Self::SHARE / 8 };
        self.batch.clear();
        while self.batch.len() < affordable.min(most) && self.nodes.least_total() == Some(total) {
            self.batch.extend(self.nodes.pop());
        }
        if let Some(&goal) =
            self.batch.iter().find(|&&id| self.problem.is_goal(self.nodes.store.state(id)))
        {
            let path = self.nodes.store.trail(goal, |route| route.parent);
            return Ok(Some(Verdict::Shortest { path, cost: self.nodes.store[goal].cost }));
        }
        if self.batch.len() < Self::SHARE / 8 {
            threads = ForkJoin::gather(meter.control(), 1);
        }

        let shares = threads.run(meter, &|thread, meter| {
            self.expand(&self.batch[threads.share(thread, self.batch.len())], meter)
        });
        let shares = shares.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.counts.expanded += self.batch.len() as u64;
        for Expansion { children, generated } in shares {
            self.counts.generated += generated;
            for chunk in children.chunks(64) {
                self.nodes.store.warm(chunk.iter().map(|child| child.hash));
                chunk.iter().try_for_each(|child| self.add(child, meter))?;
                meter.spend(20 * chunk.len() as u64)?;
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
