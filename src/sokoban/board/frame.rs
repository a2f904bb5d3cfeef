//! How a level's squares are numbered, and how whole sets of them are shifted and flooded.
//!
//! Only the rectangle around the floor is numbered. One column that is never floor keeps the end of
//! a row from touching the start of the next, and the outer walls need no place at all:
//!
//! ```text
//! #####
//! #@$.#      0  1  2  (3)
//! #  ##      4  5 (6)
//! #####
//! ```

use super::bits::{Bits, Cell, MOST_WORDS, NARROW_WORDS};
use super::flood::flood;
pub use super::flood::flood_work;
use crate::grid::{Direction, Point};
use crate::sokoban::level::Level;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    origin: Point,
    stride: u32,
    /// What a step adds to a cell, wrapping, for each direction.
    offsets: [u16; 4],
    cells: usize,
    /// The vector instructions that this processor has.
    simd: fearless_simd::Level,
}

/// Evaluates `$body` with the constant `$n` set to the fewest words that hold a level's frame.
/// Each size is a copy of every search, so a debug build makes do with fewer.
macro_rules! with_words {
    ($level:expr, $n:ident => $body:expr) => {{
        #[cfg(debug_assertions)]
        let result = with_words!($level, $n => $body, [1 2 4]);
        #[cfg(not(debug_assertions))]
        let result = with_words!($level, $n => $body, [1 2 4 8 16 64]);
        result
    }};
    ($level:expr, $n:ident => $body:expr, [$($size:literal)*]) => {
        match $crate::sokoban::board::frame::Frame::of($level).words_needed() {
            $(words if words <= $size => {
                const $n: usize = $size;
                $body
            })*
            _ => {
                const $n: usize = $crate::sokoban::board::bits::MOST_WORDS;
                $body
            }
        }
    };
}
pub(crate) use with_words;

/// The same with two sizes, for code that takes little of the time.
macro_rules! with_few_words {
    ($level:expr, $n:ident => $body:expr) => {{
        #[cfg(debug_assertions)]
        let result = $crate::sokoban::board::frame::with_words!($level, $n => $body, [4]);
        #[cfg(not(debug_assertions))]
        let result = $crate::sokoban::board::frame::with_words!($level, $n => $body, [16]);
        result
    }};
}
pub(crate) use with_few_words;

impl Frame {
    pub fn of(level: &Level) -> Self {
        let (mut origin, mut end) = (level.player(), level.player());
        for Point { row, column } in floor_of(level) {
            origin = Point { row: origin.row.min(row), column: origin.column.min(column) };
            end = Point { row: end.row.max(row), column: end.column.max(column) };
        }
        let stride = end.column - origin.column + 2;
        let cells = (end.row - origin.row + 1) * stride - 1;
        assert!(cells <= MOST_WORDS * 64, "the limit on a level's size keeps it within a frame");
        let offsets = [-1, -(stride as i16), 1, stride as i16].map(|offset| offset as u16);
        Self { origin, stride: stride as u32, offsets, cells, simd: fearless_simd::Level::new() }
    }

    pub fn words_needed(&self) -> usize {
        let words = self.cells.div_ceil(64);
        if self.stride < 64 { words } else { words.max(NARROW_WORDS + 1) }
    }

    /// The length of a table indexed by cell.
    #[inline]
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// What a step down adds to a cell.
    pub fn stride(&self) -> usize {
        self.stride as usize
    }

    pub fn cell(&self, point: Point) -> Cell {
        let (row, column) = (point.row - self.origin.row, point.column - self.origin.column);
        Cell((row * self.stride as usize + column) as u16)
    }

    pub fn point(&self, cell: Cell) -> Point {
        let stride = self.stride as usize;
        let (row, column) = (cell.index() / stride, cell.index() % stride);
        Point { row: self.origin.row + row, column: self.origin.column + column }
    }

    /// A symbol for each square, with a border of squares that are never floor.
    pub fn rows(&self, symbol: &dyn Fn(Cell) -> char) -> Vec<String> {
        let stride = self.stride as isize;
        let row =
            |row| (-1..stride).map(|column| symbol(Cell((row * stride + column) as u16))).collect();
        (-1..=self.cells as isize / stride + 1).map(row).collect()
    }

    #[inline]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.offsets[direction as usize]))
    }

    /// In the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.offsets.map(|offset| Cell(cell.0.wrapping_add(offset)))
    }

    /// Every square of `set` moved one step. Some may land on walls.
    #[inline]
    pub fn shift<const N: usize>(&self, set: &Bits<N>, direction: Direction) -> Bits<N> {
        match direction {
            Direction::Left => set.lowered(1),
            Direction::Up => set.lowered(self.stride),
            Direction::Right => set.raised(1),
            Direction::Down => set.raised(self.stride),
        }
    }

    /// The squares one step from any in `set`, walls included.
    #[inline]
    pub fn beside<const N: usize>(&self, set: &Bits<N>) -> Bits<N> {
        set.lowered(1) | set.raised(1) | set.lowered(self.stride) | set.raised(self.stride)
    }

    /// The squares of `free` that can be walked to from `from`, which must be one of them.
    #[inline]
    pub fn region<const N: usize>(&self, from: Cell, free: &Bits<N>) -> Bits<N> {
        self.flood(Bits::only(from), free)
    }

    /// The squares of `free` that can be walked to from `seeds`, which must lie within it.
    #[inline]
    pub fn flood<const N: usize>(&self, seeds: Bits<N>, free: &Bits<N>) -> Bits<N> {
        flood(seeds, free, self.stride, self.simd)
    }

    /// The squares whose free neighbours are all joined by way of the eight squares around, so
    /// that a box on one cuts nothing off.
    #[inline]
    pub fn bypassed<const N: usize>(&self, free: &Bits<N>) -> Bits<N> {
        use Direction::{Down, Left, Right, Up};
        let has_free = |side: Direction| self.shift(free, side.opposite());
        let (mut one_arc, mut more_arcs) = (Bits::EMPTY, Bits::EMPTY);
        for (before, side) in [(Left, Up), (Up, Right), (Right, Down), (Down, Left)] {
            let corner = self.shift(&has_free(before), side.opposite());
            let arc_begins = has_free(side) - (has_free(before) & corner);
            more_arcs |= one_arc & arc_begins;
            one_arc |= arc_begins;
        }
        self.beside(free) - more_arcs
    }

    /// The connected parts of `free`.
    #[inline]
    pub fn regions<const N: usize>(&self, mut free: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.region(free.first()?, &free);
            free -= region;
            Some(region)
        })
    }

    /// How many connected parts `free` has.
    pub fn region_count<const N: usize>(&self, free: &Bits<N>) -> usize {
        let joined = *free & self.beside(free);
        (*free - joined).len() + self.regions(joined).count()
    }

    /// The squares of `free` at 0, 1, 2... steps from `from`.
    #[inline]
    pub fn rings<const N: usize>(
        &self,
        from: Bits<N>,
        mut free: Bits<N>,
    ) -> impl Iterator<Item = Bits<N>> {
        std::iter::successors(Some(from), move |ring| {
            free -= *ring;
            Some(self.beside(ring) & free).filter(|next| !next.is_empty())
        })
    }
}

pub fn floor_of(level: &Level) -> impl Iterator<Item = Point> {
    let row = move |row| (0..level.width()).map(move |column| Point { row, column });
    (0..level.height()).flat_map(row).filter(|&point| level.is_floor(point))
}
