//! Remembers the moves that led up to some progress, to advise them wherever they fit again.
//!
//! A lattice of boxes is opened by one short manoeuvre, repeated. Its first moves gain nothing, so no
//! feature advises them. A move is known by its displacement and by the 5 by 5 squares around its
//! box, in every turn and reflection.

use super::guide::{Candidate, Score};
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::patch::{self, Patch};

/// The 5 by 5 squares around the centre of a patch.
const NEAR: Patch = 0x0000_3e3e_3e3e_3e00;
const TABLE_BITS: u32 = 14;

pub struct Manoeuvres {
    /// A lossy set of patterns. A false match can only misjudge a weight.
    tags: Arena<u16>,
}

/// The free squares near a box, and how far the box moves.
#[derive(Clone, Copy)]
struct Pattern {
    free: Patch,
    down: i8,
    right: i8,
}

impl Manoeuvres {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { tags: Arena::filled(memory, 1 << TABLE_BITS, 0)? })
    }

    /// Remembers the move from the boxes `before` it to those `after`.
    pub fn learn<const N: usize>(&mut self, board: &Board<N>, before: &Bits<N>, after: &Bits<N>) {
        let Some((from, to)) = (*before - *after).first().zip((*after - *before).first()) else {
            return;
        };
        let mut pattern = patterns_from(board, &(board.floor - *before), from)(to);
        // Flipping and transposing by turns goes through all eight symmetries.
        for transform in [Pattern::flipped, Pattern::transposed].repeat(4) {
            let (place, tag) = pattern.key();
            (self.tags[place], pattern) = (tag, transform(pattern));
        }
    }

    /// Advises the known moves among the `candidates` of a position, which come box by box. They
    /// are ranked as if they lost nothing of its `own` score.
    pub fn advise<const N: usize>(
        &self,
        board: &Board<N>,
        boxes: &Bits<N>,
        own: Score,
        candidates: &mut [Candidate],
    ) {
        let free = board.floor - *boxes;
        for run in candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from) {
            let pattern = patterns_from(board, &free, run[0].motion.from);
            for candidate in run {
                let (place, tag) = pattern(candidate.motion.to).key();
                if self.tags[place] == tag {
                    (candidate.weight, candidate.score) = (0, candidate.score.min(own));
                }
            }
        }
    }
}

/// The pattern of each move of the box on `from`.
#[inline]
fn patterns_from<const N: usize>(
    board: &Board<N>,
    free: &Bits<N>,
    from: Cell,
) -> impl Fn(Cell) -> Pattern {
    let (free, from) = (patch::around(&board.frame, free, from) & NEAR, board.frame.point(from));
    move |to| {
        let to = board.frame.point(to);
        let [down, right] = [to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column)];
        Pattern { free, down: down as i8, right: right as i8 }
    }
}

impl Pattern {
    fn flipped(self) -> Self {
        Self { free: self.free.swap_bytes() >> 8, down: self.down.wrapping_neg(), ..self }
    }

    fn transposed(self) -> Self {
        let moved = |bit: u32| (self.free >> bit & 1) << (bit % 8 * 8 + bit / 8);
        Self { free: (0..64).map(moved).sum(), down: self.right, right: self.down }
    }

    /// Its place in the table, and a tag that is never 0.
    #[inline]
    fn key(self) -> (usize, u16) {
        let [down, right] = [self.down, self.right].map(|it| u64::from(it as u8));
        let hash = scatter(self.free >> 1 | down << 48 | right << 56);
        let hash = scatter(hash ^ hash >> 32);
        ((hash >> (64 - TABLE_BITS)) as usize, (hash >> 32) as u16 | 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Direction, Point};
    use crate::sokoban::fast::fess::macros::Macro;

    #[test]
    fn a_move_is_advised_where_its_squares_come_up_again_turned() {
        // Two pairs of boxes in open floor, one side by side and one above the other, and a lone box.
        let level = "18#|#@15-#|#16-#|#2-$$5-$4-$-#|#9-$6-#|#16-#|#16-#|#-5.10-#|18#";
        let board = Board::<4>::new(&level.parse().unwrap(), 1);
        let (boxes, cell) =
            (board.start.boxes, |row, column| board.frame.cell(Point { row, column }));
        let mut manoeuvres = Manoeuvres::new(&Memory::new(usize::MAX)).unwrap();
        manoeuvres.learn(&board, &boxes, &boxes.moved(cell(3, 3), cell(4, 3)));

        let moves = [((4, 10), (4, 9)), ((3, 10), (3, 11)), ((3, 10), (3, 12)), ((3, 15), (4, 15))];
        let mut candidates = moves.map(|(from, to)| {
            let (from, to, side) = (cell(from.0, from.1), cell(to.0, to.1), Direction::Up);
            Candidate::new(Macro { from, to, player: Cell(0), steps: 1, regions: 1, side })
        });
        manoeuvres.advise(&board, &boxes, Score::WORST, &mut candidates);
        assert_eq!(candidates.map(|it| it.weight), [0, 0, 1, 1]);
    }
}
