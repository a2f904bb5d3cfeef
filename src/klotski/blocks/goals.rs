//! Enumerates the solved positions: every way to place the other pieces around the goal pieces.

use super::board::BlockBoard;
use super::geometry::Placement;
use super::occupancy::{Occupancy, empty_occupancy};
use crate::search::control::Meter;
use crate::search::outcome::Stop;

type Visit<'a> = &'a mut dyn FnMut(&[Placement]) -> Result<(), Stop>;

/// Visits each solved position once. Mirror images count separately.
pub fn for_each_solved(board: &BlockBoard, meter: &mut Meter, visit: Visit) -> Result<(), Stop> {
    if board.stranded.is_some() {
        return Ok(());
    }
    let (mut occupancy, mut position) = (empty_occupancy(&board.geometry), board.start.clone());
    for class in board.goal_classes() {
        for (slot, &goal) in class.slots.clone().zip(&class.goals) {
            position[slot] = goal;
            occupancy.toggle(goal);
        }
    }
    let sorted = position.clone();
    GoalEnumerator { board, occupancy, position, sorted, visit }.lay_class(0, meter)
}

struct GoalEnumerator<'a, 'v> {
    board: &'a BlockBoard,
    occupancy: Box<dyn Occupancy + 'a>,
    position: Vec<Placement>,
    sorted: Vec<Placement>,
    visit: Visit<'v>,
}

impl GoalEnumerator<'_, '_> {
    /// Lays the pieces that have no goal, from this class on.
    fn lay_class(&mut self, index: usize, meter: &mut Meter) -> Result<(), Stop> {
        let board = self.board;
        let mut rest = (index..).zip(&board.classes[index..]);
        let Some((index, class)) = rest.find(|(_, class)| class.slots.len() > class.goals.len())
        else {
            self.sorted.copy_from_slice(&self.position);
            for class in board.goal_classes() {
                self.sorted[class.slots.clone()].sort_unstable();
            }
            meter.spend(10 * board.slots() as u64)?;
            return (self.visit)(&self.sorted);
        };
        let placements = board.geometry.domains[class.domain].placements.clone();
        meter.spend(4 * placements.len() as u64)?;
        // A cell that only one piece can reach has no occupancy bit. That is safe, as no other
        // piece can be placed on it.
        let clear: Vec<_> =
            placements.filter(|&placement| self.occupancy.is_clear(placement)).collect();
        self.lay_piece(index, class.slots.start + class.goals.len(), &clear, meter)
    }

    /// Like pieces take their placements in rising order, so that no arrangement comes twice.
    fn lay_piece(
        &mut self,
        class: usize,
        slot: usize,
        placements: &[Placement],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some(to_follow) = (self.board.classes[class].slots.end - slot).checked_sub(1) else {
            return self.lay_class(class + 1, meter);
        };
        meter.spend(4 * placements.len() as u64)?;
        for index in 0..placements.len().saturating_sub(to_follow) {
            if self.occupancy.is_clear(placements[index]) {
                self.position[slot] = placements[index];
                self.occupancy.toggle(placements[index]);
                self.lay_piece(class, slot + 1, &placements[index + 1..], meter)?;
                self.occupancy.toggle(placements[index]);
            }
        }
        Ok(())
    }
}
