//! Evaluates batches of positions on several threads.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ahash::RandomState;

use super::solver::Solver;
use crate::error::Error;
use crate::search::control::MILLISECOND;
use crate::search::hash::hash_words;
use crate::search::memory::Memory;
use crate::search::oracle::Evaluation;
use crate::search::outcome::Stop;
use crate::search::platform::Instant;

/// With less memory than this for each, there are fewer evaluators than threads.
const LEAST_SHARE: usize = 64 << 20;
/// The limits of [`EvaluatorPool::evaluate_briefly`]: for one position, and for all.
const BRIEF_WORK: u64 = MILLISECOND / 5;
const BRIEF_TIME: Duration = Duration::from_millis(1);
const BRIEF_COUNT: usize = 2048;
/// Repeats are looked for among this many different positions at a time.
const MOST_REMEMBERED: usize = 1 << 16;

/// [`SokobanEvaluator`](crate::SokobanEvaluator) or [`KlotskiEvaluator`](crate::KlotskiEvaluator).
pub trait Evaluator: Send {
    /// Not part of the stable API.
    #[doc(hidden)]
    fn solver_mut(&mut self) -> &mut Solver;
}

/// A batch of positions for an [`EvaluatorPool`] of `E`.
pub trait Positions<E>: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// A hash that positions should share if they share a table. Each group goes to one thread.
    fn group(&self, index: usize) -> u64;

    /// For each position, the index of an earlier one that is known to be the same, or else its own.
    fn originals(&self) -> Vec<usize> {
        (0..self.count()).collect()
    }

    /// Evaluates one of them. `expected` is how many of the batch are in its group.
    ///
    /// # Errors
    /// If it is not a valid position.
    fn evaluate<'a>(
        &self,
        index: usize,
        evaluator: &'a mut E,
        expected: usize,
    ) -> Result<&'a Evaluation, Error>;
}

/// An evaluator for each thread of a solver. Each has an equal share of the memory, and keeps the
/// tables of its own levels. If a position needs more than a share, one evaluator takes over for
/// good, with all the memory.
///
/// ```
/// use sokoban_klotski::{EvaluatorPool, Limits, Sokoban, SokobanEvaluator, SokobanOptions, Solver};
///
/// let solver = Solver::new(&Limits::default().threads(2));
/// let mut pool = EvaluatorPool::new(solver, |it| SokobanEvaluator::new(it, &SokobanOptions::default()));
/// let levels: Vec<Sokoban> = vec!["7#|#@-$-.#|7#".parse()?, "5#|#$@.#|5#".parse()?];
/// let mut answers = Vec::new();
/// pool.evaluate(&levels, |answer| answer.distance().exact(), &mut answers).unwrap();
/// assert_eq!(answers, [Ok(Some(3)), Ok(None)]);
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
pub struct EvaluatorPool<E> {
    solver: Solver,
    make: Box<dyn Fn(Solver) -> E + Send>,
    evaluators: Vec<E>,
}

/// What was kept of an evaluation, or why the position is invalid.
type Kept<T> = Result<T, Box<Error>>;

impl<E: Evaluator> EvaluatorPool<E> {
    /// `make` gives an evaluator for a solver. The limits on time and work hold for each position.
    pub fn new(solver: Solver, make: impl Fn(Solver) -> E + Send + 'static) -> Self {
        let threads = 1 + solver.idle_threads();
        let mut pool = Self { solver, make: Box::new(make), evaluators: Vec::new() };
        pool.divide(threads.min(pool.solver.memory().limit() / LEAST_SHARE).max(1));
        pool
    }

    /// Adds to `answers` what `keep` takes from each evaluation, for the positions that have no
    /// answer there yet, in order. Play often returns to a position, so repeats are evaluated once.
    ///
    /// # Errors
    /// [`Stop::Cancelled`], and `answers` is then incomplete.
    pub fn evaluate<T: Clone + Send>(
        &mut self,
        positions: &dyn Positions<E>,
        keep: impl Fn(&Evaluation) -> T + Sync,
        answers: &mut Vec<Kept<T>>,
    ) -> Result<(), Stop> {
        let (originals, start) = (positions.originals(), answers.len());
        let new = (start..originals.len()).filter(|&index| originals[index] == index);
        let mut found = self.evaluate_each(positions, new, &keep)?.into_iter();
        answers.reserve(originals.len() - start);
        for (index, &original) in originals.iter().enumerate().skip(start) {
            let answer =
                if original == index { found.next() } else { answers.get(original).cloned() };
            answers.push(answer.expect("an original comes before its repeats"));
        }
        Ok(())
    }

    /// The same on the caller's thread, for about a millisecond, and only up to the first position
    /// that needs a real search. Where the tables have every answer, it saves starting threads.
    pub fn evaluate_briefly<T>(
        &mut self,
        positions: &dyn Positions<E>,
        keep: impl Fn(&Evaluation) -> T,
        answers: &mut Vec<Kept<T>>,
    ) {
        if positions.count() > BRIEF_COUNT {
            return;
        }
        let (started, count) = (Instant::now(), self.evaluators.len());
        let mut brief = self.solver.with_idle_threads(0);
        brief.work = Some(brief.work.map_or(BRIEF_WORK, |work| work.min(BRIEF_WORK)));
        self.evaluators.iter_mut().for_each(|it| it.solver_mut().take_limits_of(&brief));
        while answers.len() < positions.count() && started.elapsed() < BRIEF_TIME {
            let evaluator = &mut self.evaluators[owner(positions.group(answers.len()), count)];
            match positions.evaluate(answers.len(), evaluator, 0) {
                Ok(evaluation) if evaluation.stop().is_some() => break,
                answer => answers.push(answer.map(&keep).map_err(Box::new)),
            }
        }
    }

    /// The answers for `indices`, in their order.
    fn evaluate_each<T: Send>(
        &mut self,
        positions: &dyn Positions<E>,
        indices: impl Iterator<Item = usize>,
        keep: &(impl Fn(&Evaluation) -> T + Sync),
    ) -> Result<Vec<Kept<T>>, Stop> {
        let count = self.evaluators.len();
        let queries: Vec<_> = indices.map(|index| (index, positions.group(index))).collect();
        let (mut sizes, mut shares) =
            (HashMap::with_hasher(RandomState::new()), vec![Vec::new(); count]);
        for &(index, group) in &queries {
            *sizes.entry(group).or_default() += 1;
            shares[owner(group, count)].push((index, group));
        }
        // It also says whether memory ran out.
        let ask = |evaluator: &mut E, (index, group)| {
            let answer = positions.evaluate(index, evaluator, sizes[&group]);
            let lacked_memory = answer.as_ref().is_ok_and(|it| it.stop() == Some(Stop::Memory));
            (answer.map(keep).map_err(Box::new), lacked_memory)
        };

        let mut kept: Vec<_> = shares.iter().map(|share| Vec::with_capacity(share.len())).collect();
        let jobs = self.evaluators.iter_mut().zip(shares).zip(&mut kept);
        let jobs: Vec<_> = jobs.filter(|((_, share), _)| !share.is_empty()).collect();
        self.solver.for_each(jobs.into_iter(), |((evaluator, share), kept), worker| {
            let solver = worker.solver();
            evaluator.solver_mut().take_limits_of(solver);
            let share = share.into_iter().take_while(|_| !solver.resources.cancelled.load(Relaxed));
            kept.extend(share.map(|query| ask(evaluator, query)));
        });

        let mut kept: Vec<_> = kept.into_iter().map(Vec::into_iter).collect();
        let mut answers = Vec::with_capacity(queries.len());
        for query in queries {
            self.check_cancelled()?;
            answers.push(match kept[owner(query.1, count)].next().expect("each has been asked") {
                (_, true) if count > 1 => {
                    if self.evaluators.len() > 1 {
                        self.divide(1);
                    }
                    ask(&mut self.evaluators[0], query).0
                }
                (answer, _) => answer,
            });
        }
        self.check_cancelled().map(|()| answers)
    }

    /// Replaces the evaluators, and their tables, by `count` new ones.
    fn divide(&mut self, count: usize) {
        self.evaluators.clear();
        for _ in 0..count {
            let mut solver = self.solver.with_idle_threads(self.solver.idle_threads());
            solver.resources.memory = Memory::new(self.solver.memory().limit() / count);
            self.evaluators.push((self.make)(solver));
        }
    }

    fn check_cancelled(&self) -> Result<(), Stop> {
        if self.solver.resources.cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

/// Which of `count` evaluators has the tables of a group.
fn owner(group: u64, count: usize) -> usize {
    (((hash_words(&[group]) >> 32) * count as u64) >> 32) as usize
}

/// [`Positions::originals`], for positions that are the same if their `keys` are equal.
pub fn originals_of<Key: Hash + Eq>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut seen = HashMap::with_hasher(RandomState::new());
    let original = |(index, key)| {
        if seen.len() == MOST_REMEMBERED {
            seen.clear();
        }
        *seen.entry(key).or_insert(index)
    };
    keys.enumerate().map(original).collect()
}

/// A [group](Positions::group) from some numbers that describe a board.
pub fn group_of(numbers: impl Iterator<Item = usize>) -> u64 {
    numbers.fold(0, |hash, number| hash_words(&[hash ^ number as u64]))
}

impl<E> fmt::Debug for EvaluatorPool<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EvaluatorPool").field("solver", &self.solver).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, Sokoban, SokobanEvaluator, SokobanOptions};

    #[test]
    fn one_evaluator_takes_over_when_a_share_of_the_memory_is_too_small() {
        let solver = Solver::new(&Limits::default().threads(2).memory(32 << 20));
        let mut pool =
            EvaluatorPool::new(solver, |it| SokobanEvaluator::new(it, &SokobanOptions::default()));
        pool.divide(1 << 15);
        let levels: Vec<Sokoban> =
            ["7#|#@-$-.#|7#", "7#|#-$@-.#|#5-#|7#"].map(|it| it.parse().unwrap()).into();
        let mut answers = Vec::new();
        pool.evaluate(&levels, |it| it.distance().exact(), &mut answers).unwrap();
        assert_eq!((answers, pool.evaluators.len()), (vec![Ok(Some(3)), Ok(Some(7))], 1));
    }
}
