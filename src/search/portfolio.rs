//! A portfolio: several resumable searches of one puzzle, called *lanes*, that take turns.
//!
//! The work is shared by stride scheduling (Waldspurger and Weihl, 1995). Every lane has a *pass*:
//! the work that it has had, divided by its share. The lane with the least pass runs next, for one
//! slice. No clock is read, so one thread always runs the same slices. On one thread that is all:
//!
//! ```text
//! while let Some(slice) = portfolio.due() {
//!     run the lane for slice.work, and finish it if it has nothing left to try
//!     portfolio.charge(slice.lane, the work that it took, its share)
//! }
//! ```
//!
//! The [runtime](super::runtime) runs the same loop on many threads.

use std::ops::{Index, IndexMut};

use super::control::Work;
use super::outcome::Counts;
use super::scheduler::{Share, Slicing};

/// A lane's place among those added, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneId(pub usize);

/// A lane to run, and about how much work to give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub lane: LaneId,
    pub work: Work,
}

/// `L` is whatever the puzzle keeps for each lane.
pub struct Portfolio<L> {
    accounts: Vec<Account<L>>,
    slicing: Slicing,
}

/// What a lane has spent.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub restarts: u64,
    /// In all its runs.
    pub work: Work,
    /// Since its last restart.
    pub run_work: Work,
    pub run_counts: Counts,
    earlier_counts: Counts,
}

/// A lane, with its place in the schedule.
pub struct Account<L> {
    pub lane: L,
    pub tally: Tally,
    /// The pass at which it joins.
    first_pass: f64,
    pass: f64,
    /// Whether some thread is in one of its slices.
    pub(super) is_running: bool,
    is_finished: bool,
}

impl<L> Portfolio<L> {
    pub fn new(slicing: Slicing) -> Self {
        Self { accounts: Vec::new(), slicing }
    }

    /// Adds a lane, which joins when a lane with a share of 1 has had `delay` more work.
    pub fn add(&mut self, lane: L, delay: Work) -> LaneId {
        let pass = self.least_pass().filter(|_| self.work() > 0).unwrap_or(0.0) + delay as f64;
        let (tally, is_running, is_finished) = Default::default();
        self.accounts.push(Account {
            lane,
            tally,
            first_pass: pass,
            pass,
            is_running,
            is_finished,
        });
        LaneId(self.accounts.len() - 1)
    }

    /// The lane that is furthest behind its share, of those that are free. Ties go to the first.
    pub fn due(&self) -> Option<Slice> {
        let now = self.least_pass()?;
        // An idle thread respects a delay too: the first slice of a lane can be costly.
        let is_free = |it: &Account<L>| !it.is_running && !it.is_finished && it.first_pass <= now;
        let free = self.ids().filter(|&id| is_free(&self[id]));
        let lane = free.min_by(|&a, &b| self[a].pass.total_cmp(&self[b].pass))?;
        Some(Slice { lane, work: self.slicing.after(self[lane].tally.work) })
    }

    /// Counts `work` against a lane. Its share may differ from one slice to the next.
    pub fn charge(&mut self, id: LaneId, work: Work, share: Share) {
        let (account, work) = (&mut self[id], work.max(1));
        account.tally.work += work;
        account.tally.run_work += work;
        account.pass += work as f64 / share;
    }

    /// Gives a lane no more slices, unless it is woken.
    pub fn finish(&mut self, id: LaneId) {
        self[id].is_finished = true;
    }

    /// Brings a finished lane back, with no credit for the time that it was away.
    pub fn wake(&mut self, id: LaneId) {
        if self[id].is_finished {
            let (now, account) = (self.least_pass().unwrap_or(0.0), &mut self[id]);
            (account.is_finished, account.pass, account.first_pass) = (false, now, now);
        }
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = LaneId> + Clone + use<L> {
        (0..self.accounts.len()).map(LaneId)
    }

    pub fn accounts(&self) -> impl Iterator<Item = &Account<L>> + Clone {
        self.accounts.iter()
    }

    pub fn into_lanes(self) -> impl DoubleEndedIterator<Item = L> {
        self.accounts.into_iter().map(|it| it.lane)
    }

    /// The work of all the lanes, on all threads.
    pub fn work(&self) -> Work {
        self.accounts().map(|it| it.tally.work).sum()
    }

    pub fn counts(&self) -> Counts {
        self.accounts().fold(Counts::default(), |all, it| all + it.tally.counts())
    }

    fn least_pass(&self) -> Option<f64> {
        self.accounts().filter(|it| !it.is_finished).map(|it| it.pass).min_by(f64::total_cmp)
    }
}

impl<L> Account<L> {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}

impl Tally {
    /// In all its runs.
    pub fn counts(&self) -> Counts {
        self.earlier_counts + self.run_counts
    }

    /// Notes that the lane's search has been dropped, so that its next slice begins a new run.
    pub fn restart(&mut self) {
        self.earlier_counts += std::mem::take(&mut self.run_counts);
        (self.restarts, self.run_work) = (self.restarts + 1, 0);
    }
}

impl<L> Index<LaneId> for Portfolio<L> {
    type Output = Account<L>;

    fn index(&self, id: LaneId) -> &Account<L> {
        &self.accounts[id.0]
    }
}

impl<L> IndexMut<LaneId> for Portfolio<L> {
    fn index_mut(&mut self, id: LaneId) -> &mut Account<L> {
        &mut self.accounts[id.0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVEN: Slicing = Slicing { shortest: 10, longest: 10, divisor: 1 };

    #[test]
    fn work_follows_the_shares_once_a_delay_is_over() {
        let mut portfolio = Portfolio::new(EVEN);
        let lanes = [(1.0, 0), (4.0, 0), (2.0, 100)].map(|it| portfolio.add(it.0, it.1));
        while portfolio.work() < 5 * 100 + 7 * 1000 {
            let Slice { lane, work } = portfolio.due().unwrap();
            portfolio.charge(lane, work, portfolio[lane].lane);
        }
        assert_eq!(lanes.map(|id| portfolio[id].tally.work), [1100, 4400, 2000]);
    }

    #[test]
    fn a_lane_is_not_due_while_it_runs_or_waits_for_its_delay_or_is_finished() {
        let mut portfolio = Portfolio::new(EVEN);
        let [first, late] = [0, 100].map(|delay| portfolio.add((), delay));
        let due = |portfolio: &Portfolio<()>| portfolio.due().map(|slice| slice.lane);
        portfolio[first].is_running = true;
        assert_eq!(due(&portfolio), None);
        portfolio[first].is_running = false;
        portfolio.finish(first);
        assert_eq!(due(&portfolio), Some(late));
        portfolio.finish(late);
        assert_eq!(due(&portfolio), None);
        portfolio.wake(first);
        assert_eq!(due(&portfolio), Some(first));
    }
}
