//! Direct delivery, one box after another.
//!
//! Every other lane stores a whole position at each step, which is too slow with thousands of
//! boxes. This one looks only near the player. Short trips go first, and a goal waits for those
//! that lie deeper in the goal area. If it gets stuck, it starts again with other preferences.

use std::collections::VecDeque;

use super::assignment::GoalAssignment;
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::{Counts, Stop};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Sides, Step, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::fast::lane::{Best, Context, Event, Lane};
use crate::sokoban::fast::meeting::NodeRef;

pub struct DirectDelivery<'a, const N: usize> {
    board: &'a Board<N>,
    router: Router<'a, N>,
    /// For each goal, how many layers of boxes have to be pulled away to free it.
    depths: Vec<u16>,
    assignment: GoalAssignment,
    attempts: usize,
    astray: usize,
    /// The most pushes of one trip in this round, and whether the round has placed a box.
    range: usize,
    progress: bool,
    tried: Marks,
    /// The search for the next job, which goes on from where it was until the player moves.
    frontier: VecDeque<Cell>,
    surveyed: Marks,
    walked: Marks,
    walk: Vec<Cell>,
    /// Indexed by a box's square and the player's side.
    carried: Marks,
    counts: Counts,
}

/// A set that is emptied in one step.
struct Marks {
    stamps: Vec<u32>,
    now: u32,
}

impl Marks {
    fn new(len: usize) -> Self {
        Self { stamps: vec![0; len], now: 1 }
    }

    fn clear(&mut self) {
        self.now += 1;
    }

    fn remove(&mut self, place: usize) {
        self.stamps[place] = 0;
    }

    /// Whether `place` is new.
    fn insert(&mut self, place: usize) -> bool {
        std::mem::replace(&mut self.stamps[place], self.now) != self.now
    }
}

impl<'a, const N: usize> DirectDelivery<'a, N> {
    const ATTEMPTS: usize = 8;

    pub fn new(board: &'a Board<N>, meter: &mut Meter) -> Result<Self, Stop> {
        let cells = board.frame.cells();
        let (mut depths, mut packed) = (vec![u16::MAX; cells], board.goals);
        for depth in 0.. {
            meter.spend(flood_work(N) / 2)?;
            let layer = board.steps(Way::Pull, &packed, &(board.floor - packed)).movable();
            if layer.is_empty() {
                break;
            }
            layer.iter().for_each(|goal| depths[goal.index()] = depth);
            packed -= layer;
        }
        Ok(Self {
            board,
            router: Router::new(board),
            depths,
            assignment: GoalAssignment::new(board, meter)?,
            attempts: 0,
            astray: (board.start.boxes - board.goals).len(),
            range: 1,
            progress: false,
            tried: Marks::new(4 * cells),
            frontier: VecDeque::from([board.start.player]),
            surveyed: Marks::new(cells),
            walked: Marks::new(cells),
            walk: Vec::new(),
            carried: Marks::new(4 * cells),
            counts: Counts::default(),
        })
    }

    /// The four directions, in this attempt's order of preference.
    fn directions(&self) -> [Direction; 4] {
        let turn = if self.attempts < 4 { 1 } else { 3 };
        std::array::from_fn(|place| Direction::ALL[(self.attempts + turn * place) % 4])
    }

    fn has_box(&self, cell: Cell) -> bool {
        self.router.position.boxes.has(cell)
    }

    /// Whether `cell` is free while the box from `lifted` is being carried.
    fn is_free(&self, cell: Cell, lifted: Cell) -> bool {
        self.board.floor.has(cell) && (cell == lifted || !self.has_box(cell))
    }

    /// The nearest box off a goal, with a side of it that this round has not tried.
    fn next_job(&mut self, meter: &mut Meter) -> Result<Option<(Cell, Direction)>, Stop> {
        while let Some(&cell) = self.frontier.front() {
            meter.spend(20)?;
            for direction in self.directions() {
                let (next, side) = (self.board.frame.next(cell, direction), direction.opposite());
                if !self.has_box(next) {
                    if self.board.floor.has(next) && self.surveyed.insert(next.index()) {
                        self.frontier.push_back(next);
                    }
                } else if !self.board.goals.has(next)
                    && self.tried.insert(4 * next.index() + side as usize)
                {
                    return Ok(Some((next, side)));
                }
            }
            self.frontier.pop_front();
        }
        Ok(None)
    }

    fn survey_afresh(&mut self) {
        self.surveyed.clear();
        self.frontier = VecDeque::from([self.router.position.player]);
    }

    /// The sides of a box on `cell` that a short walk leads to from `side`.
    fn sides_nearby(
        &mut self,
        cell: Cell,
        side: Direction,
        lifted: Cell,
        meter: &mut Meter,
    ) -> Result<Sides, Stop> {
        let frame = &self.board.frame;
        let open = Sides::matching(|side| self.is_free(frame.next(cell, side), lifted));
        let corner = |side: Direction| frame.next(frame.next(cell, side), side.clockwise());
        if open.size() == 4 && Direction::ALL.iter().all(|&it| self.is_free(corner(it), lifted)) {
            return meter.spend(40).map(|()| open);
        }
        let mut found = Sides::NONE.with(side);
        self.walk.clear();
        self.walk.push(frame.next(cell, side));
        self.walked.clear();
        self.walked.insert(cell.index());
        for done in 0..64 + 4 * self.range {
            let Some(&at) = self.walk.get(done).filter(|_| found != open) else { break };
            for direction in Direction::ALL {
                let next = frame.next(at, direction);
                if next == cell {
                    found = found.with(direction.opposite());
                } else if self.is_free(next, lifted) && self.walked.insert(next.index()) {
                    self.walk.push(next);
                }
            }
        }
        meter.spend(15 * self.walk.len() as u64)?;
        Ok(found)
    }

    /// Whether the box from `lifted` may be left on `cell` for good.
    fn is_ready(&self, cell: Cell, lifted: Cell) -> bool {
        let Board { frame, goals, .. } = self.board;
        let waits_for = |other: Cell| {
            goals.has(other)
                && !self.has_box(other)
                && self.depths[other.index()] > self.depths[cell.index()]
        };
        let traps_a_box = |side: Direction| {
            let across = side.clockwise();
            let block = [
                frame.next(cell, side),
                frame.next(cell, across),
                frame.next(frame.next(cell, side), across),
            ];
            block.iter().all(|&it| !self.is_free(it, lifted))
                && block.iter().any(|&it| self.has_box(it) && !goals.has(it))
        };
        let is_claimed = || self.assignment.on(cell).any(|it| it != lifted && self.has_box(it));
        goals.has(cell)
            && !(self.attempts == 0 && is_claimed())
            && !Direction::ALL
                .iter()
                .any(|&side| waits_for(frame.next(cell, side)) || traps_a_box(side))
    }

    /// The pushes that take the box on `from` to the nearest goal that is ready, last first.
    fn find_trip(
        &mut self,
        from: Cell,
        side: Direction,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let mut queue = vec![(from, side, 0, None)];
        self.carried.clear();
        for done in 0.. {
            let Some(&(cell, side, pushes, _)) = queue.get(done).filter(|it| it.2 < self.range)
            else {
                break;
            };
            let sides = self.sides_nearby(cell, side, from, meter)?;
            for direction in self.directions().into_iter().filter(|it| sides.has(it.opposite())) {
                let (push, ahead) =
                    (Step { from: cell, direction }, self.board.frame.next(cell, direction));
                if !self.is_free(ahead, from) || !self.board.live.has(ahead) {
                    continue;
                }
                if self.is_ready(ahead, from) {
                    let trail =
                        std::iter::successors(Some((done, push)), |&(earlier, _)| queue[earlier].3);
                    return Ok(Some(trail.map(|(_, push)| push).collect()));
                }
                if self.carried.insert(4 * ahead.index() + direction as usize) {
                    queue.push((ahead, direction.opposite(), pushes + 1, Some((done, push))));
                }
            }
        }
        Ok(None)
    }

    /// Returns `false` once there is nothing new to try.
    fn begin_round(&mut self) -> bool {
        self.tried.clear();
        if !std::mem::take(&mut self.progress) {
            self.range *= 4;
        }
        if self.range > 4 * self.board.frame.cells() {
            self.router = Router::new(self.board);
            self.astray = (self.board.start.boxes - self.board.goals).len();
            (self.attempts, self.range) = (self.attempts + 1, 1);
        }
        self.survey_afresh();
        self.attempts < Self::ATTEMPTS
    }
}

impl<'a, const N: usize> Lane<'a, N> for DirectDelivery<'a, N> {
    fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        if self.astray == 0 {
            return Ok(Some(Event::Solved(std::mem::take(&mut self.router.moves))));
        }
        let Some((from, side)) = self.next_job(context.meter)? else {
            return Ok((!self.begin_round()).then_some(Event::Exhausted { proof: false }));
        };
        self.counts.expanded += 1;
        if let Some(trip) = self.find_trip(from, side, context.meter)? {
            for push in trip.into_iter().rev() {
                assert!(
                    self.router.push(push, context.meter)?,
                    "a trip is made of walks that were found"
                );
            }
            for place in self
                .assignment
                .waiting_for(from)
                .into_iter()
                .flat_map(|it| 4 * it.index()..4 * it.index() + 4)
            {
                self.tried.remove(place);
            }
            self.survey_afresh();
            self.counts.generated += 1;
            (self.astray, self.progress) = (self.astray - 1, true);
        }
        Ok(None)
    }

    /// It enters nothing in the meeting table.
    fn trail(&self, _: NodeRef) -> Vec<Position<N>> {
        Vec::new()
    }

    fn best(&self) -> Option<Best<N>> {
        Some(Best {
            position: self.router.position,
            node: None,
            features: format!("off goals {}", self.astray),
        })
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn bytes(&self) -> usize {
        self.router.moves.len()
    }
}
