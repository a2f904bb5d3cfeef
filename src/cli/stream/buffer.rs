//! A buffer of complete replies for standard output, which any thread may flush.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::cli::error::Error;

/// The capacity of a pipe.
const FULL_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct ReplyBuffer(Mutex<Pending>);

#[derive(Default)]
pub struct Pending {
    text: String,
    /// Once a write has failed no other is tried, as it could repeat a part.
    failure: Option<io::Error>,
}

impl ReplyBuffer {
    pub fn add(&self, reply: &str) -> Result<(), Error> {
        let mut pending = self.lock();
        pending.text.push_str(reply);
        if pending.text.len() >= FULL_BYTES {
            pending.send();
        }
        pending.check()
    }

    pub fn flush(&self) -> Result<(), Error> {
        let mut pending = self.lock();
        pending.send();
        pending.check()
    }

    /// No other thread writes while the guard is held.
    pub fn lock(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pending {
    /// A failure is reported by the next `add` or `flush`.
    pub fn send(&mut self) {
        if self.failure.is_none() && !self.text.is_empty() {
            self.failure = io::stdout().write_all(self.text.as_bytes()).err();
        }
        self.text.clear();
    }

    fn check(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), |cause| Err(Error::to_stdout(cause)))
    }
}
