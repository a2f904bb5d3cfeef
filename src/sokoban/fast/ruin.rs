//! Takes back the moves in one window of the board and keeps the rest, as in large neighbourhood
//! search (Shaw, 1998).
//!
//! On a large board a search may have dozens of things right and one wrong. Going back to before the
//! mistake would lose all that it has done since, most of which had nothing to do with it.

use super::fess::macros::{Macro, MacroGenerator, Range};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::Position;
use crate::sokoban::deadlock::filter::DeadlockFilter;

/// Stands for the number of regions, which is of no interest here.
const MORE_THAN_TOUCH: u16 = 4;

/// Most moves are short, so those are tried first.
const SHORT_MOVES: usize = 8;

pub struct Ruin<const N: usize> {
    /// The moves that begin or end here are taken back.
    pub window: Bits<N>,
    /// How many other moves may be lost, because they can no longer be made.
    pub most_lost: usize,
}

impl<const N: usize> Ruin<N> {
    /// `trail` with its first `kept` positions, and then the moves that are left. `None` if too many
    /// are lost.
    pub fn apply(
        &self,
        filter: &DeadlockFilter<N>,
        trail: &[Position<N>],
        kept: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Position<N>>>, Stop> {
        let (board, mut rest, mut lost) = (filter.board, trail[..kept].to_vec(), 0);
        let mut generator = MacroGenerator::new(board);
        for pair in trail[kept - 1..].windows(2) {
            let (before, after, here) = (pair[0], pair[1], rest[rest.len() - 1]);
            let (from, to) = (before.boxes - after.boxes, after.boxes - before.boxes);
            if self.window.meets(&(from | to)) {
                continue;
            }
            let next = match here == before {
                true => Some(after),
                false => repeat(&mut generator, filter, &here, (&from, &to), &after, meter)?,
            };
            rest.extend(next);
            lost += usize::from(next.is_none());
            if lost > self.most_lost {
                return Ok(None);
            }
        }
        Ok(Some(rest))
    }
}

/// The position once the box on `from` has gone `to` its square, if it can do so from `here`. The
/// player ends on the side that he did `after` the original move, if he can.
fn repeat<const N: usize>(
    generator: &mut MacroGenerator<N>,
    filter: &DeadlockFilter<N>,
    here: &Position<N>,
    (from, to): (&Bits<N>, &Bits<N>),
    after: &Position<N>,
    meter: &mut Meter,
) -> Result<Option<Position<N>>, Stop> {
    if !from.meets(&here.boxes) || to.meets(&here.boxes) {
        return Ok(None);
    }
    let board = filter.board;
    meter.spend(6 * flood_work(N))?;
    let (old_reach, mut best) = (board.reach(after), None);
    generator.set_position(&here.boxes, &board.reach(here), MORE_THAN_TOUCH);
    for wanted in [None, Some(to)] {
        let emit = |motion: Macro| {
            let is_as_before = old_reach.has(board.frame.next(motion.to, motion.side));
            if to.has(motion.to) && (best.is_none() || is_as_before) {
                best = Some(motion.applied_to(&here.boxes));
            }
        };
        let range = Range { shortest: SHORT_MOVES, wanted };
        if generator.generate(filter, from, range, emit, meter)? || best.is_some() {
            break;
        }
    }
    Ok(best)
}
