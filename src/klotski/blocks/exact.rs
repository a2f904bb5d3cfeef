//! Finds a shortest solution: runs the engine that was asked for, or chooses some.

use super::atlas::Spot;
use super::board::Board;
use super::goals::for_each_solved;
use super::packing::with_words;
use super::pattern::{Ladder, PatternBound, Rung};
use super::problem::{Blocks, Bound};
use super::small::{self, Items};
use crate::klotski::job::Job;
use crate::klotski::solver::Algorithm;
use crate::search::batched::BatchedAStar;
use crate::search::bfs::Bfs;
use crate::search::bidirectional::Bidirectional;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::frontier::FrontierSearch;
use crate::search::idastar::IdaStar;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// A shortest path, or `None` when there is proved to be none.
pub type Proof = Option<Vec<Vec<Spot>>>;

/// An engine of any kind and width, whose states are positions.
pub type Search<'a> = Box<dyn Engine<State = Vec<Spot>> + 'a>;

pub fn solve(board: &Board, job: &mut Job) -> Result<Proof, Stop> {
    match job.options.algorithm {
        Algorithm::Auto => auto(board, job),
        algorithm @ (Algorithm::AStar | Algorithm::Ida) => {
            informed(board, algorithm, Work::MAX, job)
        }
        algorithm => run(board, algorithm, None, Work::MAX, job),
    }
}

fn auto(board: &Board, job: &mut Job) -> Result<Proof, Stop> {
    let mut proof = fastest(board, Work::MAX, job);
    if proof == Err(Stop::Memory) {
        job.cache.shelf.clear();
        proof = frontier(board, job);
    }
    if proof == Err(Stop::Memory) {
        proof = informed(board, Algorithm::Ida, Work::MAX, job);
    }
    proof
}

/// The engines that suit the board, if memory is no object. Gives up after about `work`.
pub fn fastest(board: &Board, work: Work, job: &mut Job) -> Result<Proof, Stop> {
    /// A search that ends this soon would not repay a database.
    const BRIEF: Work = 20 * MILLISECOND;
    if job.options.pattern_pieces.is_some() {
        return informed(board, Algorithm::AStar, work, job);
    }
    if let Some(items) = Items::new(board)
        && let Some(mut search) = small::search(&items, job.meter.memory())?
    {
        return finish(&mut *search, Algorithm::Bfs, work, job);
    }
    if has_few_goals(board, &mut job.meter) {
        return run(board, Algorithm::Bidirectional, None, work, job);
    }
    match run(board, Algorithm::Bfs, None, BRIEF, job) {
        Err(Stop::GaveUp) => informed(board, Algorithm::AStar, work, job),
        proof => proof,
    }
}

/// Whether the goal leaves so little open that a search from it starts as narrow as the other.
fn has_few_goals(board: &Board, meter: &mut Meter) -> bool {
    const FEW: usize = 100;
    let loose = board.classes.iter().map(|class| class.slots.len() - class.goals.len());
    let mut seen = 0..FEW;
    let mut count = |_: &[Spot]| seen.next().map(drop).ok_or(Stop::GaveUp);
    loose.sum::<usize>() <= 2
        && board.slots() > 3
        && for_each_solved(board, meter, &mut count).is_ok()
}

/// A* or IDA*. It starts on a cheap database, and starts again on a stronger one whenever the
/// search has cost as much as that will. Gives up after about `work`.
fn informed(board: &Board, algorithm: Algorithm, work: Work, job: &mut Job) -> Result<Proof, Stop> {
    const FIRST_TABLE: Work = 300 * MILLISECOND;
    let mut ladder = Ladder::new(board, &mut job.meter)?;
    if let Some(pieces) = job.options.pattern_pieces {
        let bound = PatternBound::new(board, ladder.with_pieces(pieces), job)?;
        return run(board, algorithm, Some(&bound), work, job);
    }
    let (memory, end) = (job.meter.memory(), job.meter.spent().saturating_add(work));
    let mut wanted = ladder.first(FIRST_TABLE.min(work), memory);
    loop {
        let (bound, rung) = ladder.build(wanted, job)?;
        let left = end.saturating_sub(job.meter.spent());
        let next = stronger(&ladder, rung, left, job);
        let patience = next.map_or(left, |(_, price)| price);
        match (run(board, algorithm, Some(&bound), patience, job), next) {
            (Err(Stop::GaveUp | Stop::Memory), Some((next, _))) => wanted = next,
            (proof, _) => return proof,
        }
    }
}

/// The database to try after `rung`, and how much searching should come first.
fn stronger(ladder: &Ladder, rung: Rung, work: Work, job: &Job) -> Option<(Rung, Work)> {
    /// Each is this much larger than the last, so that all but the last cost little.
    const GROWTH: Work = 4;
    const LEAST_PATIENCE: Work = 20 * MILLISECOND;
    let memory = job.meter.memory();
    let above: Vec<_> =
        ladder.affordable(work / 2, memory).filter(|r| r.pieces > rung.pieces).collect();
    let at_hand = above.iter().rfind(|&&rung| {
        let abstraction = ladder.abstraction(rung, memory);
        job.cache.is_shelved(&abstraction) || job.cache.is_filed(&abstraction)
    });
    if let Some(&rung) = at_hand {
        return Some((rung, rung.work() / 20));
    }
    let least = LEAST_PATIENCE.max(rung.work().saturating_mul(GROWTH));
    let price = above.iter().map(|rung| rung.work()).min()?.max(least);
    above.into_iter().rfind(|rung| rung.work() <= price).map(|rung| (rung, 2 * price))
}

/// Fails with [`Stop::GaveUp`] after `work`.
pub fn run(
    board: &Board,
    algorithm: Algorithm,
    bound: Option<&dyn Bound>,
    work: Work,
    job: &mut Job,
) -> Result<Proof, Stop> {
    let words = board.packing.words(board.slots());
    let mut search = with_words!(words, WORDS => {
        start(Blocks::<WORDS>::new(board, bound), algorithm, &mut job.meter)?
    });
    finish(&mut *search, algorithm, work, job)
}

fn start<'a, const WORDS: usize>(
    blocks: Blocks<'a, WORDS>,
    algorithm: Algorithm,
    meter: &mut Meter,
) -> Result<Search<'a>, Stop> {
    let problem = blocks.clone();
    let engine: Box<dyn Engine<State = _>> = match algorithm {
        Algorithm::Auto | Algorithm::Bfs => Box::new(Bfs::new(problem, meter)?),
        Algorithm::Bidirectional => Box::new(Bidirectional::new(problem, meter)?),
        Algorithm::AStar => Box::new(BatchedAStar::new(problem, meter)?),
        Algorithm::Ida => Box::new(IdaStar::new(problem, meter)?),
    };
    Ok(Box::new(Unpacking { engine, blocks }))
}

fn finish(
    search: &mut dyn Engine<State = Vec<Spot>>,
    algorithm: Algorithm,
    work: Work,
    job: &mut Job,
) -> Result<Proof, Stop> {
    job.stats.algorithm = algorithm.name();
    let (before, end) = (job.stats.counts, job.meter.spent().saturating_add(work));
    while job.meter.spent() < end {
        let verdict = search.advance(MILLISECOND, &mut job.meter);
        job.stats.counts = before;
        job.note_progress(search.counts(), search.lower_bound());
        if let Some(verdict) = verdict? {
            return Ok(path(verdict));
        }
    }
    Err(Stop::GaveUp)
}

fn frontier(board: &Board, job: &mut Job) -> Result<Proof, Stop> {
    job.stats.algorithm = "frontier";
    with_words!(board.packing.words(board.slots()), WORDS => {
        let blocks = Blocks::<WORDS>::new(board, None);
        let mut search = FrontierSearch::new(blocks.clone());
        let verdict = search.run(&mut job.meter);
        job.note_progress(search.counts, search.lower_bound);
        Ok(path(verdict?).map(|path| blocks.positions(&path)))
    })
}

fn path<State>(verdict: Verdict<State>) -> Option<Vec<State>> {
    match verdict {
        Verdict::Shortest { path, .. } => Some(path),
        Verdict::Unsolvable => None,
    }
}

/// Hides the width of an engine's states.
struct Unpacking<'a, const WORDS: usize> {
    engine: Box<dyn Engine<State = [u64; WORDS]> + 'a>,
    blocks: Blocks<'a, WORDS>,
}

impl<const WORDS: usize> Engine for Unpacking<'_, WORDS> {
    type State = Vec<Spot>;

    /// Advances by a little work, to keep the dynamic call off the path of every node.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<Self::State>>, Stop> {
        Ok(self.engine.advance(MILLISECOND, meter)?.map(|verdict| match verdict {
            Verdict::Shortest { path, cost } => {
                Verdict::Shortest { path: self.blocks.positions(&path), cost }
            }
            Verdict::Unsolvable => Verdict::Unsolvable,
        }))
    }

    fn lower_bound(&self) -> Cost {
        self.engine.lower_bound()
    }

    fn counts(&self) -> Counts {
        self.engine.counts()
    }
}
