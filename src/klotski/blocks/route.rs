//! Turns a path of positions, which knows neither labels nor which way round it is, into steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::AHashMap;

use super::atlas::{Atlas, Spot};
use super::board::Board;
use super::floor::{Floor, empty_floor};
use super::mover::{Hop, Mover};
use crate::grid::Direction;
use crate::klotski::bits::ones;
use crate::klotski::job::Step;

/// The steps that lead from the start through each of `path` or its mirror image.
pub fn steps(board: &Board, path: &[Vec<Spot>]) -> Vec<Step> {
    let mut mover = Mover::new(board.atlas, board.metric);
    let mut floor = empty_floor(board.atlas);
    board.start.iter().for_each(|&spot| floor.toggle(spot));
    // In these slots each piece stays put, so they are not in order.
    let mut actual = board.start.clone();
    let (mut image, mut after) = (actual.clone(), actual.clone());
    let mut steps = Vec::new();
    for next in &path[1..] {
        match &board.mirror {
            Some(mirror) => mirror.reflect(next, &mut image),
            None => image.copy_from_slice(next),
        }
        mover.find_hops(&actual);
        let leads_on = |&&Hop { slot, to }: &&Hop| {
            [next, &image].into_iter().any(|wanted| {
                wanted[board.packing.class_slots(slot)].contains(&to) && {
                    after.copy_from_slice(&actual);
                    after[slot] = to;
                    board.sort(&mut after);
                    after == *wanted
                }
            })
        };
        let &Hop { slot, to } = mover.hops.iter().find(leads_on).expect("a path is made of hops");
        floor.toggle(actual[slot]);
        let ways = straightest(board.atlas, &*floor, actual[slot], to);
        steps.extend(
            ways.into_iter().map(|direction| Step { piece: board.pieces[slot], direction }),
        );
        floor.toggle(to);
        actual[slot] = to;
    }
    steps
}

/// The way with the fewest steps, and of those the fewest turns.
fn straightest(atlas: &Atlas, floor: &dyn Floor, from: Spot, to: Spot) -> Vec<Direction> {
    /// A spot, and the direction of the step that came to it.
    type Arrival = (Spot, Option<Direction>);
    if let Some(way) = atlas.spots[from as usize].next.iter().position(|&next| next == to) {
        return vec![Direction::ALL[way]];
    }
    let mut came_from: AHashMap<Arrival, Arrival> = AHashMap::new();
    let mut queue = BinaryHeap::from([Reverse((0, 0, (from, None), (from, None)))]);
    while let Some(Reverse((steps, turns, arrival, before))) = queue.pop() {
        if came_from.contains_key(&arrival) {
            continue;
        }
        came_from.insert(arrival, before);
        let (spot, heading) = arrival;
        if spot == to {
            let back = std::iter::successors(Some(arrival), |at| came_from.get(at).copied());
            let mut ways: Vec<_> = back.map_while(|(_, heading)| heading).collect();
            ways.reverse();
            return ways;
        }
        for way in ones(floor.open_ways(spot).into()) {
            let next = (atlas.spots[spot as usize].next[way], Some(Direction::ALL[way]));
            queue.push(Reverse((steps + 1, turns + u32::from(next.1 != heading), next, arrival)));
        }
    }
    unreachable!("a hop has a way")
}
