//! Runs a task on one puzzle, within the limits for a puzzle.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::earlier::Earlier;
use super::job::{GivenMoves, Puzzle, Task};
use super::limits::CallLimits;
use crate::report::{Answer, Stats, Status};
use crate::{Attempt, Memory, Message, Solver, Stop, Worker};

/// This much of the given moves needs no reservation, so that a usual solution is checked under any limit.
const UNRESERVED_BYTES: usize = 128 << 10;

/// What a front end adds to the work on each puzzle. `()` adds nothing.
pub trait Host: Sync {
    /// May add callbacks to an attempt before it is used.
    fn prepare(&self, attempt: Attempt<'static>) -> Attempt<'static> {
        attempt
    }

    /// The peak memory of the process after an attempt that took `elapsed`. By default it is 0
    /// without the feature `system`.
    fn peak_memory(&self, elapsed: Duration) -> usize {
        #[cfg(feature = "system")]
        return crate::system::peak_after(elapsed);
        #[cfg(not(feature = "system"))]
        {
            let _ = elapsed;
            0
        }
    }
}

impl Host for () {}

/// A task, and what it may spend on each puzzle.
pub struct Runner<'a, P> {
    /// It has been [checked](Task::check).
    pub task: &'a dyn Task<Puzzle = P>,
    /// Only those on time and work apply. The others are the solver's.
    pub limits: CallLimits,
    /// The seed of the searches.
    pub seed: u64,
    /// The front end.
    pub host: &'a dyn Host,
}

impl<P: Puzzle> Runner<'_, P> {
    /// A job that runs out of memory beside others is run again alone. Also returns the memory for
    /// the given moves, which the answer holds until it is written.
    pub fn answer(
        &self,
        puzzle: &P,
        moves: Option<&GivenMoves>,
        earlier: &Earlier,
        worker: &mut Worker,
    ) -> (Answer, Option<Memory>) {
        let (solver, memory) = (worker.solver(), worker.solver().memory());
        let bytes = moves.map_or(0, |it| it.bytes.saturating_sub(UNRESERVED_BYTES));
        let mut reserved = None;
        let mut attempt = |earlier: &Earlier, spent: &Stats| {
            reserved = reserved.take().or_else(|| memory.reserve(bytes).ok());
            if reserved.is_some() {
                return self.attempt(solver, puzzle, moves.map(|it| &*it.text), earlier, spent);
            }
            let message = Message::new("note-moves-too-long").with("stop", Stop::Memory);
            let answer = Answer::because(Status::Limit, self.task.blank_figures(), message);
            Answer { stop: Some(Stop::Memory), is_aborted: true, ..answer }
        };
        let mut answer = attempt(earlier, &Stats::default());
        let lacked_memory = answer.stop == Some(Stop::Memory);
        if lacked_memory && memory.limit() == 0 {
            answer.add_note(Message::new("note-no-memory-left"));
        } else if lacked_memory && worker.wait_until_alone() {
            // Another job may have taken the memory. The wait does not count as the level's time.
            let mut earlier = earlier.clone();
            earlier.add(answer.solution.take(), answer.lower_bound);
            answer = attempt(&earlier, &answer.stats);
        }
        // A stored bound that is above the result's was refuted, and not relied on.
        if let Some(stored) = earlier.lower_bound.filter(|&it| Some(it) <= answer.lower_bound) {
            answer.note_stored_bound(stored);
        }
        (answer, reserved)
    }

    /// The level's limits cover this attempt and what was `spent` on the last.
    fn attempt(
        &self,
        solver: &Solver,
        puzzle: &P,
        moves: Option<&str>,
        earlier: &Earlier,
        spent: &Stats,
    ) -> Answer {
        let time_spent = Duration::from_secs_f64(spent.seconds);
        let time_left = self.limits.time().map(|limit| limit.saturating_sub(time_spent));
        let work_left = self.limits.work_limit.map(|limit| limit.saturating_sub(spent.work));
        let attempt =
            self.host.prepare(solver.attempt_within(time_left, work_left).seed(self.seed));

        let run = || self.task.run(puzzle, moves, earlier, &attempt);
        // A panic on one level must not end the batch.
        let mut answer = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
            let message = "internal error: this is a bug in solve, so please report the level";
            let answer = Answer::because(Status::Limit, self.task.blank_figures(), message);
            Answer { is_aborted: true, ..answer }
        });
        let elapsed = attempt.elapsed();
        answer.stats.peak_memory_bytes = self.host.peak_memory(elapsed);
        answer.stats.work = spent.work + attempt.work();
        answer.stats.seconds = spent.seconds + elapsed.as_secs_f64();
        answer
    }
}
