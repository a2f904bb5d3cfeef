//! Converts between paths of positions, which have no labels and may be mirrored, and the steps of
//! a solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::HashMap;

use super::actions::{Action, ActionGenerator};
use super::board::BlockBoard;
use super::geometry::{Geometry, Placement};
use super::occupancy::{Occupancy, empty_occupancy};
use crate::grid::Direction;
use crate::klotski::bits::ones;
use crate::klotski::metric::Metric;
use crate::klotski::rules::{Move, Solution, Step};

/// The steps that lead from the start through each of `path` or its mirror image.
pub fn steps(board: &BlockBoard, path: &[Vec<Placement>]) -> Vec<Step> {
    let mut generator = ActionGenerator::new(&board.geometry, board.metric);
    // Here each piece keeps its slot, so classes are not sorted.
    let mut actual = board.start.clone();
    let (mut image, mut after) = (actual.clone(), actual.clone());
    let mut actions = Vec::new();
    for next in &path[1..] {
        match &board.mirror {
            Some(mirror) => mirror.reflect(next, &mut image),
            None => image.copy_from_slice(next),
        }
        generator.find_actions(&actual);
        let leads_on = |&&Action { slot, to }: &&Action| {
            [next, &image].into_iter().any(|wanted| {
                wanted[board.packing.class_slots(slot)].contains(&to) && {
                    after.copy_from_slice(&actual);
                    after[slot] = to;
                    board.sort(&mut after);
                    after == *wanted
                }
            })
        };
        let &action = generator.actions.iter().find(leads_on).expect("a path is made of actions");
        actual[action.slot] = action.to;
        actions.push(action);
    }
    steps_of(board, &actions)
}

/// The steps of `actions`, in which each piece keeps its slot from the start.
pub fn steps_of(board: &BlockBoard, actions: &[Action]) -> Vec<Step> {
    let (mut occupancy, mut actual) = (empty_occupancy(&board.geometry), board.start.clone());
    actual.iter().for_each(|&placement| occupancy.toggle(placement));
    let mut steps = Vec::new();
    for &Action { slot, to } in actions {
        occupancy.toggle(actual[slot]);
        let ways = straightest(&board.geometry, &*occupancy, actual[slot], to);
        steps.extend(
            ways.into_iter().map(|direction| Step { piece: board.pieces[slot], direction }),
        );
        occupancy.toggle(to);
        actual[slot] = to;
    }
    steps
}

/// Splits `solution` into actions that each cost 1 in `metric`.
pub fn actions(board: &BlockBoard, solution: &Solution, metric: Metric) -> Vec<Action> {
    let slot = |piece| board.pieces.iter().position(|&it| it == piece).expect("each has a slot");
    actions_from(&board.geometry, &board.start, &slot, solution, metric)
}

/// The same from any `start`, in which each piece has the slot that `slot_of` gives.
pub fn actions_from(
    geometry: &Geometry,
    start: &[Placement],
    slot_of: &dyn Fn(usize) -> usize,
    solution: &Solution,
    metric: Metric,
) -> Vec<Action> {
    let (mut actual, mut actions) = (start.to_vec(), Vec::new());
    for Move { piece, path, .. } in solution.as_moves() {
        let slot = slot_of(*piece);
        for ways in path.chunk_by(|&last, &next| metric.joins(last, next)) {
            let step = |at, &way| geometry.placements[at as usize].next[way as usize];
            actual[slot] = ways.iter().fold(actual[slot], step);
            actions.push(Action { slot, to: actual[slot] });
        }
    }
    actions
}

/// The path with the fewest steps, and of those the fewest turns.
fn straightest(
    geometry: &Geometry,
    occupancy: &dyn Occupancy,
    from: Placement,
    to: Placement,
) -> Vec<Direction> {
    /// A placement, and the direction of the step that came to it.
    type Arrival = (Placement, Option<Direction>);
    if let Some(way) = geometry.placements[from as usize].next.iter().position(|&next| next == to) {
        return vec![Direction::ALL[way]];
    }
    let mut came_from: HashMap<Arrival, Arrival> = HashMap::default();
    let mut queue = BinaryHeap::from([Reverse((0, 0, (from, None), (from, None)))]);
    while let Some(Reverse((steps, turns, arrival, before))) = queue.pop() {
        if came_from.contains_key(&arrival) {
            continue;
        }
        came_from.insert(arrival, before);
        let (placement, heading) = arrival;
        if placement == to {
            let back = std::iter::successors(Some(arrival), |at| came_from.get(at).copied());
            let mut ways: Vec<_> = back.map_while(|(_, heading)| heading).collect();
            ways.reverse();
            return ways;
        }
        for way in ones(occupancy.open_ways(placement).into()) {
            let next =
                (geometry.placements[placement as usize].next[way], Some(Direction::ALL[way]));
            queue.push(Reverse((steps + 1, turns + u32::from(next.1 != heading), next, arrival)));
        }
    }
    unreachable!("an action has a way")
}
