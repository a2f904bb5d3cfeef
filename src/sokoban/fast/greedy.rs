//! The lane for small dense levels: greedy best-first search over single pushes or pulls.
//!
//! A position's priority is the matching distance to the targets, plus a penalty for each corral. Every other
//! turn goes to a novel position. The search is complete, so an empty queue proves the level lost.

use super::lane::{Best, Context, Event, Lane, LaneTables};
use super::meeting::{NodeRef, SearchId};
use super::novelty::Novelty;
use crate::search::control::Meter;
use crate::search::outcome::{Counts, Stop};
use crate::search::params::Variant;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::Steps;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::board::push_graph::UNREACHABLE;
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::heuristic::matching::Matching;
use crate::sokoban::tables::Tables;

/// A corral counts as this many steps of distance.
const CORRAL_PENALTY: Cost = 3;

pub struct Greedy<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    search: SearchId,
    /// Each position that has been tried, with its parent.
    store: Store<Position<N>, NodeId>,
    /// The ordinary children and the novel ones. Most are never tried, so each waits as a step.
    open: [BucketQueue<(NodeId, Step)>; 2],
    turn: usize,
    roots: Vec<Position<N>>,
    matching: Matching<N>,
    novelty: Novelty<N>,
    /// A small penalty for a box on each cell, which sends each variant down other paths.
    noise: Vec<u16>,
    /// The least distance so far, and the node that has it.
    nearest: (Cost, NodeId),
    counts: Counts,
}

impl<'a, const N: usize> Greedy<'a, N> {
    pub fn new(
        LaneTables { tables, params, .. }: &'a LaneTables<'a, N>,
        way: Way,
        variant: Variant,
        search: SearchId,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (board, memory) = (tables.board, meter.memory());
        Ok(Self {
            tables,
            way,
            search,
            store: Store::new(memory)?,
            open: [BucketQueue::new(memory), BucketQueue::new(memory)],
            turn: 0,
            roots: board.roots(way),
            matching: Matching::new(board),
            novelty: Novelty::new(board.frame.cells(), memory),
            noise: board.noise(variant, params.greedy.noise),
            nearest: (Cost::MAX, NodeId::NONE),
            counts: Counts::default(),
        })
    }

    /// The next position to try, its parent, and the boxes that are new in it.
    #[inline]
    fn pop(&mut self) -> Option<(Position<N>, NodeId, Bits<N>)> {
        if let Some(root) = self.roots.pop() {
            return Some((root, NodeId::NONE, root.boxes));
        }
        self.turn ^= 1;
        let (_, (parent, step)) =
            self.open[self.turn].pop().or_else(|| self.open[self.turn ^ 1].pop())?;
        let board = self.tables.board;
        let position = board.after(self.way, &self.store.state(parent).boxes, step);
        Some((position, parent, Bits::only(board.destination(step))))
    }

    #[inline]
    fn expand(
        &mut self,
        id: NodeId,
        reach: &Bits<N>,
        steps: &Steps<N>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, way, position) = (self.tables.board, self.way, *self.store.state(id));
        let distances = self.tables.distances(way, meter)?;
        // A level too large for matching sends each box to its nearest target.
        let distance = match distances {
            Some(distances) => self.matching.update(board, distances, &position, meter)?,
            None => board.sum_of_nearest(way, &position),
        };
        let Some(distance) = distance else {
            return Ok(());
        };
        let mut share = |cell, side| {
            let state = board.push_graph.state_beside(cell, side);
            distances.map_or_else(
                || board.nearest(way, state).into(),
                |it| self.matching.share(it, state),
            )
        };
        let corrals = board.frame.regions(board.floor - position.boxes - *reach).count() as Cost;
        meter.spend((1 + u64::from(corrals)) * flood_work(N))?;
        let noise = |cell: Cell| Cost::from(self.noise[cell.index()]);
        let penalty = CORRAL_PENALTY * corrals + position.boxes.iter().map(noise).sum::<Cost>();
        self.counts.expanded += 1;
        self.nearest = self.nearest.min((distance, id));

        let filter = self.tables.deadlocks.guided_filter(way);
        for step in steps.iter() {
            meter.spend(filter.work() + 60)?;
            let (to, side) = (board.destination(step), way.side(step.direction));
            if let Some(next) = filter.after(&position.boxes, step)
                && board.nearest(way, board.push_graph.state_beside(to, side)) != UNREACHABLE
            {
                let distance =
                    distance.saturating_add_signed(share(to, side) - share(step.from, side));
                let novel = self.novelty.is_novel(distance as usize, &next.boxes, to)?;
                self.open[usize::from(novel)].push(
                    distance + penalty + noise(to) - noise(step.from),
                    0,
                    (id, step),
                )?;
                self.counts.generated += 1;
            }
        }
        Ok(())
    }
}

impl<'a, const N: usize> Lane<'a, N> for Greedy<'a, N> {
    fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        let (board, way, began) = (self.tables.board, self.way, context.meter.spent());
        let Some((position, parent, moved)) = self.pop() else {
            return Ok(Some(Event::Exhausted { proof: true }));
        };
        context.meter.spend(flood_work(N) + 200)?;
        let reach = board.reach(&position);
        let position = Position::within(position.boxes, &reach);
        let hash = board.hash(&position);
        context.meeting.warm([hash]);
        let Entry::New(id) = self.store.insert(position, hash, parent, context.meter)? else {
            return Ok(None);
        };
        let node_ref = self.search.node_ref(id);
        if board.is_finished(way, &position) {
            return Ok(Some(Event::Reached { way, trail: self.trail(node_ref), met: None }));
        }
        let met = context.meeting.enter(hash, way, node_ref);

        // Pulls make too few deadlocks to pay for the late tests.
        let steps = pi_corral::steps(board, way, &position.boxes, &reach);
        if !steps.movable().is_empty()
            && (way == Way::Pull
                || !context.detector.is_deadlock(way, &position, &reach, &moved, context.meter)?)
        {
            self.expand(id, &reach, &steps, context.meter)?;
        }
        self.tables.deadlocks.invest_lightly(way, context.meter.spent() - began, context.meter)?;
        Ok(met.map(|_| Event::Reached { way, trail: self.trail(node_ref), met }))
    }

    fn trail(&self, node_ref: NodeRef) -> Vec<Position<N>> {
        self.store.trail(node_ref.node, |&parent| parent)
    }

    fn best(&self) -> Option<Best<N>> {
        let (distance, id) = Some(self.nearest).filter(|&(_, id)| id != NodeId::NONE)?;
        Some(Best {
            position: *self.store.state(id),
            node: Some(self.search.node_ref(id)),
            features: format!("distance {distance}"),
        })
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.open[0].bytes() + self.open[1].bytes()
    }
}
