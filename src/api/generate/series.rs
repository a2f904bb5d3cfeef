//! Makes the puzzle that has a given number in a series.
//!
//! Each number has its own stream of random choices. So any thread or machine can make any puzzle,
//! and only a repeat of an earlier one has to be made again, in order.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::keys::KeySet;
use super::options::GenerateOptions;
use crate::api::solver::{Attempt, Solver};
use crate::search::control::{MILLISECOND, Work};
use crate::search::difficulty::Difficulty;
use crate::search::generate::{Made, Maker, Request, Target};
use crate::search::problem::Cost;

/// What a rising series spends to find out how far it can go.
const PROBE_WORK: Work = 500 * MILLISECOND;

pub struct Series<Puzzle, Solution> {
    pub maker: Box<dyn Maker<Puzzle = Puzzle, Solution = Solution>>,
    pub options: GenerateOptions,
    pub solver: Solver,
    /// The keys that no puzzle may have.
    pub excluded: KeySet,
    pub rise: OnceLock<Rise>,
}

/// The ends of a rising series, in the figure that it goes by.
#[derive(Clone, Copy)]
pub enum Rise {
    Length(Cost, Cost),
    Difficulty(Difficulty, Difficulty),
}

impl<Puzzle, Solution> Series<Puzzle, Solution> {
    /// `repeat` is given only for the second try: the first try's puzzle, and the earlier keys, of
    /// which it has one.
    pub fn make(
        &self,
        number: usize,
        repeat: Option<(&Puzzle, &KeySet)>,
    ) -> (Made<Puzzle, Solution>, Attempt<'static>) {
        let (repeat, earlier) = repeat.unzip();
        let target = self.target(number, repeat.is_some());
        let random = self.random(2 * number as u64 + u64::from(repeat.is_some()));
        let is_taken =
            |key| self.excluded.contains(key) || earlier.is_some_and(|it| it.contains(key));
        let attempt = self.solver.attempt();
        let request =
            Request { target: &target, random, is_taken: &is_taken, control: &attempt.control };
        (self.maker.make(request, repeat), attempt)
    }

    fn random(&self, stream: u64) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.options.seed);
        random.set_stream(stream);
        random
    }

    /// There are few very short puzzles, so after a repeat a rising series allows longer ones.
    fn target(&self, number: usize, is_repeat: bool) -> Target {
        let GenerateOptions { count, target, is_rising, .. } = &self.options;
        let mut target = target.clone();
        if !is_rising {
            return target;
        }
        let (done, all) = (number as u64 - 1, (*count as u64 - 1).max(1));
        let stage = |first: u32, last: u32| first + (u64::from(last - first) * done / all) as u32;
        match *self.rise.get_or_init(|| self.find_rise()) {
            Rise::Length(first, last) => {
                let least = stage(first, last);
                let above = 2 + least / 8 + 3 * u32::from(is_repeat);
                target.length = band(least, 0, above, &target.length);
            }
            Rise::Difficulty(first, last) => {
                let within = target.difficulty.start().0..=target.difficulty.end().0;
                let (least, most) = band(stage(first.0, last.0), 20, 20, &within).into_inner();
                target.difficulty = Difficulty(least)..=Difficulty(most);
            }
        }
        target
    }

    /// It goes by difficulty if a range of that was asked for, or else by length. An open range ends
    /// at the usual length, or somewhat short of the hardest puzzle that a brief search finds.
    fn find_rise(&self) -> Rise {
        let Target { length, difficulty, .. } = &self.options.target;
        if *difficulty != Target::ANY_DIFFICULTY {
            let last = Some(*difficulty.end()).filter(|&it| it < Difficulty::MAX);
            let last = last.unwrap_or_else(|| Difficulty(self.probe().1.0.saturating_sub(50)));
            let first = last.min(Difficulty(300)).max(*difficulty.start());
            return Rise::Difficulty(first, last.max(first));
        }
        let last = Some(*length.end()).filter(|&it| it < Cost::MAX).or(self.maker.usual_longest());
        let last = last.unwrap_or_else(|| self.probe().0 * 2 / 3);
        let first = last.min(2).max(*length.start());
        Rise::Length(first, last.max(first))
    }

    /// The length and the difficulty of the hardest puzzle that a brief search finds.
    fn probe(&self) -> (Cost, Difficulty) {
        let length = self.options.target.length.clone();
        let target = Target { length, is_hardest: true, is_polished: true, ..Target::default() };
        let attempt = self.solver.attempt_within(None, Some(PROBE_WORK));
        let (random, control) = (self.random(0), &attempt.control);
        let made = self
            .maker
            .make(Request { target: &target, random, is_taken: &|_| false, control }, None);
        made.map_or((1, Difficulty(0)), |it| (it.length, it.difficulty))
    }
}

/// From `below` under `value` to `above` over it, as far as that is `within` the range.
fn band(value: u32, below: u32, above: u32, within: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    value.saturating_sub(below).max(*within.start())
        ..=value.saturating_add(above).min(*within.end())
}
