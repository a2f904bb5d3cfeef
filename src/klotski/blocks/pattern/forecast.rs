//! Estimates the size of each abstraction without building it.
//!
//! Pieces are laid one by one at random, in many samples at once. The mean number of places for the
//! next piece is the factor by which it multiplies the positions (Knuth, 1975). Drawing each round's
//! samples from all those places keeps them alive on a crowded board.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::klotski::blocks::atlas::Spot;
use crate::klotski::blocks::board::Board;
use crate::klotski::blocks::floor::empty_floor;
use crate::klotski::blocks::mover::Mover;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

#[derive(Clone, Copy)]
pub struct Forecast {
    /// The ways to lay the pieces, whether or not they can be solved.
    pub positions: f64,
    /// The mean number of hops from one.
    pub hops: f64,
}

/// For the first 0, 1, ... `slots` pieces.
pub fn forecasts(board: &Board, slots: usize, meter: &mut Meter) -> Result<Vec<Forecast>, Stop> {
    const SAMPLES: usize = 64;
    const HOP_SAMPLES: usize = 8;
    let mut random = ChaCha8Rng::seed_from_u64(meter.control().seed);
    let (mut floor, mut mover) = (empty_floor(board.atlas), Mover::new(board.atlas, board.metric));
    let mut forecasts = vec![Forecast { positions: 1.0, hops: 0.0 }];
    let mut samples: Vec<Vec<Spot>> = vec![Vec::new()];
    let pieces =
        board.classes.iter().flat_map(|class| (1..=class.slots.len()).map(move |n| (class, n)));
    for (class, nth) in pieces.take(slots) {
        let spots = &board.atlas.tracks[class.track].spots;
        let mut places = Vec::new();
        for sample in &samples {
            meter.spend(4 * spots.len() as Work)?;
            sample.iter().for_each(|&spot| floor.toggle(spot));
            places.extend(
                spots.clone().filter(|&spot| floor.is_clear(spot)).map(|spot| (sample, spot)),
            );
            sample.iter().for_each(|&spot| floor.toggle(spot));
        }
        if places.is_empty() {
            break;
        }
        // Like pieces could have been laid in any order.
        let factor = places.len() as f64 / (samples.len() * nth) as f64;
        let drawn = places.choose_multiple(&mut random, SAMPLES);
        samples = drawn.map(|&(sample, spot)| [sample, &[spot][..]].concat()).collect();
        let count_hops = |sample: &Vec<Spot>| {
            mover.find_hops(sample);
            mover.hops.len()
        };
        let hops: usize = samples.iter().cycle().take(HOP_SAMPLES).map(count_hops).sum();
        let positions = forecasts[forecasts.len() - 1].positions * factor;
        forecasts.push(Forecast { positions, hops: hops as f64 / HOP_SAMPLES as f64 });
    }
    // Where no sample got that far, nothing is known.
    forecasts.resize(slots + 1, Forecast { positions: f64::INFINITY, hops: 0.0 });
    Ok(forecasts)
}
