//! Tables that every search of a level shares. Each is built only once it is likely to pay.

use std::sync::OnceLock;
use std::time::Duration;

use super::board::Board;
use super::board::position::Way;
use super::deadlock;
use super::deadlock::filter::DeadlockTables;
use super::heuristic::costs::StepCosts;
use super::heuristic::database::Database;
use super::heuristic::matching::Distances;
use crate::search::control::Meter;
use crate::search::outcome::Stop;

pub struct Tables<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub deadlocks: DeadlockTables<'a, N>,
    ways: [OneWay<N>; 2],
}

#[derive(Default)]
struct OneWay<const N: usize> {
    distances: OnceLock<Distances>,
    database: OnceLock<Option<Database<N>>>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(board: &'a Board<N>, deadlock: deadlock::Params) -> Self {
        let deadlocks = DeadlockTables::new(board, deadlock);
        Self { board, deadlocks, ways: Default::default() }
    }

    /// Empty tables of the same kind for another board.
    pub fn for_board<'b>(&self, board: &'b Board<N>) -> Tables<'b, N> {
        Tables::new(board, self.deadlocks.params)
    }

    pub fn untuned(board: &'a Board<N>) -> Self {
        Self::new(board, Default::default())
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
            && Database::suits(self.board)
            && let Some(distances) = self.distances(way, meter)?
        {
            let costs = (StepCosts::uniform(self.board.frame, 1), distances);
            let database = Database::new(self.board, way, costs, meter)?;
            slot.get_or_init(|| database);
        }
        Ok(slot.get().and_then(Option::as_ref))
    }
}
