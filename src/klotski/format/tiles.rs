//! Numbered tiles: whole numbers with spaces or commas between them, and 0 for the blank.

use super::error::{Cause, LayoutError};
use super::sketch::{Line, Mark, Sketch};
use crate::klotski::layout::{Goal, Label, Layout, Rules};

/// Where the blank of a board of numbered tiles has to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blank {
    /// `0 1 2 ... 15`, as in research benchmarks.
    First,
    /// `1 2 ... 15 0`, as on toys.
    #[default]
    Last,
}

fn numbers(row: Line<'_>) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == '，';
    row.text.split(is_separator).filter(|number| !number.is_empty())
}

pub fn matches(rows: &[Line]) -> bool {
    let all = || rows.iter().flat_map(|&row| numbers(row));
    let is_single_digit = |number: &str| number.len() == 1;
    let is_spaced = rows.iter().any(|&row| numbers(row).nth(1).is_some());
    // A spaced Huarong Dao grid may have digits for labels, but then it has a `.` too.
    all().all(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        && (is_spaced || (rows.len() > 1 && all().all(is_single_digit)))
}

/// One row to a line.
pub fn read(rows: &[Line], blank: Blank) -> Result<Layout, LayoutError> {
    // The shape comes first, as it says which numbers are in range.
    let (width, height) = Sketch::draw(rows, numbers, |_, _| Ok(Mark::EMPTY))?.size();
    let mut seen = vec![false; width * height];
    let sketch = Sketch::draw(rows, numbers, |number, _| {
        let in_range = number.parse().ok().filter(|&tile| usize::from(tile) < seen.len());
        match in_range.ok_or(Cause::TileOutOfRange(seen.len() - 1))? {
            tile if std::mem::replace(&mut seen[usize::from(tile)], true) => {
                Err(Cause::RepeatedTile(tile))
            }
            0 => Ok(Mark::EMPTY),
            tile => Ok(Mark::Piece(Label::Number(tile))),
        }
    })?;

    let mut layout = sketch.without_goals(Rules::default())?;
    let mut in_order: Vec<_> = (0..layout.pieces.len()).collect();
    in_order.sort_by_key(|&piece| layout.pieces[piece].label);
    let homes = layout.points().skip(usize::from(blank == Blank::First));
    layout.goals =
        homes.zip(in_order).map(|(home, piece)| Goal { piece, cells: vec![home] }).collect();
    Ok(layout)
}

/// A whole square board on one line.
pub fn read_square(line: Line, blank: Blank) -> Result<Layout, LayoutError> {
    let count = numbers(line).count();
    let side = count.isqrt();
    if side > Layout::MAX_SIDE {
        return Err(Cause::TooLarge.at(line.number));
    }
    if side * side != count {
        return Err(Cause::NotSquare(count).at(line.number));
    }
    let all: Vec<_> = numbers(line).collect();
    let rows: Vec<_> = all.chunks(side).map(|row| row.join(" ")).collect();
    read(&rows.iter().map(|row| line.with(row)).collect::<Vec<_>>(), blank)
}
