//! Breadth-first frontier search (Korf, Zhang, Thayer and Hohwald, 2005), which needs memory for
//! only three layers of a breadth-first search.
//!
//! Every move has to cost 1 and be undone by another move, so that a state's neighbours lie in its
//! own layer or the two beside it. With no record of the way back, the path is found by halving:
//! searches from its two ends meet at a state in the middle, and each half is solved likewise.

use super::control::Meter;
use super::engine::Verdict;
use super::memory::Arena;
use super::outcome::{Counts, Stop};
use super::problem::{Cost, Problem};
use super::store::{NodeId, Store};

pub struct FrontierSearch<P> {
    problem: P,
    /// No solution costs less than this.
    pub lower_bound: Cost,
    pub counts: Counts,
}

type Layer<State> = Store<State, ()>;

/// The last layer that has been reached, and the one before it.
struct Front<State> {
    last: Layer<State>,
    before: Layer<State>,
}

fn states<State: Copy + Eq>(layer: &Layer<State>) -> impl Iterator<Item = State> {
    (0..layer.len() as u32).map(|id| *layer.state(NodeId(id)))
}

impl<P: Problem> FrontierSearch<P> {
    pub fn new(problem: P) -> Self {
        Self { problem, lower_bound: 0, counts: Counts::default() }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Verdict<P::State>, Stop> {
        let start = self.problem.start();
        let mut front = self.spread(start, 0, meter)?;
        let goal = loop {
            if let Some(goal) = states(&front.last).find(|state| self.problem.is_goal(state)) {
                break goal;
            }
            if front.last.is_empty() {
                return Ok(Verdict::Unsolvable);
            }
            self.lower_bound += 1;
            front = self.advance(front, meter)?;
        };
        drop(front);
        let (mut path, cost) = (vec![start], self.lower_bound);
        self.connect(&mut path, goal, cost, meter)?;
        Ok(Verdict::Shortest { path, cost })
    }

    /// Extends `path` to `end`, which is exactly `distance` from its last state.
    fn connect(
        &mut self,
        path: &mut Vec<P::State>,
        end: P::State,
        distance: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if distance <= 1 {
            path.extend((distance == 1).then_some(end));
            return Ok(());
        }
        let (first, second) = (distance / 2, distance.div_ceil(2));
        let near = self.spread(path[path.len() - 1], first, meter)?.last;
        let far = self.spread(end, second, meter)?.last;
        let middle =
            states(&near).find(|state| far.find(state, self.problem.hash(state)).is_some());
        let middle = middle.expect("a path has a middle");
        drop((near, far));
        self.connect(path, middle, first, meter)?;
        self.connect(path, end, second, meter)
    }

    fn spread(
        &mut self,
        root: P::State,
        radius: Cost,
        meter: &mut Meter,
    ) -> Result<Front<P::State>, Stop> {
        let mut front =
            Front { last: Store::new(meter.memory())?, before: Store::new(meter.memory())? };
        front.last.insert(root, self.problem.hash(&root), (), meter)?;
        (0..radius).try_fold(front, |front, _| self.advance(front, meter))
    }

    fn advance(
        &mut self,
        Front { last, before }: Front<P::State>,
        meter: &mut Meter,
    ) -> Result<Front<P::State>, Stop> {
        let mut layer = Store::new(meter.memory())?;
        let mut successors = Arena::new(meter.memory());
        for state in states(&last) {
            successors.clear();
            self.problem.successors(&state, &mut successors, meter)?;
            self.counts += Counts { expanded: 1, generated: successors.len() as u64 };
            for known in [&before, &last, &layer] {
                known.warm(successors.iter().map(|next| next.hash));
            }
            for next in successors.iter() {
                if [&before, &last].iter().all(|known| known.find(&next.state, next.hash).is_none())
                {
                    layer.insert(next.state, next.hash, (), meter)?;
                }
            }
        }
        let (expanded, lower_bound) = (self.counts.expanded, Some(self.lower_bound));
        meter.control().report(expanded, lower_bound, None);
        Ok(Front { last: layer, before: last })
    }
}
