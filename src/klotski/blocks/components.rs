//! The distance to the goal from every position that can be reached from a queried one.
//!
//! Every move is reversible, so the state space falls into connected components. Listing all the
//! solved positions of a puzzle could take far longer than one component does, as in Rush Hour. So a
//! first search lists a component and finds its solved positions, and a second goes back from them.

use super::actions::{Action, ActionGenerator};
use super::board::BlockBoard;
use super::geometry::Placement;
use crate::search::control::{Meter, Work};
use crate::search::layers::{BreadthFirst, Layers};
use crate::search::memory::{Arena, Memory};
use crate::search::oracle::Bounds;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::rows::RowSet;
use crate::search::store::NodeId;

const UNSEEN: Cost = Cost::MAX;

pub struct Components {
    /// The first `finished` belong to finished components, and the rest to the current one.
    pub states: RowSet,
    finished: usize,
    /// A component gets its entries when its first search ends.
    distances: Arena<Cost>,
    layers: Layers<NodeId>,
    /// The solved states that the first search has met.
    solved: Arena<NodeId>,
    /// A state of the last layer that a second search has begun, and its distance.
    pub farthest: Option<(NodeId, Cost)>,
    pub counts: Counts,
}

impl Components {
    pub fn new(memory: &Memory, words: usize) -> Self {
        Self {
            states: RowSet::new(memory, words),
            finished: 0,
            distances: Arena::new(memory),
            layers: Layers::new(memory),
            solved: Arena::new(memory),
            farthest: None,
            counts: Counts::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.distances.bytes() + self.layers.bytes() + self.solved.bytes()
    }

    #[inline]
    pub fn look_up(&self, state: &[u64]) -> Option<Bounds> {
        let id = self.states.find(state)?.index();
        match *self.distances.get(id)? {
            UNSEEN => (id < self.finished).then_some(Bounds::LOST),
            distance => Some(Bounds::exactly(distance)),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished == self.states.len()
    }

    pub fn count_solved(&self) -> usize {
        self.distances.iter().filter(|&&distance| distance == 0).count()
    }

    /// Works on the current component for about `work`, or if there is none, on that of `state`.
    /// It can be resumed after a failure.
    pub fn grow(
        &mut self,
        board: &BlockBoard,
        state: &[u64],
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.is_finished() {
            self.add(state)?;
            self.layers.begin_layer(0);
        }
        let (mut expander, end) = (Expander::new(board), meter.spent().saturating_add(work));
        while meter.spent() < end && !self.is_finished() {
            if let Some(&first) = self.layers.current.first() {
                self.farthest = (!self.is_listing()).then_some((first, self.layers.depth));
                let left = end - meter.spent();
                self.expand_layer(left, meter, |this, id| this.expand(id, &mut expander))?;
            } else if self.is_listing() {
                self.distances.resize(self.states.len(), UNSEEN)?;
                self.solved.iter().for_each(|id| self.distances[id.index()] = 0);
                std::mem::swap(&mut self.layers.next, &mut self.solved);
                self.layers.begin_layer(0);
            } else {
                self.finished = self.states.len();
            }
        }
        Ok(())
    }

    /// Whether the first search of a component is under way.
    fn is_listing(&self) -> bool {
        self.distances.len() < self.states.len()
    }

    #[inline]
    fn expand(&mut self, id: NodeId, expander: &mut Expander) -> Result<Work, Stop> {
        let (work, is_listing) = (expander.expand(&self.states[id]), self.is_listing());
        if is_listing && expander.board.is_solved(|slot| expander.position[slot]) {
            self.solved.push(id)?;
        }
        self.states.warm(expander.successors());
        for next in expander.successors() {
            match self.states.find(next) {
                None => self.add(next)?,
                Some(known) if !is_listing && self.distances[known.index()] == UNSEEN => {
                    self.layers.next.push(known)?;
                    self.distances[known.index()] = self.layers.depth + 1;
                }
                Some(_) => {}
            }
        }
        self.counts += Counts { expanded: 1, generated: expander.generator.actions.len() as u64 };
        Ok(work)
    }

    /// Stores and queues a new state, or does neither.
    #[inline]
    fn add(&mut self, state: &[u64]) -> Result<(), Stop> {
        let queued = self.layers.next.len();
        self.layers.next.push(NodeId(self.states.len() as u32))?;
        self.states.add(state).map(drop).inspect_err(|_| self.layers.next.truncate(queued))
    }
}

impl BreadthFirst for Components {
    type Node = NodeId;

    fn layers(&mut self) -> &mut Layers<NodeId> {
        &mut self.layers
    }
}

/// Generates the successors of packed positions whose width is known only at run time.
pub struct Expander<'a> {
    board: &'a BlockBoard,
    generator: ActionGenerator<'a>,
    /// The position last expanded, and its packed successors, end to end.
    position: Vec<Placement>,
    successors: Vec<u64>,
    words: usize,
}

impl<'a> Expander<'a> {
    pub fn new(board: &'a BlockBoard) -> Self {
        let generator = ActionGenerator::new(&board.geometry, board.metric);
        let (position, words) = (board.start.clone(), board.words());
        Self { board, generator, position, successors: Vec::new(), words }
    }

    /// Returns the work that it took.
    #[inline]
    pub fn expand(&mut self, state: &[u64]) -> Work {
        let Self { board, generator, position, successors, words } = self;
        board.packing.unpack_from(state, position);
        generator.find_actions(position);
        successors.clear();
        for &Action { slot, to } in &generator.actions {
            let first = successors.len();
            // Word by word, as a call of `memcpy` costs more than a state of one or two.
            state.iter().for_each(|&word| successors.push(word));
            board.packing.move_in(&mut successors[first..], position, slot, to);
        }
        (10 * position.len() + (30 + 5 * *words) * generator.actions.len()) as Work
    }

    #[inline]
    pub fn successors(&self) -> impl Iterator<Item = &[u64]> {
        self.successors.chunks(self.words)
    }
}
