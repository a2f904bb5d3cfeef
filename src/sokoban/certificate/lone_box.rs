//! The potentials of a box: its least cost to a target when it is alone on the floor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::floor::{FloorGraph, Square, Way};

/// A step cost or a dual value. Every number in a certificate fits 32 bits, so no sum can overflow.
pub type Cost = i64;

/// The connected components that a box cuts the floor into. Its potential depends on the player's.
pub struct Components(Vec<Vec<u8>>);

impl Components {
    pub fn of(floor: &FloorGraph) -> Self {
        let around = |square| {
            let (has_box, mut components) = (floor.mask(&[square]), vec![0; floor.size()]);
            for (component, side) in (0..).zip(floor.beside(square)) {
                let reached = floor.reach(&has_box, side);
                (0..floor.size())
                    .filter(|&it| reached[it])
                    .for_each(|it| components[it] = component);
            }
            components
        };
        Self((0..floor.size()).map(around).collect())
    }

    /// Numbers the pairs of a box's square and the player's component.
    fn state(&self, square: Square, player: Square) -> usize {
        4 * square + usize::from(self.0[square][player])
    }
}

/// The least sum of a lone box's step costs and the dual value of the target that it ends on.
pub struct Potentials<'a> {
    components: &'a Components,
    by_state: Vec<Option<Cost>>,
}

impl<'a> Potentials<'a> {
    /// `costs` are for each push. `duals` has a value for each square, and `None` off the targets.
    pub fn new(
        floor: &FloorGraph,
        components: &'a Components,
        way: Way,
        costs: &[Cost],
        duals: &[Option<Cost>],
    ) -> Self {
        let mut earlier = vec![Vec::new(); 4 * floor.size()];
        let mut queue = BinaryHeap::new();
        for (from, dual) in duals.iter().enumerate() {
            for step in floor.steps(way, from) {
                let before = (components.state(from, step.stand), costs[step.push]);
                earlier[components.state(step.to, step.end)].push(before);
            }
            // Pulls have to leave the player a way to the square on which he starts.
            let ends = floor.beside(from).map(|side| components.state(from, side));
            let ends =
                ends.filter(|&it| way == Way::Pushes || it == components.state(from, floor.player));
            queue.extend(ends.filter_map(|state| Some(Reverse(((*dual)?, state)))));
        }
        let mut by_state = vec![None; earlier.len()];
        while let Some(Reverse((total, state))) = queue.pop() {
            if by_state[state].is_none() {
                by_state[state] = Some(total);
                queue.extend(earlier[state].iter().map(|&(it, cost)| Reverse((total + cost, it))));
            }
        }
        Self { components, by_state }
    }

    /// `None` if the box can reach no target.
    pub fn of(&self, square: Square, player: Square) -> Option<Cost> {
        self.by_state[self.components.state(square, player)]
    }

    pub fn sum(&self, boxes: &[Square], player: Square) -> Option<Cost> {
        boxes.iter().map(|&square| self.of(square, player)).sum()
    }
}

/// For each square, whether a lone box can pass it on its way from a start square to a goal.
pub fn live_squares(floor: &FloorGraph, components: &Components) -> Vec<bool> {
    let both = [Way::Pushes, Way::Pulls].map(|way| {
        let duals: Vec<_> =
            floor.mask(floor.targets(way)).iter().map(|it| it.then_some(0)).collect();
        Potentials::new(floor, components, way, &vec![1; floor.pushes()], &duals)
    });
    let passes = |square, side| both.iter().all(|way| way.of(square, side).is_some());
    (0..floor.size()).map(|square| floor.beside(square).any(|side| passes(square, side))).collect()
}
