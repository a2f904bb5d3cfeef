//! The table of a pattern database (Culberson and Schaeffer, 1998): the exact distance to a goal
//! from every state of a simplified problem, by one breadth-first search from all its goals.
//!
//! Every move has to cost 1.

use super::control::Meter;
use super::fork_join::ForkJoin;
use super::memory::Arena;
use super::outcome::Stop;
use super::problem::{Cost, Reversible, Successor, Successors};
use super::store::{NodeId, Store};

/// The predecessors of this many states are looked up together, so that their cache misses overlap.
const LOOKED_UP_TOGETHER: usize = 32;

pub struct DistanceTable<State> {
    store: Store<State, Cost>,
}

impl<State: Copy + Eq + Send + Sync> DistanceTable<State> {
    /// Fails with [`Stop::Memory`] once it holds more than `most` states.
    pub fn build<P>(problem: &P, most: usize, meter: &mut Meter) -> Result<Self, Stop>
    where
        P: Reversible<State = State> + Clone + Sync,
    {
        /// States that one thread expands at a time: enough to be worth starting it.
        const SHARE: usize = 4096;
        let mut table = Self { store: Store::new(meter.memory())? };
        let mut goals = Arena::new(meter.memory());
        problem.clone().goals(&mut goals, meter)?;
        goals.iter_mut().for_each(|goal| goal.cost = 0);
        table.extend(&goals, meter)?;
        drop(goals);

        // Threads only read the table. What they find is added in order, so it stays a queue.
        let mut done = 0;
        while done < table.len() {
            let waiting = table.len() - done;
            let threads = ForkJoin::gather(meter.control(), waiting / (SHARE / 4));
            let batch =
                waiting.min(if threads.size() > 1 { threads.size() * SHARE } else { SHARE / 4 });
            let found = threads.run(meter, &|thread, meter| {
                let ids = threads.share(thread, batch).map(|index| NodeId((done + index) as u32));
                table.unknown_predecessors(problem.clone(), ids, meter)
            });
            for states in found {
                table.extend(&states?, meter)?;
            }
            if table.len() > most {
                return Err(Stop::Memory);
            }
            done += batch;
        }
        Ok(table)
    }

    pub fn empty(meter: &Meter) -> Result<Self, Stop> {
        Ok(Self { store: Store::new(meter.memory())? })
    }

    /// Adds the states that are new, each with its `cost` as its distance.
    pub fn extend(&mut self, states: &[Successor<State>], meter: &mut Meter) -> Result<(), Stop> {
        for chunk in states.chunks(64) {
            self.store.warm(chunk.iter().map(|next| next.hash));
            for next in chunk {
                self.store.insert(next.state, next.hash, next.cost, meter)?;
            }
            meter.spend(10 * chunk.len() as u64)?;
        }
        Ok(())
    }

    /// `None` means that no goal can be reached.
    #[inline]
    pub fn distance(&self, state: &State, hash: u64) -> Option<Cost> {
        self.store.find(state, hash).map(|id| self.store[id])
    }

    pub fn entries(&self) -> impl Iterator<Item = (State, Cost)> {
        (0..self.len() as u32).map(NodeId).map(|id| (*self.store.state(id), self.store[id]))
    }

    pub fn len(&self) -> usize {
        self.store.len()
    }

    pub fn is_empty(&self) -> bool {
        self.store.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn unknown_predecessors(
        &self,
        mut problem: impl Reversible<State = State>,
        ids: impl Iterator<Item = NodeId>,
        meter: &mut Meter,
    ) -> Result<Successors<State>, Stop> {
        let (mut all, mut unknown) = (Arena::new(meter.memory()), Arena::new(meter.memory()));
        let mut ids = ids.peekable();
        while ids.peek().is_some() {
            all.clear();
            for id in ids.by_ref().take(LOOKED_UP_TOGETHER) {
                let first = all.len();
                problem.predecessors(self.store.state(id), &mut all, meter)?;
                all[first..].iter_mut().for_each(|next| next.cost = self.store[id] + 1);
            }
            self.store.warm(all.iter().map(|next| next.hash));
            self.store.warm_nodes(all.iter().map(|next| next.hash));
            for &next in all.iter().filter(|next| self.distance(&next.state, next.hash).is_none()) {
                unknown.push(next)?;
            }
        }
        Ok(unknown)
    }
}
