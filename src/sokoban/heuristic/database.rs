//! The known [conflicts](super::conflicts) of a level, for pushes or for pulls. All its searches
//! share them.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::conflicts::{ConflictSet, Conflicts, Lookup};
use super::costs::StepCosts;
use super::matching::Distances;
use super::patterns::{LARGEST_PATTERN, Patterns};
use super::potential::Potential;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::platform::Instant;
use crate::search::problem::Cost;
use crate::search::sync::{Padded, lock};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Step, Way};

/// The widest board, in words, that gets a database. Testing it in a `const` block keeps the code
/// that needs one from being compiled for wider boards.
pub const WIDEST_BOARD: usize = 64;

/// A pattern table is built once the searches have spent this many times its cost.
const PAYBACK: Work = 2;

pub struct Database<const N: usize> {
    pub way: Way,
    pub costs: StepCosts,
    pub potential: Potential,
    next_stage: OnceLock<Box<Self>>,
    conflicts: Conflicts<N>,
    /// The size of the largest groups whose table has been begun.
    begun: AtomicUsize,
    /// The work of the searches that use this database. It decides when larger tables are built.
    searched: Padded<AtomicU64>,
    sample: Mutex<Option<Position<N>>>,
    wants_samples: AtomicBool,
    entries: AtomicU64,
    nanoseconds: AtomicU64,
}

impl<const N: usize> Database<N> {
    /// Whether the level has at least two boxes, and is not too large.
    pub fn suits(board: &Board<N>) -> bool {
        board.goals.len() >= 2 && Self::fits(board)
    }

    pub fn fits(board: &Board<N>) -> bool {
        const MOST_LIVE_SQUARES: usize = 600;
        N <= WIDEST_BOARD && board.live.len() <= MOST_LIVE_SQUARES
    }

    /// For the problem in which steps have `costs`, by which `distances` are measured. `None` if
    /// the boxes have no matching to the targets.
    pub fn new(
        board: &Board<N>,
        way: Way,
        (costs, distances): (StepCosts, &Distances),
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut potential = None;
        for root in board.roots(way) {
            if potential.is_none() {
                potential =
                    Potential::new(&board.push_graph, distances, &root, board.targets(way), meter)?;
            }
        }
        potential.map(|potential| Self::empty(way, costs, potential, meter)).transpose()
    }

    /// An empty database for the same problem with other dual values. No penalty carries over.
    pub fn with_potential(&self, potential: Potential, meter: &Meter) -> Result<Self, Stop> {
        Self::empty(self.way, self.costs.clone(), potential, meter)
    }

    fn empty(
        way: Way,
        costs: StepCosts,
        potential: Potential,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let conflicts = Conflicts::new(meter.memory());
        let (searched, entries, nanoseconds) = Default::default();
        Ok(Self {
            way,
            costs,
            potential,
            next_stage: OnceLock::new(),
            conflicts,
            begun: 1.into(),
            searched,
            sample: Mutex::new(None),
            wants_samples: false.into(),
            entries,
            nanoseconds,
        })
    }

    /// An empty database for the search in the other direction, at `costs`.
    pub fn reversed(
        &self,
        board: &Board<N>,
        costs: &StepCosts,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let way = self.way.reversed();
        let distances = Distances::at_costs(board, way, costs, meter)?;
        Self::new(board, way, (costs.clone(), &distances), meter)
    }

    /// There is only one next stage, so this gives `None` to a second caller.
    pub fn keep_as_next_stage(&self, next: Self) -> Option<&Self> {
        self.next_stage.set(Box::new(next)).ok()?;
        self.stages().nth(1)
    }

    /// This one, and those of the stages after it.
    pub fn stages(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.next_stage.get().map(Box::as_ref))
    }

    /// Offers a position that a search is expanding to the learner threads, if there are any.
    #[inline]
    pub fn offer_sample(&self, position: &Position<N>) {
        if self.wants_samples.load(Relaxed)
            && let Ok(mut sample) = self.sample.try_lock()
        {
            *sample = Some(*position);
            self.wants_samples.store(false, Relaxed);
        }
    }

    pub fn take_sample(&self) -> Option<Position<N>> {
        self.wants_samples.store(true, Relaxed);
        lock(&self.sample).take()
    }

    /// What `step` costs beyond the fall in its box's potential. `None` if it leads to no target.
    #[inline]
    pub fn reduced_cost(&self, board: &Board<N>, step: Step) -> Option<Cost> {
        let side = self.way.side(step.direction);
        let at = |cell| self.potential.of(board.push_graph.state_beside(cell, side));
        Some(self.costs.of(self.way, step) + at(board.destination(step))? - at(step.from)?)
    }

    /// The entries of the pattern tables so far, and the time that they took.
    pub fn built(&self) -> (u64, Duration) {
        (self.entries.load(Relaxed), Duration::from_nanos(self.nanoseconds.load(Relaxed)))
    }

    /// The conflicts of any of a level's boxes. `None` if they are lost.
    #[inline]
    pub fn conflict_set(
        &self,
        position: &Position<N>,
        lookup: &mut Lookup<N>,
        meter: &mut Meter,
    ) -> Result<Option<ConflictSet<N>>, Stop> {
        let conflict_set = self.conflicts.conflict_set(position, lookup);
        meter.spend(lookup.work)?;
        Ok(conflict_set)
    }

    /// Records a proven penalty, if there is room. Conflicts are never dropped, so they may take only
    /// a small part of the memory.
    pub fn record(&self, group: &Bits<N>, reach: Bits<N>, penalty: Cost, meter: &Meter) {
        self.conflicts.insert(group, reach, penalty, meter.memory().limit() / 16);
    }

    /// Adds `work` to the searches' total, and builds the next pattern table once that repays its
    /// cost. Pairs are built at once. A table that does not fit in memory is skipped.
    pub fn invest(&self, board: &Board<N>, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        let searched = self.searched.fetch_add(work, Relaxed).saturating_add(work);
        let size = self.begun.load(Relaxed) + 1;
        if size > LARGEST_PATTERN.min(board.goals.len())
            || (size > 2 && searched / PAYBACK < Patterns::build_work(board, size))
            || self.begun.compare_exchange(size - 1, size, Relaxed, Relaxed).is_err()
        {
            return Ok(());
        }
        let started = Instant::now();
        let result = self.tabulate(board, size, meter);
        self.nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        if result == Err(Stop::Memory) { Ok(()) } else { result }
    }

    /// Keeps only the groups that cost more than their parts are known to.
    fn tabulate(&self, board: &Board<N>, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let patterns = Patterns::new(board, self.way, (&self.costs, &self.potential), size, meter)?;
        self.entries.fetch_add(patterns.entries, Relaxed);
        let lookup = &mut Lookup::default();
        patterns.for_each_conflict(meter, |group, reach, penalty, meter| {
            let known = self.conflict_set(&Position::within(group, &reach), lookup, meter)?;
            if known.is_some_and(|known| known.penalty < penalty) {
                lookup.release();
                self.record(&group, reach, penalty, meter);
            }
            Ok(())
        })
    }
}
