//! A heuristic from a plan in which pieces may pass through each other at a price (after Hoffmann
//! and Nebel's relaxed plans, 2001).
//!
//! Each goal piece takes its cheapest route to its goal. Each piece on such a route takes its
//! cheapest route out of the way, and so on. The estimate is the sum of those routes. It is not
//! admissible.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::goal_order::Subgoal;
use crate::klotski::bits::ones;
use crate::klotski::blocks::actions::Action;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::{NOWHERE, Placement};
use crate::klotski::metric::Metric;
use crate::search::control::Work;

/// The cost of a relaxed plan, in the units of the constants below.
pub type Price = i32;

/// For each goal piece that is not on its goal.
pub const TRIP: Price = 16;
/// For crossing a piece that has to move anyway, one that has no goal, and one that is on its goal.
const CROSS_MOVING: Price = 8;
const CROSS_LOOSE: Price = 16;
const CROSS_HOME: Price = 32;

/// For each cell of a route.
pub fn step_price(metric: Metric) -> Price {
    [1, 4, 8][metric as usize]
}

/// One bit a slot.
type Slots = u64;

pub const MOST_SLOTS: usize = Slots::BITS as usize;

pub struct RelaxedPlan<'a> {
    board: &'a BlockBoard,
    step_price: Price,
    /// For each cell, the piece that covers it, and those whose routes do.
    owners: Vec<Slots>,
    routes: Vec<Slots>,
    /// The pieces that are on a goal, those that are assigned one to go to, and all that have to
    /// move.
    home: Slots,
    homing: Slots,
    moving: Slots,
    piece_plans: Vec<PiecePlan>,
    open: BinaryHeap<Reverse<(Price, Placement)>>,
    came_from: Vec<Placement>,
    pub work: Work,
}

/// The part of the plan for one piece.
#[derive(Clone, Default)]
struct PiecePlan {
    /// The price of its route.
    price: Price,
    /// The routes that it stands on.
    obstructed: Slots,
    /// For each placement of its domain, the price from its goal if it is going there, and
    /// otherwise from where it stands.
    prices: Vec<Price>,
}

impl<'a> RelaxedPlan<'a> {
    pub fn new(board: &'a BlockBoard, metric: Metric) -> Self {
        Self {
            board,
            step_price: step_price(metric),
            owners: vec![0; board.geometry.cells],
            routes: vec![0; board.geometry.cells],
            home: 0,
            homing: 0,
            moving: 0,
            piece_plans: vec![PiecePlan::default(); board.slots()],
            open: BinaryHeap::new(),
            came_from: vec![NOWHERE; board.geometry.placements.len()],
            work: 0,
        }
    }

    /// Plans for `goals` from `position`, and gives the price. That is 0 only if they are all met.
    pub fn make(&mut self, position: &[Placement], goals: &[Subgoal]) -> Price {
        let (board, geometry) = (self.board, &self.board.geometry);
        self.owners.fill(0);
        self.routes.fill(0);
        for (slot, &placement) in position.iter().enumerate() {
            geometry.cells_of(placement).for_each(|cell| self.owners[cell] = 1 << slot);
        }
        self.work += (geometry.cells + 30 * position.len()) as Work;

        let slots = |goal: &Subgoal| board.classes[goal.class].slots.clone();
        let filler = |goal: &Subgoal| slots(goal).find(|&slot| position[slot] == goal.home);
        self.home = goals.iter().filter_map(filler).map(|slot| 1 << slot).sum();
        self.homing = 0;
        let mut trips = Vec::new();
        for goal in goals.iter().filter(|goal| filler(goal).is_none()) {
            let spare = slots(goal).filter(|slot| (self.home | self.homing) >> slot & 1 == 0);
            let slot = spare.min_by_key(|&slot| geometry.distance(position[slot], goal.home));
            let slot = slot.expect("no class has more goals than pieces");
            self.homing |= 1 << slot;
            trips.push((slot, goal.home));
        }
        self.moving = self.homing;

        let mut price = 0;
        for (slot, home) in trips {
            price += TRIP + self.route(slot, home, |_, at| at == position[slot]);
        }
        let mut planned = self.homing;
        while let Some(slot) = ones(self.moving & !planned).next() {
            planned |= 1 << slot;
            let obstructed = self.on(&self.routes, position[slot]);
            price += self.route(slot, position[slot], |plan, at| {
                plan.on(&plan.routes, at) & obstructed == 0
            });
            self.piece_plans[slot].obstructed = obstructed;
        }
        price
    }

    /// Estimates how much each of `actions`, which all move one piece, would add to the price.
    pub fn changes(
        &self,
        from: Placement,
        actions: &[Action],
        mut take: impl FnMut(Action, Price),
    ) {
        let slot = actions[0].slot;
        let (own, piece_plan) = (1 << slot, &self.piece_plans[slot]);
        let is_homing = self.homing & own != 0;
        let first = self.board.geometry.first_of_domain(from);
        let hindrance =
            |at, crossing_price: Price| match (self.on(&self.routes, at) & !own).count_ones() {
                0 => 0,
                routes => crossing_price + CROSS_MOVING * (routes as Price - 1),
            };
        let before = hindrance(from, self.first_crossing_price(slot));
        for &action in actions {
            let after = if is_homing {
                match piece_plan.prices[(action.to - first) as usize]
                    .min(piece_plan.price + self.step_price)
                {
                    0 => hindrance(action.to, CROSS_LOOSE) - TRIP - piece_plan.price,
                    left => hindrance(action.to, CROSS_MOVING) + left - piece_plan.price,
                }
            } else {
                let has_left = self.moving & own != 0
                    && self.on(&self.routes, action.to) & piece_plan.obstructed == 0;
                let saved = if has_left { piece_plan.price } else { 0 };
                if self.home & own == 0 {
                    hindrance(action.to, CROSS_LOOSE) - saved
                } else {
                    hindrance(action.to, CROSS_MOVING) - saved + TRIP + 2 * self.step_price
                }
            };
            take(action, after - before);
        }
    }

    /// The price of crossing a piece that no route has crossed yet.
    fn first_crossing_price(&self, slot: usize) -> Price {
        match (self.homing >> slot & 1, self.home >> slot & 1) {
            (1, _) => CROSS_MOVING,
            (_, 1) => CROSS_HOME,
            _ => CROSS_LOOSE,
        }
    }

    #[inline]
    fn on(&self, grid: &[Slots], placement: Placement) -> Slots {
        self.board.geometry.cells_of(placement).fold(0, |slots, cell| slots | grid[cell])
    }

    /// Adds a piece's cheapest route from `from` to any end, by Dijkstra's algorithm, and returns
    /// its price.
    fn route(
        &mut self,
        slot: usize,
        from: Placement,
        is_end: impl Fn(&Self, Placement) -> bool,
    ) -> Price {
        let (geometry, others) = (&self.board.geometry, !(1 << slot));
        let domain = &geometry.domains[geometry.domain_of(from)].placements;
        let index = |placement: Placement| (placement - domain.start) as usize;
        let mut prices = std::mem::take(&mut self.piece_plans[slot].prices);
        prices.clear();
        prices.resize(domain.len(), Price::MAX);
        prices[index(from)] = 0;
        self.came_from[from as usize] = NOWHERE;
        self.open.clear();
        self.open.push(Reverse((0, from)));

        // A piece that can get out of the way nowhere stays where it is.
        let mut end = from;
        while let Some(Reverse((price, at))) = self.open.pop() {
            if price > prices[index(at)] {
                continue;
            }
            if is_end(self, at) {
                end = at;
                break;
            }
            self.work += 60 + 10 * geometry.cells_of(at).len() as Work;
            let paid = self.on(&self.owners, at) | !others;
            for next in geometry.placements[at as usize].next {
                if next != NOWHERE && prices[index(next)] > price {
                    let met = self.on(&self.owners, next) & !paid;
                    let price = price + self.step_price + self.crossing_price(met);
                    if price < prices[index(next)] {
                        (prices[index(next)], self.came_from[next as usize]) = (price, at);
                        self.open.push(Reverse((price, next)));
                    }
                }
            }
        }

        let price = prices[index(end)] + self.crossing_price(self.on(&self.owners, from) & others);
        self.piece_plans[slot] = PiecePlan { price: prices[index(end)], obstructed: 0, prices };
        while end != NOWHERE {
            geometry.cells_of(end).for_each(|cell| self.routes[cell] |= 1 << slot);
            self.moving |= self.on(&self.owners, end);
            end = self.came_from[end as usize];
        }
        price
    }

    #[inline]
    fn crossing_price(&self, met: Slots) -> Price {
        let crossing_price = |slot| match self.moving >> slot & 1 {
            1 => CROSS_MOVING,
            _ => self.first_crossing_price(slot),
        };
        ones(met).map(crossing_price).sum()
    }
}
