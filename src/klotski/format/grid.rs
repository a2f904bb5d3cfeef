//! A rectangle of cells that remembers which line each row came from.

use super::assumption::Assumption;
use super::error::{Cause, LayoutError};
use crate::grid::{Direction, Point};
use crate::klotski::layout::Layout;

/// A line of input, or the part of one that is a row.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    pub fn with(self, text: &str) -> Row<'_> {
        Row { line: self.line, text }
    }
}

/// A grid has at least one cell, and is within the size limit.
pub struct Grid<T> {
    pub width: usize,
    /// In reading order.
    pub cells: Vec<T>,
    lines: Vec<usize>,
    /// What has been assumed to get this far.
    pub assumed: Vec<Assumption>,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// `cells` holds those of each of `rows`, of which there is at least one.
    pub fn new(rows: &[Row], cells: Vec<Vec<T>>) -> Result<Self, LayoutError> {
        let widths: Vec<_> = cells.iter().map(Vec::len).collect();
        for (index, (row, &width)) in rows.iter().zip(&widths).enumerate() {
            if width > Layout::MAX_SIDE || index >= Layout::MAX_SIDE {
                return Err(Cause::TooLarge.at(row.line));
            } else if width == 0 {
                return Err(Cause::NoGrid.at(row.line));
            }
        }
        // The odd row out is the one to blame, even if it is the first.
        let width = usual(&widths).unwrap_or(0);
        if let Some((row, &found)) = rows.iter().zip(&widths).find(|(_, found)| **found != width) {
            return Err(Cause::Ragged { found, expected: width }.at(row.line));
        }
        let lines = rows.iter().map(|row| row.line).collect();
        Ok(Self { width, cells: cells.concat(), lines, assumed: Vec::new() })
    }

    /// Rows of `width` cells, all from one line.
    pub fn folded(row: Row, cells: &[T], width: usize) -> Result<Self, LayoutError> {
        let rows: Vec<_> = cells.chunks(width).map(<[T]>::to_vec).collect();
        Self::new(&vec![row; rows.len()], rows)
    }

    /// Columns, then rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.lines.len())
    }

    pub fn point(&self, index: usize) -> Point {
        Point { row: index / self.width, column: index % self.width }
    }

    pub fn get(&self, at: Point) -> Option<T> {
        let is_inside = at.column < self.width && at.row < self.lines.len();
        is_inside.then(|| self.cells[at.row * self.width + at.column])
    }

    /// The cells that hold `value`, in reading order.
    pub fn find(&self, value: T) -> Vec<Point> {
        (0..self.cells.len()).filter(|&i| self.cells[i] == value).map(|i| self.point(i)).collect()
    }

    pub fn replace(&mut self, old: T, new: T) {
        self.cells.iter_mut().filter(|cell| **cell == old).for_each(|cell| *cell = new);
    }

    pub fn try_map<U>(
        &self,
        convert: &mut dyn FnMut(T, Point) -> Result<U, Cause>,
    ) -> Result<Grid<U>, LayoutError> {
        let mut cells = Vec::with_capacity(self.cells.len());
        for (index, &cell) in self.cells.iter().enumerate() {
            let at = self.point(index);
            cells.push(convert(cell, at).map_err(|cause| self.blame(at, cause))?);
        }
        let (lines, assumed) = (self.lines.clone(), self.assumed.clone());
        Ok(Grid { width: self.width, cells, lines, assumed })
    }

    pub fn assuming(mut self, assumption: Assumption) -> Self {
        self.assumed.insert(0, assumption);
        self
    }

    pub fn blame(&self, cell: Point, cause: Cause) -> LayoutError {
        cause.at(self.lines[cell.row])
    }

    /// For a fault of the whole grid.
    pub fn refuse(&self, cause: Cause) -> LayoutError {
        cause.at(self.lines[0])
    }
}

/// The commonest value, and of equally common ones the first.
pub fn usual(widths: &[usize]) -> Option<usize> {
    let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
    widths.iter().copied().rev().max_by_key(votes)
}

/// A cell that is not joined to the first, of some that are in reading order.
pub fn stray_cell(cells: &[Point]) -> Option<Point> {
    // In most shapes each cell touches an earlier one, which needs no flood.
    let touches_earlier = |cell: &Point| {
        [Direction::Left, Direction::Up]
            .iter()
            .any(|&way| cells.binary_search(&cell.step(way)).is_ok())
    };
    if cells[1..].iter().all(touches_earlier) {
        return None;
    }
    let mut joined = vec![false; cells.len()];
    let mut pending = vec![cells[0]];
    while let Some(cell) = pending.pop() {
        if let Ok(index) = cells.binary_search(&cell)
            && !std::mem::replace(&mut joined[index], true)
        {
            pending.extend(Direction::ALL.map(|way| cell.step(way)));
        }
    }
    joined.iter().position(|&joined| !joined).map(|index| cells[index])
}
