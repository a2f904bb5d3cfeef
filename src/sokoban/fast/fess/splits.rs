//! What a box leaves of the area that it moves in, on the squares where it may split it.
//!
//! The pieces that a square cuts its region into are found once for a position. Lifting a box can
//! only join up those that touch it, so each box that comes by needs no flood of its own.

use crate::grid::Direction;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::patch;
use crate::sokoban::board::position::Sides;

#[derive(Clone, Copy)]
pub struct Split {
    /// The sides of the box that the player can get to, and the least square of his region.
    pub sides: Sides,
    pub player: Cell,
    /// How many regions there are in place of the area.
    pub regions: u16,
}

/// A connected set of free squares.
pub struct Region<const N: usize> {
    pub squares: Bits<N>,
    pub least: Cell,
}

impl<const N: usize> Region<N> {
    #[inline]
    pub fn new(squares: Bits<N>) -> Self {
        Self { least: squares.first().expect("a region has a square"), squares }
    }
}

pub struct Splits<const N: usize> {
    /// For each of the `known` squares, the range of `pieces` that are its own.
    ranges: Vec<(u16, u16)>,
    known: Bits<N>,
    /// Each piece, with the sides of its square that lie in it.
    pieces: Vec<(Region<N>, Sides)>,
    /// Floods made since the work was last taken.
    pub floods: u64,
}

impl<const N: usize> Splits<N> {
    /// The pieces are forgotten when they take more bytes than this.
    const MOST_BYTES: usize = 1 << 19;

    pub fn new(board: &Board<N>) -> Self {
        Self {
            ranges: vec![(0, 0); board.frame.cells()],
            known: Bits::EMPTY,
            pieces: Vec::new(),
            floods: 0,
        }
    }

    pub fn clear(&mut self) {
        self.known = Bits::EMPTY;
        self.pieces.clear();
    }

    /// With the box from `from` on another `cell`, and the player on `side` of it. `touching` are the
    /// regions beside `from`, and `open` the free sides of `cell`.
    #[inline]
    pub fn of<'a>(
        &mut self,
        board: &Board<N>,
        (from, touching): (Cell, impl Iterator<Item = &'a Region<N>>),
        (cell, open): (Cell, Sides),
        side: Direction,
    ) -> Split {
        let (mut joined, mut own) = (Split { sides: open, player: from, regions: 1 }, None);
        let around = board.frame.neighbours(from);
        for region in touching {
            if !region.squares.has(cell) {
                joined.player = joined.player.min(region.least);
                continue;
            }
            for (piece, sides) in self.pieces(board, &region.squares, cell) {
                if around.iter().fold(false, |any, &it| any | piece.squares.has(it)) {
                    joined.player = joined.player.min(piece.least);
                } else {
                    (joined.sides, joined.regions) =
                        (joined.sides.except(*sides), joined.regions + 1);
                    own = own.or(sides.has(side).then_some((*sides, piece.least)));
                }
            }
        }
        own.map_or(joined, |(sides, player)| Split { sides, player, ..joined })
    }

    #[inline]
    fn pieces(&mut self, board: &Board<N>, region: &Bits<N>, cell: Cell) -> &[(Region<N>, Sides)] {
        if !self.known.has(cell) {
            self.cut(board, region.without(cell), cell);
        }
        let (first, end) = self.ranges[cell.index()];
        &self.pieces[first.into()..end.into()]
    }

    /// Finds the pieces of `rest`, which is the region of `cell` without it.
    fn cut(&mut self, board: &Board<N>, mut rest: Bits<N>, cell: Cell) {
        if size_of_val(&self.pieces[..]) > Self::MOST_BYTES {
            self.clear();
        }
        self.known.insert(cell);
        let (frame, first) = (&board.frame, self.pieces.len());
        let mut left = board.sides_in(cell, &rest);
        // Most pieces are single squares, and whatever is left at the end needs no flood.
        for side in left {
            let next = frame.next(cell, side);
            if board.sides_in(next, &rest) == Sides::NONE {
                let sides = Sides::NONE.with(side);
                self.pieces.push((Region { squares: Bits::only(next), least: next }, sides));
                rest.remove(next);
                left = left.except(sides);
            }
        }
        while left != Sides::NONE {
            let Some(side) = side_to_flood(board, cell, left, &rest) else {
                self.pieces.push((Region::new(rest), left));
                break;
            };
            self.floods += 1;
            let piece = frame.region(frame.next(cell, side), &rest);
            let sides = board.sides_in(cell, &piece);
            self.pieces.push((Region::new(piece), sides));
            (rest, left) = (rest - piece, left.except(sides));
        }
        self.ranges[cell.index()] = (first as u16, self.pieces.len() as u16);
    }
}

/// One of the `open` sides of `cell`, unless they are plainly all in one piece of `free`. On a large
/// board, a side whose piece is small is preferred.
#[inline]
fn side_to_flood<const N: usize>(
    board: &Board<N>,
    cell: Cell,
    open: Sides,
    free: &Bits<N>,
) -> Option<Direction> {
    let frame = &board.frame;
    let goes_on = |side: Direction| {
        open.has(side.clockwise()) && free.has(frame.next(frame.next(cell, side), side.clockwise()))
    };
    let mut arcs = open.filter(|&side| !goes_on(side));
    let first = arcs.next().filter(|_| arcs.clone().next().is_some())?;
    if N <= UNROLLED_WORDS {
        return Some(first);
    }
    let free = patch::around(frame, free, cell);
    if patch::is_bypassed(free) {
        return None;
    }
    let piece = |side| patch::region(patch::shift(patch::CENTRE, side), free);
    let is_small = |&side: &Direction| piece(side) & !patch::INNER == 0;
    arcs.find(is_small).or(Some(first))
}
