//! Every deadlock of two, three or four boxes, found by searching that many boxes from the far end.
//!
//! A group that pulls from the goals cannot produce is one that pushes cannot take to the goals,
//! and likewise for pulls and the start squares. The side that the player is on is part of the key.

use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::Way;
use crate::sokoban::board::subsets::{choose, for_each_group};

pub const LARGEST_GROUP: usize = 4;

/// A test for groups of four reads the table once for each pair of up to this many boxes.
const MOST_BOXES_IN_RESTS: usize = 128;

/// A group is split into the box that the player touches, the last of the others, and the rest.
/// The table maps (box, side, rest) to the set of all last squares that leave the group alive, so
/// one AND tests a whole family of groups.
pub struct DeadGroups<const N: usize> {
    size: usize,
    /// Each live square's place among the live squares.
    ranks: Vec<u16>,
    /// How many sets of `size - 2` live squares there are.
    rests: usize,
    alive: Arena<Bits<N>>,
}

impl<const N: usize> DeadGroups<N> {
    fn work_each(size: usize) -> Work {
        (flood_work(N) + 70) * size as Work
    }

    /// Roughly what a table for groups of `size` costs to build.
    pub fn price(board: &Board<N>, size: usize) -> Work {
        let each = Self::work_each(size);
        (choose(board.live.len(), size) as Work).saturating_mul(each)
    }

    /// Builds the table for searches in `way`. The level needs `size` boxes or more.
    pub fn new(board: &Board<N>, way: Way, size: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut ranks = vec![0; board.frame.cells()];
        for (rank, cell) in board.live.iter().enumerate() {
            ranks[cell.index()] = rank as u16;
        }
        let rests = choose(board.live.len(), size - 2);
        let mut alive = Arena::filled(meter.memory(), board.live.len() * 4 * rests, Bits::EMPTY)?;
        let too_early: Vec<_> = too_early(&board.live, size).collect();
        for family in alive.chunks_exact_mut(rests) {
            family.copy_from_slice(&too_early);
        }
        let mut table = Self { size, ranks, rests, alive };
        let mut stack = Arena::new(meter.memory());
        let spread = &mut |end| table.spread_from(board, way, end, &mut stack, meter);
        for_each_group(*board.targets(way), size, spread)?;
        Ok(table)
    }

    /// Marks every group that can get to `end`, a group of targets.
    fn spread_from(
        &mut self,
        board: &Board<N>,
        way: Way,
        end: Bits<N>,
        stack: &mut Arena<(Bits<N>, Bits<N>)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for reach in board.end_regions(way, end) {
            self.mark(board, &end, &reach);
            stack.push((end, reach))?;
        }
        while let Some((boxes, reach)) = stack.pop() {
            meter.spend(Self::work_each(self.size))?;
            let reach_after = board.reach_after(&reach);
            for step in board.steps(way.reversed(), &boxes, &reach).iter() {
                let next = board.after(way.reversed(), &boxes, step);
                let (moved, side) = (board.destination(step), way.reversed().side(step.direction));
                let (rest, last) = self.split(&next.boxes.without(moved));
                if !self.alive[self.family(moved, side) + rest].has(last) {
                    let reach = reach_after(&next, moved);
                    self.mark(board, &next.boxes, &reach);
                    stack.push((next.boxes, reach))?;
                }
            }
        }
        Ok(())
    }

    fn mark(&mut self, board: &Board<N>, group: &Bits<N>, reach: &Bits<N>) {
        for touched in group.iter() {
            let (rest, last) = self.split(&group.without(touched));
            for side in board.sides_in(touched, reach) {
                let place = self.family(touched, side) + rest;
                self.alive[place].insert(last);
            }
        }
    }

    #[inline]
    fn rank(&self, cell: Cell) -> usize {
        self.ranks[cell.index()] as usize
    }

    #[inline]
    fn family(&self, touched: Cell, side: Direction) -> usize {
        (self.rank(touched) * 4 + side as usize) * self.rests
    }

    #[inline]
    fn pair_number(&self, first: Cell, second: Cell) -> usize {
        pairs_below(self.rank(second)) + self.rank(first)
    }

    /// The number of all but the last of `others`, and the last.
    #[inline]
    fn split(&self, others: &Bits<N>) -> (usize, Cell) {
        let mut cells = others.iter();
        let mut next = || cells.next().expect("a group has `size` boxes");
        match self.size {
            2 => (0, next()),
            3 => (self.rank(next()), next()),
            _ => (self.pair_number(next(), next()), next()),
        }
    }

    /// Whether the box on `moved`, with the player on `side`, is in a dead group with `others`.
    #[inline]
    pub fn is_deadlock(&self, others: &Bits<N>, moved: Cell, side: Direction) -> bool {
        let alive = &self.alive[self.family(moved, side)..];
        let narrow = |all: Bits<N>, rest: usize| all & alive[rest];
        let lasts = match self.size {
            2 => alive[0],
            3 => others.iter().map(|a| self.rank(a)).fold(*others, narrow),
            _ => {
                // The last of the others is in no rest. Leaving out more can only miss a deadlock.
                let mut ranks = [0; MOST_BOXES_IN_RESTS];
                let count = others.len().saturating_sub(1).min(MOST_BOXES_IN_RESTS);
                for (rank, cell) in ranks[..count].iter_mut().zip(others.iter()) {
                    *rank = self.ranks[cell.index()];
                }
                (1..count).fold(*others, |lasts, second| {
                    let pairs = pairs_below(ranks[second].into());
                    ranks[..second].iter().map(|&a| pairs + usize::from(a)).fold(lasts, narrow)
                })
            }
        };
        !others.is_subset(&lasts)
    }

    pub fn size(&self) -> usize {
        self.size
    }
}

/// How many pairs the ranks below `rank` make.
#[inline]
fn pairs_below(rank: usize) -> usize {
    rank * (rank - 1) / 2
}

/// For each rest in turn, the squares that cannot be the last, since they do not come after it.
/// They count as alive, which saves masking them out of every test.
fn too_early<const N: usize>(live: &Bits<N>, size: usize) -> impl Iterator<Item = Bits<N>> {
    let mut so_far = Bits::EMPTY;
    let by_highest = live.iter().enumerate().flat_map(move |(rank, cell)| {
        so_far.insert(cell);
        std::iter::repeat_n(so_far, [0, 1, rank][size - 2])
    });
    (size == 2).then_some(Bits::EMPTY).into_iter().chain(by_highest)
}
