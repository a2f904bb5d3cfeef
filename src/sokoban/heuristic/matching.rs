//! The minimum-matching bound: every box needs a target of its own, and at least the steps that it
//! would take to get there alone. If no such matching exists, the position is lost.

use super::assignment::{Assignment, COLUMNS_PER_VECTOR, Price};
use super::costs::StepCosts;
use crate::search::control::Meter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::{BoxState, Distance, PushGraph, UNREACHABLE};

/// The distance from every box state to every target, the targets in cell order.
pub struct Distances {
    targets: usize,
    table: Arena<Distance>,
}

impl Distances {
    /// Whether the table, and matching on it, are cheap enough to be worth having.
    pub fn suit<const N: usize>(board: &Board<N>) -> bool {
        board.goals.len() <= 1024 && board.goals.len() * board.push_graph.state_count() <= 1 << 22
    }

    /// The distances to the targets of a search in `way`.
    pub fn new<const N: usize>(
        board: &Board<N>,
        way: Way,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let targets = &board.targets(way).to_vec();
        Self::between(&board.push_graph, way, targets, board.last_square(way), meter)
    }

    /// The distances to any `targets`, with the player ending on `last` if that is given.
    pub fn between(
        push_graph: &PushGraph,
        way: Way,
        targets: &[Cell],
        last: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Self::tabulate(push_graph, targets, &|it| push_graph.distances(way, &[it], last), meter)
    }

    /// As [`Self::new`], where steps have other `costs` than 1.
    pub fn at_costs<const N: usize>(
        board: &Board<N>,
        way: Way,
        costs: &StepCosts,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let cost = |step| costs.of(way.reversed(), step) as Distance;
        let column = |target| board.push_graph.costs(way, target, board.last_square(way), &cost);
        Self::tabulate(&board.push_graph, &board.targets(way).to_vec(), &column, meter)
    }

    /// With a column for each of `targets`.
    pub fn tabulate(
        push_graph: &PushGraph,
        targets: &[Cell],
        distances_to: &dyn Fn(Cell) -> Vec<Distance>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let count = targets.len();
        let len = push_graph.state_count() * count + COLUMNS_PER_VECTOR;
        let mut distances =
            Self { targets: count, table: Arena::filled(meter.memory(), len, UNREACHABLE)? };
        for (column, &target) in targets.iter().enumerate() {
            meter.spend(push_graph.work() / 2)?;
            distances.set_column(column, &distances_to(target));
        }
        Ok(distances)
    }

    pub fn copy(&self, meter: &mut Meter) -> Result<Self, Stop> {
        meter.spend(self.table.len() as u64 / 4)?;
        let mut table = Arena::filled(meter.memory(), self.table.len(), 0)?;
        table.copy_from_slice(&self.table);
        Ok(Self { table, ..*self })
    }

    /// Replaces the distances from every box state to one target.
    pub fn set_column(&mut self, column: usize, distances: &[Distance]) {
        for (entry, &distance) in
            self.table[column..].iter_mut().step_by(self.targets).zip(distances)
        {
            *entry = distance;
        }
    }

    #[inline]
    pub fn from(&self, state: BoxState) -> &[Distance] {
        &self.table[state.index() * self.targets..][..self.targets]
    }

    /// The same, run on into the next row as far as an [`Assignment`] reads.
    #[inline]
    pub fn padded(&self, state: BoxState) -> &[Distance] {
        let len = self.targets.next_multiple_of(COLUMNS_PER_VECTOR);
        &self.table[state.index() * self.targets..][..len]
    }
}

/// A minimum matching for the last position given. It is repaired incrementally, so a similar
/// position is cheap.
pub struct Matching<const N: usize> {
    boxes: Bits<N>,
    /// A row of the assignment for each box.
    rows: Vec<(Cell, Option<BoxState>)>,
    assignment: Assignment,
    /// For each box state, its cached [share](Self::share) and the value of `updates` that it is
    /// valid for.
    shares: Vec<(Price, u64)>,
    updates: u64,
}

impl<const N: usize> Matching<N> {
    pub fn new(board: &Board<N>) -> Self {
        let boxes = board.start.boxes;
        let rows = boxes.iter().map(|cell| (cell, None)).collect();
        let assignment = Assignment::new(boxes.len());
        Self { boxes, rows, assignment, shares: Vec::new(), updates: 0 }
    }

    pub fn copy_from(&mut self, other: &Self) {
        (self.boxes, self.updates) = (other.boxes, self.updates + 1);
        self.rows.copy_from_slice(&other.rows);
        self.assignment.copy_from(&other.assignment);
    }

    /// The bound for `position`, or `None` if it is lost. Every call needs the same `distances`.
    pub fn update(
        &mut self,
        board: &Board<N>,
        distances: &Distances,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        let mut arrivals = (position.boxes - self.boxes).iter();
        (self.boxes, self.updates) = (position.boxes, self.updates + 1);
        for (row, (cell, state)) in self.rows.iter_mut().enumerate() {
            if !position.boxes.has(*cell) {
                *cell = arrivals.next().expect("as many boxes arrive as leave");
            }
            let now = Some(board.push_graph.state(*cell, position.player));
            if std::mem::replace(state, now) != now {
                self.assignment.release(row);
            }
        }

        let costs = |row: usize| distances.padded(self.rows[row].1.expect("set above"));
        let mut scanned = 0;
        let complete = self.assignment.complete(&costs, &mut scanned);
        meter.spend(4 * scanned + 8 * self.rows.len() as u64)?;
        let cost =
            |row| self.assignment.column_of(row).map(|column| Cost::from(costs(row)[column]));
        Ok(if complete { (0..self.rows.len()).map(cost).sum() } else { None })
    }

    /// The price of each target, in cell order, in the last successful update.
    pub fn prices(&self) -> &[Price] {
        self.assignment.prices()
    }

    /// A box's share of the bound at the present prices. If the box moves, the bound rises by at
    /// least the rise in its share, which takes only O(n) to find.
    #[inline]
    pub fn share(&mut self, distances: &Distances, state: BoxState) -> Price {
        if self.shares.len() <= state.index() {
            self.shares.resize(state.index() + 1, (0, 0));
        }
        let (share, update) = &mut self.shares[state.index()];
        if std::mem::replace(update, self.updates) != self.updates {
            *share = self.assignment.net_cost(distances.padded(state));
        }
        *share
    }
}
