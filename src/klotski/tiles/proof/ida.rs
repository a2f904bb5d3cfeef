//! An iteration of IDA* (Korf, 1985) on a solvable board of tiles. It remembers no positions, as an
//! automaton prunes most duplicates for less.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::database::Database;
use super::walk::{BATCH, Node, Walk};
use crate::grid::Direction;
use crate::klotski::tiles::puzzle::Puzzle;
use crate::search::control::Meter;
use crate::search::fork_join::ForkJoin;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// Threads share an iteration as at least this many subtrees each.
const SUBTREES: usize = 512;
const MOST_THREADS: usize = 256;
/// A thread looks at the limits after this many nodes.
const CHECK_EVERY: u64 = 4096;

/// A search of the paths of exactly `threshold` steps, where none is shorter.
pub struct Iteration<'a> {
    pub database: &'a Database,
    pub threshold: Cost,
    /// Whether it is expected to repay starting threads.
    pub is_long: bool,
    /// It gives up after about this many nodes.
    pub most_nodes: u64,
    /// Is told now and then how many nodes have been expanded.
    pub report: &'a (dyn Fn(u64) + Sync),
}

type Ending = Result<Option<Vec<Direction>>, Stop>;

impl Iteration<'_> {
    /// Gives a solution, or `None` if there is none of that length.
    pub fn run(&self, puzzle: &Puzzle, counts: &mut Counts, meter: &mut Meter) -> Ending {
        let first_steps = match self.database.lookups.len() {
            ..=8 => self.first_steps::<8>(puzzle, counts, meter),
            9..=32 => self.first_steps::<32>(puzzle, counts, meter),
            _ => self.first_steps::<64>(puzzle, counts, meter),
        };
        let Some(mut path) = first_steps? else { return Ok(None) };
        // The rest of a long path is found again, by a far smaller search.
        if let Some(threshold @ 1..) = self.threshold.checked_sub(path.len() as Cost) {
            let mut rest = puzzle.clone();
            path.iter().for_each(|&direction| rest.move_blank(direction));
            let again = Iteration { threshold, is_long: false, most_nodes: u64::MAX, ..*self };
            path.extend(again.run(&rest, counts, meter)?.expect("the path went on to the goal"));
        }
        Ok(Some(path))
    }

    fn first_steps<const N: usize>(
        &self,
        puzzle: &Puzzle,
        counts: &mut Counts,
        meter: &mut Meter,
    ) -> Ending {
        let Some(root) = Node::<N>::root(self.database, puzzle, self.threshold) else {
            return Ok(None);
        };
        let new_walk = || Walk::new(self.database, puzzle.width, self.threshold, &root);
        let threads =
            ForkJoin::gather(meter.control(), if self.is_long { MOST_THREADS } else { 1 });

        let mut roots = vec![root];
        while threads.size() > 1 && (1..SUBTREES * threads.size()).contains(&roots.len()) {
            let mut walk = new_walk();
            for batch in std::mem::take(&mut roots).chunks(BATCH) {
                batch.iter().for_each(|node| walk.add(node));
                if let Some(path) = walk.expand() {
                    return Ok(Some(path));
                }
                roots.extend(walk.drain());
            }
            *counts += walk.counts;
            meter.spend(walk.counts.expanded * self.database.node_work())?;
        }

        let (taken, is_over, expanded) =
            (AtomicUsize::new(0), AtomicBool::new(false), AtomicU64::new(0));
        let share = |walk: &mut Walk<N>, meter: &mut Meter| -> Ending {
            let (mut counted, mut has_roots) = (0, true);
            loop {
                while has_roots && walk.waiting() < BATCH {
                    match roots.get(taken.fetch_add(1, Relaxed)) {
                        Some(root) => walk.add(root),
                        None => has_roots = false,
                    }
                }
                if walk.waiting() == 0 {
                    return Ok(None);
                } else if let Some(path) = walk.expand() {
                    return Ok(Some(path));
                } else if walk.counts.expanded >= counted + CHECK_EVERY {
                    counted += CHECK_EVERY;
                    meter.spend(CHECK_EVERY * self.database.node_work())?;
                    let nodes = expanded.fetch_add(CHECK_EVERY, Relaxed) + CHECK_EVERY;
                    (self.report)(nodes);
                    if is_over.load(Relaxed) {
                        return Ok(None);
                    } else if nodes > self.most_nodes {
                        return Err(Stop::GaveUp);
                    }
                }
            }
        };
        let results = threads.run(meter, &|_, meter| {
            let mut walk = new_walk();
            let ending = share(&mut walk, meter);
            is_over.fetch_or(ending != Ok(None), Relaxed);
            // A limit that falls here is seen by the next search.
            let _ = meter.spend(walk.counts.expanded % CHECK_EVERY * self.database.node_work());
            (ending, walk.counts)
        });

        results.iter().for_each(|it| *counts += it.1);
        match results.iter().find_map(|(ending, _)| ending.clone().ok()?) {
            Some(path) => Ok(Some(path)),
            None => results.into_iter().try_fold(None, |_, (ending, _)| ending),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::database::Plan;
    use super::super::partition::{collection, in_bands};
    use super::*;
    use crate::cache::{Cache, MemoryCache};
    use crate::search::control::{Control, Resources};

    #[test]
    fn each_partition_of_the_collection_has_every_tile_once() {
        for blank_home in [0, 4, 20, 24] {
            for groups in collection(&Puzzle::solved(5, 5, blank_home)).unwrap() {
                assert!(groups.iter().all(|group| group.count_ones() == 6));
                assert_eq!(groups.iter().fold(1 << blank_home, |all, it| all | it), (1 << 25) - 1);
            }
        }
        assert_eq!(collection(&Puzzle::solved(5, 5, 12)), None);
    }

    #[test]
    fn several_partitions_that_share_groups_prove_the_same_lengths_in_fewer_nodes() {
        let goal = Puzzle::solved(4, 4, 15);
        let others = [
            vec![0xf, 0xf0, 0xf00, 0x7000],
            vec![0x33, 0xcc, 0xf00, 0x7000],
            vec![0xf, 0xf0, 0x3300, 0x4c00],
        ];
        let control = Control::new(&Resources::new(usize::MAX, 1), None);
        let (in_memory, meter) = (MemoryCache::default(), &mut control.meter());
        let cache = Cache { in_memory: &in_memory, directory: None };
        let [one, several] = [&[][..], &others].map(|others| {
            let plan = Plan::new(&goal, [&[in_bands(&goal, 4)], others].concat());
            let tables: Vec<_> =
                plan.patterns(cache).map(|it| cache.get(&it, 0, meter).unwrap()).collect();
            let database = plan.assemble(&tables, cache, 0, meter).unwrap();
            let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(1), Counts::default());
            let shortest = |is_long| {
                let mut puzzle = goal.clone();
                for way in (0..300).map(|_| Direction::ALL[random.random_range(0..4)]) {
                    puzzle.neighbour(puzzle.blank, way).inspect(|_| puzzle.move_blank(way));
                }
                let path = (database.bound(&puzzle)..).step_by(2).find_map(|threshold| {
                    let iteration = Iteration {
                        database: &database,
                        threshold,
                        is_long,
                        most_nodes: u64::MAX,
                        report: &|_| {},
                    };
                    iteration.run(&puzzle, &mut counts, meter).unwrap()
                });
                path.iter().flatten().for_each(|&way| puzzle.move_blank(way));
                assert_eq!(puzzle.tiles, goal.tiles);
                path.map(|it| it.len())
            };
            ([false, true].repeat(6).into_iter().map(shortest).collect::<Vec<_>>(), counts.expanded)
        });
        assert!(one.0 == several.0 && several.1 < one.1, "{one:?} {several:?}");
    }
}
