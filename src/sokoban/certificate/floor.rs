//! The floor of a level, and the steps that move a box on it.

use crate::grid::{Direction, Point};
use crate::sokoban::level::Level;

/// Floor squares are numbered from 0, in reading order.
pub type Square = usize;

/// Pushes lead from the start to the goals, and pulls from the goals back to the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Pushes,
    Pulls,
}

/// The player goes from `stand` to `end`, and takes a box from `from` to `to`.
#[derive(Clone, Copy)]
pub struct Step {
    pub stand: Square,
    pub end: Square,
    pub from: Square,
    pub to: Square,
    /// The number of the push that it makes or undoes: four for each square that a box leaves.
    pub push: usize,
}

pub struct FloorGraph {
    pub points: Vec<Point>,
    neighbours: Vec<[Option<Square>; 4]>,
    pub boxes: Vec<Square>,
    pub goals: Vec<Square>,
    pub player: Square,
}

impl FloorGraph {
    pub fn of(level: &Level) -> Self {
        let row = |row| (0..level.width()).map(move |column| Point { row, column });
        let points: Vec<_> =
            (0..level.height()).flat_map(row).filter(|&point| level.is_floor(point)).collect();
        let find = |point: Point| points.binary_search(&point).ok();
        let squares = |all: &[Point]| all.iter().filter_map(|&it| find(it)).collect();
        Self {
            neighbours: points
                .iter()
                .map(|it| Direction::ALL.map(|to| find(it.step(to))))
                .collect(),
            boxes: squares(level.boxes()),
            goals: squares(level.goals()),
            player: find(level.player()).expect("the player stands on the floor"),
            points,
        }
    }

    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// The length of a list that is indexed by [`Step::push`].
    pub fn pushes(&self) -> usize {
        4 * self.size()
    }

    /// Where the boxes have to end.
    pub fn targets(&self, way: Way) -> &[Square] {
        if way == Way::Pushes { &self.goals } else { &self.boxes }
    }

    pub fn beside(&self, square: Square) -> impl Iterator<Item = Square> {
        self.neighbours[square].into_iter().flatten()
    }

    /// For each square, whether it is one of `squares`.
    pub fn mask(&self, squares: &[Square]) -> Vec<bool> {
        let mut mask = vec![false; self.size()];
        squares.iter().for_each(|&square| mask[square] = true);
        mask
    }

    /// For each square, whether the player can walk to it.
    pub fn reach(&self, has_box: &[bool], player: Square) -> Vec<bool> {
        let (mut reached, mut stack) = (self.mask(&[player]), Vec::with_capacity(self.size()));
        stack.push(player);
        while let Some(square) = stack.pop() {
            for next in self.beside(square) {
                if !has_box[next] && !reached[next] {
                    reached[next] = true;
                    stack.push(next);
                }
            }
        }
        reached
    }

    /// The steps that the walls allow a box on `from`.
    pub fn steps(&self, way: Way, from: Square) -> impl Iterator<Item = Step> {
        let next = |square: Square, to: Direction| self.neighbours[square][to as usize];
        Direction::ALL.into_iter().filter_map(move |direction| {
            let to = next(from, direction)?;
            let back = direction.opposite();
            let (stand, end, push) = match way {
                Way::Pushes => (next(from, back)?, from, 4 * from + direction as usize),
                Way::Pulls => (to, next(to, direction)?, 4 * to + back as usize),
            };
            Some(Step { stand, end, from, to, push })
        })
    }
}
