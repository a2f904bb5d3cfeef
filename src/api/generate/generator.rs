//! Gives the puzzles of a series, on one thread or on many.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::item::Item;
use super::keys::KeySet;
use super::options::GenerateOptions;
use super::order::{FirstTry, Order};
use super::series::Series;
use crate::api::solver::Solver;
use crate::search::generate::Maker;

/// An iterator over new puzzles. If one cannot be made, it gives a [`Shortfall`](crate::Shortfall)
/// and ends.
///
/// The solver's limits on time and work hold for each puzzle. With none, it gives up on a puzzle
/// after some seconds with no progress. The keys of the puzzles that it must not repeat count towards
/// the memory limit, at up to 60 bytes each. See [`Sokoban::generate`](crate::Sokoban::generate).
pub struct Generator<Puzzle, Solution> {
    series: Series<Puzzle, Solution>,
    selection: Selection,
    order: Order<Puzzle, Solution>,
    /// The last number that the iterator has looked at.
    last: usize,
}

/// Which numbers have to be made, and which of those are given out.
struct Selection {
    is_chosen: Box<dyn Fn(usize) -> bool + Send + Sync>,
    /// The numbers that an earlier run has made.
    kept: KeySet,
    /// Whether those that are not chosen are made too, so that none of them is repeated.
    makes_all: bool,
}

impl Selection {
    fn is_needed(&self, number: usize) -> bool {
        !self.kept.contains(number as u128) && (self.makes_all || (self.is_chosen)(number))
    }
}

impl<Puzzle: Clone, Solution> Generator<Puzzle, Solution> {
    pub(super) fn new(
        maker: impl Maker<Puzzle = Puzzle, Solution = Solution> + 'static,
        options: &GenerateOptions,
        solver: Solver,
    ) -> Self {
        let (memory, makes_all) = (solver.memory(), maker.has_few(&options.target));
        let (excluded, kept, order) =
            (KeySet::new(memory), KeySet::new(memory), Order::new(memory));
        let (maker, options, rise) = (Box::new(maker), options.clone(), Default::default());
        Self {
            series: Series { maker, options, solver, excluded, rise },
            selection: Selection { is_chosen: Box::new(|_| true), kept, makes_all },
            order,
            last: 0,
        }
    }

    /// Makes nothing that would count as a repeat of `puzzle`. If that is too much for the memory
    /// limit, the series ends at once with [`Stop::Memory`](crate::Stop::Memory).
    pub fn exclude(&mut self, puzzle: &Puzzle) {
        self.series.excluded.insert(self.series.maker.key(puzzle));
    }

    /// Takes `puzzle` as the one with this `number`, from an earlier run, and does not give it again.
    /// Returns `false`, and takes nothing, if it is excluded or repeats another.
    pub fn keep(&mut self, number: usize, puzzle: &Puzzle) -> bool {
        let Self { series, selection, order, .. } = self;
        let key = series.maker.key(puzzle);
        let number = number as u128;
        let is_allowed = !series.excluded.contains(key) && !selection.kept.contains(number);
        let is_kept = is_allowed && order.keys.insert(key) && selection.kept.insert(number);
        order.keys.has_lost_key |= selection.kept.has_lost_key;
        is_kept
    }

    /// Gives only the puzzles whose numbers are chosen, as for one shard of a series. Where there are
    /// so few puzzles that repeats are likely, the others are still made, to be compared.
    pub fn choose(&mut self, is_chosen: impl Fn(usize) -> bool + Send + Sync + 'static) {
        self.selection.is_chosen = Box::new(is_chosen);
    }

    /// Calls `listen` whenever a puzzle has been made, though a rising series gives none until its end.
    pub fn on_made(&mut self, listen: impl Fn() + Send + 'static) {
        self.order.on_made = Box::new(listen);
    }

    /// Gives `take` the same items as the iterator, in the same order, but makes them on all the
    /// solver's threads. To stop early, cancel the solver.
    pub fn for_each_in_parallel(self, take: impl FnMut(Item<Puzzle, Solution>) + Send)
    where
        Puzzle: Send,
        Solution: Send,
    {
        let Self { series, selection, order, last } = self;
        let has_ended = AtomicBool::new(order.has_ended);
        // The tries that wait for an earlier one are kept by their places among the jobs.
        let shared = Mutex::new((order, take, BTreeMap::new(), 0));
        let work = |index: usize, number: usize| {
            let first_try = FirstTry::new(&series, number);
            let (order, take, waiting, next) = &mut *shared.lock().unwrap();
            waiting.insert(index, first_try);
            while let Some(first_try) = waiting.remove(next).filter(|_| !order.has_ended) {
                *next += 1;
                order.add(&series, first_try, &selection.is_chosen);
                has_ended.fetch_or(order.has_ended, Relaxed);
                std::iter::from_fn(|| order.take(&series)).for_each(&mut *take);
            }
        };
        let numbers =
            (last..series.options.count).map(|it| it + 1).filter(|&it| selection.is_needed(it));
        let jobs = numbers.take_while(|_| !has_ended.load(Relaxed)).enumerate();
        series.solver.for_each(jobs, |(index, number), _| {
            // After a panic, no later puzzle can be given out.
            catch_unwind(AssertUnwindSafe(|| work(index, number))).unwrap_or_else(|panic| {
                has_ended.store(true, Relaxed);
                resume_unwind(panic)
            })
        });
        let (mut order, take, ..) = shared.into_inner().unwrap();
        order.end(&series);
        std::iter::from_fn(|| order.take(&series)).for_each(take);
    }
}

impl<Puzzle: Clone, Solution> Iterator for Generator<Puzzle, Solution> {
    type Item = Item<Puzzle, Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { series, selection, order, last } = self;
        loop {
            match order.take(series) {
                None if !order.has_ended => {}
                item => return item,
            }
            if *last == series.options.count {
                order.end(series);
                continue;
            }
            *last += 1;
            if selection.is_needed(*last) {
                let first_try = FirstTry::new(series, *last);
                order.add(series, first_try, &selection.is_chosen);
            }
        }
    }
}

impl<Puzzle, Solution> fmt::Debug for Generator<Puzzle, Solution> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("options", &self.series.options).finish_non_exhaustive()
    }
}
