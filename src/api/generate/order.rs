//! Takes the puzzles of a series in order of their numbers, and has each repeat made again.

use std::collections::VecDeque;
use std::time::Duration;

use super::item::{Generated, Item, Shortfall};
use super::keys::KeySet;
use super::series::Series;
use crate::search::generate::{Candidate, Made, Miss};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

/// A puzzle that was made with no regard to the others.
pub struct FirstTry<Puzzle, Solution> {
    number: usize,
    made: Made<Puzzle, Solution>,
    time: Duration,
    work: u64,
}

impl<Puzzle, Solution> FirstTry<Puzzle, Solution> {
    pub fn new(series: &Series<Puzzle, Solution>, number: usize) -> Self {
        let (made, attempt) = series.make(number, None);
        Self { number, made, time: attempt.elapsed(), work: attempt.work() }
    }
}

pub struct Order<Puzzle, Solution> {
    /// Of the puzzles so far, and of those that are kept from an earlier run.
    pub keys: KeySet,
    /// What is ready to be given out, or in a rising series waits for the end.
    items: VecDeque<Item<Puzzle, Solution>>,
    pub has_ended: bool,
    pub on_made: Box<dyn Fn() + Send>,
}

impl<Puzzle, Solution> Order<Puzzle, Solution> {
    pub fn new(memory: &Memory) -> Self {
        let (keys, items) = (KeySet::new(memory), VecDeque::new());
        Self { keys, items, has_ended: false, on_made: Box::new(|| ()) }
    }

    /// It is given out only if it `is_chosen`.
    pub fn add(
        &mut self,
        series: &Series<Puzzle, Solution>,
        first_try: FirstTry<Puzzle, Solution>,
        is_chosen: &dyn Fn(usize) -> bool,
    ) {
        let FirstTry { number, mut made, mut time, mut work } = first_try;
        if self.keys.has_lost_key || series.excluded.has_lost_key {
            made = Err(Stop::Memory.into());
        } else if let Some(repeat) = made.as_ref().ok().filter(|it| self.keys.contains(it.key)) {
            let attempt;
            (made, attempt) = series.make(number, Some((&repeat.puzzle, &self.keys)));
            (time, work) = (time + attempt.elapsed(), work + attempt.work());
        }
        let generated = |Candidate { puzzle, solution, length, difficulty, .. }| {
            let (length, difficulty) = (length as usize, difficulty.figure());
            Generated { number, puzzle, solution, length, difficulty, time, work }
        };
        match made {
            Ok(candidate) => {
                self.keys.insert(candidate.key);
                if is_chosen(number) {
                    self.items.push_back(Ok(generated(candidate)));
                    (self.on_made)();
                }
            }
            Err(Miss { stop, nearest, has_repeated }) => {
                let nearest = nearest.map(|it| generated(*it).into());
                self.end(series);
                self.items.push_back(Err(Shortfall { number, stop, has_repeated, nearest }));
            }
        }
    }

    pub fn end(&mut self, series: &Series<Puzzle, Solution>) {
        if !std::mem::replace(&mut self.has_ended, true) && series.options.is_rising {
            let difficulty = |item: &Item<_, _>| item.as_ref().map_or(0.0, |it| it.difficulty);
            self.items.make_contiguous().sort_by(|a, b| difficulty(a).total_cmp(&difficulty(b)));
        }
    }

    /// The next item, if it is ready.
    pub fn take(&mut self, series: &Series<Puzzle, Solution>) -> Option<Item<Puzzle, Solution>> {
        (self.has_ended || !series.options.is_rising).then(|| self.items.pop_front())?
    }
}
