//! Feature-space search (Shoham and Schaeffer, 2020).
//!
//! Positions are sorted into *cells* by a few features, and the cells take turns, so no one idea of
//! progress can starve the others. Within a cell the lightest move goes first. A move weighs 0 if
//! an advisor chose it and otherwise more, so advice is followed depth-first, and departures from it
//! are tried breadth-first. It finds no shortest solution, but unless relaxed it is complete.
//!
//! Given an evaluation, the same loop is a *best-first* search with a single cell. A move's priority
//! is then the evaluation of its features, plus how unlikely the [policy](super::policy) finds the
//! last few moves, much as in policy-guided heuristic search (Orseau and Lelis, 2021).

use std::cmp::min_by_key;

use super::cells::Cells;
use super::expansion::{Expander, Expansion, Request};
use super::guide::{Candidate, DETOUR, Guide, Score, View};
use super::macros::Macro;
use super::stages::Stage;
use super::weights::Weigher;
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::hash::scatter;
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::detector::LastMove;
use crate::sokoban::deadlock::freeze;
use crate::sokoban::fast::lane::{Best, Context, Event};
use crate::sokoban::fast::meeting::SearchId;
use crate::sokoban::fast::params::{Staging, Weighting};
use crate::sokoban::tables::Tables;

pub struct Fess<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    search: SearchId,
    expander: Expander<'a, N>,
    store: Store<Position<N>, Node>,
    /// The moves that nodes have waiting, each node's side by side and best first.
    waiting: Arena<Candidate>,
    /// The sets of stuck boxes that nodes have. The first is empty.
    stuck: Arena<Bits<N>>,
    cells: Cells,
    /// The positions to begin with, each with its parent.
    roots: Vec<(Position<N>, NodeId)>,
    /// The early nodes of a resumed trail, which wait until nothing else is left.
    reserve: Vec<NodeId>,
    /// The last node of a resumed trail, and the squares to work near from there.
    window: Option<(NodeId, Bits<N>)>,
    weigher: Weigher<'a, N>,
    best: (Score, NodeId),
    counts: Counts,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    weight: u32,
    /// The score that picks its cell: its own, or the best on its path.
    record: Score,
    /// The hash of its boxes, without the player.
    boxes_hash: u64,
    /// Its place among the sets of stuck boxes.
    stuck: u32,
    /// The range of `waiting` that holds its untried moves.
    next: u32,
    end: u32,
    /// How many moves to keep when those run out, or 0 if there are no more. Most nodes have only
    /// a few of their moves tried, so it is cheaper to generate the rest again than to store them.
    refill: u16,
    /// How many regions it has, or 0 if they are yet to be counted.
    regions: u16,
    /// The stage that its moves are from, and the one after.
    stage: Stage,
    next_stage: Stage,
}

impl Node {
    fn new(parent: NodeId, boxes_hash: u64, stage: Stage) -> Self {
        Self {
            parent,
            weight: 0,
            record: Score::WORST,
            boxes_hash,
            stuck: 0,
            next: 0,
            end: 0,
            refill: FIRST_BATCH,
            regions: 0,
            stage,
            next_stage: stage,
        }
    }
}

const FIRST_BATCH: u16 = 4;

/// On a large board, only so many of the last nodes of a resumed trail take turns.
const RESUMED_NODES: usize = 8;

/// Stands among a node's moves for those of its next stage.
const NEXT_STAGE: Macro = Macro {
    from: Cell::ANYWHERE,
    to: Cell::ANYWHERE,
    player: Cell::ANYWHERE,
    steps: 0,
    regions: 0,
    side: Direction::Left,
};

impl<'a, const N: usize> Fess<'a, N> {
    pub fn new(
        tables: &'a Tables<'a, N>,
        way: Way,
        search: SearchId,
        guide: Box<dyn Guide<N> + 'a>,
        (weighting, staging): (&'a Weighting, Option<Staging>),
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let memory = meter.memory();
        meter.spend(40 * tables.board.frame.cells() as u64)?;
        Ok(Self {
            tables,
            way,
            search,
            expander: Expander::new(tables, way, guide, staging),
            store: Store::new(memory)?,
            waiting: Arena::new(memory),
            stuck: Arena::filled(memory, 1, Bits::EMPTY)?,
            cells: Cells::new(memory.empty_lease()),
            roots: tables.board.roots(way).into_iter().map(|root| (root, NodeId::NONE)).collect(),
            reserve: Vec::new(),
            window: None,
            weigher: Weigher::new(tables.board, way, weighting, memory)?,
            best: (Score::WORST, NodeId::NONE),
            counts: Counts::default(),
        })
    }

    /// Lets the search begin at the end of a `trail` from a root, with the boxes near `window`. It
    /// goes back along the trail, and to the other roots, only as one cell among the rest.
    pub fn resume(
        &mut self,
        trail: &[Position<N>],
        window: Option<Bits<N>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let board = self.tables.board;
        // Only the last position is tested, so a finished one has to be the last.
        let finished = trail.iter().position(|it| board.is_finished(self.way, it));
        let trail = finished.map_or(trail, |last| &trail[..=last]);
        let Some((&last, earlier)) = trail.split_last() else { return Ok(()) };
        let mut parent = NodeId::NONE;
        for (position, age) in earlier.iter().zip((1..=earlier.len()).rev()) {
            let is_reserved = self.expander.is_local() && age > RESUMED_NODES;
            parent = self.add_unexpanded(position, parent, (age.ilog2(), is_reserved), meter)?;
        }
        let others = std::mem::take(&mut self.roots).into_iter().filter(|it| it.0 != trail[0]);
        for ((root, _), place) in others.zip(trail.len()..) {
            self.add_unexpanded(&root, NodeId::NONE, (place.ilog2(), false), meter)?;
        }
        self.roots = vec![(last, parent)];
        self.window = window.map(|window| (NodeId(self.store.len() as u32), window));
        Ok(())
    }

    fn add_unexpanded(
        &mut self,
        position: &Position<N>,
        parent: NodeId,
        (weight, is_reserved): (u32, bool),
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        let (board, next) = (self.tables.board, self.waiting.len() as u32);
        meter.spend(200 + 2 * board.goals.len() as u64)?;
        let node = Node::new(parent, board.boxes_hash(&position.boxes), self.first_stage(true));
        let hash = node.boxes_hash ^ board.player_key(position.player);
        let node = Node { weight: weight * u32::from(DETOUR), next, end: next + 1, ..node };
        self.waiting.push(Candidate { weight: 0, ..Candidate::new(NEXT_STAGE) })?;
        let entry @ (Entry::New(id) | Entry::Known(id)) =
            self.store.insert(*position, hash, node, meter)?;
        match entry {
            Entry::New(_) if is_reserved => self.reserve.push(id),
            Entry::New(_) => self.queue(id)?,
            Entry::Known(_) => {}
        }
        Ok(id)
    }

    /// Tries one move, and expands the position that it leads to.
    pub fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        if let Some((root, parent)) = self.roots.pop() {
            return self.visit(root, parent, None, context);
        }
        let Some(parent) = self.cells.pop(self.best_cell()).or_else(|| self.reserve.pop()) else {
            return Ok(Some(Event::Exhausted { proof: !self.expander.guide.is_relaxed() }));
        };
        // While a move has waited, the same move may have been tried from other positions.
        let Node { next, end, .. } = self.store[parent];
        if self.weigher.demote_first(&mut self.waiting[next as usize..end as usize]) {
            context.meter.spend(150)?;
            return self.queue(parent).map(|()| None);
        }
        let via = self.take_move(parent, context.meter)?;
        if via.motion == NEXT_STAGE {
            return Ok(None);
        }
        let mut position = via.motion.applied_to(&self.store.state(parent).boxes);
        if via.sinks {
            position.boxes.remove(via.motion.to);
            position = self.tables.board.normalised(&position);
        }
        self.visit(position, parent, Some(via), context)
    }

    /// Takes a node's best untried move, and queues the node again under its next.
    fn take_move(&mut self, id: NodeId, meter: &mut Meter) -> Result<Candidate, Stop> {
        meter.spend(250)?;
        let node = &mut self.store[id];
        let taken = self.waiting[node.next as usize];
        node.next += 1;
        self.weigher.note(&taken);
        if taken.motion == NEXT_STAGE {
            node.stage = node.next_stage;
        }
        if taken.motion == NEXT_STAGE || node.next == node.end && node.refill > 0 {
            node.refill = node.refill.max(FIRST_BATCH);
            let reach = self.tables.board.reach(self.store.state(id));
            self.expand(id, reach, false, meter)?;
            let is_left = |it: &Candidate| it.motion != taken.motion || it.motion == NEXT_STAGE;
            self.expander.candidates.retain(is_left);
            self.keep_best_moves(id)?;
        }
        self.queue(id)?;
        Ok(taken)
    }

    fn visit(
        &mut self,
        position: Position<N>,
        parent: NodeId,
        via: Option<Candidate>,
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Result<Option<Event<N>>, Stop> {
        let (board, relaxed) = (self.tables.board, self.expander.guide.is_relaxed());
        let is_progress =
            via.is_none_or(|via| self.cell(via.score) < self.cell(self.store[parent].record));
        let stage = self.first_stage(is_progress);
        let node = match via {
            Some(via) => self.child(parent, &via, stage),
            None => Node::new(parent, board.boxes_hash(&position.boxes), stage),
        };
        let hash = node.boxes_hash ^ board.player_key(position.player);
        let Entry::New(id) = self.store.insert(position, hash, node, context.meter)? else {
            return Ok(None);
        };
        context.meter.spend(flood_work(N))?;
        let reach = board.reach(&position);
        let admit = |via| self.expander.guide.admit(parent, &via, &position, &reach);
        if !via.map_or(Ok(true), admit)?
            || self.is_in_large_dead_group(&position, via, context.meter)?
            || !relaxed && self.is_deadlock(id, &reach, via, context)?
        {
            return Ok(None);
        }
        if !relaxed && board.is_finished(self.way, &position) {
            return Ok(Some(Event::Reached { way: self.way, trail: self.trail(id), met: None }));
        }

        let score = self.expand(id, reach, is_progress, context.meter)?;
        let &Weighting { forgiving, setbacks_count, .. } = self.weigher.weighting;
        if forgiving && self.cell(score) < self.cell(node.record) {
            self.store[id].weight = 0;
        }
        self.store[id].record = if setbacks_count { score } else { node.record.min(score) };
        // With hundreds of boxes to place, the other cells can wait while the best one is gaining.
        if self.expander.is_local() && self.cell(score) < self.best_cell() {
            self.cells.favour_best();
        }
        self.best =
            min_by_key(self.best, (score, id), |&best| (self.weigher.evaluate(best.0), best));
        self.counts.expanded += 1;
        self.counts.generated += self.expander.candidates.len() as u64;
        let meeting = if relaxed { None } else { self.look_for_meeting(id, context) };
        self.keep_best_moves(id)?;
        self.queue(id)?;
        Ok(meeting)
    }

    fn child(&self, parent: NodeId, via: &Candidate, stage: Stage) -> Node {
        let (board, Node { weight, record, stuck, boxes_hash, .. }) =
            (self.tables.board, self.store[parent]);
        let Macro { from, to, regions, .. } = via.motion;
        let arrival = if via.sinks { 0 } else { board.box_key(to) };
        let node = Node::new(parent, boxes_hash ^ board.box_key(from) ^ arrival, stage);
        Node { weight: self.weigher.extend(weight, via), record, stuck, regions, ..node }
    }

    fn first_stage(&self, after_progress: bool) -> Stage {
        let is_staged = self.expander.staging.is_some_and(|it| it.local || !after_progress);
        if is_staged { Stage::FIRST } else { Stage::LAST }
    }

    fn is_in_large_dead_group(
        &self,
        position: &Position<N>,
        via: Option<Candidate>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(Candidate { motion: Macro { to, side, .. }, sinks: false, .. }) = via else {
            return Ok(false);
        };
        let others = position.boxes.without(to);
        self.tables.deadlocks.is_in_large_dead_group(self.way, &others, to, side, meter)
    }

    /// The tests that are too dear for every child. It also records the node's stuck boxes.
    fn is_deadlock(
        &mut self,
        id: NodeId,
        reach: &Bits<N>,
        via: Option<Candidate>,
        Context { detector, meter, .. }: &mut Context<'_, '_, 'a, N>,
    ) -> Result<bool, Stop> {
        let (board, way, position) = (self.tables.board, self.way, self.store.state(id));
        let Node { parent, stuck: inherited, .. } = self.store[id];
        let (mut stuck, mut near) = (self.stuck[inherited as usize], position.boxes);
        let is_deadlock = if let Some(Candidate { motion: Macro { from, to, .. }, .. }) = via {
            if way == Way::Push && self.expander.is_local() {
                // The other corrals have been tried before, and take turns to be tried harder.
                let turn = (scatter(id.0.into()) >> 32) as usize % board.goals.len();
                let other = position.boxes.iter().nth(turn).unwrap_or(to);
                near = board.frame.beside(&Bits::only(to)).with(to).with(other);
            }
            let last = LastMove { from, to, player: self.store.state(parent).player };
            detector.is_deadlock_after(way, (position, reach), last, &mut stuck, &near, meter)?
        } else {
            stuck = freeze::stuck(board, way, position.boxes, &Bits::EMPTY, *reach);
            detector.is_deadlock(way, position, reach, &near, meter)?
        };
        if !is_deadlock && stuck != self.stuck[inherited as usize] {
            self.store[id].stuck = self.stuck.len() as u32;
            self.stuck.push(stuck)?;
        }
        Ok(is_deadlock)
    }

    /// Leaves the weighed moves of a node's stage with the expander, and returns its score.
    fn expand(
        &mut self,
        id: NodeId,
        reach: Bits<N>,
        persists: bool,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let (board, boxes) = (self.tables.board, self.store.state(id).boxes);
        let Node { parent, mut regions, stage, .. } = self.store[id];
        if regions == 0 {
            meter.spend(10 * flood_work(N))?;
            regions = board.frame.region_count(&(board.floor - boxes)) as u16;
        }
        let back = |id| Some(self.store[id].parent).filter(|&it| it != NodeId::NONE).unwrap_or(id);
        let earlier @ [before, _] = [back(id), back(back(id))].map(|it| self.store.state(it));
        let moved = (boxes - before.boxes) | (before.boxes - boxes);
        let focus = match self.window {
            _ if self.expander.staging.is_none() => Bits::EMPTY,
            Some((first, window)) if first == id => window,
            _ if parent == NodeId::NONE => reach,
            _ => moved | (reach - board.reach(before)),
        };
        let view = View { node: id, boxes, reach, regions: regions.into() };
        let Expansion { score, stage, next } =
            self.expander.expand(&view, Request { stage, persists, focus }, meter)?;
        let Expander { guide, candidates, staging, .. } = &mut self.expander;
        self.weigher.weigh(&**guide, (&view, score), earlier, candidates, meter)?;
        if let Some(Staging { weight, .. }) = staging.filter(|_| next.is_some()) {
            candidates.push(Candidate {
                score,
                weight: DETOUR * weight,
                ..Candidate::new(NEXT_STAGE)
            });
        }
        self.weigher.rank(candidates);
        let node = &mut self.store[id];
        (node.regions, node.stage, node.next_stage) = (regions, stage, next.unwrap_or(stage));
        Ok(score)
    }

    fn cell(&self, score: Score) -> Score {
        self.expander.guide.cell(score)
    }

    fn look_for_meeting(
        &self,
        id: NodeId,
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Option<Event<N>> {
        let (board, boxes) = (self.tables.board, self.store.state(id).boxes);
        let boxes_hash = self.store[id].boxes_hash;
        let hash = |it: &Macro| board.hash_after(boxes_hash, it.from, it.to, it.player);
        let mut motions =
            self.expander.candidates.iter().map(|it| &it.motion).filter(|&&it| it != NEXT_STAGE);
        context.meeting.warm(motions.clone().map(hash));
        motions.find_map(|motion| {
            let met = context.meeting.enter(hash(motion), self.way, self.search.node_ref(id))?;
            let mut trail = self.trail(id);
            trail.push(motion.applied_to(&boxes));
            Some(Event::Reached { way: self.way, trail, met: Some(met) })
        })
    }

    /// Stores a batch of the best `candidates` that lead somewhere new.
    fn keep_best_moves(&mut self, id: NodeId) -> Result<(), Stop> {
        let (board, boxes) = (self.tables.board, self.store.state(id).boxes);
        let (boxes_hash, batch) = (self.store[id].boxes_hash, self.store[id].refill as usize);
        let next = self.waiting.len();
        let mut rest = &mut self.expander.candidates[..];
        while !rest.is_empty() && self.waiting.len() < next + batch {
            let best;
            (best, rest) = split_off_best(rest, 2 * batch);
            for candidate @ Candidate { motion, sinks, .. } in &*best {
                let hash = || board.hash_after(boxes_hash, motion.from, motion.to, motion.player);
                if *sinks
                    || *motion == NEXT_STAGE
                    || !self.store.has_fingerprint(hash())
                    || self.store.find(&motion.applied_to(&boxes), hash()).is_none()
                {
                    self.waiting.push(*candidate)?;
                }
            }
        }
        let node = &mut self.store[id];
        (node.next, node.end) = (next as u32, self.waiting.len() as u32);
        node.refill = if rest.is_empty() { 0 } else { node.refill.saturating_mul(4) };
        Ok(())
    }

    fn queue(&mut self, id: NodeId) -> Result<(), Stop> {
        let node = self.store[id];
        if node.next == node.end {
            return Ok(());
        }
        let best = self.waiting[node.next as usize];
        let weight = node.weight + best.weight_with_penalty() + self.weigher.evaluate(best.score);
        let cell = if self.weigher.is_best_first() { Score::WORST } else { self.cell(node.record) };
        self.cells.push(cell, (weight, best.score, id))
    }

    /// The positions from a root to a node, or none if there is no such node.
    pub fn trail(&self, id: NodeId) -> Vec<Position<N>> {
        self.store.trail(id, |node| node.parent)
    }

    /// The best score so far, and the node that has it.
    pub fn best(&self) -> (Score, NodeId) {
        self.best
    }

    /// The cell of the best score so far.
    pub fn best_cell(&self) -> Score {
        self.cell(self.best.0)
    }

    pub fn describe_best(&self) -> Option<Best<N>> {
        let (score, id) = Some(self.best).filter(|&(_, id)| id != NodeId::NONE)?;
        let names = self
            .expander
            .guide
            .feature_names()
            .into_iter()
            .enumerate()
            .filter(|(_, it)| !it.is_empty());
        let features: Vec<_> =
            names.map(|(place, name)| format!("{name} {}", score.feature(place))).collect();
        Some(Best {
            position: *self.store.state(id),
            node: Some(self.search.node_ref(id)),
            features: features.join(", "),
        })
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
            + self.stuck.bytes()
            + self.waiting.bytes()
            + self.cells.bytes()
            + self.weigher.bytes()
    }
}

/// The best `count` of some moves in order, and the rest.
fn split_off_best(moves: &mut [Candidate], count: usize) -> (&mut [Candidate], &mut [Candidate]) {
    let order =
        |it: &Candidate| (it.rank, it.score, it.motion.from, it.motion.to, it.motion.player);
    let count = count.min(moves.len());
    moves.select_nth_unstable_by_key(count - 1, order);
    let (best, rest) = moves.split_at_mut(count);
    best.sort_unstable_by_key(order);
    (best, rest)
}
