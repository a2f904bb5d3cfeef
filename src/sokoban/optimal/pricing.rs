//! Tunes the dual values to suit the conflicts as well as the matching.
//!
//! The matching's dual values are the best for lone boxes. But a crowd may escape its penalty by
//! sending one box too many to some goals, and dearer goals there would stop that. Any values give
//! a [lower bound](crate::sokoban::heuristic::potential), so the worst that tuning can do is waste work.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::params::PricingParams;
use super::stage::Stage;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::heuristic::database::Database;
use crate::sokoban::heuristic::matching::Distances;
use crate::sokoban::heuristic::relaxed::Relaxation;

/// A hill climb. Each trial shifts the values of some neighbouring targets, and plays a short game.
pub struct Pricing<'a> {
    params: &'a PricingParams,
    random: ChaCha8Rng,
    /// Tuning cannot be paused, so it asks this before each trial.
    is_wanted: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Pricing<'a> {
    pub fn new(
        params: &'a PricingParams,
        seed: u64,
        is_wanted: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        Self { params, random: ChaCha8Rng::seed_from_u64(seed), is_wanted }
    }

    /// A new database for the game of `origin`, with the best values that were tried.
    pub fn tune<const N: usize>(
        &mut self,
        board: &Board<N>,
        origin: &Database<N>,
        meter: &mut Meter,
    ) -> Result<Database<N>, Stop> {
        let distances = Distances::at_costs(board, origin.way, &origin.costs, meter)?;
        let targets = board.targets(origin.way).to_vec();
        let mut try_out = |from: &Database<N>, shift: &dyn Fn(_) -> i32| {
            let potential = from.potential.shifted(&board.push_graph, &distances, &targets, shift);
            let database = from.with_potential(potential, meter)?;
            let mut stage = Stage::new(board, &database, Relaxation::RemoveBoxes, meter)?;
            stage.advance(self.params.trial_work, meter)?;
            let bound = stage.signed_bound();
            drop(stage);
            Ok((database, bound))
        };
        let (mut best, mut highest) = try_out(origin, &|_| 0)?;
        for _ in (0..self.params.trials).take_while(|_| (self.is_wanted)()) {
            let centre =
                board.frame.point(*targets.choose(&mut self.random).expect("it has boxes"));
            let radius = self.random.random_range(0..4_usize).pow(2);
            let step = [-2, -1, 1, 2][self.random.random_range(0..4)];
            let (trial, bound) = try_out(&best, &|target| {
                let apart = board.frame.point(target).manhattan_distance(centre);
                if apart <= radius { step } else { 0 }
            })?;
            if bound > highest {
                (best, highest) = (trial, bound);
            }
        }
        Ok(best)
    }
}
