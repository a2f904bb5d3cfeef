//! Tells from its characters alone what notation a grid is in.

use super::assumption::Assumption;
use super::cell_grid::CellGrid;
use super::error::LayoutError;
use super::grid::{Grid, Row};
use super::{chinese, digits, empty, rush, shapes, tiles};
use crate::klotski::layout::Piece;

/// What a puzzle says beside its board, which bears on how that is read.
#[derive(Clone, Copy, Default)]
pub struct Clues {
    /// It has a goal, so it may be any board of blocks.
    pub has_goal: bool,
    /// It has an exit or a red car, so a board of bars is Rush Hour at any size.
    pub has_exit: bool,
    /// `-` is a gate even if no other cell is empty.
    pub has_gates: bool,
    /// Whether it is Rush Hour, if its keys settle that.
    pub is_rush_hour: Option<bool>,
    /// Its place in the file, from 1.
    pub place: usize,
}

/// `rows` must not be empty.
pub fn read_rows(rows: &[Row], clues: Clues) -> Result<CellGrid, LayoutError> {
    let blocks = || read_symbols(empty::cut(chinese::without_exit(rows))?, clues);
    match tiles::read(rows) {
        // A digit that comes twice may be the label of a block.
        Some(Err(error)) if clues.has_goal => {
            let board = blocks().map_err(|_| error)?;
            board.without_goals(Default::default()).map(|_| board)
        }
        tiles => tiles.unwrap_or_else(blocks),
    }
}

pub fn read_symbols(mut grid: Grid<char>, clues: Clues) -> Result<CellGrid, LayoutError> {
    empty::mark(&mut grid, clues.has_gates)?;
    let is_square = grid.size() == (rush::SIDE, rush::SIDE) && !is_chinese(&grid);
    if clues.is_rush_hour == Some(true) {
        return rush::read(&grid);
    } else if clues.is_rush_hour.is_none() && (is_square || clues.has_exit) {
        let board = rush::read(&grid);
        let has_only_bars = board.as_ref().is_ok_and(|it| it.pieces().iter().all(Piece::is_bar));
        if has_only_bars || !(clues.has_goal || clues.has_exit) {
            return Ok(board?.assuming(Assumption::RushHour));
        }
    }
    read_blocks(&grid)
}

/// The empty cells of `grid` must be `.` already.
pub fn read_blocks(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    let has_arrows = grid.cells.iter().any(|&symbol| "<>^".contains(symbol));
    if is_chinese(grid) {
        Ok(chinese::read(grid)?.assuming(Assumption::ChineseGrid))
    } else if shapes::matches(grid) && (has_arrows || grid.size() == (4, 5)) {
        Ok(shapes::read(grid)?.assuming(Assumption::ShapeGrid))
    } else if digits::matches(grid) {
        digits::read(grid)
    } else {
        shapes::read_letters(grid)
    }
}

fn is_chinese(grid: &Grid<char>) -> bool {
    grid.cells.iter().any(|&symbol| chinese::is_distinctive(symbol))
}
