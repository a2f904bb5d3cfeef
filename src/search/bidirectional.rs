//! Two waves, from the start and from every goal, that grow until they provably meet at their best.
//!
//! The first meeting is only an upper bound. Suppose that every node nearer than `f` to the start,
//! or nearer than `b` to a goal, has been expanded. Some shortest path survives the forward wave's
//! pruning, and the backward wave prunes none of it. If it costs `f + b` or less, take its first
//! node that is `f` or more from the start. The node before it was expanded forward and the node
//! after it backward, so both waves hold it. Until they meet on it, it therefore costs `f + b + 1`
//! at least, and the search ends when its best meeting is that cheap.

use super::best_first::Route;
use super::control::Meter;
use super::engine::{Engine, Verdict};
use super::memory::Arena;
use super::outcome::{Counts, Stop};
use super::problem::{Cost, Reversible, Successor, Successors};
use super::store::NodeId;
use super::wave::Wave;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub struct Bidirectional<P: Reversible> {
    problem: P,
    waves: [Wave<P::State>; 2],
    /// The wave that is growing, and the cost of the layer that it has to finish first.
    turn: Option<(usize, Cost)>,
    parents: Vec<NodeId>,
    successors: Successors<P::State>,
    /// The successors of the whole batch, each with its parent.
    children: Arena<(NodeId, Successor<P::State>)>,
    best: Option<Meeting>,
    lower_bound: Cost,
    counts: Counts,
}

/// One state, as each wave names it.
#[derive(Clone, Copy)]
struct Meeting {
    cost: Cost,
    ids: [NodeId; 2],
}

impl<P: Reversible> Bidirectional<P> {
    pub fn new(mut problem: P, meter: &mut Meter) -> Result<Self, Stop> {
        let wave = || Wave::new(problem.unit_cost(), meter.memory());
        let mut waves = [wave()?, wave()?];
        let start = problem.start();
        let hash = problem.hash(&start);
        waves[FORWARD].add_root(start, hash, meter)?;

        let mut goals = Arena::new(meter.memory());
        problem.goals(&mut goals, meter)?;
        for goal in goals.iter() {
            waves[BACKWARD].add_root(goal.state, goal.hash, meter)?;
        }
        let best = waves[BACKWARD]
            .store
            .find(&start, hash)
            .map(|id| Meeting { cost: 0, ids: [NodeId(0), id] });
        Ok(Self {
            problem,
            waves,
            turn: None,
            parents: Vec::new(),
            successors: Arena::new(meter.memory()),
            children: Arena::new(meter.memory()),
            best,
            lower_bound: 0,
            counts: Counts::default(),
        })
    }

    /// The smaller frontier grows, a whole layer at a time, as only whole layers raise the bound.
    fn choose_side(&mut self, radii: [Cost; 2]) -> usize {
        let side = match self.turn {
            Some((side, layer)) if radii[side] == layer => side,
            _ if self.waves[BACKWARD].frontier_len() < self.waves[FORWARD].frontier_len() => {
                BACKWARD
            }
            _ => FORWARD,
        };
        self.turn = Some((side, radii[side]));
        side
    }

    fn expand_batch(&mut self, side: usize, meter: &mut Meter) -> Result<(), Stop> {
        let wave = &mut self.waves[side];
        wave.pop_batch(&mut self.parents);
        self.children.clear();
        for &parent in &self.parents {
            let (state, successors) = (wave.store.state(parent), &mut self.successors);
            successors.clear();
            match side {
                FORWARD => self.problem.successors(state, successors, meter)?,
                _ => self.problem.predecessors(state, successors, meter)?,
            }
            successors.iter().try_for_each(|&next| self.children.push((parent, next)))?;
        }
        self.counts.expanded += self.parents.len() as u64;
        self.counts.generated += self.children.len() as u64;
        Ok(())
    }

    /// Adds the children of nodes at `radius` to their wave, and notes where they meet the other.
    fn relax_children(&mut self, side: usize, radius: Cost, meter: &mut Meter) -> Result<(), Stop> {
        let [first, second] = &mut self.waves;
        let (ours, theirs) = match side {
            FORWARD => (first, second),
            _ => (second, first),
        };
        let hashes = self.children.iter().map(|(_, next)| next.hash);
        ours.store.warm(hashes.clone());
        theirs.store.warm(hashes.clone());
        ours.store.warm_nodes(hashes);
        for &(parent, ref next) in self.children.iter() {
            let cost = radius + next.cost;
            if let Some(id) = ours.relax(next, Route { parent, cost }, meter)?
                && let Some(met) = theirs.store.find(&next.state, next.hash)
                && let cost = cost + theirs.store[met].cost
                && self.best.is_none_or(|best| cost < best.cost)
            {
                let mut ids = [met; 2];
                ids[side] = id;
                self.best = Some(Meeting { cost, ids });
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict<P::State> {
        self.best.map_or(Verdict::Unsolvable, |Meeting { cost, ids }| {
            let mut path = self.waves[FORWARD].trail(ids[FORWARD]);
            path.extend(self.waves[BACKWARD].trail(ids[BACKWARD]).iter().rev().skip(1));
            Verdict::Shortest { path, cost }
        })
    }
}

impl<P: Reversible> Engine for Bidirectional<P> {
    type State = P::State;

    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<P::State>>, Stop> {
        // A wave that has run dry has reached all that it can, the other's roots included.
        let [Some(forward), Some(backward)] = self.waves.each_mut().map(Wave::radius) else {
            return Ok(Some(self.verdict()));
        };
        let unmet = forward + backward + 1;
        if self.best.is_some_and(|best| best.cost <= unmet) {
            return Ok(Some(self.verdict()));
        }
        self.lower_bound = unmet;

        let side = self.choose_side([forward, backward]);
        self.expand_batch(side, meter)?;
        self.relax_children(side, [forward, backward][side], meter)?;
        Ok(None)
    }

    fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}
