//! Grids whose characters say what shape a piece has.
//!
//! ```text
//! ^11^    HAAI
//! v11v    HAAI
//! ^<>^    JBBK
//! v22v    JNOK
//! 2..2    P@@Q
//! ```

use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::grid::Grid;
use crate::grid::Direction;

pub fn matches(grid: &Grid<char>) -> bool {
    grid.cells.iter().all(|&symbol| "12<>^v.".contains(symbol))
}

/// The grid on the left, whose pieces have no labels.
pub fn read(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    let mut square = None;
    grid.try_map(&mut |symbol, at| {
        let (way, partner) = match symbol {
            '1' => return Ok(Cell::Unnamed(*square.get_or_insert(at))),
            '2' => return Ok(Cell::Unnamed(at)),
            '<' => (Direction::Right, '>'),
            '>' => (Direction::Left, '<'),
            '^' => (Direction::Down, 'v'),
            'v' => (Direction::Up, '^'),
            _ => return Ok(Cell::EMPTY),
        };
        if grid.get(at.step(way)) == Some(partner) {
            Ok(Cell::Unnamed(at.min(at.step(way))))
        } else {
            Err(Cause::HalfPiece(symbol))
        }
    })
}

/// The grid on the right. Its singles run on from `Z` to `[`, which no solution could name.
pub fn read_letters(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    grid.try_map(&mut |symbol, at| match symbol {
        '[' => Ok(Cell::Unnamed(at)),
        _ => Cell::plain(symbol),
    })
}
