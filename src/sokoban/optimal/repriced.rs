//! Plays the relaxed games again and again, from each end in turn, with [tuned](super::pricing) dual values.

use std::sync::{Mutex, OnceLock};

use super::bounds::Bounds;
use super::params::PricingParams;
use super::pricing::Pricing;
use super::relaxed_bound::RelaxedBoundSearch;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::sync::lock;
use crate::sokoban::board::position::Way;
use crate::sokoban::tables::Tables;

/// The most work for all the stages of one attempt.
const ATTEMPT_WORK: Work = 1000 * MILLISECOND;
/// It ends after this many attempts in a row that leave the bound where it was.
const PATIENCE: u32 = 6;

pub struct RepricedSearch<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    params: &'a PricingParams,
    seed: u64,
    attempts: u64,
    /// The attempts since one last raised the bound.
    idle: u32,
    pub counts: Counts,
}

impl<'a, const N: usize> RepricedSearch<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, params: &'a PricingParams, seed: u64) -> Self {
        Self { tables, params, seed, attempts: 0, idle: 0, counts: Counts::default() }
    }

    /// Makes one attempt, and says whether another is worth making.
    pub fn attempt(&mut self, bounds: &Mutex<Bounds>, meter: &mut Meter) -> Result<bool, Stop> {
        let (board, params) = (self.tables.board, self.params);
        let way = Way::BOTH[self.attempts as usize % 2];
        let Some(origin) = self.tables.database(way, meter)? else { return Ok(false) };
        let until = meter.spent() + ATTEMPT_WORK;
        let (is_open, home) = (|| !lock(bounds).is_settled(), OnceLock::new());
        let pricing = Pricing::new(params, self.seed.wrapping_add(self.attempts), &is_open);
        let mut search = RelaxedBoundSearch::repriced(board, origin, pricing, &home, meter)?;
        (self.attempts, self.idle) = (self.attempts + 1, self.idle + 1);
        let mut is_rising = true;
        while is_rising && is_open() && meter.spent() < until {
            is_rising = search.advance(params.trial_work, meter)?;
            let bounds = &mut *lock(bounds);
            let before = bounds.lower_bound;
            bounds.raise(search.lower_bound());
            if bounds.lower_bound > before {
                self.idle = 0;
            }
        }
        self.counts += search.counts();
        Ok(self.idle < PATIENCE)
    }
}
