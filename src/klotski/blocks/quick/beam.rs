//! Iteratively widening beam search, guided by the price of a [relaxed plan](super::relaxed_plan).
//!
//! It searches whole moves in every metric. Evaluation is deferred: a position gets a relaxed plan
//! only once it is in the beam, and its successors are ranked by estimates from that plan.

use ahash::HashSet;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::elimination::eliminate;
use super::goal_order::{Subgoal, ordered, subgoals};
use super::relaxed_plan::{MOST_SLOTS, Price, RelaxedPlan, TRIP, step_price};
use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::resumable::{Resumable, SliceResult};
use crate::klotski::blocks::route;
use crate::klotski::context::Context;
use crate::klotski::metric::Metric;
use crate::search::control::{Meter, Work};
use crate::search::hash::hash_words;
use crate::search::memory::{Arena, Lease};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// Each attempt is half as wide again as the last, up to this many positions.
const WIDEST: usize = 100_000;
/// The most successors that one piece contributes from one position.
const DESTINATIONS: usize = 4;
/// An attempt is abandoned after this many moves with no progress.
const PATIENCE: usize = 30;
/// A stage that fails is tried this many times more, with a beam four times as wide each time.
const RETRIES: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staging {
    /// All the goals at once, which gives short solutions.
    Together,
    /// One more goal at a time, which gives some solution on a crowded board. The pieces that are
    /// home may still move, but have to come back before the next stage.
    OneByOne,
}

pub struct BeamSearch<'a> {
    board: &'a BlockBoard,
    staging: Staging,
    /// The metric that it minimises.
    metric: Metric,
    plan: RelaxedPlan<'a>,
    /// About how long the relaxed plan from the start is.
    guess: Cost,
    generator: ActionGenerator<'a>,
    random: ChaCha8Rng,
    width: usize,
    /// The current stage has to meet the first `stage` of these.
    goals: Vec<Subgoal>,
    stage: usize,
    /// The node and the depth at which the stage began, and how often it has been retried with a
    /// wider beam.
    origin: (Node, usize),
    retries: u32,
    /// Added to each slot's placement before hashing. It is 0 for all pieces that have no goal yet,
    /// so that those of one shape are interchangeable.
    key_offsets: Vec<u64>,
    /// How each position of this attempt came from an earlier one.
    links: Arena<(u32, Action)>,
    /// Pieces keep their slots here, so a class need not be in order.
    layer: Vec<Node>,
    /// How many of the layer have been expanded, and what they led to.
    expanded: usize,
    candidates: Vec<Candidate>,
    depth: usize,
    seen: HashSet<u64>,
    /// The least price of this stage, and the depth at which it was met.
    best_price: (Price, usize),
    lease: Lease,
}

#[derive(Clone, Default)]
struct Node {
    position: Vec<Placement>,
    hash: u64,
    link: u32,
    /// The price of the distance travelled so far. It is 0 where only moves count.
    travel: Price,
}

#[derive(Clone, Copy)]
struct Candidate {
    price: Price,
    hash: u64,
    parent: usize,
    action: Action,
}

const NO_LINK: u32 = u32::MAX;

impl<'a> BeamSearch<'a> {
    /// Fails with [`Stop::GaveUp`] if there are too many pieces, or too few goals to take in turn.
    pub fn new(
        board: &'a BlockBoard,
        staging: Staging,
        context: &mut Context,
    ) -> Result<Self, Stop> {
        let goals = subgoals(board);
        if board.slots() > MOST_SLOTS || (staging == Staging::OneByOne && goals.len() < 2) {
            return Err(Stop::GaveUp);
        }
        let price = RelaxedPlan::new(board, board.metric).make(&board.start, &goals);
        let per_move = if board.metric == Metric::Steps { step_price(board.metric) } else { TRIP };
        // Counting the cells that pieces travel makes solutions shorter, and harder to find.
        let metric = if staging == Staging::Together { board.metric } else { Metric::Moves };
        Ok(Self {
            guess: (price / per_move).max(0) as Cost,
            board,
            staging,
            plan: RelaxedPlan::new(board, metric),
            metric,
            generator: ActionGenerator::new(&board.geometry, Metric::Moves),
            random: ChaCha8Rng::seed_from_u64(context.meter.control().seed),
            width: 0,
            goals,
            stage: 0,
            origin: Default::default(),
            retries: 0,
            key_offsets: vec![0; board.slots()],
            links: Arena::new(context.meter.memory()),
            layer: Vec::new(),
            expanded: 0,
            candidates: Vec::new(),
            depth: 0,
            seen: HashSet::default(),
            best_price: (Price::MAX, 0),
            lease: context.meter.memory().empty_lease(),
        })
    }

    fn restart(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.width += 1 + self.width / 2;
        if self.width > WIDEST {
            return Err(Stop::GaveUp);
        }
        self.goals = ordered(self.board, &mut self.random, meter)?;
        self.stage = if self.staging == Staging::Together { self.goals.len() } else { 1 };
        self.links.clear();
        self.depth = 0;
        let position = self.board.start.clone();
        self.begin_stage(Node { position, link: NO_LINK, ..Node::default() });
        Ok(())
    }

    fn begin_stage(&mut self, root: Node) {
        (self.origin, self.retries) = ((root, self.depth), 0);
        self.key_offsets.fill(0);
        for goal in &self.goals[..self.stage] {
            let slots = self.board.classes[goal.class].slots.clone();
            self.key_offsets[slots].fill((goal.class as u64 + 1) << 32);
        }
        self.rewind();
    }

    fn rewind(&mut self) {
        // Hashes break ties, so a random root hash makes each try different.
        let root = Node { hash: self.random.random(), ..self.origin.0.clone() };
        self.seen.clear();
        self.seen.insert(root.hash);
        self.candidates.clear();
        self.depth = self.origin.1;
        (self.layer, self.expanded, self.best_price) = (vec![root], 0, (Price::MAX, self.depth));
    }

    fn stage_width(&self) -> usize {
        self.width << (2 * self.retries)
    }

    #[inline]
    fn key(&self, slot: usize, placement: Placement) -> u64 {
        hash_words(&[self.key_offsets[slot] + u64::from(placement) + 1])
    }

    fn expand(&mut self, context: &mut Context) -> Result<(), Stop> {
        let (parent, node) = (self.expanded, &self.layer[self.expanded]);
        self.expanded += 1;
        let price = self.plan.make(&node.position, &self.goals[..self.stage]);
        context.meter.spend(std::mem::take(&mut self.plan.work))?;
        if price == 0 {
            let node = node.clone();
            self.finish_stage(node, context);
            return Ok(());
        }
        if price < self.best_price.0 {
            self.best_price = (price, self.depth);
        }

        self.generator.find_actions(&node.position);
        let last_moved = self.links.get(node.link as usize).map(|(_, action)| action.slot);
        let mut best = Vec::new();
        for actions in self.generator.actions.chunk_by(|a, b| a.slot == b.slot) {
            let (slot, from) = (actions[0].slot, node.position[actions[0].slot]);
            // Two moves in a row of one piece could be one, unless the first lowered the best
            // price.
            if last_moved == Some(slot) && self.depth > self.best_price.1 {
                continue;
            }
            let lifted = node.hash ^ self.key(slot, from);
            self.plan.changes(from, actions, |action, change| {
                let price = price + change + node.travel + self.travel(from, action.to);
                let hash = lifted ^ self.key(slot, action.to);
                best.push(Candidate { price, hash, parent, action });
            });
            // A piece's many destinations are much alike, and would crowd other moves out of the
            // beam.
            best.sort_unstable_by_key(|it| (it.price, it.hash));
            let unseen = best.drain(..).filter(|it| !self.seen.contains(&it.hash));
            self.candidates.extend(unseen.take(DESTINATIONS));
        }
        let generated = self.generator.actions.len() as u64;
        context.stats.add_counts(Counts { expanded: 1, generated });
        context.meter.spend(60 * node.position.len() as Work + 55 * generated)
    }

    fn finish_stage(&mut self, node: Node, context: &mut Context) {
        if self.stage < self.goals.len() {
            self.stage += 1;
            return self.begin_stage(node);
        }
        let link = |link: u32| self.links.get(link as usize);
        let back = std::iter::successors(link(node.link), |(before, _)| link(*before));
        let mut moves: Vec<_> = back.map(|&(_, action)| action).collect();
        moves.reverse();
        context.offer(&route::steps_of(self.board, &moves));
        let moves = eliminate(self.board, moves, &mut context.meter);
        context.offer(&route::steps_of(self.board, &moves));
        self.layer.clear();
    }

    /// Makes the next layer, which is empty if this attempt has failed.
    fn select(&mut self, context: &mut Context) -> Result<(), Stop> {
        let parents = std::mem::take(&mut self.layer);
        self.depth += 1;
        let is_too_long = self.staging == Staging::Together
            && context.known.as_ref().is_some_and(|known| {
                self.board.metric == Metric::Moves && self.depth >= known.moves()
            });
        if is_too_long || self.depth > self.best_price.1 + PATIENCE {
            if self.staging == Staging::OneByOne && self.retries < RETRIES {
                self.retries += 1;
                self.rewind();
            }
            return Ok(());
        }
        context.meter.spend(40 * self.candidates.len() as Work)?;
        let width = self.stage_width();
        let node_bytes = self.board.slots() * (8 + 2 * DESTINATIONS * size_of::<Candidate>());
        self.lease.resize(width * node_bytes + 32 * (self.seen.len() + width))?;
        self.candidates.sort_unstable_by_key(|it| (it.price, it.hash));
        let unseen = self.candidates.drain(..).filter(|it| self.seen.insert(it.hash));
        for Candidate { hash, parent, action, .. } in unseen.take(width).collect::<Vec<_>>() {
            let mut node = Node { hash, link: self.links.len() as u32, ..parents[parent].clone() };
            self.links.push((parents[parent].link, action))?;
            let from = std::mem::replace(&mut node.position[action.slot], action.to);
            node.travel += self.travel(from, action.to);
            self.layer.push(node);
        }
        self.expanded = 0;
        Ok(())
    }

    fn travel(&self, from: Placement, to: Placement) -> Price {
        if self.metric == Metric::Moves {
            return 0;
        }
        let cells = self.board.geometry.distance(from, to) as Price;
        step_price(self.metric) * cells / 2
    }
}

impl Resumable for BeamSearch<'_> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        let end = context.meter.spent().saturating_add(work);
        while context.meter.spent() < end && !context.is_known_shortest() {
            if self.layer.is_empty() {
                self.restart(&mut context.meter)?;
            } else if self.expanded < self.layer.len() {
                self.expand(context)?;
            } else {
                self.select(context)?;
            }
        }
        Ok(None)
    }

    fn horizon(&self) -> Option<Cost> {
        Some(self.guess)
    }

    fn describe(&self, _: &Context) -> String {
        format!("width {}, goal {} of {}", self.width, self.stage, self.goals.len())
    }
}
