//! A *clear run* is a path of one box whose steps all have a reduced cost of 0, while the other
//! boxes stand still.

use super::database::Database;
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};

pub struct ClearRuns<'a, const N: usize> {
    board: &'a Board<N>,
    database: &'a Database<N>,
    stack: Vec<Step>,
}

impl<'a, const N: usize> ClearRuns<'a, N> {
    pub fn new(board: &'a Board<N>, database: &'a Database<N>) -> Self {
        Self { board, database, stack: Vec::new() }
    }

    /// Whether `cell` is a target on which a box can end with no penalty.
    #[inline]
    pub fn may_end(&self, cell: Cell, player: Cell) -> bool {
        let potential = &self.database.potential;
        self.board.targets(self.database.way).has(cell)
            && potential.of(self.board.push_graph.state(cell, player)) == Some(potential.dual(cell))
    }

    /// Depth-first search over the clear runs of the box on `cell`. Returns whether `accept` holds
    /// for the squares of the box and the player at any point. If `way` is not the database's, runs
    /// are followed backwards.
    pub fn any(
        &mut self,
        way: Way,
        position: &Position<N>,
        reach: &Bits<N>,
        cell: Cell,
        meter: &mut Meter,
        accept: &mut dyn FnMut(&Self, Cell, Cell) -> bool,
    ) -> Result<bool, Stop> {
        let (board, Database { costs, potential, .. }) = (self.board, self.database);
        let sign = if way == self.database.way { -1 } else { 1 };
        let free = board.floor - position.boxes.without(cell);
        let (mut seen, mut at, mut player) = ([Bits::<N>::EMPTY; 4], cell, position.player);
        let mut region = Some(*reach);
        self.stack.clear();
        while !accept(self, at, player) {
            meter.spend(45)?;
            let height = potential.of(board.push_graph.state(at, player));
            for direction in Direction::ALL.into_iter().filter(|_| height.is_some()) {
                let step = Step { from: at, direction };
                let due = || height?.checked_add_signed(sign * costs.of(way, step) as i32);
                let (to, side) = (board.frame.next(at, direction), way.side(direction));
                let (before, after) = (board.frame.next(at, side), board.frame.next(to, side));
                if !(free.has(to) && board.live.has(to) && free.has(before) && free.has(after))
                    || seen[direction as usize].has(to)
                    || due().is_none_or(|due| {
                        potential.of(board.push_graph.state_beside(to, side)) != Some(due)
                    })
                {
                    continue;
                }
                // Going straight on needs no flood.
                if before != player && region.is_none() {
                    meter.spend(flood_work(N))?;
                    region = Some(board.frame.region(player, &free.without(at)));
                }
                if before == player || region.is_some_and(|region| region.has(before)) {
                    seen[direction as usize].insert(to);
                    self.stack.push(step);
                }
            }
            let Some(step) = self.stack.pop() else { return Ok(false) };
            at = board.destination(step);
            (player, region) = (board.frame.next(at, way.side(step.direction)), None);
        }
        Ok(true)
    }
}
