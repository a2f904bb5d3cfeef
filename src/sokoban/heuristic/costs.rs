//! The cost of each step in the problem that a bound is computed for.
//!
//! In the real problem that is 1. Several bounds can be added if their costs for each step add up
//! to at most 1, which is called *cost partitioning*.

use crate::search::problem::Cost;
use crate::sokoban::board::frame::Frame;
use crate::sokoban::board::position::{Step, Way};

/// A pull costs the same as the push that it undoes.
#[derive(Clone)]
pub struct StepCosts {
    frame: Frame,
    by_push: Vec<[u8; 4]>,
}

impl StepCosts {
    pub fn uniform(frame: Frame, cost: u8) -> Self {
        Self { frame, by_push: vec![[cost; 4]; frame.cells()] }
    }

    #[inline]
    pub fn of(&self, way: Way, step: Step) -> Cost {
        let (cell, direction) = self.place(way, step);
        self.by_push[cell][direction].into()
    }

    /// A cost that does not fit is lowered, which keeps every bound sound.
    pub fn set(&mut self, way: Way, step: Step, cost: Cost) {
        let (cell, direction) = self.place(way, step);
        self.by_push[cell][direction] = cost.try_into().unwrap_or(u8::MAX);
    }

    #[inline]
    fn place(&self, way: Way, Step { from, direction }: Step) -> (usize, usize) {
        match way {
            Way::Push => (from.index(), direction as usize),
            Way::Pull => (self.frame.next(from, direction).index(), direction.opposite() as usize),
        }
    }
}
