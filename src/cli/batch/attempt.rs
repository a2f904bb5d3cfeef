//! One job, under the limits that the options set for a level.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use sokoban_klotski::report::{Answer, Figures, Stats, Status};
use sokoban_klotski::{Lease, Memory, Solver, Stop};

use super::earlier::Earlier;
use super::gate::Gate;
use super::plan::Job;
use super::progress::Observer;
use super::task::SharedTask;
use crate::cli::args::Common;
use crate::cli::input::Puzzle;
use crate::cli::system::memory;
use crate::cli::system::stderr::remark;

/// Given moves need no lease for this much, so that a usual solution is checked under any limit.
const UNLEASED_BYTES: usize = 128 << 10;

pub struct Runner<P> {
    pub task: SharedTask<P>,
    pub options: Common,
    pub solver: Solver,
    /// The solver's budget, and the flag that ends its searches.
    pub memory: Memory,
    pub cancelled: Arc<AtomicBool>,
    /// There is none if jobs run one at a time.
    pub gate: Option<Gate>,
}

impl<P: Puzzle> Runner<P> {
    /// The lease pays for the given moves, of which the answer holds copies until it is written.
    pub fn answer(&self, job: &Job<P>, observer: Option<Observer>) -> (Answer, Lease) {
        // The text is in memory even if the lease fails. Leasing it leaves the searches less.
        let _text = self.memory.lease(job.item.weight);
        let mut lease = self.memory.lease(0).expect("an empty lease always fits");
        let bytes = job.moves.as_ref().map_or(0, |it| it.bytes.saturating_sub(UNLEASED_BYTES));
        let mut attempt = |earlier: &Earlier, spent: &Stats| match lease.resize(bytes) {
            Ok(()) => self.attempt(job, earlier, spent, observer.clone()),
            Err(stop) => {
                let message = format!("{stop}: the given moves do not fit in it");
                let answer = Answer::because(Status::Limit, self.task.blank_figures(), message);
                Answer { stop: Some(stop), is_aborted: true, ..answer }
            }
        };
        let shared = self.gate.as_ref().map(Gate::enter);
        let mut earlier = job.earlier.clone();
        let mut answer = attempt(&earlier, &Stats::default());
        if answer.is_aborted && answer.stop.is_none() && earlier.lower_bound.is_some() {
            // A search panics when it refutes a stored bound that was damaged in its file.
            earlier = earlier.without_bound();
            answer = attempt(&earlier, &answer.stats);
        }
        let stored_bound = earlier.lower_bound;
        drop(shared);
        let lacked_memory = answer.stop == Some(Stop::Memory);
        if lacked_memory && self.memory.limit() == 0 {
            answer.add_note("the program itself takes all of --memory-limit");
        } else if let Some(gate) = self.gate.as_ref().filter(|_| lacked_memory) {
            // Another job may have taken the memory. The wait does not count as the level's time.
            let _alone = gate.enter_alone();
            earlier.add(answer.solution.take(), answer.lower_bound);
            answer = attempt(&earlier, &answer.stats);
        }
        stored_bound.into_iter().for_each(|bound| answer.note_stored_bound(bound));
        if let Figures::Audit(audit) = &mut answer.figures {
            audit.duplicate_of = job.item.place.duplicate_of.clone();
        }
        (answer, lease)
    }

    /// The level's limits cover this attempt and what was `spent` on the last.
    fn attempt(
        &self,
        job: &Job<P>,
        earlier: &Earlier,
        spent: &Stats,
        observer: Option<Observer>,
    ) -> Answer {
        let Common { time_limit, work_limit, seed, trace, .. } = self.options;
        let time_spent = Duration::from_secs_f64(spent.seconds);
        let time_left = time_limit.0.map(|limit| limit.saturating_sub(time_spent));
        let work_left = work_limit.map(|limit| limit.saturating_sub(spent.work));
        let mut attempt = self.solver.attempt_within(time_left, work_left).seed(seed);
        if let Some(observer) = observer {
            attempt = attempt.on_progress(move |news| observer(news));
        }
        if trace {
            let level = job.item.place.level;
            attempt = attempt.on_trace(move |line| remark(format_args!("level {level}: {line}")));
        }

        let moves = job.moves.as_ref().map(|moves| &*moves.text);
        let run = || self.task.run(&job.item.puzzle, moves, earlier, &attempt);
        // A panic on one level must not end the batch.
        let mut answer = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
            let message = "internal error: this is a bug in solve, so please report the level";
            let answer = Answer::because(Status::Limit, self.task.blank_figures(), message);
            Answer { is_aborted: true, ..answer }
        });
        let elapsed = attempt.elapsed();
        answer.stats.peak_memory_bytes = memory::settle(elapsed);
        answer.stats.work = spent.work + attempt.work();
        answer.stats.seconds = spent.seconds + elapsed.as_secs_f64();
        answer
    }
}
