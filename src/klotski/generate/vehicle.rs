//! A vehicle on the 6 by 6 board of Rush Hour.
//!
//! A set of cells has bit `6 * row + column`.

use crate::grid::Point;

pub const SIDE: u32 = 6;
/// The rows are lanes 0 to 5, and the columns 6 to 11.
pub const LANES: u32 = 2 * SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Vehicle {
    pub lane: u32,
    pub length: u32,
    /// How far along its lane it is.
    pub place: u32,
}

impl Vehicle {
    /// The one that has to leave, at the exit.
    pub const RED: Self = Self { lane: 2, length: 2, place: SIDE - 2 };

    /// The one that covers these cells, which are in reading order.
    pub fn covering(cells: &[Point]) -> Self {
        let [row, column] = [cells[0].row, cells[0].column].map(|it| it as u32);
        let (lane, place) =
            if cells[1].row == cells[0].row { (row, column) } else { (SIDE + column, row) };
        Self { lane, length: cells.len() as u32, place }
    }

    pub const fn cells(self) -> u64 {
        let (first, stride) = match self.lane.checked_sub(SIDE) {
            None => (SIDE * self.lane + self.place, 1),
            Some(column) => (SIDE * self.place + column, SIDE),
        };
        (((1 << (stride * self.length)) - 1) / ((1 << stride) - 1)) << first
    }

    /// Its image in the board's diagonal.
    pub fn transposed(self) -> Self {
        Self { lane: (self.lane + SIDE) % LANES, ..self }
    }

    /// Whether they differ only in their places.
    pub fn is_like(self, other: Self) -> bool {
        (self.lane, self.length) == (other.lane, other.length)
    }

    /// Whether its lane has room for it beside `others`. None shares the red car's lane, and no lane
    /// is full, where nothing could move.
    pub fn may_join(self, others: &[Self]) -> bool {
        let filled: u32 = others.iter().filter(|it| it.lane == self.lane).map(|it| it.length).sum();
        self.lane != Self::RED.lane && filled + self.length < SIDE
    }
}
