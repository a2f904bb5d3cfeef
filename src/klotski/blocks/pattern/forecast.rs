//! Estimates the size of each abstraction without building it.
//!
//! Pieces are placed one by one at random, in many samples at once. The mean number of free
//! placements for the next piece is the factor by which it multiplies the positions (Knuth, 1975).
//! Each round resamples from all those placements, so that samples do not die out on a crowded
//! board.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::klotski::blocks::actions::ActionGenerator;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::occupancy::empty_occupancy;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

/// How many random positions estimate the size of a table, and how many its branching factor.
const SAMPLES: usize = 64;
const BRANCHING_SAMPLES: usize = 8;

#[derive(Clone, Copy)]
pub struct Forecast {
    /// The ways to lay the pieces, whether or not they can be solved.
    pub positions: f64,
    /// The mean number of actions from one.
    pub actions: f64,
}

/// A forecast for each of the abstractions that keep the first 0, 1, ... `slots` pieces.
pub fn forecasts(
    board: &BlockBoard,
    slots: usize,
    meter: &mut Meter,
) -> Result<Vec<Forecast>, Stop> {
    let mut random = ChaCha8Rng::seed_from_u64(meter.control().seed);
    let (mut occupancy, mut generator) =
        (empty_occupancy(&board.geometry), ActionGenerator::new(&board.geometry, board.metric));
    let mut forecasts = vec![Forecast { positions: 1.0, actions: 0.0 }];
    let mut samples: Vec<Vec<Placement>> = vec![Vec::new()];
    let pieces =
        board.classes.iter().flat_map(|class| (1..=class.slots.len()).map(move |n| (class, n)));
    for (class, nth) in pieces.take(slots) {
        let placements = &board.geometry.domains[class.domain].placements;
        let mut places = Vec::new();
        for sample in &samples {
            meter.spend(4 * placements.len() as Work)?;
            sample.iter().for_each(|&placement| occupancy.toggle(placement));
            places.extend(
                placements
                    .clone()
                    .filter(|&placement| occupancy.is_clear(placement))
                    .map(|placement| (sample, placement)),
            );
            sample.iter().for_each(|&placement| occupancy.toggle(placement));
        }
        if places.is_empty() {
            break;
        }
        // Like pieces could have been laid in any order.
        let factor = places.len() as f64 / (samples.len() * nth) as f64;
        let drawn = places.choose_multiple(&mut random, SAMPLES);
        samples = drawn.map(|&(sample, placement)| [sample, &[placement][..]].concat()).collect();
        let count_actions = |sample: &Vec<Placement>| {
            generator.find_actions(sample);
            generator.actions.len()
        };
        let actions: usize =
            samples.iter().cycle().take(BRANCHING_SAMPLES).map(count_actions).sum();
        let positions = forecasts[forecasts.len() - 1].positions * factor;
        forecasts.push(Forecast { positions, actions: actions as f64 / BRANCHING_SAMPLES as f64 });
    }
    // Where no sample got that far, nothing is known.
    forecasts.resize(slots + 1, Forecast { positions: f64::INFINITY, actions: 0.0 });
    Ok(forecasts)
}
