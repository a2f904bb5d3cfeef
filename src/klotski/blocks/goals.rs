//! The goal is a set of positions: every way to lay the other pieces round the goal pieces.

use super::atlas::Spot;
use super::board::Board;
use super::floor::{Floor, empty_floor};
use crate::search::control::Meter;
use crate::search::outcome::Stop;

type Visit<'a> = &'a mut dyn FnMut(&[Spot]) -> Result<(), Stop>;

/// Visits each solved position once, and its mirror image too.
pub fn for_each_solved(board: &Board, meter: &mut Meter, visit: Visit) -> Result<(), Stop> {
    if board.stranded.is_some() {
        return Ok(());
    }
    let (mut floor, mut position) = (empty_floor(board.atlas), board.start.clone());
    for class in board.goal_classes() {
        for (slot, &goal) in class.slots.clone().zip(&class.goals) {
            position[slot] = goal;
            floor.toggle(goal);
        }
    }
    let sorted = position.clone();
    Arranger { board, floor, position, sorted, visit }.lay_class(0, meter)
}

struct Arranger<'a, 'v> {
    board: &'a Board<'a>,
    floor: Box<dyn Floor + 'a>,
    position: Vec<Spot>,
    sorted: Vec<Spot>,
    visit: Visit<'v>,
}

impl Arranger<'_, '_> {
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
        let spots = board.atlas.tracks[class.track].spots.clone();
        meter.spend(4 * spots.len() as u64)?;
        // A cell that only one piece can reach never looks covered, but then its class has no other.
        let clear: Vec<_> = spots.filter(|&spot| self.floor.is_clear(spot)).collect();
        self.lay_piece(index, class.slots.start + class.goals.len(), &clear, meter)
    }

    /// Like pieces take their spots in rising order, so that no arrangement comes twice.
    fn lay_piece(
        &mut self,
        class: usize,
        slot: usize,
        spots: &[Spot],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some(to_follow) = (self.board.classes[class].slots.end - slot).checked_sub(1) else {
            return self.lay_class(class + 1, meter);
        };
        meter.spend(4 * spots.len() as u64)?;
        for index in 0..spots.len().saturating_sub(to_follow) {
            if self.floor.is_clear(spots[index]) {
                self.position[slot] = spots[index];
                self.floor.toggle(spots[index]);
                self.lay_piece(class, slot + 1, &spots[index + 1..], meter)?;
                self.floor.toggle(spots[index]);
            }
        }
        Ok(())
    }
}
