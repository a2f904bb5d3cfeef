//! IDA* (Korf, 1985) for a solvable board of tiles. It remembers no positions, as tiles
//! have so few short cycles that a table would cost more than it saves.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::database::Database;
use super::position::TilePosition;
use super::puzzle::Puzzle;
use super::walk::{BATCH, Walk};
use crate::grid::Direction;
use crate::klotski::context::{Answer, Context};
use crate::search::control::{Meter, Work};
use crate::search::fork_join::ForkJoin;
use crate::search::outcome::{Counts, Stop};

/// About the number of prefixes, since more threads would have nothing to do.
const MOST_THREADS: usize = 256;

const WORK_PER_NODE: Work = 130;
/// After an iteration with this many nodes, the next is shared among threads.
const LONG_ITERATION: u64 = 5000;

/// A shortest path. It starts from the context's lower bound, and gives up once about `work` has been
/// done on this database, for this puzzle and for others.
pub fn search(
    database: &Database,
    puzzle: &Puzzle,
    work: Work,
    context: &mut Context,
) -> Result<Answer<Vec<Direction>>, Stop> {
    let start = TilePosition::new(database, &puzzle.tiles);
    let mut threshold = start.bound().max(context.lower_bound);
    // Each step changes the Manhattan distance by 1, so a solution's length has its parity.
    threshold += (threshold + puzzle.manhattan()) % 2;
    let (most_nodes, mut is_long) = (work / WORK_PER_NODE, false);
    loop {
        context.note_progress(Counts::default(), threshold);
        if context.is_known_shortest() {
            return Ok(Answer::KnownIsShortest);
        }
        let threads =
            ForkJoin::gather(context.meter.control(), if is_long { MOST_THREADS } else { 1 });
        let prefixes =
            if threads.size() > 1 { prefixes_of(database, start.blank) } else { vec![Vec::new()] };
        let (taken, is_over) = Default::default();
        let iteration = Iteration { database, start, most_nodes, prefixes, taken, is_over };
        let results = threads.run(&mut context.meter, &|_, meter| {
            let mut walk = Walk::new(database, threshold);
            let ending = iteration.share(&mut walk, meter);
            iteration.is_over.fetch_or(ending != Ok(None), Relaxed);
            Ok((ending, walk.counts))
        })?;

        let before = context.stats.expanded;
        results.iter().for_each(|(_, counts)| context.note_progress(*counts, threshold));
        if let Some(path) = results.iter().find_map(|(ending, _)| ending.clone().ok()?) {
            return Ok(Answer::Shortest(path, threshold));
        }
        results.into_iter().try_for_each(|(ending, _)| ending.map(drop))?;
        is_long = context.stats.expanded - before > LONG_ITERATION;
        threshold += 2;
    }
}

/// The first steps of a path, each with the cell that the blank comes to.
type Prefix = Vec<(Direction, u8)>;

/// Some hundreds of prefixes, one of which starts every path that does not turn straight back.
fn prefixes_of(database: &Database, blank: u8) -> Vec<Prefix> {
    const LENGTH: usize = 8;
    let longer = |prefix: Prefix| {
        let (back, at) =
            prefix.last().map_or((None, blank), |&(way, at)| (Some(way.opposite()), at));
        let onward =
            database.neighbours[usize::from(at)].iter().filter(move |(way, _)| Some(*way) != back);
        onward.map(move |&step| [&prefix[..], &[step]].concat())
    };
    (0..LENGTH).fold(vec![Vec::new()], |all, _| all.into_iter().flat_map(longer).collect())
}

/// What the threads that look for a solution within one threshold share.
struct Iteration<'a> {
    database: &'a Database,
    start: TilePosition,
    most_nodes: u64,
    prefixes: Vec<Prefix>,
    taken: AtomicUsize,
    /// Some thread has found a solution, or has been stopped.
    is_over: AtomicBool,
}

impl Iteration<'_> {
    /// Searches below one prefix after another, until none is left.
    fn share(&self, walk: &mut Walk, meter: &mut Meter) -> Result<Option<Vec<Direction>>, Stop> {
        const CHECK_EVERY: u64 = 1024;
        let (mut counted, mut has_prefixes) = (0, true);
        loop {
            while has_prefixes && walk.waiting() < BATCH {
                match self.prefixes.get(self.taken.fetch_add(1, Relaxed)) {
                    Some(prefix) => walk.add(&self.start, prefix),
                    None => has_prefixes = false,
                }
            }
            if walk.waiting() == 0 {
                return Ok(None);
            }
            if let Some(path) = walk.expand() {
                return Ok(Some(path));
            }
            if walk.counts.expanded >= counted + CHECK_EVERY {
                counted += CHECK_EVERY;
                meter.spend(CHECK_EVERY * WORK_PER_NODE)?;
                if self.is_over.load(Relaxed) {
                    return Ok(None);
                } else if self.database.nodes.fetch_add(CHECK_EVERY, Relaxed) > self.most_nodes {
                    return Err(Stop::GaveUp);
                }
            }
        }
    }
}
