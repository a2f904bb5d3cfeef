//! PI-corral pruning: when a closed area has to be opened anyway, open it now.
//!
//! ```text
//! ######
//! #xxxx#     The player cannot reach the corral `x`. Until a box of its fence moves, nothing in
//! ##$$ #     it changes. If every push that could be the first goes into the corral (I), and the
//! # @  #     player can make each of them now (P), then making one now loses nothing.
//! ```
//!
//! That keeps a solution with the fewest pushes, but not one with the fewest moves, and it does not
//! hold for pulls.

use super::freeze;
use crate::grid::Direction;
use crate::sokoban::bits::Bits;
use crate::sokoban::board::{Board, Steps};
use crate::sokoban::position::{Step, Way};

/// The steps worth trying in either way.
#[inline]
pub fn steps<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> Steps<N> {
    if way == Way::Push { pushes(board, boxes, reach) } else { board.steps(way, boxes, reach) }
}

/// The pushes worth trying: those of the best PI-corral's fence, or else all.
#[inline]
pub fn pushes<const N: usize>(board: &Board<N>, boxes: &Bits<N>, reach: &Bits<N>) -> Steps<N> {
    let all = board.steps(Way::Push, boxes, reach);
    let best = fences(board, boxes, reach).map(|fence| all.of(&fence)).min_by_key(Steps::count);
    best.unwrap_or(all)
}

/// The fence of each PI-corral.
pub fn fences<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> impl Iterator<Item = Bits<N>> {
    let corrals = board.frame.regions(board.floor - *boxes - *reach);
    corrals.filter_map(|corral| fence_of(board, boxes, reach, corral))
}

/// Widens `corral` and its fence until only inward pushes are left, if that can be done.
fn fence_of<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    mut corral: Bits<N>,
) -> Option<Bits<N>> {
    let frame = &board.frame;
    let mut fence = frame.beside(&corral) & *boxes;
    loop {
        // What stands in the way of a push that will be legal once the other boxes have gone.
        let mut obstacles = Bits::EMPTY;
        for direction in Direction::ALL {
            let (ahead, behind) = (direction, direction.opposite());
            let pushed = fence
                & frame.shift(&(board.floor - fence - corral), ahead)
                & frame.shift(&(board.live - fence), behind);
            let inward = pushed & frame.shift(&corral, behind) & frame.shift(reach, ahead);
            for from in (pushed - inward).iter() {
                let to = board.destination(Step { from, direction });
                if freeze::is_deadlock(board, &fence.moved(from, to), to) {
                    continue;
                }
                let blockers = Bits::only(frame.next(from, behind)).with(to) - *reach - corral;
                if blockers.is_empty() {
                    return None;
                }
                obstacles |= blockers;
            }
        }
        if obstacles.is_empty() {
            let work_remains = corral.meets(&board.goals) || !fence.is_subset(&board.goals);
            return work_remains.then_some(fence);
        }
        corral |= frame.flood(obstacles - *boxes, &(board.floor - *boxes));
        fence |= (frame.beside(&corral) | obstacles) & *boxes;
    }
}
