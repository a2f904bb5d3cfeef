//! Finds a solution, and then ever shorter ones, by beams of growing width.
//!
//! At each width one beam solves the whole puzzle, from the start or from the goal. Three more solve
//! shrinking stretches of the best solution again, each against the direction of the last, since a
//! beam wastes most of its steps near its end.

use std::ops::Range;

use super::beam::{Beam, Ending, Model};
use super::puzzle::Puzzle;
use super::stretch::{puzzle_of, reversed};
use super::{rows, shorten};
use crate::grid::Direction;
use crate::klotski::context::Context;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::fork_join::ForkJoin;
use crate::search::hash::hash_words;
use crate::search::outcome::{Counts, Stop};

/// The stretches of the rounds at one width, in tenths of the solution.
const STRETCHES: [Range<usize>; 4] = [0..10, 3..10, 3..8, 5..8];
const FIRST_WIDTH: usize = 32;
/// Beams that narrow often stall on a larger board than this, which starts at twice the width.
const MOST_CELLS_FOR_FIRST_WIDTH: usize = 100;
/// A larger board is first solved row by row, so that a limit in its first beam leaves a solution.
const MOST_CELLS_FOR_BEAM_FIRST: usize = 36;
const MOST_THREADS: usize = 64;

pub struct Improver<'a> {
    puzzle: &'a Puzzle,
    best: Option<Vec<Direction>>,
    /// Whether that is still the caller's solution, as it was given.
    is_given: bool,
    round: usize,
    /// The work of one thread in all the rounds.
    pub spent: Work,
    /// How many threads the last round had.
    pub threads: usize,
    /// The search that found the best solution.
    pub finder: &'static str,
}

impl<'a> Improver<'a> {
    pub fn new(puzzle: &'a Puzzle, context: &Context) -> Self {
        let steps = context.known.as_ref().map(|known| known.to_steps());
        let best = steps.map(|it| it.iter().map(|step| step.direction.opposite()).collect());
        Self {
            puzzle,
            is_given: best.is_some(),
            best,
            round: 0,
            spent: 0,
            threads: 1,
            finder: "beam",
        }
    }

    /// Whether it has yet to do the least that every puzzle gets.
    pub fn has_to_begin(&self) -> bool {
        self.is_given || self.best.is_none()
    }

    /// About how much work the next round takes on each thread.
    pub fn forecast(&self) -> Work {
        let steps = self.steps() * STRETCHES[self.round % STRETCHES.len()].len() / 10;
        (self.width() as Work).saturating_mul(steps as Work * Beam::node_work(self.puzzle.cells()))
    }

    /// Whether its beams have become `margin` times as wide as most puzzles of this size need.
    pub fn is_saturated(&self, margin: usize) -> bool {
        let doublings = (self.puzzle.cells() / 2).min(self.steps() / 8 + 2);
        self.width() / margin > 1 << doublings.min(24)
    }

    fn width(&self) -> usize {
        let skipped = usize::from(self.puzzle.cells() > MOST_CELLS_FOR_FIRST_WIDTH);
        FIRST_WIDTH << (skipped + self.round / STRETCHES.len()).min(19)
    }

    /// About how long a beam's solution is.
    fn steps(&self) -> usize {
        let likely = 2 * self.puzzle.manhattan() as usize + 10;
        self.best.as_ref().map_or(likely, |best| best.len().min(likely))
    }

    /// Runs a beam on each idle thread. After the first round there is a solution.
    pub fn run_round(&mut self, context: &mut Context) -> Result<(), Stop> {
        if std::mem::take(&mut self.is_given) {
            return self.shorten(context);
        }
        if self.best.is_none() && self.puzzle.cells() > MOST_CELLS_FOR_BEAM_FIRST {
            self.solve_by_rows(context)?;
        }
        let (control, began) = (context.meter.control(), context.meter.spent());
        let is_long = self.forecast() > MILLISECOND;
        let threads = ForkJoin::gather(control, if is_long { MOST_THREADS } else { 1 });
        let bytes = threads.size() * Beam::node_bytes(self.puzzle.cells(), self.steps());
        let width = self.width().min(control.memory().available() / 2 / bytes).max(1);
        let results = threads.run(&mut context.meter, &|thread, meter| {
            let mut counts = Counts::default();
            (self.search(width, thread, &mut counts, meter), counts)
        });

        let (work, mut ending) = (context.meter.spent() - began, Ok(()));
        (self.spent, self.round) = (self.spent + work / threads.size() as Work, self.round + 1);
        self.threads = threads.size();
        for (result, counts) in results {
            context.note_progress(counts, 0);
            match result {
                Ok(found) => found.into_iter().for_each(|path| self.offer(path, "beam", context)),
                Err(stop) => ending = Err(stop),
            }
        }
        let length =
            self.best.as_ref().map_or("no solution".to_owned(), |it| format!("{} steps", it.len()));
        context.trace("beam", work, &|| format!("width {width}, {length}"));
        if self.best.is_none() && matches!(ending, Ok(()) | Err(Stop::Memory)) {
            self.solve_by_rows(context)?;
            self.shorten(context)?;
        }
        ending
    }

    /// One thread's beam. It gives a whole solution, which is no longer than the best.
    fn search(
        &self,
        width: usize,
        thread: usize,
        counts: &mut Counts,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let seed = hash_words(&[meter.control().seed, self.round as u64, thread as u64]);
        let Some(best) = &self.best else {
            return solve(self.puzzle, width, usize::MAX, seed, counts, meter);
        };
        let (cycle, turn) = (self.round / STRETCHES.len() + thread, self.round % STRETCHES.len());
        let Range { start, end } = STRETCHES[turn];
        let [start, end] = if cycle % 2 == 0 { [start, end] } else { [10 - end, 10 - start] };
        let (steps, is_reversed) =
            (best.len() * start / 10..best.len() * end / 10, (cycle + turn) % 2 == 1);
        let puzzle = puzzle_of(self.puzzle, best, steps.clone(), is_reversed);
        let found = solve(&puzzle, width, steps.len(), seed, counts, meter)?;
        Ok(found.map(|found| {
            let found = if is_reversed { reversed(&found) } else { found };
            [&best[..steps.start], &found, &best[steps.end..]].concat()
        }))
    }

    fn solve_by_rows(&mut self, context: &mut Context) -> Result<(), Stop> {
        let (began, mut counts) = (context.meter.spent(), Counts::default());
        let path = rows::solve(self.puzzle, &mut counts, &mut context.meter)?;
        context.note_progress(counts, 0);
        context.trace("rows", context.meter.spent() - began, &|| format!("{} steps", path.len()));
        self.offer(path, "rows", context);
        Ok(())
    }

    fn shorten(&mut self, context: &mut Context) -> Result<(), Stop> {
        let (path, began) = (self.best.clone().unwrap_or_default(), context.meter.spent());
        let (before, work) = (path.len(), context.params.tiles.shortening);
        let path = shorten::shorten(self.puzzle, path, work, &mut context.meter);
        let work = context.meter.spent() - began;
        context.trace("shortening", work, &|| format!("from {before} to {}", path.len()));
        self.offer(path, self.finder, context);
        context.meter.control().check()
    }

    /// An equally long solution is kept too, since it has other stretches.
    fn offer(&mut self, path: Vec<Direction>, finder: &'static str, context: &mut Context) {
        let length = self.best.as_ref().map_or(usize::MAX, Vec::len);
        if path.len() < length {
            self.finder = finder;
            context.offer(&self.puzzle.steps(context.layout, &path));
        }
        if path.len() <= length {
            self.best = Some(path);
        }
    }
}

/// One beam. If it stalls far enough on, the rest is solved row by row.
fn solve(
    puzzle: &Puzzle,
    width: usize,
    most_steps: usize,
    seed: u64,
    counts: &mut Counts,
    meter: &mut Meter,
) -> Result<Option<Vec<Direction>>, Stop> {
    /// About how many steps the rows take, for each of Manhattan distance.
    const ROW_STEPS: usize = 4;
    let mut beam = Beam::new(Model::trained(), puzzle, width, most_steps, seed, meter)?;
    let ending = beam.run(100 + 4 * puzzle.cells(), meter);
    *counts += beam.counts;
    let mut path = match ending? {
        Ending::Solved(path) => return Ok(Some(path)),
        Ending::Stalled(path) => path,
    };
    let mut rest = puzzle.clone();
    path.iter().for_each(|&direction| rest.move_blank(direction));
    if path.len() + ROW_STEPS * (rest.manhattan() as usize + rest.cells()) < most_steps {
        path.extend(rows::solve(&rest, counts, meter)?);
        return Ok(Some(path).filter(|it| it.len() <= most_steps));
    }
    Ok(None)
}
