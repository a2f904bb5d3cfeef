//! Shares one job among the calling thread and whichever others are idle.

use std::ops::Range;

use super::control::{Control, Meter, ThreadPermit};
use super::platform;

/// The calling thread, and permits to start some more.
pub struct ForkJoin<'a> {
    permits: Vec<ThreadPermit<'a>>,
}

impl<'a> ForkJoin<'a> {
    /// At most `wanted` threads in all, and always the caller's.
    pub fn gather(control: &'a Control, wanted: usize) -> Self {
        let idle = std::iter::from_fn(|| control.resources.borrow_thread());
        Self { permits: idle.take(wanted.saturating_sub(1)).collect() }
    }

    pub fn size(&self) -> usize {
        self.permits.len() + 1
    }

    /// The part of `0..len` that falls to the `index`th thread.
    pub fn share(&self, index: usize, len: usize) -> Range<usize> {
        len * index / self.size()..len * (index + 1) / self.size()
    }

    /// Runs `job` once for each thread, at the same time, and charges `meter` for all of them. It gives
    /// every thread's result, so a limit that stops one loses nothing that another has found.
    pub fn run<T: Send>(
        &self,
        meter: &mut Meter,
        job: &(dyn Fn(usize, &mut Meter) -> T + Sync),
    ) -> Vec<T> {
        let control = meter.control();
        let apart = move |index| {
            let mut meter = control.meter();
            (job(index, &mut meter), meter.spent())
        };
        std::thread::scope(|scope| {
            let start = |index| platform::spawn(scope, move || apart(index));
            let helpers: Vec<_> = (1..self.size()).map(start).collect();
            let mut results = vec![job(0, meter)];
            for (index, helper) in (1..).zip(helpers) {
                let (result, work) = match helper {
                    Some(thread) => {
                        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    }
                    // The system has no thread to spare, so its share is done here.
                    None => apart(index),
                };
                // A limit that is reached here also fails the meter's next charge.
                let _ = meter.adopt(work);
                results.push(result);
            }
            results
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::control::{MILLISECOND, Resources};
    use crate::search::outcome::Stop;

    #[test]
    fn a_thread_that_meets_a_limit_loses_no_other_result_and_no_work() {
        for stopped in 0..3 {
            let control = Control::new(&Resources::new(0, 2), None).with_work_budget(MILLISECOND);
            let (threads, meter) = (ForkJoin::gather(&control, 3), &mut control.meter());
            let results = threads.run(meter, &|thread, meter| match thread == stopped {
                true => meter.spend(MILLISECOND).map(|()| thread),
                false => Ok(thread),
            });
            let mut due = [Ok(0), Ok(1), Ok(2)];
            due[stopped] = Err(Stop::Work);
            assert_eq!(results, due);
            assert_eq!((meter.spent(), meter.spend(0)), (MILLISECOND, Err(Stop::Work)));
        }
    }
}
