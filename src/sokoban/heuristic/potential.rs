//! A bound that is a plain sum over the boxes, and so is updated in constant time for a step.
//!
//! Give every target a price, its *dual value*. A box state's *potential* is the least that a lone box
//! there pays in steps and price. A solution pays each price once, so for any prices, the sum of the
//! boxes' potentials less all the prices is a lower bound. The dual values of one position's best
//! matching make the bound as high as that matching.

use super::assignment::Assignment;
use super::matching::Distances;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::board::push_graph::{BoxState, Distance, PushGraph, UNREACHABLE};

pub struct Potential {
    /// For each cell up to the last target.
    duals: Vec<Cost>,
    dual_sum: Cost,
    by_state: Vec<Option<Cost>>,
}

impl Potential {
    /// For pushing the boxes of `start` to any `targets`. `None` if they have no matching.
    pub fn between<const N: usize>(
        push_graph: &PushGraph,
        start: &Position<N>,
        targets: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let distances = Distances::between(push_graph, Way::Push, &targets.to_vec(), None, meter)?;
        Self::new(push_graph, &distances, start, targets, meter)
    }

    /// With the dual values that suit `start`. `None` if its boxes have no matching.
    pub fn new<const N: usize>(
        push_graph: &PushGraph,
        distances: &Distances,
        start: &Position<N>,
        targets: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let states: Vec<_> =
            start.boxes.iter().map(|cell| push_graph.state(cell, start.player)).collect();
        Self::for_states(push_graph, distances, &states, &targets.to_vec(), meter)
    }

    fn for_states(
        push_graph: &PushGraph,
        distances: &Distances,
        states: &[BoxState],
        targets: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (mut assignment, mut scanned) = (Assignment::new(states.len()), 0);
        let matched = assignment.complete(&|row| distances.padded(states[row]), &mut scanned);
        meter.spend(4 * scanned + (push_graph.state_count() * states.len()) as Work)?;
        if !matched {
            return Ok(None);
        }
        let duals: Vec<_> = assignment.prices().iter().map(|price| -price).collect();
        Ok(Some(Self::with_duals(push_graph, distances, targets, &duals)))
    }

    /// With each target's dual value raised by its `shift`.
    pub fn shifted(
        &self,
        push_graph: &PushGraph,
        distances: &Distances,
        targets: &[Cell],
        shift: &dyn Fn(Cell) -> i32,
    ) -> Self {
        let duals: Vec<_> = targets.iter().map(|&it| self.dual(it) as i32 + shift(it)).collect();
        Self::with_duals(push_graph, distances, targets, &duals)
    }

    /// Only the differences between `duals` matter, so the least becomes 0.
    fn with_duals(
        push_graph: &PushGraph,
        distances: &Distances,
        targets: &[Cell],
        duals: &[i32],
    ) -> Self {
        let lowest = duals.iter().copied().min().unwrap_or(0);
        let duals: Vec<_> = duals.iter().map(|dual| (dual - lowest) as Cost).collect();
        let least = |row: &[Distance]| {
            let reachable = row.iter().zip(&duals).filter(|(steps, _)| **steps != UNREACHABLE);
            reachable.map(|(&steps, dual)| Cost::from(steps) + dual).min()
        };
        let by_state = push_graph.states().map(|state| least(distances.from(state))).collect();
        let mut by_cell = vec![0; targets.last().map_or(0, |last| last.index() + 1)];
        targets.iter().zip(&duals).for_each(|(target, &dual)| by_cell[target.index()] = dual);
        Self { dual_sum: duals.iter().sum(), duals: by_cell, by_state }
    }

    #[inline]
    pub fn dual(&self, target: Cell) -> Cost {
        self.duals[target.index()]
    }

    /// The sum of the dual values. A [height](Self::height) less this is a lower bound.
    #[inline]
    pub fn dual_sum(&self) -> Cost {
        self.dual_sum
    }

    /// `None` where a box can reach no target.
    #[inline]
    pub fn of(&self, state: BoxState) -> Option<Cost> {
        self.by_state[state.index()]
    }

    /// The sum of the boxes' potentials.
    #[inline]
    pub fn height<const N: usize>(
        &self,
        push_graph: &PushGraph,
        position: &Position<N>,
    ) -> Option<Cost> {
        position.boxes.iter().map(|cell| self.of(push_graph.state(cell, position.player))).sum()
    }

    /// The height after `step` has taken a box to `to`.
    #[inline]
    pub fn after(
        &self,
        push_graph: &PushGraph,
        height: Cost,
        step: Step,
        to: Cell,
        way: Way,
    ) -> Option<Cost> {
        let at = |cell| self.of(push_graph.state_beside(cell, way.side(step.direction)));
        (height + at(to)?).checked_sub(at(step.from)?)
    }
}
