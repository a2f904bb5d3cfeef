//! Finds where the pieces can go, at a cost of 1 in the chosen metric.

use super::geometry::{Geometry, NOWHERE, Placement};
use super::occupancy::{BitOccupancy, GridOccupancy, Occupancy};
use crate::klotski::bits::ones;
use crate::klotski::metric::Metric;

/// The piece in one slot of a position goes to another placement.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub slot: usize,
    pub to: Placement,
}

#[derive(Clone)]
pub struct ActionGenerator<'a> {
    geometry: &'a Geometry,
    metric: Metric,
    /// What the last call found, piece by piece.
    pub actions: Vec<Action>,
    /// For each placement, the number of the last flood fill that visited it.
    flooded: Vec<u64>,
    flood: u64,
}

impl<'a> ActionGenerator<'a> {
    pub fn new(geometry: &'a Geometry, metric: Metric) -> Self {
        Self {
            geometry,
            metric,
            actions: Vec::new(),
            flooded: vec![0; geometry.placements.len()],
            flood: 0,
        }
    }

    #[inline]
    pub fn find_actions(&mut self, position: &[Placement]) {
        self.find_actions_except(position, NOWHERE);
    }

    /// Leaves out the piece that stands on `skipped`, if there is one.
    pub fn find_actions_except(&mut self, position: &[Placement], skipped: Placement) {
        match &self.geometry.masks {
            Some(masks) => self.find_on(BitOccupancy { masks, covered: 0 }, position, skipped),
            None => self.find_on(GridOccupancy::new(self.geometry), position, skipped),
        }
    }

    /// Finds the actions of the piece in one slot.
    pub fn find_actions_of(&mut self, position: &[Placement], slot: usize) {
        let mut occupancy = GridOccupancy::new(self.geometry);
        position.iter().for_each(|&placement| occupancy.toggle(placement));
        self.actions.clear();
        self.add_actions(&mut occupancy, slot, position[slot]);
    }

    #[inline]
    fn find_on(
        &mut self,
        mut occupancy: impl Occupancy,
        position: &[Placement],
        skipped: Placement,
    ) {
        self.actions.clear();
        position.iter().for_each(|&placement| occupancy.toggle(placement));
        // Most pieces cannot move, and which ones is hard to predict, so they are filtered without
        // a branch.
        for (first, placements) in (0..).step_by(64).zip(position.chunks(64)) {
            let is_free = |(i, &placement)| u64::from(occupancy.open_ways(placement) != 0) << i;
            let free =
                placements.iter().enumerate().map(is_free).fold(0, |all, bit: u64| all | bit);
            for index in ones(free).filter(|&index| placements[index] != skipped) {
                self.add_actions(&mut occupancy, first + index, placements[index]);
            }
        }
    }

    /// Appends the actions of one piece, which stands on `occupancy` at `from`.
    #[inline(always)]
    pub fn add_actions(&mut self, occupancy: &mut impl Occupancy, slot: usize, from: Placement) {
        let placements = &self.geometry.placements[..];
        let next = |placement: Placement, way: usize| placements[placement as usize].next[way];
        occupancy.toggle(from);
        match self.metric {
            Metric::Steps => {
                let ways = ones(occupancy.open_ways(from).into());
                self.actions.extend(ways.map(|way| Action { slot, to: next(from, way) }));
            }
            // A vehicle's placements form a line, and it can go anywhere in the run of clear ones
            // around it.
            _ if self.geometry.is_rush_hour => {
                let lane = self.geometry.domains[self.geometry.domain_of(from)].placements.clone();
                let (first, place) = (lane.start, from - lane.start);
                let clear = lane
                    .rev()
                    .fold(0, |all, placement| all << 1 | u64::from(occupancy.is_clear(placement)));
                let lowest = place + 1 - (clear << (63 - place)).leading_ones();
                let end = place + (clear >> place).trailing_ones();
                let to = |other| first + other + Placement::from(other >= place);
                self.actions.extend((lowest..end - 1).map(|other| Action { slot, to: to(other) }));
            }
            Metric::Slides => {
                for way in ones(occupancy.open_ways(from).into()) {
                    let mut to = from;
                    while occupancy.open_ways(to) >> way & 1 == 1 {
                        to = next(to, way);
                        self.actions.push(Action { slot, to });
                    }
                }
            }
            Metric::Moves => {
                self.flood += 1;
                self.flooded[from as usize] = self.flood;
                let (mut at, mut queued) = (from, self.actions.len());
                loop {
                    for to in ones(occupancy.open_ways(at).into()).map(|way| next(at, way)) {
                        if std::mem::replace(&mut self.flooded[to as usize], self.flood)
                            != self.flood
                        {
                            self.actions.push(Action { slot, to });
                        }
                    }
                    let Some(action) = self.actions.get(queued) else { break };
                    (at, queued) = (action.to, queued + 1);
                }
            }
        }
        occupancy.toggle(from);
    }
}
