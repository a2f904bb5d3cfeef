//! Runs a few searches at once, each for as long as somebody listens.

use std::collections::HashMap;
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use sokoban_klotski::page::{Event, Options, Question};
use sokoban_klotski::report::Translations;
use sokoban_klotski::{Progress, Solver};
use tokio::sync::{Semaphore, mpsc};

use super::failure::Failure;
use crate::cli::system::memory;

const MAX_SEARCHES: usize = 4;
/// A page drops one search and starts the next, so the first may need a moment to end.
const SLOT_TIMEOUT: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// Progress is left out while this many lines wait for a slow reader.
const MAX_WAITING: usize = 16;

pub struct Searches {
    solver: Solver,
    options: Options,
    time_limit: Option<Duration>,
    slots: Arc<Semaphore>,
    last_id: AtomicU64,
    /// The flag that cancels each.
    running: Mutex<HashMap<u64, Weak<AtomicBool>>>,
}

impl Searches {
    pub fn new(solver: Solver, options: Options, time_limit: Option<Duration>) -> Self {
        let (slots, (last_id, running)) = (Semaphore::new(MAX_SEARCHES).into(), Default::default());
        Self { solver, options, time_limit, slots, last_id, running }
    }

    pub async fn start(self: Arc<Self>, question: Question) -> Result<Events, Failure> {
        let waiting = tokio::time::timeout(SLOT_TIMEOUT, self.slots.clone().acquire_owned());
        let slot = waiting.await.map_err(|_| {
            let cause = format!("{MAX_SEARCHES} searches are running already: stop one of them");
            Failure::new(StatusCode::TOO_MANY_REQUESTS, cause)
        })?;
        let (id, cancelled) = (self.last_id.fetch_add(1, Relaxed), Arc::<AtomicBool>::default());
        let mut running = self.running.lock().unwrap();
        running.retain(|_, flag| flag.strong_count() > 0);
        running.insert(id, Arc::downgrade(&cancelled));
        drop(running);

        let (sender, receiver) = mpsc::channel(2 * MAX_WAITING);
        let events = Events { receiver, cancelled: cancelled.clone() };
        tokio::task::spawn_blocking(move || {
            self.run(id, &question, cancelled, &sender);
            drop(slot);
        });
        Ok(events)
    }

    /// Unlike a closed connection, this lets the search hand in its best.
    pub fn stop(&self, id: u64) {
        if let Some(flag) = self.running.lock().unwrap().get(&id).and_then(Weak::upgrade) {
            flag.store(true, Relaxed);
        }
    }

    fn run(&self, id: u64, question: &Question, flag: Arc<AtomicBool>, to: &mpsc::Sender<Event>) {
        // There is always room, so it fails only when nobody is left to tell.
        let tell = |event| drop(to.try_send(event));
        tell(Event::Started { id });
        let asked = question.milliseconds.map(Duration::from_millis);
        let attempt =
            self.solver.attempt_within(asked.into_iter().chain(self.time_limit).min(), None);
        let attempt = attempt.cancelled_by(flag).on_progress(reporter(to.clone()));
        if let Err(refusal) = question.answer(&self.options, &attempt, &tell) {
            tell(Event::Refused { cause: Translations::of(refusal) });
        }
        memory::settle(attempt.elapsed());
    }
}

/// Passes on all that the searches have said so far, a few times a second.
fn reporter(sender: mpsc::Sender<Event>) -> impl Fn(Progress) + Send + Sync {
    let state = Mutex::new((Progress::default(), Instant::now()));
    move |news| {
        let (progress, last_sent) = &mut *state.lock().unwrap();
        *progress = progress.merge(news);
        if last_sent.elapsed() >= PROGRESS_INTERVAL && sender.capacity() > MAX_WAITING {
            let Progress { expanded, lower_bound, best, .. } = *progress;
            let _unheard = sender.try_send(Event::Progress { expanded, lower_bound, best });
            *last_sent = Instant::now();
        }
    }
}

/// A response of one JSON object a line. Hyper drops it when the tab closes, which ends the search.
pub struct Events {
    receiver: mpsc::Receiver<Event>,
    cancelled: Arc<AtomicBool>,
}

impl Body for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let line = |event| serde_json::to_string(&event).expect("it has only text for keys") + "\n";
        self.receiver.poll_recv(context).map(|event| Some(Ok(Frame::data(line(event?).into()))))
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
    }
}
