//! Feature-space search (Shoham and Schaeffer, 2020).
//!
//! Positions are sorted into *cells* by a few features, and the cells take turns, so no one idea of
//! progress can starve the others. Within a cell the lightest move goes first. A move weighs 0 if
//! an advisor chose it and otherwise more, so advice is followed depth-first, and departures from it
//! are tried breadth-first. It finds no shortest solution, but unless relaxed it is complete.

use super::cells::Cells;
use super::guide::{Candidate, Guide, Score, View};
use super::history::MoveHistory;
use super::macros::{Macro, MacroGenerator};
use super::weights::grade;
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::fast::focus;
use crate::sokoban::fast::lane::{Best, Context, Event};
use crate::sokoban::fast::meeting::SearchId;
use crate::sokoban::fast::params::{Focus, WeightPolicy};
use crate::sokoban::tables::Tables;

pub struct Fess<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    search: SearchId,
    guide: Box<dyn Guide<N> + 'a>,
    generator: MacroGenerator<'a, N>,
    store: Store<Position<N>, Node>,
    /// The moves that nodes have waiting, each node's side by side and best first.
    waiting: Arena<Candidate>,
    candidates: Vec<Candidate>,
    cells: Cells,
    /// The positions to begin with, each with its parent.
    roots: Vec<(Position<N>, NodeId)>,
    weights: &'a WeightPolicy,
    /// With `None`, every box is looked at in every position.
    pub focus: Option<Focus>,
    history: Option<MoveHistory>,
    best: (Score, NodeId),
    counts: Counts,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    weight: u32,
    /// The score that picks its cell: its own, or the best on its path.
    record: Score,
    /// The range of `waiting` that holds its untried moves.
    next: u32,
    end: u32,
    /// How many moves to keep when those run out, or 0 if there are no more. Most nodes have only
    /// a few of their moves tried, so it is cheaper to generate the rest again than to store them.
    refill: u16,
    /// Whether a search that has a [focus] keeps to it here.
    focused: bool,
}

const FIRST_BATCH: u16 = 4;

/// Stands among a node's moves for those of the boxes out of focus.
const THE_REST: Macro = Macro {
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
        weights: &'a WeightPolicy,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let memory = meter.memory();
        Ok(Self {
            tables,
            way,
            search,
            guide,
            generator: MacroGenerator::new(tables.board),
            store: Store::new(memory)?,
            waiting: Arena::new(memory),
            candidates: Vec::new(),
            cells: Cells::new(memory.empty_lease()),
            roots: tables.board.roots(way).into_iter().map(|root| (root, NodeId::NONE)).collect(),
            weights,
            focus: None,
            history: (weights.history > 0)
                .then(|| MoveHistory::new(tables.board, weights.history, memory))
                .transpose()?,
            best: (Score::WORST, NodeId::NONE),
            counts: Counts::default(),
        })
    }

    /// Lets the search begin at the end of a `trail` from a root. It goes back along the trail, and
    /// to the other roots, only as one cell among the rest.
    pub fn resume(&mut self, trail: &[Position<N>], meter: &mut Meter) -> Result<(), Stop> {
        // Only the last position is tested, so a finished one has to be the last.
        let finished = trail.iter().position(|it| self.tables.board.is_finished(self.way, it));
        let trail = finished.map_or(trail, |last| &trail[..=last]);
        let Some((&last, earlier)) = trail.split_last() else { return Ok(()) };
        let mut parent = NodeId::NONE;
        let others = std::mem::take(&mut self.roots).into_iter().filter(|it| it.0 != trail[0]);
        for (place, position) in earlier.iter().copied().chain(others.map(|it| it.0)).enumerate() {
            let (next, on_trail) = (self.waiting.len() as u32, place < earlier.len());
            let node = Node {
                parent: if on_trail { parent } else { NodeId::NONE },
                weight: if on_trail { earlier.len() - place } else { place + 1 }.ilog2(),
                record: Score::WORST,
                next,
                end: next + 1,
                refill: FIRST_BATCH,
                focused: false,
            };
            self.waiting.push(Candidate {
                motion: THE_REST,
                score: Score::WORST,
                weight: 0,
                sinks: false,
            })?;
            meter.spend(200)?;
            let entry @ (Entry::New(id) | Entry::Known(id)) =
                self.store.insert(position, self.tables.board.hash(&position), node, meter)?;
            if entry == Entry::New(id) {
                self.queue(id)?;
            }
            parent = if on_trail { id } else { parent };
        }
        self.roots = vec![(last, parent)];
        Ok(())
    }

    /// Tries one move, and expands the position that it leads to.
    pub fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        let board = self.tables.board;
        let (parent, via) = match self.roots.pop() {
            Some((root, parent)) => return self.visit(root, parent, None, context),
            None => match self.cells.pop(self.guide.cell(self.best.0)) {
                Some(parent) => (parent, self.take_move(parent, context.meter)?),
                None => return Ok(Some(Event::Exhausted { proof: !self.guide.is_relaxed() })),
            },
        };
        if via.motion == THE_REST {
            return Ok(None);
        }
        let mut position = via.motion.applied_to(&self.store.state(parent).boxes);
        if via.sinks {
            position.boxes.remove(via.motion.to);
            position = board.normalised(&position);
        }
        self.visit(position, parent, Some(via), context)
    }

    /// Takes a node's best untried move, and queues the node again under its next.
    fn take_move(&mut self, id: NodeId, meter: &mut Meter) -> Result<Candidate, Stop> {
        meter.spend(250)?;
        let node = &mut self.store[id];
        let taken = self.waiting[node.next as usize];
        node.next += 1;
        self.history.iter_mut().for_each(|history| history.note(&taken));
        node.focused &= taken.motion != THE_REST;
        if taken.motion == THE_REST || node.next == node.end && node.refill > 0 {
            node.refill = node.refill.max(FIRST_BATCH);
            let reach = self.tables.board.reach(self.store.state(id));
            self.rate_moves(id, &reach, meter)?;
            self.candidates.retain(|candidate| candidate.motion != taken.motion);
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
        let (board, relaxed) = (self.tables.board, self.guide.is_relaxed());
        let (weight, record) = via.map_or((0, Score::WORST), |via| {
            (self.store[parent].weight + u32::from(via.weight), self.store[parent].record)
        });
        let is_stalled = |via: Candidate| self.guide.cell(via.score) >= self.guide.cell(record);
        let focused = via.is_some_and(is_stalled);
        let node = Node { parent, weight, record, next: 0, end: 0, refill: FIRST_BATCH, focused };
        let Entry::New(id) =
            self.store.insert(position, board.hash(&position), node, context.meter)?
        else {
            return Ok(None);
        };
        context.meter.spend(flood_work(N))?;
        let reach = board.reach(&position);
        if via.is_some_and(|via| !self.guide.admit(parent, &via, &position, &reach)) {
            return Ok(None);
        }
        if let Some(Candidate { motion: Macro { to, side, .. }, sinks: false, .. }) = via
            && self.tables.deadlocks.is_in_large_dead_group(
                self.way,
                &position.boxes.without(to),
                to,
                side,
                context.meter,
            )?
        {
            return Ok(None);
        }
        if !relaxed
            && context.detector.is_deadlock(
                self.way,
                &position,
                &reach,
                &position.boxes,
                context.meter,
            )?
        {
            return Ok(None);
        }
        if !relaxed && board.is_finished(self.way, &position) {
            return Ok(Some(Event::Reached { way: self.way, trail: self.trail(id), met: None }));
        }

        let score = self.rate_moves(id, &reach, context.meter)?;
        let node = &mut self.store[id];
        if self.weights.forgiving && self.guide.cell(score) < self.guide.cell(record) {
            node.weight = 0;
        }
        node.record = if self.weights.setbacks_count { score } else { record.min(score) };
        self.best = self.best.min((score, id));
        self.counts.expanded += 1;
        self.counts.generated += self.candidates.len() as u64;
        let meeting = if relaxed { None } else { self.look_for_meeting(id, context) };
        self.keep_best_moves(id)?;
        self.queue(id)?;
        Ok(meeting)
    }

    /// Fills `candidates` with a node's moves, and returns its score.
    fn rate_moves(
        &mut self,
        node: NodeId,
        reach: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let (board, way, boxes) = (self.tables.board, self.way, self.store.state(node).boxes);
        let movable = pi_corral::steps(board, way, &boxes, reach).movable();
        let (filter, began) = (self.tables.deadlocks.guided_filter(way), meter.spent());
        let Node { parent, focused, .. } = self.store[node];
        let before = if parent == NodeId::NONE { boxes } else { self.store.state(parent).boxes };
        let changed = (boxes - before) | (before - boxes);
        let mut chosen = movable;
        let mut rest_weight = 0;
        if let Some(focus) = self.focus.filter(|it| focused && movable.len() > it.near) {
            rest_weight = focus.rest_weight;
            meter.spend(6 * flood_work(N))?;
            let opened = *reach - board.reach(self.store.state(parent));
            let (wanted, spare) = self.guide.demand(&boxes);
            chosen = focus::nearest(board, changed | opened, &movable, focus.near)
                | focus::suppliers(board, way, &boxes, (wanted, spare & movable), focus.suppliers);
        }

        let candidates = &mut self.candidates;
        candidates.clear();
        let emit = |motion| {
            candidates.push(Candidate { motion, score: Score::WORST, weight: 1, sinks: false })
        };
        let regions = self.generator.set_position(&boxes, reach);
        self.generator.generate(&filter, &chosen, emit, meter)?;
        let view = View { node, boxes, reach: *reach, regions };
        let score = self.guide.rate(&view, candidates, &mut self.generator, meter)?;
        if self.weights.graded {
            grade(board, changed, candidates);
        }
        if let Some(history) = &self.history {
            let own = self.guide.cell(score);
            history.weigh(candidates, |after| self.guide.cell(after) < own);
        }
        if chosen != movable {
            candidates.push(Candidate {
                motion: THE_REST,
                score,
                weight: rest_weight,
                sinks: false,
            });
        }
        meter.spend(
            400 + 2 * flood_work(N) * regions as u64
                + 20 * board.goals.len() as u64
                + 45 * candidates.len() as u64,
        )?;
        self.tables.deadlocks.invest_lightly(way, meter.spent() - began, meter)?;
        Ok(score)
    }

    fn look_for_meeting(
        &self,
        id: NodeId,
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Option<Event<N>> {
        let (board, boxes) = (self.tables.board, self.store.state(id).boxes);
        let boxes_hash = board.boxes_hash(&boxes);
        let hash = |it: &Macro| board.hash_after(boxes_hash, it.from, it.to, it.player);
        let mut motions = self.candidates.iter().map(|it| &it.motion).filter(|&&it| it != THE_REST);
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
        let (boxes_hash, batch) = (board.boxes_hash(&boxes), self.store[id].refill as usize);
        let next = self.waiting.len();
        let mut rest = &mut self.candidates[..];
        while !rest.is_empty() && self.waiting.len() < next + batch {
            let best;
            (best, rest) = split_off_best(rest, 2 * batch);
            for candidate @ Candidate { motion, sinks, .. } in &*best {
                let hash = || board.hash_after(boxes_hash, motion.from, motion.to, motion.player);
                if *sinks
                    || *motion == THE_REST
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
        let weight = node.weight + u32::from(best.weight);
        self.cells.push(self.guide.cell(node.record), (weight, best.score, id))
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
        self.guide.cell(self.best.0)
    }

    pub fn describe_best(&self) -> Option<Best<N>> {
        let (score, id) = Some(self.best).filter(|&(_, id)| id != NodeId::NONE)?;
        let names =
            self.guide.feature_names().into_iter().enumerate().filter(|(_, it)| !it.is_empty());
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
        let history = self.history.as_ref().map_or(0, MoveHistory::bytes);
        self.store.bytes() + self.waiting.bytes() + self.cells.bytes() + history
    }
}

/// The best `count` of some moves in order, and the rest.
fn split_off_best(moves: &mut [Candidate], count: usize) -> (&mut [Candidate], &mut [Candidate]) {
    let order =
        |it: &Candidate| (it.weight, it.score, it.motion.from, it.motion.to, it.motion.player);
    let count = count.min(moves.len());
    moves.select_nth_unstable_by_key(count - 1, order);
    let (best, rest) = moves.split_at_mut(count);
    best.sort_unstable_by_key(order);
    (best, rest)
}
