//! Runs the lanes of a [portfolio](super::portfolio) on any number of threads.
//!
//! Every thread repeats three steps: take the lane that is due, run one slice of it with no lock
//! held, and give it back. A thread that joins stays until the run ends, and sleeps on a condition
//! variable while no lane is free. The first answer or limit ends the run, and interrupts the
//! other threads through their meters.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use super::control::{Control, MILLISECOND, Meter, Work};
use super::outcome::Stop;
use super::platform;
use super::portfolio::{Portfolio, Slice};
use super::sync::lock;

/// A run that has done less work than this is not worth starting a thread for.
const THREAD_WORK: Work = 3 * MILLISECOND;

/// What a puzzle provides: its lanes, and how to run one.
pub trait Driver: Sync {
    type Lane: Send;
    type Answer: Send;

    fn portfolio(&self) -> &Mutex<Portfolio<Self::Lane>>;

    /// Runs a slice on the `thread`th thread of the run, and charges the lane for it.
    ///
    /// After an answer or an error the lane is never run again. It may have lost a node, and a
    /// thread that ran it to its end would take that for a proof.
    fn run_slice(
        &self,
        slice: Slice,
        thread: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self::Answer>, Stop>;

    /// May add a lane for a thread that has found none free. Says whether it did.
    fn add_spare_lane(&self, portfolio: &mut Portfolio<Self::Lane>) -> bool;
}

type AnyDriver<'a, L, T> = &'a dyn Driver<Lane = L, Answer = T>;

/// Runs lanes on this thread alone, for about `work`. It can be called again after `Ok(None)`.
/// Fails with [`Stop::GaveUp`] when every lane is finished.
pub fn advance<L: Send, T: Send>(
    driver: AnyDriver<L, T>,
    work: Work,
    meter: &mut Meter,
) -> Result<Option<T>, Stop> {
    let until = meter.spent().saturating_add(work);
    while meter.spent() < until {
        let slice = lock(driver.portfolio()).due().ok_or(Stop::GaveUp)?;
        if let Some(answer) = driver.run_slice(slice, 0, meter)? {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// Runs lanes until one has an answer, on this thread and on idle ones, up to `most_threads` in all.
/// Fails with [`Stop::GaveUp`] when every lane is finished.
pub fn run<L: Send, T: Send>(
    driver: AnyDriver<L, T>,
    most_threads: usize,
    meter: &mut Meter,
) -> Result<T, Stop> {
    let (sleepers, lane_is_free, is_over, result) = Default::default();
    let (control, threads) = (meter.control(), 1.into());
    let run =
        Run { driver, control, most_threads, threads, sleepers, lane_is_free, is_over, result };
    thread::scope(|scope| run.work(scope, 0, meter));
    lock(&run.result).take().expect("the thread that ends a run leaves its result")
}

struct Run<'a, L, T> {
    driver: AnyDriver<'a, L, T>,
    control: &'a Control,
    most_threads: usize,
    /// These two change only under the portfolio's lock.
    threads: AtomicUsize,
    sleepers: AtomicUsize,
    lane_is_free: Condvar,
    is_over: Arc<AtomicBool>,
    result: Mutex<Option<Result<T, Stop>>>,
}

impl<L: Send, T: Send> Run<'_, L, T> {
    /// One thread's part in the run.
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, id: usize, meter: &mut Meter) {
        let _end = EndOnDrop(self);
        let ending =
            meter.interrupted_by(Some(&self.is_over), |meter| self.run_slices(scope, id, meter));
        // The first ending stands, unless it is a limit and this is an answer.
        let mut result = lock(&self.result);
        if result.as_ref().is_none_or(|first| first.is_err() && ending.is_ok()) {
            *result = Some(ending);
        }
    }

    fn run_slices<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        thread: usize,
        meter: &mut Meter,
    ) -> Result<T, Stop> {
        let mut portfolio = lock(self.driver.portfolio());
        while !self.is_over.load(Relaxed) {
            if let Some(slice) = portfolio.due() {
                portfolio[slice.lane].is_running = true;
                self.call_another_thread(scope, &portfolio);
                drop(portfolio);
                if let Some(answer) = self.driver.run_slice(slice, thread, meter)? {
                    return Ok(answer);
                }
                portfolio = lock(self.driver.portfolio());
                portfolio[slice.lane].is_running = false;
            } else if !portfolio.accounts().any(|it| it.is_running) {
                return Err(Stop::GaveUp);
            } else if !self.driver.add_spare_lane(&mut portfolio) {
                // A sleeper need not watch the limits, since the running lanes do.
                self.sleepers.fetch_add(1, Relaxed);
                portfolio =
                    self.lane_is_free.wait(portfolio).unwrap_or_else(PoisonError::into_inner);
                self.sleepers.fetch_sub(1, Relaxed);
            }
        }
        Err(Stop::Cancelled)
    }

    /// Wakes a thread, or else starts one. If that finds a lane, it calls the next in its turn.
    fn call_another_thread<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        portfolio: &Portfolio<L>,
    ) {
        if self.sleepers.load(Relaxed) > 0 {
            self.lane_is_free.notify_one();
        } else if self.threads.load(Relaxed) < self.most_threads
            && portfolio.work() >= THREAD_WORK
            && let Some(permit) = self.control.resources.borrow_thread()
        {
            let id = self.threads.fetch_add(1, Relaxed);
            self.control.is_parallel.store(true, Relaxed);
            // If the system refuses a thread, the others do its work.
            platform::spawn(scope, move || {
                let _permit = permit;
                self.work(scope, id, &mut self.control.meter());
            });
        }
    }
}

/// Ends the run when any thread leaves it, by a panic too.
struct EndOnDrop<'a, 'b, L: Send, T: Send>(&'a Run<'b, L, T>);

impl<L: Send, T: Send> Drop for EndOnDrop<'_, '_, L, T> {
    fn drop(&mut self) {
        let _portfolio = lock(self.0.driver.portfolio());
        self.0.is_over.store(true, Relaxed);
        self.0.lane_is_free.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::control::Resources;
    use crate::search::scheduler::Slicing;

    type Step<'a> = &'a (dyn Fn(Slice, &mut Meter) -> Result<Option<u8>, Stop> + Sync);

    struct Lanes<'a>(Mutex<Portfolio<()>>, Step<'a>);

    impl Driver for Lanes<'_> {
        type Lane = ();
        type Answer = u8;

        fn portfolio(&self) -> &Mutex<Portfolio<()>> {
            &self.0
        }

        fn run_slice(&self, slice: Slice, _: usize, meter: &mut Meter) -> Result<Option<u8>, Stop> {
            lock(&self.0).charge(slice.lane, THREAD_WORK, 1.0);
            self.1(slice, meter)
        }

        fn add_spare_lane(&self, _: &mut Portfolio<()>) -> bool {
            false
        }
    }

    fn run_on(threads: usize, lanes: usize, step: Step) -> Result<u8, Stop> {
        let mut portfolio = Portfolio::new(Slicing::default());
        (0..lanes).for_each(|_| _ = portfolio.add((), 0));
        let control = Control::new(&Resources::new(usize::MAX, threads - 1), None);
        run(&Lanes(Mutex::new(portfolio), step), usize::MAX, &mut control.meter())
    }

    #[test]
    fn sixty_four_threads_stay_and_never_share_a_lane() {
        let (threads, lanes) = (Mutex::new(HashSet::new()), [const { Mutex::new(()) }; 70]);
        let slices_by_all = AtomicUsize::new(0);
        let answer = run_on(64, lanes.len(), &|slice, _| {
            let _alone = lanes[slice.lane.0].try_lock().unwrap();
            thread::yield_now();
            let mut threads = lock(&threads);
            threads.insert(thread::current().id());
            Ok((threads.len() >= 64 && slices_by_all.fetch_add(1, Relaxed) > 500).then_some(7))
        });
        assert_eq!((answer, lock(&threads).len()), (Ok(7), 64));
    }

    #[test]
    fn an_answer_interrupts_an_endless_slice_and_wakes_the_sleepers() {
        let has_begun = AtomicBool::new(false);
        let answer = run_on(8, 2, &|slice, meter| {
            if slice.lane.0 == 0 {
                return Ok(has_begun.load(Relaxed).then_some(7));
            }
            has_begun.store(true, Relaxed);
            loop {
                meter.spend(1000)?;
            }
        });
        assert_eq!(answer, Ok(7));
    }

    #[test]
    fn a_run_with_no_lane_gives_up() {
        assert_eq!(run_on(4, 0, &|_, _| Ok(Some(7))), Err(Stop::GaveUp));
    }
}
