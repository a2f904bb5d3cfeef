//! Runs the jobs on the solver's threads, while the main thread watches signals and shows progress.
//!
//! The threads are never joined, since one may be blocked on input that never comes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use sokoban_klotski::report::{Answer, ShownResult, Status, json, text};
use sokoban_klotski::{Solver, Stop, Worker};

use super::attempt::Runner;
use super::output::Rank;
use super::plan::{Job, Queue};
use super::progress::ProgressLine;
use super::results::{Delivery, Results};
use super::unrated::Unrated;
use crate::cli::error::Error;
use crate::cli::input::Puzzle;
use crate::cli::report::{Part, Reporter};
use crate::cli::system::signals::Signals;
use crate::cli::system::{pipes, spawn, stderr};
use crate::cli::view;

/// How often the main thread looks at signals and redraws the progress line.
pub const TICK: Duration = Duration::from_millis(50);
/// After a signal, how long searches get to return their best, and how long the process has in all.
const GRACE: Duration = Duration::from_millis(600);
pub const EXIT_DEADLINE: Duration = Duration::from_millis(850);

pub struct Pool<P> {
    pub runner: Runner<P>,
    pub reporter: Reporter,
    pub signature: String,
    pub progress: Option<ProgressLine>,
    /// The flag that ends the solver's searches.
    pub cancelled: Arc<AtomicBool>,
    /// How many jobs have been taken and not yet delivered.
    pub running: AtomicUsize,
    /// `None` once the run has ended.
    pub results: Mutex<Option<Results>>,
    pub delivered: Condvar,
}

impl<P: Puzzle> Pool<P> {
    /// Ends when every job is done, a write has failed, or a signal has come.
    pub fn run(self: Arc<Self>, solver: Solver, mut queue: Queue<P>, signals: &Signals) -> Results {
        let (pool, (alive, ended)) = (self.clone(), mpsc::channel::<()>());
        let started = spawn(move || {
            let count = queue.known_count().unwrap_or(usize::MAX);
            let jobs = iter::from_fn(|| pool.next_job(&mut queue)).take(count).enumerate();
            pool.failing_on_panic(|| {
                solver.for_each(jobs, |(index, job), worker| {
                    pool.failing_on_panic(|| pool.work(index, job, worker));
                    pool.running.fetch_sub(1, SeqCst);
                })
            });
            drop(alive);
        });
        started.unwrap_or_else(|error| self.fail(error));

        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if signals.is_pending() {
                self.shut_down(signals);
                break;
            }
            if self.is_cancelled() && self.running.load(SeqCst) == 0 {
                break;
            }
            if self.runner.options.output.is_none() && pipes::stdout_is_closed() {
                self.fail(Error::to_stdout(io::ErrorKind::BrokenPipe.into()));
                self.wait_for_searches();
                break;
            }
            self.progress.iter().for_each(ProgressLine::refresh);
        }
        stderr::set_progress(None);
        self.results.lock().unwrap().take().expect("a pool runs once")
    }

    /// After a signal, neither a search that is slow to stop nor a full pipe may delay the exit.
    fn shut_down(&self, signals: &Signals) {
        self.cancel();
        signals.exit_within(EXIT_DEADLINE);
        self.wait_for_searches();
    }

    /// Cancelled searches return their best result and free their memory.
    fn wait_for_searches(&self) {
        let deadline = Instant::now() + GRACE;
        while self.running.load(SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn cancel(&self) {
        self.cancelled.store(true, SeqCst);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(SeqCst)
    }

    fn fail(&self, error: Error) {
        self.cancel();
        if let Some(results) = &mut *self.results.lock().unwrap() {
            results.failure.get_or_insert(error);
        }
    }

    fn failing_on_panic(&self, work: impl FnOnce()) {
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            self.fail(Error::Usage("internal error: please report this input".to_owned()));
        }
    }

    fn work(&self, index: usize, mut job: Job<P>, worker: &mut Worker) {
        let level = job.item.place.level;
        let observer = self.progress.as_ref().map(|progress| progress.start(index, level));
        let is_last_of_level = job.is_last_of_level;
        let (delivery, _reserved) = match job.unrated.take() {
            Some(unrated) => (self.rate(*unrated, job.replaces, worker), None),
            None => {
                let (answer, reserved) = self.runner.answer(&job, observer, worker);
                (self.delivery(job, &answer), reserved)
            }
        };
        self.progress.iter().for_each(|progress| progress.finish(index, is_last_of_level));
        self.deliver(index, delivery).unwrap_or_else(|error| self.fail(error));
    }

    fn rate(&self, unrated: Unrated, replaces: Vec<u64>, worker: &Worker) -> Delivery {
        let options = &self.runner.options;
        let attempt = worker.solver().attempt_within(options.time_limit(), options.work_limit);
        let part = Part::Text(unrated.rate(&attempt.seed(options.seed)));
        Delivery { part, status: Some(Status::Solved), replaces, ..Delivery::default() }
    }

    /// Blocks while the results that wait for a slow job have used up their memory.
    fn next_job(&self, queue: &mut Queue<P>) -> Option<Job<P>> {
        let mut results = self.results.lock().unwrap();
        while !results.as_mut()?.has_room() && self.running.load(SeqCst) > 0 {
            results = self.delivered.wait_timeout(results, TICK).unwrap().0;
        }
        drop(results);
        let job = (!self.is_cancelled()).then(|| queue.take())?.filter(|_| !self.is_cancelled())?;
        self.running.fetch_add(1, SeqCst);
        Some(job)
    }

    fn delivery(&self, job: Job<P>, answer: &Answer) -> Delivery {
        let (place, reporter) = (&job.item.place, &self.reporter);
        // An interrupted job that has found nothing gets no result.
        let has_result = answer.solution.is_some() || !job.replaces.is_empty();
        let answer = Some(answer).filter(|it| it.stop != Some(Stop::Cancelled) || has_result);
        let is_shown = view::is_wanted(&self.runner.options);
        let subject = &place.subject(job.solution_name());
        let value_of = |key| json::Object::of(answer?).get(key)?.parse().ok();
        let sort_key = self.runner.task.sort_key.as_deref();
        Delivery {
            rank: sort_key.map(value_of).map(Rank::of).unwrap_or_default(),
            part: reporter.part(
                place,
                subject,
                job.is_last_of_level,
                &|| job.id(&self.signature),
                answer,
            ),
            stop: answer.and_then(|answer| answer.stop),
            has_lurd: answer.is_some_and(text::shows_lurd),
            status: answer.map(|answer| answer.status),
            complaint: answer.and_then(|answer| reporter.complaint(subject, answer)),
            shown: answer.filter(|_| is_shown).map(|answer| ShownResult::new(subject, answer)),
            replaces: if answer.is_some_and(|it| it.is_aborted) { vec![] } else { job.replaces },
        }
    }

    fn deliver(&self, index: usize, delivery: Delivery) -> Result<(), Error> {
        let Some(results) = &mut *self.results.lock().unwrap() else { return Ok(()) };
        let was_full = !results.has_room();
        results.add(index, delivery)?;
        if was_full {
            self.delivered.notify_all();
        }
        Ok(())
    }
}
