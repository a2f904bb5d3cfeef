//! A pattern database: the exact penalty of every group of two, three or four boxes.
//!
//! It is found by Dijkstra's algorithm, backwards from every group of targets. Plain step counts
//! would make a weak bound, as every group would head for the same nearest targets. Adding each
//! target's dual value prevents that.

use super::conflicts::DEADLOCK;
use super::costs::StepCosts;
use super::potential::Potential;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::subsets::{choose, for_each_group};

pub const LARGEST_PATTERN: usize = 4;

const UNREACHED: u8 = u8::MAX;

/// A group's squares, and then the player's.
type Packed = [Cell; LARGEST_PATTERN + 1];

/// A table has a byte for each side of each box of each group. Every player region touches one of
/// those sides, so they can stand for the regions.
pub struct Patterns<'a, const N: usize> {
    board: &'a Board<N>,
    size: usize,
    /// A group's index is its rank in the combinatorial number system. This is what each live
    /// square adds to it as the group's first member, its second, and so on.
    numbers: Vec<[u32; LARGEST_PATTERN]>,
    penalties: Arena<[u8; 4]>,
    pub entries: u64,
}

impl<'a, const N: usize> Patterns<'a, N> {
    /// Roughly what a table for groups of `size` costs to build and read out.
    pub fn build_work(board: &Board<N>, size: usize) -> Work {
        let groups = choose(board.live.len(), size);
        let each = 2 * flood_work(N) + 150 * size as Work;
        if groups > 1 << 25 { Work::MAX } else { groups as Work * each }
    }

    pub fn new(
        board: &'a Board<N>,
        way: Way,
        (costs, potential): (&StepCosts, &Potential),
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut numbers = vec![[0; LARGEST_PATTERN]; board.frame.cells()];
        for (rank, cell) in board.live.iter().enumerate() {
            numbers[cell.index()] = std::array::from_fn(|place| choose(rank, place + 1) as u32);
        }
        let len = choose(board.live.len(), size) * size;
        let penalties = Arena::filled(meter.memory(), len, [UNREACHED; 4])?;
        let mut table = Self { board, size, numbers, penalties, entries: 0 };

        let mut queue = BucketQueue::new(meter.memory());
        for_each_group(*board.targets(way), size, &mut |boxes| {
            meter.spend(2 * flood_work(N))?;
            let duals: Cost = boxes.iter().map(|target| potential.dual(target)).sum();
            for region in board.end_regions(way, boxes) {
                let end = Position::within(boxes, &region);
                let height =
                    potential.height(&board.push_graph, &end).expect("they are on targets");
                queue.push(duals - height, 0, pack(&end))?;
            }
            Ok(())
        })?;

        let back = way.reversed();
        while let Some((penalty, packed)) = queue.pop() {
            let boxes: Bits<N> = packed[..size].iter().copied().collect();
            let position = Position { boxes, player: packed[LARGEST_PATTERN] };
            meter.spend(30)?;
            if table.is_known_beside(&position) {
                continue;
            }
            meter.spend(flood_work(N) + 80 * size as Work)?;
            let reach = board.reach(&position);
            table.record(&boxes, &reach, penalty);
            for step in board.steps(back, &boxes, &reach).iter() {
                let earlier = board.after(back, &boxes, step);
                if !table.is_known_beside(&earlier) {
                    let side = back.side(step.direction);
                    let at = |cell| potential.of(board.push_graph.state_beside(cell, side));
                    let ends = at(step.from).zip(at(board.destination(step)));
                    let (later, sooner) = ends.expect("both lead to a target");
                    queue.push(
                        penalty + costs.of(back, step) + later - sooner,
                        0,
                        pack(&earlier),
                    )?;
                }
            }
        }
        Ok(table)
    }

    #[inline]
    fn first_row(&self, boxes: &Bits<N>) -> usize {
        let parts = boxes.iter().enumerate().map(|(place, cell)| self.numbers[cell.index()][place]);
        parts.sum::<u32>() as usize * self.size
    }

    /// Whether the player stands beside a box, in a region whose penalty is already recorded.
    #[inline]
    fn is_known_beside(&self, position: &Position<N>) -> bool {
        let rows = &self.penalties[self.first_row(&position.boxes)..];
        position.boxes.iter().zip(rows).any(|(cell, row)| {
            let mut sides = self.board.frame.neighbours(cell).into_iter().zip(row);
            sides.any(|(beside, &penalty)| beside == position.player && penalty != UNREACHED)
        })
    }

    fn record(&mut self, boxes: &Bits<N>, reach: &Bits<N>, penalty: Cost) {
        self.entries += 1;
        for (row, cell) in (self.first_row(boxes)..).zip(boxes.iter()) {
            for side in self.board.sides_in(cell, reach) {
                let known = &mut self.penalties[row][side as usize];
                *known = penalty.min(Cost::from(UNREACHED - 1)).min(Cost::from(*known)) as u8;
            }
        }
    }

    /// Calls `visit` with each group and region that has a penalty, or is a [`DEADLOCK`].
    pub fn for_each_conflict(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(Bits<N>, Bits<N>, Cost, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let board = self.board;
        for_each_group(board.live, self.size, &mut |boxes| {
            meter.spend(15 * self.size as Work)?;
            let mut unseen = board.floor - boxes;
            for (cell, row) in boxes.iter().zip(&self.penalties[self.first_row(&boxes)..]) {
                for (beside, &penalty) in board.frame.neighbours(cell).into_iter().zip(row) {
                    if penalty > 0 && unseen.has(beside) {
                        meter.spend(flood_work(N))?;
                        let reach = board.frame.region(beside, &unseen);
                        unseen -= reach;
                        let penalty = if penalty == UNREACHED { DEADLOCK } else { penalty.into() };
                        visit(boxes, reach, penalty, meter)?;
                    }
                }
            }
            Ok(())
        })
    }
}

#[inline]
fn pack<const N: usize>(position: &Position<N>) -> Packed {
    let mut packed = [position.player; LARGEST_PATTERN + 1];
    packed.iter_mut().zip(position.boxes.iter()).for_each(|(place, cell)| *place = cell);
    packed
}
