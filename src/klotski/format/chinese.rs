//! Grids that name the pieces in Chinese. These are the same layout:
//!
//! ```text
//! 张曹曹马    张曹曹马
//! 张曹曹马    飞操操超
//! 黄关关赵    赵关羽黄
//! 黄甲乙赵    云卒卒忠
//! 丙一一丁    卒    卒
//! ```

use super::cell_grid::{Cell, CellGrid};
use super::cells;
use super::error::LayoutError;
use super::grid::{Grid, Row};
use crate::klotski::names::{self, SOLDIER};

const EXIT: &str = "口门門";

pub fn is_soldier(symbol: char) -> bool {
    SOLDIER.is_spelt_with(symbol)
}

/// Whether `token` is the whole name of one piece.
pub fn is_name(token: &str) -> bool {
    let name = token.chars().next().and_then(names::spelt_with);
    name.is_some_and(|name| token.chars().all(|it| name.is_spelt_with(it)))
}

/// Whether `symbol` shows that a grid is in this notation.
pub fn is_distinctive(symbol: char) -> bool {
    is_soldier(symbol) || symbol == '曹'
}

/// Whether such grids are commonly drawn with `symbol`.
pub fn is_usual(symbol: char) -> bool {
    names::spelt_with(symbol).is_some()
        || EXIT.contains(symbol)
        || "甲乙丙丁一二三四空〇".contains(symbol)
}

/// Leaves out a sixth row that only draws the exit.
pub fn without_exit<'a, 'text>(rows: &'a [Row<'text>]) -> &'a [Row<'text>] {
    let draws_exit = |row: &Row| cells::symbols(row.text).all(|symbol| EXIT.contains(symbol));
    match rows {
        [board @ .., exit] if board.len() == 5 && draws_exit(exit) => board,
        _ => rows,
    }
}

pub fn read(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    grid.try_map(&mut |symbol, at| {
        if is_soldier(symbol) {
            return Ok(Cell::Unnamed(at));
        }
        let name = names::spelt_with(symbol);
        let label =
            name.and_then(|name| name.characters.chars().find(|it| grid.cells.contains(it)));
        Cell::plain(label.unwrap_or(symbol))
    })
}
