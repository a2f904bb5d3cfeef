//! Shares counted work among resumable searches, by stride scheduling (Waldspurger and Weihl, 1995).
//!
//! Every task has a *pass*: the work that it has had, divided by its share. The task with the least
//! pass runs next, for a slice of work. No clock is read, so one thread always runs the same slices.

use super::control::Work;
use super::params::params;

/// A task's place among those added, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskId(pub usize);

/// A task's claim on the work, relative to the others'. It has to be above 0.
pub type Share = f64;

params! {
    /// How long a task runs before the scheduler chooses again.
    #[derive(Copy)]
    pub struct Slicing {
        shortest: Work = 500_000,
        longest: Work = 8_000_000,
        /// Between those, a slice is the task's work so far divided by this.
        divisor: Work = 8,
    }
}

/// The work for the `number`th attempt, from 1, of a search that keeps starting again. Short attempts
/// are frequent and long ones rare, so that each length gets the same work.
pub fn attempt_work(shortest: Work, number: u64) -> Work {
    shortest << number.trailing_zeros()
}

pub struct Scheduler {
    tasks: Vec<Task>,
    slicing: Slicing,
}

struct Task {
    /// The pass at which it joins.
    delay: f64,
    pass: f64,
    spent: Work,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ready,
    Running,
    Finished,
}

/// What a thread that asks for work is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Run this task for about this much work. Nobody else gets it until it is released.
    Run(TaskId, Work),
    /// Other threads hold every task that has joined.
    Wait,
    /// Every task is finished.
    Done,
}

impl Scheduler {
    pub fn new(slicing: Slicing) -> Self {
        Self { tasks: Vec::new(), slicing }
    }

    /// Adds a task, which joins when a task with a share of 1 has had `delay` more work.
    pub fn add(&mut self, delay: Work) -> TaskId {
        let now = self.least_pass().filter(|_| self.total() > 0).unwrap_or(0.0);
        let pass = now + delay as f64;
        self.tasks.push(Task { delay: pass, pass, spent: 0, state: State::Ready });
        TaskId(self.tasks.len() - 1)
    }

    pub fn choose(&mut self) -> Next {
        let Some(now) = self.least_pass() else { return Next::Done };
        // An idle thread respects a delay too: an answer would have to wait for its slice to end.
        let tasks = self.tasks.iter_mut().enumerate();
        let ready = tasks.filter(|(_, task)| task.state == State::Ready && task.delay <= now);
        let Some((id, task)) = ready.min_by(|(_, a), (_, b)| a.pass.total_cmp(&b.pass)) else {
            return Next::Wait;
        };
        task.state = State::Running;
        let Slicing { shortest, longest, divisor } = self.slicing;
        Next::Run(TaskId(id), (task.spent / divisor.max(1)).min(longest).max(shortest))
    }

    /// Counts `work` against a task. Its share may differ from one slice to the next.
    pub fn charge(&mut self, id: TaskId, work: Work, share: Share) {
        let (task, work) = (&mut self.tasks[id.0], work.max(1));
        task.spent += work;
        task.pass += work as f64 / share;
    }

    /// Lets a task that was running be chosen again.
    pub fn release(&mut self, id: TaskId) {
        if self.tasks[id.0].state == State::Running {
            self.tasks[id.0].state = State::Ready;
        }
    }

    pub fn finish(&mut self, id: TaskId) {
        self.tasks[id.0].state = State::Finished;
    }

    /// Whether a task has yet to join.
    pub fn is_latecomer(&self, id: TaskId) -> bool {
        self.tasks[id.0].state == State::Ready && self.spent(id) == 0
    }

    pub fn is_finished(&self, id: TaskId) -> bool {
        self.tasks[id.0].state == State::Finished
    }

    /// Brings a finished task back, with no credit for the time that it was away.
    pub fn wake(&mut self, id: TaskId) {
        if self.is_finished(id) {
            let now = self.least_pass().unwrap_or(0.0);
            let task = &mut self.tasks[id.0];
            (task.state, task.pass, task.delay) = (State::Ready, now, now);
        }
    }

    pub fn spent(&self, id: TaskId) -> Work {
        self.tasks[id.0].spent
    }

    /// The work of all the tasks, on all threads.
    pub fn total(&self) -> Work {
        self.tasks.iter().map(|task| task.spent).sum()
    }

    fn least_pass(&self) -> Option<f64> {
        let unfinished = self.tasks.iter().filter(|task| task.state != State::Finished);
        unfinished.map(|task| task.pass).min_by(f64::total_cmp)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVEN: Slicing = Slicing { shortest: 10, longest: 10, divisor: 1 };

    #[test]
    fn work_follows_the_shares_once_a_delay_is_over() {
        let mut scheduler = Scheduler::new(EVEN);
        let (tasks, shares) = ([0, 0, 100].map(|delay| scheduler.add(delay)), [1.0, 4.0, 2.0]);
        while scheduler.total() < 5 * 100 + 7 * 1000 {
            let Next::Run(task, work) = scheduler.choose() else { panic!("none is finished") };
            scheduler.charge(task, work, shares[task.0]);
            scheduler.release(task);
        }
        assert_eq!(tasks.map(|task| scheduler.spent(task)), [1100, 4400, 2000]);
    }

    #[test]
    fn a_second_thread_waits_for_a_task_that_has_joined() {
        let mut scheduler = Scheduler::new(EVEN);
        let [first, late] = [0, 100].map(|delay| scheduler.add(delay));
        assert_eq!([scheduler.choose(), scheduler.choose()], [Next::Run(first, 10), Next::Wait]);
        scheduler.finish(first);
        assert_eq!(scheduler.choose(), Next::Run(late, 10));
        scheduler.finish(late);
        assert_eq!(scheduler.choose(), Next::Done);
        scheduler.wake(first);
        assert_eq!(scheduler.choose(), Next::Run(first, 10));
    }
}
