//! A reader-writer lock that lets jobs run together, or one alone when it needs all the memory.

use std::sync::{Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

#[derive(Debug, Default)]
pub struct Gate {
    jobs: RwLock<()>,
    /// Held while waiting for `jobs`, so that a writer is not starved by threads that go from one
    /// job straight to the next.
    turnstile: Mutex<()>,
}

impl Gate {
    pub fn enter(&self) -> RwLockReadGuard<'_, ()> {
        let _turn = self.turnstile.lock().unwrap();
        self.jobs.read().unwrap()
    }

    /// Waits for the jobs under way, and blocks those that have not begun.
    pub fn enter_alone(&self) -> RwLockWriteGuard<'_, ()> {
        let _turn = self.turnstile.lock().unwrap();
        self.jobs.write().unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_waits_to_be_alone_goes_before_the_next() {
        let (gate, order) = (Gate::default(), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            let first = gate.enter();
            scope.spawn(|| {
                let _alone = gate.enter_alone();
                order.lock().unwrap().push("alone");
            });
            while gate.turnstile.try_lock().is_ok() {
                std::thread::yield_now();
            }
            drop(first);
            let _next = gate.enter();
            order.lock().unwrap().push("next");
        });
        assert_eq!(order.into_inner().unwrap(), ["alone", "next"]);
    }
}
