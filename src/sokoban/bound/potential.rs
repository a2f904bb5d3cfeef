//! A bound that is a plain sum over the boxes, and so follows a step in constant time.
//!
//! Every target charges a *toll*. A stand's potential is the least that a lone box there pays in
//! steps and toll. A solution pays each toll once, so for any tolls, the sum of the boxes' potentials
//! less all the tolls is a lower bound. The tolls used are the dual values of one position's best
//! matching, which make the bound as high as that matching.

use super::assignment::Assignment;
use super::matching::Distances;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::bits::{Bits, Cell};
use crate::sokoban::lone_box::{Distance, LoneBox, Stand, UNREACHABLE};
use crate::sokoban::position::{Position, Step, Way};

pub struct Potential {
    /// For each cell up to the last target.
    tolls: Vec<Cost>,
    floor: Cost,
    by_stand: Vec<Option<Cost>>,
}

impl Potential {
    /// For pushing the boxes of `start` to any `targets`. `None` if they have no matching.
    pub fn between<const N: usize>(
        lone_box: &LoneBox,
        start: &Position<N>,
        targets: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let ends = |target| lone_box.stands_at(target);
        let distances = Distances::between(lone_box, Way::Push, targets, ends, meter)?;
        Self::new(lone_box, &distances, start, targets, meter)
    }

    /// With the tolls that suit `start`. `None` if its boxes have no matching.
    pub fn new<const N: usize>(
        lone_box: &LoneBox,
        distances: &Distances,
        start: &Position<N>,
        targets: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let stands: Vec<_> =
            start.boxes.iter().map(|cell| lone_box.stand(cell, start.player)).collect();
        Self::for_stands(lone_box, distances, &stands, &targets.iter().collect::<Vec<_>>(), meter)
    }

    fn for_stands(
        lone_box: &LoneBox,
        distances: &Distances,
        stands: &[Stand],
        targets: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (mut assignment, mut looks) = (Assignment::new(stands.len()), 0);
        let matched = assignment.complete(|row| distances.from(stands[row]), &mut looks);
        meter.spend(3 * looks + (lone_box.stand_count() * stands.len()) as Work)?;
        if !matched {
            return Ok(None);
        }
        let top = assignment.prices().iter().copied().max().unwrap_or(0);
        let tolls: Vec<_> = assignment.prices().iter().map(|price| (top - price) as Cost).collect();
        let least = |row: &[Distance]| {
            let reachable = row.iter().zip(&tolls).filter(|(steps, _)| **steps != UNREACHABLE);
            reachable.map(|(&steps, toll)| Cost::from(steps) + toll).min()
        };
        let by_stand = lone_box.stands().map(|stand| least(distances.from(stand))).collect();
        let mut by_cell = vec![0; targets.last().map_or(0, |last| last.index() + 1)];
        targets.iter().zip(&tolls).for_each(|(target, &toll)| by_cell[target.index()] = toll);
        Ok(Some(Self { floor: tolls.iter().sum(), tolls: by_cell, by_stand }))
    }

    #[inline]
    pub fn toll(&self, target: Cell) -> Cost {
        self.tolls[target.index()]
    }

    /// All the tolls: what is taken off a height to make it a bound.
    #[inline]
    pub fn floor(&self) -> Cost {
        self.floor
    }

    /// `None` where a box can reach no target.
    #[inline]
    pub fn of(&self, stand: Stand) -> Option<Cost> {
        self.by_stand[stand.index()]
    }

    /// The sum of the boxes' potentials.
    #[inline]
    pub fn height<const N: usize>(
        &self,
        lone_box: &LoneBox,
        position: &Position<N>,
    ) -> Option<Cost> {
        position.boxes.iter().map(|cell| self.of(lone_box.stand(cell, position.player))).sum()
    }

    /// The height after `step` has taken a box to `to`.
    #[inline]
    pub fn after(
        &self,
        lone_box: &LoneBox,
        height: Cost,
        step: Step,
        to: Cell,
        way: Way,
    ) -> Option<Cost> {
        let at = |cell| self.of(lone_box.stand_beside(cell, way.side(step.direction)));
        (height + at(to)?).checked_sub(at(step.from)?)
    }
}
