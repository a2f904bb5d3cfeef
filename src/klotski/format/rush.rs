//! Rush Hour boards: 6 by 6, with `o` or `.` for empty, `x` for a wall, and no goal drawn.

use super::error::{Cause, LayoutError};
use super::sketch::{Line, Mark, Sketch};
use crate::grid::Point;
use crate::klotski::layout::{Goal, Label, Layout, Rules};

const SIDE: usize = 6;
const USUAL_EXIT_ROW: usize = 2;

pub fn matches(rows: &[Line]) -> bool {
    rows.len() == SIDE && rows.iter().any(|row| row.symbols().count() == SIDE)
}

pub fn read(rows: &[Line]) -> Result<Layout, LayoutError> {
    let sketch = Sketch::draw(rows, Line::symbols, |symbol, _| match symbol {
        'o' => Mark::plain('.'),
        'x' => Mark::plain('#'),
        _ => Mark::plain(symbol),
    })?;
    let mut layout = sketch.without_goals(Rules { rush_hour: true, by_shape: false })?;

    // In one line the red car is `A`. Programs that write six may use `A` for another car.
    let is_one_line = rows[0].number == rows[SIDE - 1].number;
    let names = if is_one_line { ['A', 'X', 'P'] } else { ['X', 'A', 'P'] };
    let cars = names.into_iter().filter_map(|name| {
        let mut pieces = layout.pieces.iter();
        pieces.position(|piece| piece.label == Label::Letter(name) && piece.size().0 == 1)
    });
    let is_astray =
        |&car: &usize| !is_one_line && layout.pieces[car].cells[0].row != USUAL_EXIT_ROW;
    let piece = cars.min_by_key(is_astray).ok_or(Cause::NoRedCar.at(rows[0].number))?;

    let car = &layout.pieces[piece].cells;
    let cells = (SIDE - car.len()..SIDE).map(|column| Point { row: car[0].row, column }).collect();
    sketch.add_goal(&mut layout, Goal { piece, cells })?;
    Ok(layout)
}
