//! Huarong Dao boards in digits, where a digit may stand for several pieces of one shape.
//!
//! ```text
//! 2112    2113
//! 2112    2113      On the left each digit is a shape. On the right only 7 is.
//! 2332    4556
//! 2442    4776
//! 4..4    7..7
//! ```

use super::assumption::Assumption;
use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::grid::Grid;
use crate::grid::Point;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    rows: usize,
    columns: usize,
    /// The id of a message.
    name: &'static str,
}

const SQUARE: Shape = Shape { rows: 2, columns: 2, name: "shape-square" };
const SHAPES: [Shape; 4] = [
    SQUARE,
    Shape { rows: 1, columns: 2, name: "shape-wide" },
    Shape { rows: 2, columns: 1, name: "shape-tall" },
    Shape { rows: 1, columns: 1, name: "shape-single" },
];

/// The cells of one digit, divided into pieces of one shape.
struct Tiling {
    digit: char,
    shape: Shape,
    pieces: Vec<Vec<Point>>,
}

pub fn matches(grid: &Grid<char>) -> bool {
    matches!(grid.size(), (4, 5) | (5, 4))
        && grid.cells.iter().all(|&it| it.is_ascii_digit() || it == '.')
}

pub fn read(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    let tilings = |digit| SHAPES.iter().filter_map(|&shape| tile(grid, digit, shape)).collect();
    let choices: Vec<Vec<_>> =
        ('0'..='9').filter(|it| grid.cells.contains(it)).map(tilings).collect();
    let mut readings = vec![Vec::new()];
    for tilings in &choices {
        let extended =
            |reading: Vec<_>| tilings.iter().map(move |it| [&reading[..], &[it]].concat());
        readings = readings.into_iter().flat_map(extended).collect();
    }
    readings.sort_by_cached_key(|reading| std::cmp::Reverse(likelihood(reading)));
    if let [best, next, ..] = &readings[..]
        && likelihood(best) == likelihood(next)
        && let Some((one, other)) = best.iter().zip(next).find(|(a, b)| a.shape != b.shape)
    {
        return Err(grid.refuse(Cause::TwoShapes(one.digit, one.shape.name, other.shape.name)));
    }
    let shared = readings[0].iter().filter(|tiling| tiling.pieces.len() > 1);
    let pieces: Vec<_> = shared.flat_map(|tiling| &tiling.pieces).collect();
    let board =
        grid.try_map(&mut |symbol, at| match pieces.iter().find(|it| it.contains(&at)) {
            Some(cells) => Ok(Cell::Unnamed(cells[0])),
            None => Cell::plain(symbol),
        })?;
    Ok(if pieces.is_empty() { board } else { board.assuming(Assumption::DigitGrid) })
}

/// The greater is the likelier. In order: every digit is one piece; every digit is another shape;
/// the pieces are the usual set; most digits are one piece.
fn likelihood(reading: &[&Tiling]) -> (bool, bool, bool, usize) {
    let with = |shape| reading.iter().filter(move |tiling| tiling.shape == shape);
    let [squares, wide, tall, singles] =
        SHAPES.map(|shape| with(shape).map(|tiling| tiling.pieces.len()).sum::<usize>());
    let are_shapes = squares == 1 && SHAPES.iter().all(|&shape| with(shape).count() <= 1);
    let is_usual_set = (squares, wide + tall, singles) == (1, 5, 4);
    let labels = reading.iter().filter(|tiling| tiling.pieces.len() == 1).count();
    (labels == reading.len(), are_shapes, is_usual_set, if are_shapes { 0 } else { labels })
}

/// The first cell that is left has to be the top left of a piece, so there is at most one way.
fn tile(grid: &Grid<char>, digit: char, shape: Shape) -> Option<Tiling> {
    let (mut left, mut pieces) = (grid.find(digit), Vec::new());
    while let Some(&Point { row, column }) = left.first() {
        let cell = |i| Point { row: row + i / shape.columns, column: column + i % shape.columns };
        let piece: Vec<_> = (0..shape.rows * shape.columns).map(cell).collect();
        if !piece.iter().all(|cell| left.contains(cell)) {
            return None;
        }
        left.retain(|cell| !piece.contains(cell));
        pieces.push(piece);
    }
    (shape != SQUARE || pieces.len() == 1).then_some(Tiling { digit, shape, pieces })
}
