//! A whole board on one line: a code, rows with something between them, or just its cells.

use super::cell_grid::CellGrid;
use super::cells::{self, SEPARATORS, is_number};
use super::error::{Cause, LayoutError};
use super::grid::{Grid, Row};
use super::notation::{self, Clues};
use super::{code, labels, rush, tiles, wrapping};

pub fn read(row: Row, clues: Clues) -> Result<CellGrid, LayoutError> {
    let unknown = || Err(Cause::UnknownNotation.at(row.line));
    let tokens: Vec<_> = cells::tokens(row.text).collect();
    // What is beside the board is passed over, which must not happen to a goal.
    if tokens.iter().any(|it| tokens.len() > 1 && it.len() > 2 && labels::is_goal_key(it)) {
        return unknown();
    }
    match tokens[..] {
        [token] => read_whole(row.with(token), clues),
        _ => read_whole(row, clues).or_else(|| read_record(row, &tokens, clues)),
    }
    .unwrap_or_else(unknown)
}

/// The board that a code stands for. `None` if the text is no code.
pub fn read_code(row: Row) -> Option<Result<CellGrid, LayoutError>> {
    let text = row.text.trim();
    match code::strip_short_prefix(text) {
        Some(digits) => Some(code::read_short(row.with(digits.trim()))),
        None => code::is_common(text).then(|| code::read_common(row.with(text))),
    }
}

/// The rows that the line lists, if it has several.
pub fn rows(row: Row<'_>) -> Option<Vec<Row<'_>>> {
    if row.text.contains('/') {
        return Some(cells::joined_rows(row).collect()).filter(|rows: &Vec<_>| !rows.is_empty());
    }
    SEPARATORS.into_iter().chain([' ']).find_map(|separator| {
        let parts = row.text.split(separator).filter(|part| cells::count(part) > 0);
        let rows: Vec<_> = parts.map(|text| Row { text, ..row }).collect();
        let width = cells::count(rows.get(1)?.text);
        // Numbers of two digits are tiles, not rows.
        let least = if cells::tokens(rows[0].text).nth(1).is_some() { 2 } else { 3 };
        (width >= least && rows.iter().all(|row| cells::count(row.text) == width)).then_some(rows)
    })
}

fn read_whole(row: Row, clues: Clues) -> Option<Result<CellGrid, LayoutError>> {
    match (tiles::read_digits(row), read_code(row)) {
        (Some(_), Some(Ok(_))) => Some(Err(Cause::TilesOrCode.at(row.line))),
        (Some(tiles), _) => Some(Ok(tiles)),
        (None, code) => code
            .or_else(|| Some(notation::read_rows(&rows(row)?, clues)))
            .or_else(|| tiles::read_square(row, clues.place))
            .or_else(|| read_cells(row, clues)),
    }
}

/// The 20 cells of Huarong Dao, or the 36 of Rush Hour.
fn read_cells(row: Row, clues: Clues) -> Option<Result<CellGrid, LayoutError>> {
    let symbols: Vec<_> = cells::symbols(row.text).collect();
    let width = match symbols.len() {
        _ if !cells::is_evenly_spaced(row.text) => return None,
        20 => 4,
        36 => rush::SIDE,
        _ => return None,
    };
    Some(Grid::folded(row, &symbols, width).and_then(|grid| notation::read_symbols(grid, clues)))
}

/// A board in one field of a record, among its number, its name and its figures.
fn read_record(row: Row, tokens: &[&str], clues: Clues) -> Option<Result<CellGrid, LayoutError>> {
    const LEAST_SYMBOLS: usize = 9;
    let is_long =
        |token: &&&str| token.chars().count() >= LEAST_SYMBOLS && !wrapping::is_word(token);
    let mut long: Vec<_> = tokens.iter().filter(is_long).collect();
    if long.len() > 1 {
        long.retain(|token| !is_number(token) || token.len() > 2 * LEAST_SYMBOLS);
    }
    match long[..] {
        [token] => read_whole(row.with(token), clues),
        _ => None,
    }
}
