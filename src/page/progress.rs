//! What the page is told while a search runs.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::event::Event;
use crate::search::control::Progress;
use crate::search::platform::Instant;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Takes the events of one search, from any thread.
pub type Listener = Arc<dyn Fn(Event) + Send + Sync>;

/// Passes on all that the searches have said so far, a few times a second.
pub fn on_progress(tell: Listener) -> impl Fn(Progress) + Send + Sync {
    let state = Mutex::new((Progress::default(), Instant::now()));
    move |news| {
        let (progress, last_sent) = &mut *state.lock().unwrap();
        *progress = progress.merge(news);
        if last_sent.elapsed() >= PROGRESS_INTERVAL {
            let Progress { expanded, lower_bound, best, .. } = *progress;
            tell(Event::Progress { expanded, lower_bound, best });
            *last_sent = Instant::now();
        }
    }
}

/// Passes on each solution that is shorter than all before it.
pub fn on_solution<Solution: Display>(
    tell: Listener,
    length_of: impl Fn(&Solution) -> usize + Send + Sync,
) -> impl Fn(&Solution) + Send + Sync {
    let shortest = AtomicUsize::new(usize::MAX);
    move |solution| {
        let length = length_of(solution);
        if length < shortest.fetch_min(length, Relaxed) {
            tell(Event::Found { solution: solution.to_string(), length });
        }
    }
}
