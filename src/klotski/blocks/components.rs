//! The distance to the goal from every position that can be reached from a queried one.
//!
//! Every move is reversible, so the state space falls into connected components. Listing all the
//! solved positions of a puzzle could take far longer than one component does, as in Rush Hour. So a
//! first search lists a component and finds its solved positions, and a second goes back from them.

use super::actions::{Action, ActionGenerator};
use super::board::BlockBoard;
use super::geometry::{NOWHERE, Placement};
use crate::klotski::metric::Metric;
use crate::search::control::{Meter, Work};
use crate::search::layers::{BreadthFirst, Layers};
use crate::search::memory::{Arena, Memory};
use crate::search::oracle::Bounds;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::rows::RowSet;
use crate::search::store::NodeId;

const UNSEEN: Cost = Cost::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    id: NodeId,
    /// Where the move that reached it ended, or [`NOWHERE`] for a root.
    arrival: Placement,
}

pub struct Components {
    /// The first `finished` belong to finished components, and the rest to the current one.
    pub states: RowSet,
    finished: usize,
    /// A component gets its entries when its first search ends.
    distances: Arena<Cost>,
    layers: Layers<Node>,
    /// The solved states that the first search has met.
    solved: Arena<Node>,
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
            self.add(state, NOWHERE)?;
            self.layers.begin_layer(0);
        }
        let (mut expander, end) = (Expander::new(board), meter.spent().saturating_add(work));
        while meter.spent() < end && !self.is_finished() {
            if let Some(&first) = self.layers.current.first() {
                self.farthest = (!self.is_listing()).then_some((first.id, self.layers.depth));
                let left = end - meter.spent();
                self.expand_layer(left, meter, |this, node| this.expand(node, &mut expander))?;
            } else if self.is_listing() {
                self.distances.resize(self.states.len(), UNSEEN)?;
                self.solved.iter().for_each(|root| self.distances[root.id.index()] = 0);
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

    /// The usual widths get a copy of the code each, in which the loops over words are unrolled.
    #[inline]
    fn expand(&mut self, node: Node, expander: &mut Expander) -> Result<Work, Stop> {
        match self.states[node.id].len() {
            1 => self.expand_at_width(node, 1, expander),
            2 => self.expand_at_width(node, 2, expander),
            words => self.expand_at_width(node, words, expander),
        }
    }

    #[inline(always)]
    fn expand_at_width(
        &mut self,
        Node { id, arrival }: Node,
        words: usize,
        expander: &mut Expander,
    ) -> Result<Work, Stop> {
        // In moves, a second move of the same piece leads only where its first could have.
        let skipped = if expander.board.metric == Metric::Moves { arrival } else { NOWHERE };
        let work = expander.expand(&self.states[id][..words], skipped);
        let is_listing = self.is_listing();
        if is_listing && expander.board.is_solved(|slot| expander.position[slot]) {
            self.solved.push(Node { id, arrival: NOWHERE })?;
        }
        let successors = expander.successors.chunks_exact(words);
        self.states.warm(successors.clone());
        for (next, action) in successors.zip(&expander.generator.actions) {
            match self.states.find(next) {
                None => self.add(next, action.to)?,
                Some(known) if !is_listing && self.distances[known.index()] == UNSEEN => {
                    self.layers.next.push(Node { id: known, arrival: action.to })?;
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
    fn add(&mut self, state: &[u64], arrival: Placement) -> Result<(), Stop> {
        let queued = self.layers.next.len();
        self.layers.next.push(Node { id: NodeId(self.states.len() as u32), arrival })?;
        self.states.add(state).map(drop).inspect_err(|_| self.layers.next.truncate(queued))
    }
}

impl BreadthFirst for Components {
    type Node = Node;

    fn layers(&mut self) -> &mut Layers<Node> {
        &mut self.layers
    }
}

/// Generates the successors of packed positions whose width is known only at run time.
pub struct Expander<'a> {
    board: &'a BlockBoard,
    generator: ActionGenerator<'a>,
    /// The position last expanded, and its packed successors, end to end.
    position: Vec<Placement>,
    pub successors: Vec<u64>,
}

impl<'a> Expander<'a> {
    pub fn new(board: &'a BlockBoard) -> Self {
        let generator = ActionGenerator::new(&board.geometry, board.metric);
        Self { board, generator, position: board.start.clone(), successors: Vec::new() }
    }

    /// Leaves out the moves of a piece on `skipped`. Returns the work that it took.
    #[inline(always)]
    pub fn expand(&mut self, state: &[u64], skipped: Placement) -> Work {
        let Self { board, generator, position, successors } = self;
        board.packing.unpack_from(state, position);
        generator.find_actions_except(position, skipped);
        successors.resize(generator.actions.len() * state.len(), 0);
        for (next, &Action { slot, to }) in
            successors.chunks_exact_mut(state.len()).zip(&generator.actions)
        {
            next.copy_from_slice(state);
            board.packing.move_in(next, position, slot, to);
        }
        (10 * position.len() + (30 + 5 * state.len()) * generator.actions.len()) as Work
    }
}
