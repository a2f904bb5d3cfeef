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
use sokoban_klotski::Solver;
use sokoban_klotski::page::{Event, Options, Question};
use tokio::sync::{Semaphore, mpsc};

use super::failure::Failure;
use crate::cli::system::memory;

const MAX_SEARCHES: usize = 4;
/// A page drops one search and starts the next, so the first may need a moment to end.
const SLOT_TIMEOUT: Duration = Duration::from_secs(1);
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
            self.run(id, &question, cancelled, sender);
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

    fn run(&self, id: u64, question: &Question, flag: Arc<AtomicBool>, to: mpsc::Sender<Event>) {
        let tell = move |event| match event {
            // A search that is stopped hands in its best by itself.
            Event::Found { .. } => {}
            Event::Progress { .. } if to.capacity() <= MAX_WAITING => {}
            // There is always room, so it fails only when nobody is left to tell.
            _ => drop(to.try_send(event)),
        };
        tell(Event::Started { id });
        let began = Instant::now();
        let time = question.time_limit().into_iter().chain(self.time_limit).min();
        let attempt = self.solver.attempt_within(time, None).cancelled_by(flag);
        question.answer(&self.options, attempt, tell);
        memory::settle(began.elapsed());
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
