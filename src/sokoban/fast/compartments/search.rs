//! Finds the parts, has a portfolio solve each, and repairs the plans that do not fit together.

use super::interleave::{Order, interleave};
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::scheduler::Share;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::fast::lane::{BestTrails, LaneTables, SublevelLane};
use crate::sokoban::fast::sublevel::{Sublevel, Subsolver, Verdict};

/// The work that a part's first search gets.
const FIRST_BUDGET: Work = 20 * MILLISECOND;
/// How many ways of interleaving the plans are tried.
const MOST_ORDERS: usize = 20_000;

pub struct Compartments<'a, const N: usize> {
    solver: Subsolver<'a, N>,
    parts: Vec<Part<N>>,
    /// What one search of a part may cost. It doubles whenever that is too little.
    budget: Work,
}

struct Part<const N: usize> {
    squares: Bits<N>,
    plan: Option<Vec<Step>>,
}

impl<'a, const N: usize> Compartments<'a, N> {
    /// `None` unless the boxes fall into several parts.
    pub fn new(shared: &'a LaneTables<'a, N>) -> Option<Self> {
        let (parts, budget) = (parts_of(shared.tables.board), FIRST_BUDGET);
        (parts.len() > 1).then(|| Self { solver: Subsolver::new(shared), parts, budget })
    }
}

impl<const N: usize> SublevelLane<N> for Compartments<'_, N> {
    fn name(&self) -> &'static str {
        "compartments"
    }

    fn share_and_delay(&self) -> (Share, Work) {
        let params = &self.solver.shared.params.compartments;
        (params.share, params.delay)
    }

    /// Searches one part, or once each has a plan, tries to put them together.
    fn step(
        &mut self,
        _: BestTrails<N>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let (board, parts, budget) =
            (self.solver.shared.tables.board, self.parts.len(), self.budget);
        let planned = || self.parts.iter().filter(|part| part.plan.is_some()).count();
        meter.control().trace(|| {
            format!("{}: {} of {parts} parts planned, budget {budget}", self.name(), planned())
        });
        if let Some(part) = self.parts.iter().position(|part| part.plan.is_none()) {
            self.parts[part].plan = self.plan(part, &board.start, board.floor, meter)?;
            if self.parts[part].plan.is_none() {
                self.budget = self.budget.saturating_mul(2);
            }
            return Ok(None);
        }

        let mut order = self.interleave(meter)?;
        while let Some(stuck) = self.unfinished(&order).first().copied() {
            let Some(further) = self.replan(&order, meter)? else {
                self.merge(stuck, &order);
                return Ok(None);
            };
            order = further;
        }
        let mut router = Router::new(board);
        for push in order.pushes {
            assert!(router.push(push, meter)?, "an order holds only legal pushes");
        }
        Ok(Some(router.moves))
    }

    fn counts(&self) -> Counts {
        self.solver.counts
    }
}

impl<const N: usize> Compartments<'_, N> {
    fn interleave(&self, meter: &mut Meter) -> Result<Order<N>, Stop> {
        let plans: Vec<_> =
            self.parts.iter().map(|part| part.plan.as_deref().unwrap_or_default()).collect();
        interleave(self.solver.shared.tables.board, &plans, MOST_ORDERS, meter)
    }

    fn unfinished(&self, order: &Order<N>) -> Vec<usize> {
        let length = |part: usize| self.parts[part].plan.as_ref().map_or(0, Vec::len);
        (0..self.parts.len()).filter(|&part| order.done[part] < length(part)).collect()
    }

    /// Finishes some part from where `order` sticks, with the others' boxes as walls.
    fn replan(&mut self, order: &Order<N>, meter: &mut Meter) -> Result<Option<Order<N>>, Stop> {
        let unfinished = self.unfinished(order);
        for &part in &unfinished {
            let floor = self.solver.shared.tables.board.floor
                - (order.position.boxes - self.parts[part].squares);
            let Some(rest) = self.plan(part, &order.position, floor, meter)? else { continue };
            let old = self.parts[part].plan.take().unwrap_or_default();
            self.parts[part].plan = Some([&old[..order.done[part]], &rest].concat());
            let further = self.interleave(meter)?;
            if self.unfinished(&further).len() < unfinished.len() {
                return Ok(Some(further));
            }
            self.parts[part].plan = Some(old);
        }
        Ok(None)
    }

    /// Joins a part that is `stuck` to one in its way. Where that would leave nothing apart, all
    /// start again with other plans.
    fn merge(&mut self, stuck: usize, order: &Order<N>) {
        let (board, position) = (self.solver.shared.tables.board, order.position);
        let push = self.parts[stuck].plan.as_ref().expect("all have plans")[order.done[stuck]];
        let behind = board.frame.next(push.from, push.direction.opposite());
        let fence = board.frame.beside(&board.reach(&position)) & position.boxes;
        let is_in_the_way = |&other: &usize| {
            let boxes = position.boxes - self.parts[other].squares;
            board.reach(&Position { boxes, ..position }).has(behind)
        };
        let mut others = (0..self.parts.len()).filter(|&other| other != stuck);
        let other = others
            .clone()
            .find(is_in_the_way)
            .or_else(|| others.find(|&it| fence.meets(&self.parts[it].squares)));
        match other.filter(|_| self.parts.len() > 2) {
            Some(other) => {
                self.parts[stuck] = Part {
                    squares: self.parts[stuck].squares | self.parts[other].squares,
                    plan: None,
                };
                self.parts.remove(other);
            }
            None => (self.parts, self.budget) = (parts_of(board), self.budget + self.budget / 2),
        }
    }

    /// Pushes that take a part's boxes from `position` to their goals over `floor`. It is best if
    /// they leave the player a way back.
    fn plan(
        &mut self,
        part: usize,
        position: &Position<N>,
        floor: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let (whole, squares) = (self.solver.shared.tables.board, self.parts[part].squares);
        let start = Position { boxes: position.boxes & squares, ..*position };
        let (goals, floor) = (
            whole.goals & squares,
            whole.frame.region(start.player, &floor) | (start.boxes | whole.goals) & squares,
        );
        if start.boxes == goals {
            return Ok(Some(Vec::new()));
        }
        let way_back = (!goals.has(start.player)).then_some(start.player);
        for end in way_back.into_iter().chain([Cell::ANYWHERE]) {
            let sublevel = Sublevel { floor, start, end: Position { boxes: goals, player: end } };
            if let Verdict::Solved(plan) = self.solver.solve(sublevel, self.budget, meter)? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }
}

/// The sets of live squares that steps connect, and that hold a box.
fn parts_of<const N: usize>(board: &Board<N>) -> Vec<Part<N>> {
    let (mut left, mut parts) = (board.live, Vec::new());
    while let Some(first) = (left & board.start.boxes).first() {
        let (mut squares, mut newest) = (Bits::EMPTY, Bits::only(first));
        while !newest.is_empty() {
            squares |= newest;
            let [pushed, pulled] = Way::BOTH.map(|way| board.one_step(way, &newest, &board.floor));
            newest = ((pushed | pulled) & board.live) - squares;
        }
        left -= squares;
        parts.push(Part { squares, plan: None });
    }
    let has_work = |part: &&Part<N>| !(part.squares & board.start.boxes).is_subset(&board.goals);
    if parts.iter().filter(has_work).count() > 1 { parts } else { Vec::new() }
}
