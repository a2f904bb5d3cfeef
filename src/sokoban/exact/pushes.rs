//! Sokoban where only pushes count: a move is one push, and walking is free.

use std::hint::select_unpredictable;

use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::problem::{Successor, Successors};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::tables::Tables;

/// Appends the positions one push or one pull away.
pub fn expand<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    position: &Position<N>,
    out: &mut Successors<Position<N>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (board, filter) = (tables.board, tables.deadlocks.filter(way));
    let (boxes, reach) = (&position.boxes, board.reach(position));
    let steps = pi_corral::steps(board, way, boxes, &reach);
    let (boxes_hash, began) = (board.boxes_hash(boxes), meter.spent());
    meter.spend(2 * flood_work(N))?;
    // A box on one of these cannot split the player's region, so the next flood can start from the
    // rest of that region.
    let never_splits = match position.player {
        Cell::ANYWHERE => Bits::EMPTY,
        _ => board.frame.bypassed(&reach) | (board.floor - reach),
    };
    for step in steps.iter() {
        meter.spend(filter.work() + flood_work(N) + 30)?;
        if let Some(next) = filter.after(boxes, step) {
            let to = board.destination(step);
            let kept = select_unpredictable(never_splits.has(to), reach.without(to), Bits::EMPTY);
            let region = board.frame.flood(kept.with(next.player), &(board.floor - next.boxes));
            let state = Position::within(next.boxes, &region);
            let hash = board.hash_after(boxes_hash, step.from, to, state.player);
            debug_assert!(state == board.normalised(&next));
            debug_assert_eq!(hash, board.hash(&state));
            out.push(Successor { state, hash, cost: 1 })?;
        }
    }
    tables.deadlocks.invest(way, meter.spent() - began, meter)
}

/// Appends the solved position, once for each region that the player could be in.
pub fn goals<const N: usize>(
    board: &Board<N>,
    out: &mut Successors<Position<N>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    for region in board.frame.regions(board.floor - board.goals) {
        meter.spend(flood_work(N) + board.goals.len() as u64)?;
        let state = Position::within(board.goals, &region);
        out.push(Successor { state, hash: board.hash(&state), cost: 0 })?;
    }
    Ok(())
}
