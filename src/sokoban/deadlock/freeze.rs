//! Boxes that can never move again.
//!
//! ```text
//! ####      each box blocks the other sideways,
//!  $$       and the wall blocks both up and down
//! ```

use std::ops::{BitAnd, BitOr};

use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::patch;
use crate::sokoban::board::position::Way;

/// The boxes that no push can ever move, wherever the player is.
///
/// It erases boxes that have room to move until none has. Working down from the whole set needs no
/// guess about a box still being examined, which is where recursive versions go wrong.
#[inline]
pub fn frozen<const N: usize>(board: &Board<N>, mut boxes: Bits<N>) -> Bits<N> {
    let shift = |set: Bits<N>, direction| board.frame.shift(&set, direction);
    loop {
        let loose = boxes & with_room(board.floor - boxes, board.live - boxes, shift);
        if loose.is_empty() {
            return boxes;
        }
        boxes -= loose;
    }
}

/// Whether the box just pushed to `moved` has frozen some box off a goal. It need not be in `boxes`.
#[inline]
pub fn is_deadlock<const N: usize>(board: &Board<N>, boxes: &Bits<N>, moved: Cell) -> bool {
    let along = |direction: Direction| {
        let ends = [direction, direction.opposite()].map(|side| board.frame.next(moved, side));
        ends.iter().all(|&end| board.floor.has(end) && !boxes.has(end))
            && ends.iter().any(|&end| board.live.has(end))
    };
    if along(Left) || along(Up) {
        false
    } else if N <= UNROLLED_WORDS {
        !frozen(board, boxes.with(moved)).is_subset(&board.goals)
    } else {
        is_local_deadlock(board, boxes, moved)
    }
}

/// The same with only the boxes near `moved`. Leaving out the others can only miss a deadlock.
fn is_local_deadlock<const N: usize>(board: &Board<N>, boxes: &Bits<N>, moved: Cell) -> bool {
    let around = |set| patch::around(&board.frame, set, moved);
    let (floor, live) = (around(&board.floor), around(&board.live));
    let mut boxes = around(boxes) & patch::INNER | patch::CENTRE;
    while boxes & patch::CENTRE != 0 {
        let loose = boxes & with_room(floor & !boxes, live & !boxes, patch::shift);
        if loose == 0 {
            return boxes & !around(&board.goals) != 0;
        }
        boxes &= !loose;
    }
    false
}

/// The squares between two `free` ones, of which one is `live`.
#[inline]
fn with_room<Set>(free: Set, live: Set, shift: impl Fn(Set, Direction) -> Set) -> Set
where
    Set: Copy + BitAnd<Output = Set> + BitOr<Output = Set>,
{
    let along = |one, other| {
        shift(free, one) & shift(free, other) & (shift(live, one) | shift(live, other))
    };
    along(Left, Right) | along(Up, Down)
}

/// The boxes that a player who starts in `reach` can never move in `way`, given that the `fixed`
/// ones stay. Each box that he can move is erased, which can only widen his region.
pub fn stuck<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: Bits<N>,
    fixed: &Bits<N>,
    reach: Bits<N>,
) -> Bits<N> {
    erasures(board, way, boxes, fixed, reach).last().unwrap_or(boxes)
}

/// Whether the box on `cell` is among the [`stuck`] ones, which is mostly settled at once.
pub fn is_stuck<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    cell: Cell,
) -> bool {
    !board.sides_in(cell, reach).any(|side| board.can_move(way, boxes, cell, side))
        && erasures(board, way, *boxes, &Bits::EMPTY, *reach).all(|left| left.has(cell))
}

/// The boxes that are left after each round of erasing.
fn erasures<const N: usize>(
    board: &Board<N>,
    way: Way,
    mut boxes: Bits<N>,
    fixed: &Bits<N>,
    mut reach: Bits<N>,
) -> impl Iterator<Item = Bits<N>> {
    let mut is_first = true;
    std::iter::from_fn(move || {
        if !std::mem::take(&mut is_first) && !boxes.is_empty() {
            reach = board.frame.flood(reach, &(board.floor - boxes));
        }
        let loose = board.steps(way, &boxes, &reach).movable() - *fixed;
        (boxes, reach) = (boxes - loose, reach | loose);
        (!loose.is_empty()).then_some(boxes)
    })
}
