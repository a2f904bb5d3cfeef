//! The tests that are cheap enough for every child, and the tables that they read.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::freeze;
use super::groups::{DeadGroups, LARGEST_GROUP};
use super::params::Params;
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::search::sync::{Padded, SharedSet};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::position::{Position, Step, Way};

/// The boxes around a corral with the player's region among them, and the corral's squares.
pub type Corral<const N: usize> = (Position<N>, Bits<N>);

/// Tables of ever larger dead groups. Each is built only once it is likely to pay.
pub struct DeadlockTables<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub params: Params,
    ways: [OneWay<N>; 2],
    dead_corrals: OnceLock<Option<SharedSet<Corral<N>>>>,
}

#[derive(Default)]
struct OneWay<const N: usize> {
    /// Groups of two boxes, of three, and so on.
    groups: [OnceLock<DeadGroups<N>>; LARGEST_GROUP - 1],
    groups_begun: AtomicUsize,
    /// The work of all the searches in this way, which is what pays for larger groups.
    searched: Padded<AtomicU64>,
}

impl<'a, const N: usize> DeadlockTables<'a, N> {
    pub fn new(board: &'a Board<N>, params: Params) -> Self {
        Self { board, params, ways: Default::default(), dead_corrals: OnceLock::new() }
    }

    /// From now on, a corral that one detector proves dead is known to all. It is of use only once
    /// there is a second thread, and so a second detector.
    pub fn share_proofs(&self, memory: &Memory) {
        const MOST_BYTES: usize = 4 << 20;
        let new = || SharedSet::new(memory, MOST_BYTES.min(memory.limit() / 64)).ok();
        self.dead_corrals.get_or_init(new);
    }

    pub(super) fn dead_corrals(&self) -> Option<&SharedSet<Corral<N>>> {
        self.dead_corrals.get()?.as_ref()
    }

    /// Credits the `work` of a guided search in `way` towards the next table.
    pub fn invest_lightly(&self, way: Way, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        self.invest(way, work / self.params.guided_discount, meter)
    }

    /// The same for an exact search. A table that does not fit in memory is done without.
    pub fn invest(&self, way: Way, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        let tables = &self.ways[way as usize];
        let begun = tables.groups_begun.load(Relaxed);
        let (size, work) = (begun + 2, meter.batched(work));
        // Threads slow each other by adding to the credit, so they stop when it can buy nothing.
        if size > self.params.largest_group.min(LARGEST_GROUP).min(self.board.goals.len() - 1)
            || work == 0
            || (tables.searched.fetch_add(work, Relaxed) + work) / self.params.payback
                < DeadGroups::price(self.board, size)
            || tables.groups_begun.compare_exchange(begun, begun + 1, Relaxed, Relaxed).is_err()
        {
            return Ok(());
        }
        match DeadGroups::new(self.board, way, size, meter) {
            Ok(groups) => drop(tables.groups[begun].set(groups)),
            Err(Stop::Memory) => return Ok(()),
            Err(stop) => return Err(stop),
        }
        meter.control().trace(|| format!("built the dead groups of {size} boxes for {way}"));
        Ok(())
    }

    /// The tests, with the tables built so far.
    #[inline]
    pub fn filter(&self, way: Way) -> DeadlockFilter<'_, N> {
        self.filter_up_to(way, LARGEST_GROUP)
    }

    /// The same for the children of a guided search.
    #[inline]
    pub fn guided_filter(&self, way: Way) -> DeadlockFilter<'_, N> {
        self.filter_up_to(way, self.params.largest_guided_group)
    }

    #[inline]
    fn filter_up_to(&self, way: Way, size: usize) -> DeadlockFilter<'_, N> {
        let tables = self.ways[way as usize].groups.iter().take(size.saturating_sub(1));
        DeadlockFilter { board: self.board, way, groups: tables.rev().find_map(OnceLock::get) }
    }

    /// What [`Self::guided_filter`] leaves out, for a child that has been picked.
    #[inline]
    pub fn is_in_large_dead_group(
        &self,
        way: Way,
        others: &Bits<N>,
        moved: Cell,
        side: Direction,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let filter = self.filter(way);
        if filter.groups.is_none_or(|it| it.size() <= self.params.largest_guided_group) {
            return Ok(false);
        }
        meter.spend(filter.work())?;
        Ok(filter.is_deadlock(others, moved, side))
    }
}

#[derive(Clone, Copy)]
pub struct DeadlockFilter<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub way: Way,
    /// The largest groups, which take in all smaller ones.
    groups: Option<&'a DeadGroups<N>>,
}

impl<const N: usize> DeadlockFilter<'_, N> {
    /// The position after a legal step, with the player on his own square, unless it is lost.
    #[inline]
    pub fn after(&self, boxes: &Bits<N>, step: Step) -> Option<Position<N>> {
        let (next, moved) = (self.board.after(self.way, boxes, step), self.board.destination(step));
        (!self.is_deadlock(&boxes.without(step.from), moved, self.way.side(step.direction)))
            .then_some(next)
    }

    /// Whether a box has been lost by moving to `moved`, with the player now on `side` of it.
    #[inline]
    pub fn is_deadlock(&self, others: &Bits<N>, moved: Cell, side: Direction) -> bool {
        (self.way == Way::Push && freeze::is_deadlock(self.board, others, moved))
            || self.groups.is_some_and(|groups| groups.is_deadlock(others, moved, side))
    }

    /// What one test costs.
    #[inline]
    pub fn work(&self) -> Work {
        let boxes = self.board.goals.len() as Work;
        let lookups =
            self.groups.map_or(0, |groups| [1, boxes, boxes * boxes / 2][groups.size() - 2]);
        10 + N.min(UNROLLED_WORDS) as Work * 2 + N as Work * lookups
    }
}
