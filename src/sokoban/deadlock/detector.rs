//! The proofs that are too dear for every child, and are run on those picked for expansion.

use ahash::HashMap;

use super::corral::CorralProofs;
use super::filter::DeadlockTables;
use super::freeze;
use super::walled::{BipartiteMatching, Walled};
use crate::search::control::Meter;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::{Bits, Cell, MOST_WORDS};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};

/// A box has gone `from` one square `to` another. The player was on `player` before that.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub from: Cell,
    pub to: Cell,
    pub player: Cell,
}

/// One thread's late deadlock tests, with what they have learned. All are sound for any search.
pub struct DeadlockDetector<'a, const N: usize> {
    tables: &'a DeadlockTables<'a, N>,
    corrals: CorralProofs<N>,
    /// For each way, by the set of stuck boxes.
    walled: [HashMap<Bits<N>, Walled<N>>; 2],
    walled_lease: Lease,
    matching: BipartiteMatching<N>,
}

impl<'a, const N: usize> DeadlockDetector<'a, N> {
    const MOST_WALLED_BYTES: usize = 24 << 20;

    pub fn new(tables: &'a DeadlockTables<'a, N>, memory: &Memory) -> Self {
        Self {
            tables,
            corrals: CorralProofs::new(memory),
            walled: Default::default(),
            walled_lease: memory.empty_lease(),
            matching: BipartiteMatching::new(tables.board),
        }
    }

    /// Whether a search in `way` can never finish from `position`. Only the corrals with a box of
    /// `near` in their fence are tried.
    pub fn is_deadlock(
        &mut self,
        way: Way,
        position: &Position<N>,
        reach: &Bits<N>,
        near: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = self.tables.board;
        meter.spend(4 * flood_work(N))?;
        let stuck = freeze::stuck(board, way, position.boxes, &Bits::EMPTY, *reach);
        Ok(!stuck.is_subset(board.targets(way))
            || self.is_walled_off(way, position, &stuck, None, meter)?
            || (way == Way::Push
                && self.corrals.is_deadlock(self.tables, position, reach, &stuck, near, meter)?))
    }

    /// The same where the position before the last move passed. Only what the move can have changed
    /// is tested. `stuck` holds the boxes that were stuck before it, and is brought up to date.
    pub fn is_deadlock_after(
        &mut self,
        way: Way,
        (position, reach): (&Position<N>, &Bits<N>),
        last: LastMove,
        stuck: &mut Bits<N>,
        near: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = self.tables.board;
        meter.spend(flood_work(N) / 2)?;
        // If the box can be erased, what is left is no harder than the position before.
        let is_stuck = freeze::is_stuck(board, way, &position.boxes, reach, last.to);
        if is_stuck {
            meter.spend(8 * flood_work(N))?;
            *stuck = freeze::stuck(board, way, position.boxes, &Bits::EMPTY, *reach);
        }
        Ok(!stuck.is_subset(board.targets(way))
            || self.is_walled_off(way, position, stuck, (!is_stuck).then_some(last), meter)?
            || (way == Way::Push
                && self.corrals.is_deadlock(self.tables, position, reach, stuck, near, meter)?))
    }

    /// A cheap part of that, for the position just after a push: whether a box has been frozen on a
    /// goal, in the way of the others.
    #[inline]
    pub fn is_newly_walled_off(
        &mut self,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = self.tables.board;
        let placed =
            board.frame.beside(&Bits::only(position.player)) & position.boxes & board.goals;
        if placed.is_empty() {
            return Ok(false);
        }
        meter.spend(flood_work(N))?;
        let frozen = freeze::frozen(board, position.boxes);
        Ok(frozen.meets(&placed)
            && self.is_walled_off(Way::Push, position, &frozen, None, meter)?)
    }

    fn is_walled_off(
        &mut self,
        way: Way,
        position: &Position<N>,
        stuck: &Bits<N>,
        last: Option<LastMove>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = self.tables.board;
        if N == MOST_WORDS {
            return Ok(false);
        }
        meter.spend(50 + 2 * N as u64)?;
        let walled = self.walled[way as usize].get(stuck);
        if let Some((walled, LastMove { from, to, player })) = walled.zip(last)
            && walled.keeps_choices([from, player], [to, position.player])
        {
            return Ok(walled.is_sealed(position));
        }
        meter.spend((12 + 2 * N as u64) * board.goals.len() as u64)?;
        if let Some(walled) = walled {
            return Ok(walled.is_deadlock(position, stuck, &mut self.matching));
        }
        let walled = Walled::new(board, way, stuck, meter)?;
        let verdict = walled.is_deadlock(position, stuck, &mut self.matching);
        let bytes = self.walled_lease.bytes() + walled.bytes();
        if bytes <= Self::MOST_WALLED_BYTES && self.walled_lease.resize(bytes).is_ok() {
            self.walled[way as usize].insert(*stuck, walled);
        } else {
            self.walled = Default::default();
            self.walled_lease.resize(0)?;
        }
        Ok(verdict)
    }
}
