//! Tables that every search of a level shares. Each is built only once it is likely to pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::bits::{Bits, Cell};
use super::board::Board;
use super::bound::database::Database;
use super::bound::matching::Distances;
use super::deadlock::freeze;
use super::deadlock::groups::{Groups, LARGEST_GROUP};
use super::fess::hotspots::Hotspots;
use super::position::{Position, Step, Way};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

pub struct Tables<'a, const N: usize> {
    pub board: &'a Board<N>,
    ways: [OneWay<N>; 2],
    hotspots: OnceLock<Hotspots<N>>,
}

#[derive(Default)]
struct OneWay<const N: usize> {
    distances: OnceLock<Distances>,
    database: OnceLock<Option<Database<N>>>,
    /// Groups of two boxes, of three, and so on.
    groups: [OnceLock<Groups<N>>; LARGEST_GROUP - 1],
    groups_begun: AtomicUsize,
    /// The work of all the searches in this way, which is what pays for larger groups.
    searched: AtomicU64,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(board: &'a Board<N>) -> Self {
        Self { board, ways: Default::default(), hotspots: OnceLock::new() }
    }

    /// The entries of pattern databases so far, and the time that they took.
    pub fn built(&self) -> (u64, Duration) {
        let built = self.ways.iter().filter_map(|way| Some(way.database.get()?.as_ref()?.built()));
        built.fold((0, Duration::ZERO), |all, one| (all.0 + one.0, all.1 + one.1))
    }

    /// `None` where the level is too large for matching.
    #[inline]
    pub fn distances(&self, way: Way, meter: &mut Meter) -> Result<Option<&Distances>, Stop> {
        let slot = &self.ways[way as usize].distances;
        if slot.get().is_none() && Distances::suit(self.board) {
            let distances = Distances::new(self.board, way, meter)?;
            slot.get_or_init(|| distances);
        }
        Ok(slot.get())
    }

    /// `None` where the level has one box, is lost from the start, or is too large.
    #[inline]
    pub fn database(&self, way: Way, meter: &mut Meter) -> Result<Option<&Database<N>>, Stop> {
        let slot = &self.ways[way as usize].database;
        if slot.get().is_none()
            && let Some(distances) = self.distances(way, meter)?
        {
            let database = Database::new(self.board, way, distances, meter)?;
            slot.get_or_init(|| database);
        }
        Ok(slot.get().and_then(Option::as_ref))
    }

    pub fn hotspots(&self, meter: &mut Meter) -> Result<&Hotspots<N>, Stop> {
        if let Some(hotspots) = self.hotspots.get() {
            return Ok(hotspots);
        }
        let hotspots = Hotspots::new(self.board, meter)?;
        Ok(self.hotspots.get_or_init(|| hotspots))
    }

    /// Credits the `work` of an exact search in `way` towards the next table of dead groups.
    pub fn invest(&self, way: Way, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        self.build_groups(way, work, LARGEST_GROUP, meter)
    }

    /// The same for a guided search, which strays into fewer deadlocks. Tables pay it back later,
    /// and looking up groups of four costs it more than they save.
    pub fn invest_lightly(&self, way: Way, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        self.build_groups(way, work / 4, 3, meter)
    }

    /// Builds the next table once the credit is twice its price. One that does not fit in memory
    /// is done without.
    fn build_groups(
        &self,
        way: Way,
        work: Work,
        largest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let tables = &self.ways[way as usize];
        let begun = tables.groups_begun.load(Relaxed);
        let size = begun + 2;
        // Threads slow each other by adding to the credit, so they stop when it can buy nothing.
        if size > largest.min(self.board.goals.len() - 1)
            || (tables.searched.fetch_add(work, Relaxed) + work) / 2
                < Groups::price(self.board, size)
            || tables.groups_begun.compare_exchange(begun, begun + 1, Relaxed, Relaxed).is_err()
        {
            return Ok(());
        }
        match Groups::new(self.board, way, size, meter) {
            Ok(groups) => drop(tables.groups[begun].set(groups)),
            Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// The tests that are cheap enough for every child, with the tables built so far.
    #[inline]
    pub fn screen(&self, way: Way) -> Screen<'_, N> {
        let groups = &self.ways[way as usize].groups;
        Screen { board: self.board, way, groups: groups.iter().rev().find_map(OnceLock::get) }
    }
}

#[derive(Clone, Copy)]
pub struct Screen<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub way: Way,
    /// The largest groups, which take in all smaller ones.
    groups: Option<&'a Groups<N>>,
}

impl<const N: usize> Screen<'_, N> {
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
        (self.way == Way::Push && freeze::is_deadlock(self.board, &others.with(moved), moved))
            || self.groups.is_some_and(|groups| groups.is_deadlock(others, moved, side))
    }

    /// What one test costs.
    #[inline]
    pub fn work(&self) -> Work {
        let boxes = self.board.goals.len() as Work;
        let lookups =
            self.groups.map_or(0, |groups| [1, boxes, boxes * boxes / 2][groups.size() - 2]);
        10 + N as Work * (2 + lookups)
    }
}
