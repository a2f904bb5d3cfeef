//! One job, with the command's progress, trace and accounts of memory.

use std::time::Duration;

use sokoban_klotski::report::{Answer, Figures};
use sokoban_klotski::task::{self, Host};
use sokoban_klotski::{Attempt, Memory, Worker};

use super::plan::Job;
use super::progress::Observer;
use super::task::SharedTask;
use crate::cli::args::Common;
use crate::cli::input::Puzzle;
use crate::cli::system::memory;
use crate::cli::system::stderr::remark;

pub struct Runner<P> {
    pub task: SharedTask<P>,
    pub options: Common,
}

impl<P: Puzzle> Runner<P> {
    /// Also returns the memory for the given moves, which the answer holds until it is written.
    pub fn answer(
        &self,
        job: &Job<P>,
        observer: Option<Observer>,
        worker: &mut Worker,
    ) -> (Answer, Option<Memory>) {
        // The text is in memory even if this fails. Reserving it leaves the searches less.
        let _text = worker.solver().memory().reserve(job.item.weight);
        let Common { seed, trace, .. } = self.options;
        let host = &Watcher { observer, traced_level: trace.then_some(job.item.place.level) };
        let runner =
            task::Runner { task: &*self.task.work, limits: self.options.limits(), seed, host };
        let (mut answer, reserved) =
            runner.answer(&job.item.puzzle, job.moves.as_ref(), &job.earlier, worker);
        if let Figures::Audit(audit) = &mut answer.figures {
            audit.duplicate_of = job.item.place.duplicate_of.clone();
        }
        (answer, reserved)
    }
}

#[derive(Default)]
pub struct Watcher {
    observer: Option<Observer>,
    traced_level: Option<usize>,
}

impl Host for Watcher {
    fn prepare(&self, mut attempt: Attempt<'static>) -> Attempt<'static> {
        if let Some(observer) = self.observer.clone() {
            attempt = attempt.on_progress(move |progress| observer(progress));
        }
        if let Some(level) = self.traced_level {
            attempt = attempt.on_trace(move |line| remark(format_args!("level {level}: {line}")));
        }
        attempt
    }

    fn peak_memory(&self, elapsed: Duration) -> usize {
        memory::settle(elapsed)
    }
}
