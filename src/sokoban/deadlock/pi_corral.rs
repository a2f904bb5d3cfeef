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
//! hold for pulls. A PI-corral that no push can open is a deadlock in either metric.

use super::freeze;

use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::{Bits, UNROLLED_WORDS};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Step, Way};
use crate::sokoban::board::{Board, Steps};

/// On a large board a corral may take in its neighbours for ever, and a long fence prunes little.
const LONGEST_FENCE: usize = 16;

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
    pushes_near(board, boxes, reach, &board.floor)
}

/// The same, looking only at the corrals that meet `near`.
#[inline]
pub fn pushes_near<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    near: &Bits<N>,
) -> Steps<N> {
    let all = board.steps(Way::Push, boxes, reach);
    let fences = fences(board, boxes, reach, near);
    fences.map(|fence| all.of(&fence)).min_by_key(Steps::count).unwrap_or(all)
}

/// Whether a PI-corral can never be opened, given that only the `viable` boxes have a push now that
/// may lead to a solution.
#[inline]
pub fn is_deadlock<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    viable: &Bits<N>,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (frame, shut) = (&board.frame, board.floor - *boxes - *reach);
    let mut untried = shut - frame.flood(frame.beside(viable) & shut, &shut);
    while let Some(cell) = untried.first() {
        let mut corral = frame.region(cell, &untried);
        if fence_of(board, boxes, reach, viable, &mut corral).is_some() {
            return Ok(true);
        }
        meter.spend(flood_work(N) * (frame.beside(&corral) & *boxes).len() as Work)?;
        untried -= corral;
    }
    Ok(false)
}

/// The fences of the PI-corrals that meet `near`. A corral that another has taken in is not tried
/// again on its own.
pub fn fences<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    near: &Bits<N>,
) -> impl Iterator<Item = Bits<N>> {
    let shut = board.floor - *boxes - *reach;
    let mut untried = shut & *near;
    std::iter::from_fn(move || {
        loop {
            let mut corral = board.frame.region(untried.first()?, &shut);
            let fence = fence_of(board, boxes, reach, &Bits::EMPTY, &mut corral);
            untried -= corral;
            if fence.is_some() {
                return fence;
            }
        }
    })
}

/// Widens `corral` and its fence until only inward pushes are left, if that can be done without
/// the `excluded` boxes.
fn fence_of<const N: usize>(
    board: &Board<N>,
    boxes: &Bits<N>,
    reach: &Bits<N>,
    excluded: &Bits<N>,
    corral: &mut Bits<N>,
) -> Option<Bits<N>> {
    let frame = &board.frame;
    let mut fence = frame.beside(corral) & *boxes;
    while !fence.meets(excluded) && (N <= UNROLLED_WORDS || fence.len() <= LONGEST_FENCE) {
        let is_viable = |push: &Step| {
            let to = board.destination(*push);
            !freeze::is_deadlock(board, &fence.moved(push.from, to), to)
        };
        let now = board.steps(Way::Push, &fence, reach);
        let lands_in = |push: &Step, squares: &Bits<N>| squares.has(board.destination(*push));
        if now.iter().any(|push| lands_in(&push, reach) && is_viable(&push)) {
            return None;
        }

        // What stands in the way of any other push that will be legal once the other boxes have gone.
        let mut obstacles = Bits::EMPTY;
        let later = board.steps(Way::Push, &fence, &(board.floor - fence - *corral));
        for push in later.iter() {
            let (behind, to) =
                (frame.next(push.from, push.direction.opposite()), board.destination(push));
            let is_clear = reach.has(behind) && (corral.has(to) || reach.has(to));
            if !is_clear && is_viable(&push) {
                obstacles |= Bits::only(behind).with(to) - *reach - *corral;
            }
        }
        if obstacles.is_empty() {
            let work_remains = corral.meets(&board.goals) || !fence.is_subset(&board.goals);
            return work_remains.then_some(fence);
        }
        *corral |= frame.flood(obstacles - *boxes, &(board.floor - *boxes));
        fence |= (frame.beside(corral) | obstacles) & *boxes;
    }
    None
}
