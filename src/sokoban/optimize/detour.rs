//! A* for a shorter way through one stretch of a solution.
//!
//! Some boxes are *free* to go any way that leaves them, in any order, on the squares where they
//! end the stretch. The others follow a *script*: their old pushes, in their old order. So a state
//! is the free boxes, the player, and a place in the script. Boxes that never move are walls.

use std::ops::Range;

use super::Pass;
use super::draft::{Draft, Length};
use super::vicinity::Vicinity;
use crate::search::control::{Meter, Work};
use crate::search::hash::scatter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::Metric;
use crate::sokoban::bits::Bits;
use crate::sokoban::bound::potential::Potential;
use crate::sokoban::deadlock::freeze;
use crate::sokoban::frame::flood_work;
use crate::sokoban::lone_box::LoneBox;
use crate::sokoban::position::{Position, Step, Way};

/// What a search tries to save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Walking is free, which leaves far fewer states.
    Pushes,
    /// Both counts, in the order of the draft's metric.
    Length,
}

/// Where to search.
pub struct Detour<'a> {
    pub stretch: Range<usize>,
    /// For each leg of the stretch, whether its box is free.
    pub free: Vec<bool>,
    /// Lets free boxes move between any two runs of the script. Otherwise they move only when they
    /// used to, or when they are in the way.
    pub any_time: bool,
    pub vicinity: Option<&'a Vicinity>,
    pub aim: Aim,
}

/// A place in the script.
#[derive(Clone, Copy)]
struct Cue<const N: usize> {
    /// The boxes that are not free.
    others: Bits<N>,
    push: Option<Step>,
    pause: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct State<const N: usize> {
    free: Position<N>,
    cue: u32,
}

#[derive(Clone, Copy)]
struct Node {
    parent: NodeId,
    /// The push that led here, or else the script did.
    push: Option<Step>,
    length: Length,
    /// The sum of the free boxes' potentials.
    height: Cost,
    expanded: bool,
}

struct Search<'a, 'b, const N: usize> {
    draft: &'a mut Draft<'b, N>,
    aim: Aim,
    metric: Metric,
    script: Arena<Cue<N>>,
    lone_box: LoneBox,
    potential: Potential,
    store: Store<State<N>, Node>,
    open: BucketQueue<NodeId>,
    /// No way through is shorter in the first count, so priorities start here.
    least: Cost,
    /// The length to beat.
    bound: Length,
}

impl Detour<'_> {
    /// Searches until the work is spent, and puts the best way found into the draft.
    pub fn search<const N: usize>(
        &self,
        draft: &mut Draft<N>,
        until: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        let board = draft.board;
        let (start, end) =
            (draft.position_after(self.stretch.start), draft.position_after(self.stretch.end));
        let (script, free) = self.script(draft, &start.boxes, meter)?;
        let targets = end.boxes - script[script.len() - 1].others;
        let walls = script.iter().fold(start.boxes, |walls, cue| walls & cue.others);
        let lone_box = LoneBox::new(board.frame, &(board.floor - walls), &board.live);
        meter.spend(2 * lone_box.work() + 1000)?;
        let free = Position { boxes: free, player: start.player };
        let Some(potential) = Potential::between(&lone_box, &free, &targets, meter)? else {
            return Ok(Pass::Complete);
        };

        let height = potential.height(&lone_box, &free).expect("the boxes have a matching");
        let (metric, mut bound) = (draft.metric, draft.length_of(self.stretch.clone()));
        let metric = if self.aim == Aim::Pushes { Metric::Pushes } else { metric };
        if self.aim == Aim::Pushes {
            bound.moves = 0;
        }
        let exit = draft.legs().get(self.stretch.end).map(|leg| draft.behind(leg.push));
        let (store, open) = (Store::new(meter.memory())?, BucketQueue::new(meter.memory()));
        let (aim, least) = (self.aim, height - potential.floor() + script.len() as Cost - 1);
        let mut search =
            Search { draft, aim, metric, script, lone_box, potential, store, open, least, bound };
        let (parent, length) = (NodeId::NONE, Length::default());
        let root = Node { parent, push: None, length, height, expanded: false };
        search.add(State { free, cue: 0 }, board.boxes_hash(&free.boxes), root, meter)?;

        let (mut best, mut pass) = (None, Pass::Complete);
        while let Some((excess, id)) = search.open.pop() {
            if meter.spent() >= until {
                pass = Pass::Cut;
                break;
            }
            if (least + excess, 0) >= search.bound.by(metric) {
                break;
            }
            if std::mem::replace(&mut search.store[id].expanded, true) {
                continue;
            }
            let State { free, cue } = *search.store.state(id);
            if free.boxes == targets && cue as usize + 1 == search.script.len() {
                let last = Position { boxes: end.boxes, player: free.player };
                if let Some(walk) = search.draft.walk(&last, exit.unwrap_or(free.player), meter)?
                    && let length = search.store[id].length + search.cost(0, walk)
                    && length.by(metric) < search.bound.by(metric)
                {
                    (best, search.bound) = (Some(search.pushes_to(id)), length);
                }
            }
            search.expand(id, self.vicinity, meter)?;
        }
        if let Some(pushes) = best {
            draft.replace(self.stretch.clone(), &pushes, meter)?;
        }
        Ok(pass)
    }

    /// The script, and the squares on which the free boxes begin.
    fn script<const N: usize>(
        &self,
        draft: &Draft<N>,
        boxes: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<(Arena<Cue<N>>, Bits<N>), Stop> {
        meter.spend((self.stretch.len() * (10 + N)) as Work)?;
        let legs = || draft.legs()[self.stretch.clone()].iter().zip(&self.free);
        let mut free = Bits::EMPTY;
        for (leg, _) in legs().rev().filter(|(_, free)| **free) {
            free.remove(draft.board.destination(leg.push));
            free.insert(leg.push.from);
        }
        let mut script = Arena::new(meter.memory());
        let (mut others, mut pause, mut last_moved) = (*boxes - free, false, None);
        for (leg, &free) in legs() {
            pause |= free || (self.any_time && last_moved != Some(leg.push.from));
            if !free {
                script.push(Cue { others, push: Some(leg.push), pause })?;
                let to = draft.board.destination(leg.push);
                (others, pause, last_moved) = (others.moved(leg.push.from, to), false, Some(to));
            }
        }
        script.push(Cue { others, push: None, pause: true })?;
        Ok((script, free))
    }
}

impl<const N: usize> Search<'_, '_, N> {
    #[inline]
    fn cost(&self, pushes: Cost, moves: Cost) -> Length {
        Length { pushes, moves: if self.aim == Aim::Pushes { 0 } else { moves } }
    }

    fn expand(
        &mut self,
        parent: NodeId,
        vicinity: Option<&Vicinity>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, node) = (self.draft.board, self.store[parent]);
        let State { free, cue } = *self.store.state(parent);
        let boxes = free.boxes | self.script[cue as usize].others;
        let (hash, floor) = (board.boxes_hash(&free.boxes), board.floor - boxes);
        let mut rings = board.frame.rings(Bits::only(free.player), floor);
        let beside_free = board.frame.beside(&free.boxes);
        let mut unseen = beside_free & floor;
        for moves in 1.. {
            let ring = match self.aim {
                Aim::Pushes => (moves == 1).then(|| board.frame.region(free.player, &floor)),
                Aim::Length => rings.next().filter(|_| !unseen.is_empty()),
            };
            let Some(ring) = ring else { break };
            meter.spend(flood_work(N) / if self.aim == Aim::Pushes { 1 } else { 6 })?;
            if !ring.meets(&beside_free) {
                continue;
            }
            unseen -= ring;
            for push in board.steps(Way::Push, &boxes, &ring).of(&free.boxes).iter() {
                meter.spend(20 + 2 * N as Work)?;
                let to = board.destination(push);
                let hash = hash ^ board.box_key(push.from) ^ board.box_key(to);
                if vicinity.is_none_or(|vicinity| vicinity.may_hold(hash))
                    && let Some(height) =
                        self.potential.after(&self.lone_box, node.height, push, to, Way::Push)
                    && !freeze::is_deadlock(board, &boxes.moved(push.from, to), to)
                {
                    let (length, free) = (
                        node.length + self.cost(1, moves),
                        board.after(Way::Push, &free.boxes, push),
                    );
                    let child = Node { parent, push: Some(push), length, height, expanded: false };
                    self.add(State { free, cue }, hash, child, meter)?;
                }
            }
        }

        let mut position = Position { boxes, player: free.player };
        let (mut next, mut length) = (cue as usize, node.length);
        while let Cue { push: Some(push), pause, .. } = self.script[next]
            && (!pause || next == cue as usize)
            && let Some(moves) = self.draft.play(&mut position, push, meter)?
        {
            (next, length) = (next + 1, length + self.cost(1, moves));
        }
        if next > cue as usize {
            let state =
                State { free: Position { player: position.player, ..free }, cue: next as u32 };
            self.add(
                state,
                hash,
                Node { parent, push: None, length, expanded: false, ..node },
                meter,
            )?;
        }
        Ok(())
    }

    /// Queues a state, unless it cannot lead to a shorter way or is known by one as short.
    fn add(
        &mut self,
        mut state: State<N>,
        boxes_hash: u64,
        node: Node,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, cue) = (self.draft.board, state.cue as usize);
        let scripted = (self.script.len() - 1 - cue) as Cost;
        let left = node.height.saturating_sub(self.potential.floor()) + scripted;
        let total = (node.length + self.cost(left, left)).by(self.metric);
        if total >= self.bound.by(self.metric) {
            return Ok(());
        }
        meter.spend(50 + 4 * N as Work + if self.store.len() > 1 << 15 { 60 } else { 0 })?;
        if self.aim == Aim::Pushes {
            meter.spend(flood_work(N))?;
            let boxes = state.free.boxes | self.script[cue].others;
            state.free.player = board.normalised(&Position { boxes, ..state.free }).player;
        }
        let cue_key = scatter(state.cue.into());
        let hash = boxes_hash ^ board.player_key(state.free.player) ^ cue_key;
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
        let rank = if self.aim == Aim::Pushes { left } else { total.1 };
        self.open.push(total.0.saturating_sub(self.least), rank, id)
    }

    fn pushes_to(&self, mut id: NodeId) -> Vec<Step> {
        let mut pushes = Vec::new();
        while let Node { parent, push, .. } = self.store[id]
            && parent != NodeId::NONE
        {
            let cues = self.store.state(parent).cue as usize..self.store.state(id).cue as usize;
            pushes.extend(self.script[cues].iter().rev().filter_map(|cue| cue.push).chain(push));
            id = parent;
        }
        pushes.reverse();
        pushes
    }
}
