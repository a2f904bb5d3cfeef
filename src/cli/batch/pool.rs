//! Runs jobs on threads, a job each, under one memory budget.
//!
//! Nothing waits for a thread that has no job, since it may be waiting for input that never comes.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use sokoban_klotski::Stop;
use sokoban_klotski::report::{Answer, ShownResult, text};

use super::attempt::Runner;
use super::plan::{Job, Queue};
use super::progress::ProgressLine;
use super::results::{Delivery, Results};
use crate::cli::error::Error;
use crate::cli::input::Puzzle;
use crate::cli::report::Reporter;
use crate::cli::system::signals::Signals;
use crate::cli::system::{SEARCH_STACK_BYTES, pipes, stderr};
use crate::cli::view;

/// How often the main thread looks at signals and redraws the progress line.
pub const TICK: Duration = Duration::from_millis(50);
/// After a signal, how long searches get to return their best, and how long the process has in all.
const GRACE: Duration = Duration::from_millis(600);
pub const EXIT_DEADLINE: Duration = Duration::from_millis(850);

pub struct Pool<P> {
    runner: Runner<P>,
    reporter: Reporter,
    signature: String,
    progress: Option<ProgressLine>,
    queue: Mutex<Queue<P>>,
    running: AtomicUsize,
    /// `None` once the run has ended.
    results: Mutex<Option<Results>>,
    delivered: Condvar,
}

impl<P: Puzzle> Pool<P> {
    pub fn new(
        runner: Runner<P>,
        queue: Queue<P>,
        reporter: Reporter,
        signature: String,
        progress: Option<ProgressLine>,
        results: Results,
    ) -> Arc<Self> {
        let (queue, results) = (Mutex::new(queue), Mutex::new(Some(results)));
        let (running, delivered) = Default::default();
        Arc::new(Self { runner, reporter, signature, progress, queue, running, results, delivered })
    }

    /// Ends when every job is done, a write has failed, or a signal has come.
    pub fn run(self: Arc<Self>, workers: usize, signals: &Signals) -> Results {
        let (alive, all_ended) = mpsc::channel::<()>();
        for started in 0..workers {
            let (pool, alive) = (self.clone(), alive.clone());
            let work = move || {
                if catch_unwind(AssertUnwindSafe(|| pool.work())).is_err() {
                    pool.fail(Error::Usage("internal error: please report this input".to_owned()));
                }
                drop(alive);
            };
            // Any one worker can do all the jobs.
            if let (Err(cause), 0) =
                (thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(work), started)
            {
                self.fail(Error::Usage(format!("cannot start a thread: {cause}")));
            }
        }
        drop(alive);

        while all_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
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

    /// After a signal, neither a search that is slow to stop nor a full pipe may hold the process.
    fn shut_down(&self, signals: &Signals) {
        self.cancel();
        signals.exit_within(EXIT_DEADLINE);
        self.wait_for_searches();
    }

    /// Once cancelled, they return their best and free their memory.
    fn wait_for_searches(&self) {
        let deadline = Instant::now() + GRACE;
        while self.running.load(SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn cancel(&self) {
        self.runner.cancelled.store(true, SeqCst);
    }

    fn is_cancelled(&self) -> bool {
        self.runner.cancelled.load(SeqCst)
    }

    fn fail(&self, error: Error) {
        self.cancel();
        if let Some(results) = &mut *self.results.lock().unwrap() {
            results.failure.get_or_insert(error);
        }
    }

    fn work(&self) {
        while let Some((index, job)) = self.next_job() {
            self.running.fetch_add(1, SeqCst);
            let level = job.item.place.level;
            let observer = self.progress.as_ref().map(|progress| progress.start(index, level));
            let (answer, lease) = self.runner.answer(&job, observer);
            self.progress.iter().for_each(|progress| progress.finish(index, job.is_last_of_level));
            self.deliver(index, job, &answer).unwrap_or_else(|error| self.fail(error));
            drop((answer, lease));
            self.running.fetch_sub(1, SeqCst);
        }
        self.runner.solver.add_thread();
    }

    /// Waits while the results that are held back behind a slow job have no room to grow.
    fn next_job(&self) -> Option<(usize, Job<P>)> {
        let mut results = self.results.lock().unwrap();
        while !results.as_mut()?.has_room() && self.running.load(SeqCst) > 0 {
            results = self.delivered.wait_timeout(results, TICK).unwrap().0;
        }
        drop(results);
        let mut queue = self.queue.lock().unwrap();
        (!self.is_cancelled()).then(|| queue.take()).flatten().filter(|_| !self.is_cancelled())
    }

    fn deliver(&self, index: usize, job: Job<P>, answer: &Answer) -> Result<(), Error> {
        let (place, reporter) = (&job.item.place, &self.reporter);
        // An interrupted job that has found nothing gets no result.
        let has_result = answer.solution.is_some() || !job.replaces.is_empty();
        let answer = Some(answer).filter(|it| it.stop != Some(Stop::Cancelled) || has_result);
        let is_shown = view::is_wanted(&self.runner.options);
        let subject = &place.subject(job.solution_name());
        let delivery = Delivery {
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
        };
        let Some(results) = &mut *self.results.lock().unwrap() else { return Ok(()) };
        let was_full = !results.has_room();
        results.add(index, delivery)?;
        if was_full {
            self.delivered.notify_all();
        }
        Ok(())
    }
}
