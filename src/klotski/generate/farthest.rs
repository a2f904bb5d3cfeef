//! Finds the vehicle whose addition makes a Rush Hour board longest.
//!
//! A position of the larger board is one of the smaller and the place of the extra vehicle. So one
//! breadth-first search back from the exit, with a [set of extras](super::extras) for each position,
//! gives the distances for all the extras at once.

use std::mem::take;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::extras::{Extras, extra_at, slide};
use super::traffic::{PositionId, Traffic};
use super::vehicle::Vehicle;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

#[derive(Clone, Copy)]
struct Marks {
    /// Those that have room.
    free: Extras,
    unseen: Extras,
    /// Those that are in the next layer.
    next: Extras,
}

/// A board with one of `extras` added that takes the most moves, up to `most`, and how many it takes.
/// The extra comes last, and of equals it is one at random. `None` if none can be solved.
pub fn farthest(
    traffic: &Traffic,
    extras: Extras,
    most: Cost,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<(Vec<Vehicle>, Cost)>, Stop> {
    let unseen = |room| Marks { free: room & extras, unseen: room & extras, next: 0 };
    let mut marks: Vec<_> = traffic.room().map(unseen).collect();
    let mut layer = Vec::new();
    for &(id, swept) in &traffic.last_moves {
        let unseen = &mut marks[usize::from(id)].unseen;
        let reached = *unseen & swept.avoided_by();
        *unseen ^= reached;
        layer.extend((reached != 0).then_some((id, reached)));
    }

    let (mut distance, mut queue) = (1, vec![0; marks.len() + 1]);
    while distance < most {
        meter.spend(70 * layer.len() as Work)?;
        let mut queued = 0;
        // Which extras are new is unpredictable, so it is no branch.
        let mut reach = |marks: &mut [Marks], id: PositionId, extras: Extras| {
            let Marks { unseen, next, .. } = &mut marks[usize::from(id)];
            let new = extras & *unseen;
            queue[queued] = id;
            queued += usize::from((*next == 0) & (new != 0));
            (*unseen, *next) = (*unseen ^ new, *next | new);
        };
        for &(id, reached) in &layer {
            let slid = slide(reached, marks[usize::from(id)].free);
            reach(&mut marks, id, slid);
            // Every move can be taken back, so these also lead here.
            for (before, swept) in traffic.moves_from(id) {
                reach(&mut marks, before, reached & swept.avoided_by());
            }
        }
        if queued == 0 {
            break;
        }
        layer.clear();
        layer
            .extend(queue[..queued].iter().map(|&id| (id, take(&mut marks[usize::from(id)].next))));
        distance += 1;
    }

    let Some(&(id, reached)) = layer.choose(random) else { return Ok(None) };
    let mut bits = (0..Extras::BITS).filter(|bit| reached >> bit & 1 == 1);
    let bit = bits.nth(random.random_range(..reached.count_ones()) as usize);
    let mut vehicles = traffic.vehicles_at(id);
    vehicles.push(bit.and_then(extra_at).expect("it is one of the extras"));
    Ok(Some((vehicles, distance)))
}
