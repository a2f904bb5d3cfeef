//! Many puzzles on many threads, under one memory budget.

use std::sync::{Mutex, RwLockReadGuard, RwLockWriteGuard};
use std::{iter, thread};

use super::gate::Gate;
use super::solver::{Attempt, Solver};
use crate::outcome::{Outcome, Report};
use crate::search::control::Control;
use crate::search::outcome::Stop;
use crate::search::platform;

const MAX_THREADS: usize = 1024;
/// Depth-first searches recurse. Only the pages that they touch are resident.
const STACK_BYTES: usize = 16 << 20;

impl Solver {
    /// Runs `search` on each of `puzzles`, on all the solver's threads, and returns the reports in
    /// the same order. Each puzzle has its own limits on time and work.
    ///
    /// A puzzle that runs out of memory beside others is searched again alone, with the time and
    /// work that it has left.
    ///
    /// ```
    /// use sokoban_klotski::{Limits, Sokoban, SokobanOptions, Solver};
    ///
    /// let levels: [Sokoban; 2] = ["5#|#@$.#|5#".parse()?, "5#|#$@.#|5#".parse()?];
    /// let (solver, options) = (Solver::new(&Limits::default().threads(4)), SokobanOptions::default());
    /// let reports = solver.solve_all(&levels, |level, attempt| level.solve_with(&options, &attempt));
    /// assert!(reports[0].solution().is_some() && reports[1].reason.is_some());
    /// # Ok::<(), sokoban_klotski::Error>(())
    /// ```
    pub fn solve_all<Puzzle: Sync, Solution: Send, Metric: Send>(
        &self,
        puzzles: &[Puzzle],
        search: impl Fn(&Puzzle, Attempt<'static>) -> Report<Solution, Metric> + Sync,
    ) -> Vec<Report<Solution, Metric>> {
        let reports = Mutex::new(Vec::with_capacity(puzzles.len()));
        self.for_each(puzzles.iter().enumerate(), |(index, puzzle), worker| {
            let attempt = worker.solver.attempt();
            let first = attempt.control.clone();
            let mut report = search(puzzle, attempt);
            if let Outcome::Limit { stop: Stop::Memory, .. } = report.outcome
                && let Some(attempt) = worker.retry_after(&first)
            {
                let again = search(puzzle, attempt);
                if again.solution().is_some() || report.solution().is_none() {
                    report = again;
                }
            }
            reports.lock().unwrap().push((index, report));
        });
        let mut reports = reports.into_inner().unwrap();
        reports.sort_unstable_by_key(|(index, _)| *index);
        reports.into_iter().map(|(_, report)| report).collect()
    }

    /// Calls `work` for each of `jobs`, on all the solver's threads, the caller's included. Use it
    /// to stream puzzles in and results out, or for questions other than solving.
    ///
    /// Each thread takes one job at a time, in order. When none is left, the searches that are
    /// still running get the idle threads. To start no more jobs, end the iterator.
    pub fn for_each<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job, &mut Worker) + Sync,
    ) {
        let permits: Vec<_> =
            iter::from_fn(|| self.resources.borrow_thread()).take(MAX_THREADS - 1).collect();
        let threads = permits.len() + 1;
        let workers = jobs.size_hint().1.map_or(threads, |most| most.clamp(1, threads));
        let solver = &self.with_idle_threads(threads - workers);
        let (jobs, gate) = (Mutex::new(jobs.fuse()), (workers > 1).then(Gate::default));
        let gate = gate.as_ref();
        let next_job = || jobs.lock().ok()?.next();
        let run = || {
            while let Some(job) = next_job() {
                work(job, &mut Worker { solver, gate, shared: gate.map(Gate::enter), alone: None });
            }
            solver.resources.add_idle_thread();
        };
        thread::scope(|scope| {
            // If a thread cannot be started, the others do its jobs.
            (1..workers).for_each(|_| drop(platform::spawn_with_stack(scope, STACK_BYTES, run)));
            run();
        });
    }
}

/// What [`Solver::for_each`] gives to a job while it runs.
#[derive(Debug)]
pub struct Worker<'a> {
    solver: &'a Solver,
    /// `None` if jobs run one at a time.
    gate: Option<&'a Gate>,
    shared: Option<RwLockReadGuard<'a, ()>>,
    alone: Option<RwLockWriteGuard<'a, ()>>,
}

impl<'a> Worker<'a> {
    /// The solver to make attempts from. Its searches can use the threads that have no job left.
    pub fn solver(&self) -> &'a Solver {
        self.solver
    }

    /// Waits until no other job is running, and starts none until this one returns, so that it can
    /// have all the memory. Returns `false` if it was alone already, when a retry would not help.
    pub fn wait_until_alone(&mut self) -> bool {
        let was_shared = self.shared.take().is_some();
        if was_shared {
            self.alone = self.gate.map(Gate::enter_alone);
        }
        was_shared
    }

    /// An attempt with what `first` left of the limits, once this job is alone.
    fn retry_after(&mut self, first: &Control) -> Option<Attempt<'static>> {
        // The wait does not count against the puzzle's time.
        let time = self.solver.time.map(|limit| limit.saturating_sub(first.elapsed()));
        let work = self.solver.work.map(|limit| limit.saturating_sub(first.work()));
        self.wait_until_alone().then(|| self.solver.attempt_within(time, work))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::limits::Limits;

    #[test]
    fn threads_with_no_job_go_to_the_searches_and_then_back_to_the_solver() {
        let idle = Solver::idle_threads;
        let solver = Solver::new(&Limits::default().threads(3));
        solver.for_each(0..1, |_, worker| assert_eq!((idle(worker.solver), idle(&solver)), (2, 0)));
        solver.for_each(0..3, |job, worker| {
            while job == 0 && idle(worker.solver) < 2 {
                thread::yield_now();
            }
        });
        assert_eq!(idle(&solver), 2);
    }
}
