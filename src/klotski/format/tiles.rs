//! Numbered tiles: whole numbers, and one blank.

use super::assumption::Blank;
use super::cell_grid::{Cell, CellGrid};
use super::cells::{self, is_number, is_one_symbol};
use super::error::{Cause, LayoutError};
use super::grid::{Grid, Row};
use crate::klotski::layout::{Goal, Label, Layout};

/// A board with more cells needs numbers of two digits.
const DIGITS: usize = 10;
/// Numbers are taken for the labels of blocks only on boards up to this size.
const MOST_LABELLED: usize = 64;
/// A smaller board is not picked out from among other numbers, and must have a 0.
const LEAST_CELLS: usize = 9;

/// The tile that `token` names, where 0 is the blank.
fn tile(token: &str) -> Option<usize> {
    if is_number(token) {
        return Some(token.parse().unwrap_or(usize::MAX));
    }
    let is_filler = token.chars().all(|symbol| "._-*xX".contains(symbol));
    let is_nothing = ["-1", "None", "null", "nil", "blank", "empty"].contains(&token);
    (is_one_symbol(token) || is_filler || is_nothing).then_some(0)
}

/// The tiles that `tokens` name, unless they seem to be the labels of blocks.
fn tiles(tokens: &[&str]) -> Option<Vec<usize>> {
    let numbers = tokens.iter().filter(|token| is_number(token)).count();
    let repeats = || (1..tokens.len()).filter(|&i| tokens[..i].contains(&tokens[i])).count();
    let are_labels =
        (DIGITS + 1..=MOST_LABELLED).contains(&tokens.len()) && 3 * repeats() > tokens.len();
    (numbers > 1 && numbers + 1 >= tokens.len() && !are_labels)
        .then(|| tokens.iter().map(|token| tile(token)).collect())?
}

/// The tokens of each row, or its digits if no row has spaces.
fn cut<'a>(rows: &[Row<'a>]) -> Vec<Vec<&'a str>> {
    let tokens: Vec<Vec<_>> = rows.iter().map(|row| cells::tokens(row.text).collect()).collect();
    if tokens.iter().all(|row| row.len() == 1) {
        tokens.iter().map(|row| cells::characters(row[0]).collect()).collect()
    } else if tokens.iter().any(|row| row.len() != tokens[0].len())
        && tokens.iter().flatten().all(|token| tile(token) != Some(0))
    {
        cells::fields(rows).or_else(|| cells::columns(rows)).unwrap_or(tokens)
    } else {
        tokens
    }
}

/// One row to a line. `None` if they are not rows of tiles.
pub fn read(rows: &[Row]) -> Option<Result<CellGrid, LayoutError>> {
    let tokens = cut(rows);
    tiles(&tokens.concat())?;
    let numbers = tokens.iter().map(|row| row.iter().filter_map(|token| tile(token)).collect());
    Some(Grid::new(rows, numbers.collect()).and_then(|grid| draw(grid, false)))
}

/// A goal for a board that is `width` wide. It may leave out any number of tiles.
pub fn read_goal(rows: &[Row], width: usize) -> Result<CellGrid, LayoutError> {
    let numbers = |row: &Vec<&str>| row.iter().map(|it| tile(it).unwrap_or(usize::MAX)).collect();
    let numbers: Vec<Vec<_>> = cut(rows).iter().map(numbers).collect();
    let grid = match (rows, &numbers[..]) {
        (&[row], [all]) if !all.is_empty() && all.len().is_multiple_of(width) => {
            Grid::folded(row, all, width)
        }
        _ => Grid::new(rows, numbers),
    };
    draw(grid?, true)
}

/// A square board on one line, perhaps with its number before it and some figures after it.
/// `place` is where it stands in its file. `None` if the line is not of tiles.
pub fn read_square(row: Row, place: usize) -> Option<Result<CellGrid, LayoutError>> {
    const MOST_EXTRAS: usize = 5;
    let tokens: Vec<_> = cells::tokens(row.text).collect();
    let (side, count) = (tokens.len().isqrt(), tokens.len());
    let fold = |tiles: &[usize]| Grid::folded(row, tiles, side).and_then(|grid| draw(grid, false));
    let (size, all) = (side * side, tiles(&tokens));
    if size == count {
        return all.map(|tiles| fold(&tiles));
    }

    let board_at = |start: usize| {
        let tiles = tiles(&tokens[start..][..size]).filter(|tiles| are_distinct(tiles, size))?;
        Some((start, tiles))
    };
    let may_have_extras = size >= LEAST_CELLS && count - size <= MOST_EXTRAS;
    let boards: Vec<_> =
        (0..=count - size).filter(|_| may_have_extras).filter_map(board_at).collect();
    // They could also be an oblong board, or the beginning of a larger one.
    let larger = if count == size + 1 { count } else { (side + 1).pow(2) };
    let may_be_one_board = all.as_ref().is_some_and(|tiles| are_distinct(tiles, larger));
    let is_in_turn = |&&(start, _): &&(usize, _)| {
        start > 0 && tokens[start - 1].parse().is_ok_and(|it: usize| it == place || it + 1 == place)
    };
    Some(match (boards.iter().find(is_in_turn), &boards[..]) {
        (Some((_, tiles)), _) => fold(tiles),
        (_, [(_, tiles)]) if !may_be_one_board => fold(tiles),
        (_, [(1.., _)] | [_, _, ..]) => Err(Cause::TileOrNumbering.at(row.line)),
        _ => Err(Cause::NotSquare(all?.len()).at(row.line)),
    })
}

/// Nine digits with no spaces, if they are an 8-puzzle.
pub fn read_digits(row: Row) -> Option<CellGrid> {
    let tiles = tiles(&cells::characters(row.text).collect::<Vec<_>>())?;
    let is_board = tiles.len() == 9
        && are_distinct(&tiles, 9)
        && !row.text.contains(|it: char| it.is_ascii_hexdigit() && !it.is_ascii_digit());
    is_board.then(|| draw(Grid::folded(row, &tiles, 3).ok()?, false).ok())?
}

fn are_distinct(tiles: &[usize], bound: usize) -> bool {
    let mut seen = vec![false; bound];
    tiles.iter().all(|&tile| tile < bound && !std::mem::replace(&mut seen[tile], true))
}

pub fn draw(mut grid: Grid<usize>, is_goal: bool) -> Result<CellGrid, LayoutError> {
    let count = grid.cells.len();
    // Some programs number the blank after the last tile.
    if count >= LEAST_CELLS && !grid.cells.contains(&0) {
        grid.replace(count, 0);
    }
    let mut seen = vec![false; count];
    grid.try_map(&mut |tile, _| match tile {
        0 if is_goal => Ok(Cell::EMPTY),
        _ if tile >= count => Err(Cause::TileOutOfRange(count - 1)),
        _ if std::mem::replace(&mut seen[tile], true) => Err(Cause::RepeatedTile(tile as u16)),
        0 => Ok(Cell::EMPTY),
        _ => Ok(Cell::Piece(Label::Number(tile as u16))),
    })
}

/// The tiles in rising order, with the blank at one end.
pub fn goals(layout: &Layout, blank: Blank) -> Vec<Goal> {
    let mut in_order: Vec<_> = (0..layout.pieces.len()).collect();
    in_order.sort_by_key(|&piece| layout.pieces[piece].label);
    let homes = layout.points().skip(usize::from(blank == Blank::First));
    homes.zip(in_order).map(|(home, piece)| Goal { piece, cells: vec![home] }).collect()
}
