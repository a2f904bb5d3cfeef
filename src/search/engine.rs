//! The shape that every exact engine has: it can be paused after any step and resumed later.

use super::control::{MILLISECOND, Meter, Work};
use super::outcome::{Counts, Stop};
use super::problem::Cost;

/// A proof, one way or the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<State> {
    /// The states of a shortest solution, from the start to a goal.
    Shortest {
        path: Vec<State>,
        cost: Cost,
    },
    Unsolvable,
}

pub trait Engine {
    type State;

    /// Expands about one node. After a verdict or an error, only the getters may be called.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<Self::State>>, Stop>;

    /// No solution costs less than this.
    fn lower_bound(&self) -> Cost;

    fn counts(&self) -> Counts;

    /// Steps until there is a verdict or `work` has been spent.
    fn advance(
        &mut self,
        work: Work,
        meter: &mut Meter,
    ) -> Result<Option<Verdict<Self::State>>, Stop> {
        let until = meter.spent().saturating_add(work);
        while meter.spent() < until {
            if let Some(verdict) = self.step(meter)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// Steps until there is a verdict, reporting progress on the way.
    fn run(&mut self, meter: &mut Meter) -> Result<Verdict<Self::State>, Stop>
    where
        Self: Sized,
    {
        loop {
            if let Some(verdict) = self.advance(MILLISECOND, meter)? {
                return Ok(verdict);
            }
            meter.control().report(self.counts().expanded, Some(self.lower_bound()), None);
        }
    }
}
