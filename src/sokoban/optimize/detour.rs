//! A* for a shorter way through one stretch of a solution.
//!
//! Some boxes are *free*: they may move in any way, as long as they end on the squares that they
//! fill at the end of the stretch. The others follow a *script*: their old pushes, in their old
//! order. So a state is the free boxes, the player, and a place in the script. Boxes that never
//! move are walls.
//!
//! It does not use the general A*, since its costs have two parts and it continues after its first
//! solution.

use std::ops::Range;

use super::incumbent::{Incumbent, Length, Pass};
use super::vicinity::Vicinity;
use crate::search::control::{Meter, Work};
use crate::search::hash::scatter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::board::push_graph::PushGraph;
use crate::sokoban::deadlock::freeze;
use crate::sokoban::heuristic::potential::Potential;
use crate::sokoban::metric::Metric;

/// What a search minimises.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Objective {
    /// Walking is free, which leaves far fewer states.
    Pushes,
    /// Both counts, in the order of the incumbent's metric.
    Length,
}

/// Where to search.
pub struct Detour<'a> {
    pub stretch: Range<usize>,
    /// For each leg of the stretch, whether its box is free.
    pub free: Vec<bool>,
    /// Lets free boxes move between any two runs of the script. Otherwise they move only where the
    /// old solution moved one, or when they block the script.
    pub any_time: bool,
    pub vicinity: Option<&'a Vicinity>,
    pub objective: Objective,
}

/// A place in the script.
#[derive(Clone, Copy)]
struct ScriptStep<const N: usize> {
    /// The boxes that are not free.
    others: Bits<N>,
    push: Option<Step>,
    /// Whether free boxes may move before this push.
    may_pause: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State<const N: usize> {
    free: Position<N>,
    place: u32,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    /// The push of a free box that led here, or `None` if the script did.
    push: Option<Step>,
    length: Length,
    /// The sum of the free boxes' potentials.
    potentials: Cost,
    expanded: bool,
}

struct Search<'a, 'b, const N: usize> {
    incumbent: &'a mut Incumbent<'b, N>,
    objective: Objective,
    metric: Metric,
    script: Arena<ScriptStep<N>>,
    push_graph: PushGraph,
    potential: Potential,
    store: Store<State<N>, Node>,
    open: BucketQueue<NodeId>,
    /// A lower bound on the first count. Priorities are relative to it.
    least: Cost,
    /// The length to beat.
    bound: Length,
}

impl Detour<'_> {
    /// Searches until the work is spent, and puts the best way found into the incumbent.
    pub fn search<const N: usize>(
        &self,
        incumbent: &mut Incumbent<N>,
        until: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        let board = incumbent.board;
        let (start, end) = (
            incumbent.position_after(self.stretch.start),
            incumbent.position_after(self.stretch.end),
        );
        let (script, free) = self.script(incumbent, &start.boxes, meter)?;
        let targets = end.boxes - script[script.len() - 1].others;
        let walls = script.iter().fold(start.boxes, |walls, place| walls & place.others);
        let push_graph = PushGraph::new(board.frame, &(board.floor - walls), &board.live);
        meter.spend(2 * push_graph.work() + 1000)?;
        let free = Position { boxes: free, player: start.player };
        let Some(potential) = Potential::between(&push_graph, &free, &targets, meter)? else {
            return Ok(Pass::Complete);
        };

        let potentials = potential.height(&push_graph, &free).expect("the boxes have a matching");
        let (metric, mut bound) = (incumbent.metric, incumbent.length_of(self.stretch.clone()));
        let metric = if self.objective == Objective::Pushes { Metric::Pushes } else { metric };
        if self.objective == Objective::Pushes {
            bound.moves = 0;
        }
        let exit = incumbent.legs().get(self.stretch.end).map(|leg| incumbent.behind(leg.push));
        let (store, open) = (Store::new(meter.memory())?, BucketQueue::new(meter.memory()));
        let (objective, least) =
            (self.objective, potentials - potential.dual_sum() + script.len() as Cost - 1);
        let mut search = Search {
            incumbent,
            objective,
            metric,
            script,
            push_graph,
            potential,
            store,
            open,
            least,
            bound,
        };
        let (parent, length) = (NodeId::NONE, Length::default());
        let root = Node { parent, push: None, length, potentials, expanded: false };
        search.add(State { free, place: 0 }, board.boxes_hash(&free.boxes), root, meter)?;

        let (mut best, mut pass) = (None, Pass::Complete);
        while let Some((penalty, id)) = search.open.pop() {
            if meter.spent() >= until {
                pass = Pass::Partial;
                break;
            }
            if (least + penalty, 0) >= search.bound.by(metric) {
                break;
            }
            if std::mem::replace(&mut search.store[id].expanded, true) {
                continue;
            }
            let State { free, place } = *search.store.state(id);
            if free.boxes == targets && place as usize + 1 == search.script.len() {
                let last = Position { boxes: end.boxes, player: free.player };
                if let Some(walk) =
                    search.incumbent.walk(&last, exit.unwrap_or(free.player), meter)?
                    && let length = search.store[id].length + search.cost(0, walk)
                    && length.by(metric) < search.bound.by(metric)
                {
                    (best, search.bound) = (Some(search.pushes_to(id)), length);
                }
            }
            search.expand(id, self.vicinity, meter)?;
        }
        if let Some(pushes) = best {
            incumbent.replace(self.stretch.clone(), &pushes, meter)?;
        }
        Ok(pass)
    }

    /// The script, and the squares on which the free boxes begin.
    fn script<const N: usize>(
        &self,
        incumbent: &Incumbent<N>,
        boxes: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<(Arena<ScriptStep<N>>, Bits<N>), Stop> {
        meter.spend((self.stretch.len() * (10 + N)) as Work)?;
        let legs = || incumbent.legs()[self.stretch.clone()].iter().zip(&self.free);
        let mut free = Bits::EMPTY;
        for (leg, _) in legs().rev().filter(|(_, free)| **free) {
            free.remove(incumbent.board.destination(leg.push));
            free.insert(leg.push.from);
        }
        let mut script = Arena::new(meter.memory());
        let (mut others, mut may_pause, mut last_moved) = (*boxes - free, false, None);
        for (leg, &free) in legs() {
            may_pause |= free || (self.any_time && last_moved != Some(leg.push.from));
            if !free {
                script.push(ScriptStep { others, push: Some(leg.push), may_pause })?;
                let to = incumbent.board.destination(leg.push);
                (others, may_pause, last_moved) =
                    (others.moved(leg.push.from, to), false, Some(to));
            }
        }
        script.push(ScriptStep { others, push: None, may_pause: true })?;
        Ok((script, free))
    }
}

impl<const N: usize> Search<'_, '_, N> {
    #[inline]
    fn cost(&self, pushes: Cost, moves: Cost) -> Length {
        Length { pushes, moves: if self.objective == Objective::Pushes { 0 } else { moves } }
    }

    fn expand(
        &mut self,
        parent: NodeId,
        vicinity: Option<&Vicinity>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, node) = (self.incumbent.board, self.store[parent]);
        let State { free, place } = *self.store.state(parent);
        let boxes = free.boxes | self.script[place as usize].others;
        let (hash, floor) = (board.boxes_hash(&free.boxes), board.floor - boxes);
        let mut rings = board.frame.rings(Bits::only(free.player), floor);
        let beside_free = board.frame.beside(&free.boxes);
        let mut unseen = beside_free & floor;
        for moves in 1.. {
            let ring = match self.objective {
                Objective::Pushes => (moves == 1).then(|| board.frame.region(free.player, &floor)),
                Objective::Length => rings.next().filter(|_| !unseen.is_empty()),
            };
            let Some(ring) = ring else { break };
            meter.spend(flood_work(N) / if self.objective == Objective::Pushes { 1 } else { 6 })?;
            if !ring.meets(&beside_free) {
                continue;
            }
            unseen -= ring;
            for push in board.steps(Way::Push, &boxes, &ring).of(&free.boxes).iter() {
                meter.spend(20 + 2 * N as Work)?;
                let to = board.destination(push);
                let hash = hash ^ board.box_key(push.from) ^ board.box_key(to);
                if vicinity.is_none_or(|vicinity| vicinity.may_hold(hash))
                    && let Some(potentials) =
                        self.potential.after(&self.push_graph, node.potentials, push, to, Way::Push)
                    && !freeze::is_deadlock(board, &boxes.moved(push.from, to), to)
                {
                    let (length, free) = (
                        node.length + self.cost(1, moves),
                        board.after(Way::Push, &free.boxes, push),
                    );
                    let child =
                        Node { parent, push: Some(push), length, potentials, expanded: false };
                    self.add(State { free, place }, hash, child, meter)?;
                }
            }
        }

        let mut position = Position { boxes, player: free.player };
        let (mut next, mut length) = (place as usize, node.length);
        while let ScriptStep { push: Some(push), may_pause, .. } = self.script[next]
            && (!may_pause || next == place as usize)
            && let Some(moves) = self.incumbent.play(&mut position, push, meter)?
        {
            (next, length) = (next + 1, length + self.cost(1, moves));
        }
        if next > place as usize {
            let state =
                State { free: Position { player: position.player, ..free }, place: next as u32 };
            self.add(
                state,
                hash,
                Node { parent, push: None, length, expanded: false, ..node },
                meter,
            )?;
        }
        Ok(())
    }

    /// Queues a state, unless it cannot beat the bound or has been reached as cheaply before.
    fn add(
        &mut self,
        mut state: State<N>,
        boxes_hash: u64,
        node: Node,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, place) = (self.incumbent.board, state.place as usize);
        let scripted = (self.script.len() - 1 - place) as Cost;
        let left = node.potentials.saturating_sub(self.potential.dual_sum()) + scripted;
        let total = (node.length + self.cost(left, left)).by(self.metric);
        if total >= self.bound.by(self.metric) {
            return Ok(());
        }
        meter.spend(50 + 4 * N as Work + if self.store.len() > 1 << 15 { 60 } else { 0 })?;
        if self.objective == Objective::Pushes {
            meter.spend(flood_work(N))?;
            let boxes = state.free.boxes | self.script[place].others;
            state.free.player = board.normalised(&Position { boxes, ..state.free }).player;
        }
        let place_key = scatter(state.place.into());
        let hash = boxes_hash ^ board.player_key(state.free.player) ^ place_key;
        let id = match self.store.insert(state, hash, node, meter)? {
            Entry::New(id) => id,
            Entry::Known(id)
                if node.length.by(self.metric) < self.store[id].length.by(self.metric) =>
            {
                self.store[id] = node;
                id
            }
            Entry::Known(_) => return Ok(()),
        };
        let rank = if self.objective == Objective::Pushes { left } else { total.1 };
        self.open.push(total.0.saturating_sub(self.least), rank, id)
    }

    fn pushes_to(&self, mut id: NodeId) -> Vec<Step> {
        let mut pushes = Vec::new();
        while let Node { parent, push, .. } = self.store[id]
            && parent != NodeId::NONE
        {
            let places =
                self.store.state(parent).place as usize..self.store.state(id).place as usize;
            pushes.extend(
                self.script[places].iter().rev().filter_map(|place| place.push).chain(push),
            );
            id = parent;
        }
        pushes.reverse();
        pushes
    }
}
