//! The one rule for the empty cell: it is `.`, or else the likeliest stand-in that the grid has,
//! or else a blank.

use super::assumption::Assumption;
use super::cells;
use super::chinese;
use super::error::{Cause, LayoutError};
use super::grid::{Grid, Row, stray_cell};

/// These are empty wherever they stand.
const SURE: &str = ".@空一";
/// Other symbols for an empty cell, in groups from the likeliest to the least. `-` may be a gate.
const STAND_INS: [&str; 3] = ["_*~·•∙⋅・□☐○◯⬜口〇", "-0o", "OxX"];
const USUALLY_PIECES: &str = STAND_INS[2];

/// Whether `symbol` is ever written for an empty cell.
pub fn may_be(symbol: char) -> bool {
    SURE.contains(symbol) || STAND_INS.iter().any(|symbols| symbols.contains(symbol))
}

/// Whether `symbol` is probably an empty cell, in a grid that has no `.`.
pub fn is_likely(symbol: char) -> bool {
    may_be(symbol) && !USUALLY_PIECES.contains(symbol)
}

/// Cuts rows into one character a cell. Blanks are empty cells if no symbol seems to stand for those.
pub fn cut(rows: &[Row]) -> Result<Grid<char>, LayoutError> {
    let symbols = spelt_out(rows).unwrap_or_else(|| cells::unspaced(rows));
    let is_count = counts_with_one(symbols.iter().flatten());
    let marks_empty = |&symbol: &char| is_likely(symbol) && !(is_count && symbol == '一');
    let is_ragged = symbols.iter().any(|row| row.len() != symbols[0].len());
    if !is_ragged || symbols.iter().flatten().any(marks_empty) {
        return Grid::new(rows, symbols);
    }
    let cells = match cells::fields(rows) {
        Some(table) => table.iter().map(|row| row.concat().chars().collect()).collect(),
        None => cells::aligned(rows),
    };
    Ok(Grid::new(rows, cells)?.assuming(Assumption::BlanksAreEmpty))
}

/// A character for each cell, if the cells are set apart and some are names or longer numbers.
fn spelt_out(rows: &[Row]) -> Option<Vec<Vec<char>>> {
    /// For the numbers from 10. None is a name of the red car.
    const LETTERS: &str = "BCDEFGHIJKLMN";
    let symbol = |token: &str| match token.chars().next()? {
        first if cells::is_one_symbol(token) => Some(first),
        _ if token == "-1" => Some('.'),
        _ if cells::is_number(token) => {
            LETTERS.chars().nth(token.parse::<usize>().ok()?.checked_sub(10)?)
        }
        first => chinese::is_name(token).then_some(first),
    };
    let cut = |row: &Row| cells::tokens(row.text).map(symbol).collect::<Option<Vec<_>>>();
    let cells: Vec<_> = rows.iter().map(cut).collect::<Option<_>>()?;
    cells.iter().all(|row| row.len() == cells[0].len() && row.len() > 2).then_some(cells)
}

/// Writes `.` for every empty cell. A board with none has been misread, unless it `has_gates`.
pub fn mark(grid: &mut Grid<char>, has_gates: bool) -> Result<(), LayoutError> {
    let is_count = counts_with_one(grid.cells.iter());
    SURE.chars().filter(|&it| !(is_count && it == '一')).for_each(|it| take_as_empty(grid, it));
    if grid.cells.contains(&'.') || (has_gates && grid.cells.contains(&'-')) {
        return Ok(());
    }
    for stand_ins in STAND_INS {
        let mut found: Vec<_> = stand_ins.chars().filter(|it| grid.cells.contains(it)).collect();
        let is_piece = |&it: &char| it.is_alphanumeric() && stray_cell(&grid.find(it)).is_none();
        if !found.iter().all(is_piece) {
            found.retain(|symbol| !is_piece(symbol));
        }
        match found[..] {
            [] => {}
            [symbol] => {
                take_as_empty(grid, symbol);
                return Ok(());
            }
            [one, other, ..] => return Err(grid.refuse(Cause::TwoEmpties(one, other))),
        }
    }
    let is_known = |it: char| it.is_alphanumeric() || "#<>^[".contains(it);
    Err(match grid.cells.iter().position(|&symbol| !is_known(symbol)) {
        Some(at) => grid.blame(grid.point(at), Cause::UnknownCharacter(grid.cells[at])),
        None => grid.refuse(Cause::NoEmptyCell),
    })
}

fn take_as_empty(grid: &mut Grid<char>, symbol: char) {
    if symbol != '.' && grid.cells.contains(&symbol) {
        grid.replace(symbol, '.');
        grid.assumed.push(Assumption::EmptyCell(symbol));
    }
}

/// Whether 一 is the first of the singles 一 二 三 四.
fn counts_with_one<'a>(mut symbols: impl Iterator<Item = &'a char> + Clone) -> bool {
    symbols.clone().any(|&symbol| symbol == '二') && !symbols.any(|&it| chinese::is_soldier(it))
}
