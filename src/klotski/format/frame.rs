//! Reads the exit from what is drawn round a grid: a gap in its frame, an arrow, a letter or a word.
//!
//! ```text
//! +------+      ######      ..B..I
//!  .H.XXE|      #DEFJ#      PPB..IK      RRCB..>
//! +------+      ##..##      ..CHEE
//! ```

use std::ops::Range;

use super::cells::{self, is_one_symbol};
use super::empty;
use super::error::{Cause, LayoutError};
use super::grid::usual;
use super::line::{Line, LineKind};
use super::notes;
use super::section::GridLines;
use crate::grid::Direction;

#[derive(Clone)]
pub struct Exit {
    pub side: Direction,
    /// The rows or columns that it spans. It is empty if only the side is known.
    pub lanes: Range<usize>,
}

impl Exit {
    pub fn on(side: Direction) -> Self {
        Self { side, lanes: 0..0 }
    }

    pub fn is_vertical(&self) -> bool {
        matches!(self.side, Direction::Up | Direction::Down)
    }
}

/// Turns a ring of `#` round the grid into a drawn frame, and says whether there was one.
pub fn redraw_walls(GridLines(lines): &mut GridLines) -> bool {
    let is_walled =
        |line: &Line| [line.written.trim().starts_with('#'), line.written.trim().ends_with('#')];
    let is_border = |line: &Line| {
        let walls = line.written.matches('#').count();
        is_walled(line) == [true; 2]
            && walls > 2
            && !line.written.contains(char::is_alphanumeric)
            && 2 * walls >= cells::symbols(&line.written).count()
    };
    let top = lines.iter().position(is_border).unwrap_or(0);
    let bottom = lines.iter().rposition(is_border).unwrap_or(0);
    let is_side = |line: &Line| is_walled(line).contains(&true);
    if bottom < top + 2 || !lines[top..bottom].iter().all(is_side) {
        return false;
    }
    for (index, line) in (top..).zip(&mut lines[top..=bottom]) {
        let (text, is_border) = (line.written.trim_end(), index == top || index == bottom);
        let ends = [text.len() - text.trim_start().len(), text.len() - 1];
        let redraw = |(at, symbol)| match symbol {
            '#' if is_border => '+',
            _ if is_border => ' ',
            '#' if ends.contains(&at) => '|',
            _ => symbol,
        };
        *line = Line::new(line.number, &text.char_indices().map(redraw).collect::<String>());
    }
    true
}

/// Takes out of the grid whatever marks its exit. Each mark comes with its line.
pub fn take_marks(grid: &mut GridLines, has_goal: bool) -> Vec<(usize, Exit)> {
    if let [line] = &grid.0[..] {
        return Vec::from_iter(line.exit.map(|side| (line.number, Exit::on(side))));
    }
    mark_lone_symbols(grid);
    let numbers: Vec<_> = grid.rows(has_goal).iter().map(|row| row.line).collect();
    let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else { return Vec::new() };
    let (rows, others): (Vec<_>, Vec<_>) =
        grid.0.iter_mut().partition(|line| numbers.contains(&line.number));
    let columns = rows.iter().map(|row| cell_columns(&row.unwrapped)).max_by_key(Vec::len);
    let is_framed = 2 * rows.iter().filter(|row| bars(row) == [true; 2]).count() > rows.len();
    let mut marks = beside(rows, is_framed);
    for line in others.into_iter().filter(|line| !(first..last).contains(&line.number)) {
        let side = if line.number < first { Direction::Up } else { Direction::Down };
        let lane = |column| columns.iter().flatten().filter(|&&cell| cell < column).count();
        let lanes = |gap: Range<usize>| lane(gap.start)..lane(gap.end);
        let drawn = gaps(line, is_framed).into_iter().map(|gap| Exit { side, lanes: lanes(gap) });
        let named = named_side(line).map(Exit::on);
        marks.extend(drawn.chain(named).map(|exit| (line.number, exit)));
    }
    marks
}

/// The exit that all the `marks` show.
pub fn exit(mut marks: Vec<(usize, Exit)>) -> Result<Option<Exit>, LayoutError> {
    marks.sort_by_key(|(_, mark)| (mark.lanes.is_empty(), mark.lanes.start));
    let Some((_, mut exit)) = marks.first().cloned() else { return Ok(None) };
    for (line, Exit { side, lanes }) in marks {
        if side != exit.side || lanes.start > exit.lanes.end && !exit.lanes.is_empty() {
            return Err(Cause::TwoExits.at(line));
        } else if !lanes.is_empty() {
            exit.lanes.end = exit.lanes.end.max(lanes.end);
        }
    }
    Ok(Some(exit))
}

/// Whether `symbol` can only be a mark: it is a letter that the grid has once, and no empty cell.
fn is_lone(symbol: char, grid: &str) -> bool {
    symbol.is_alphabetic() && grid.matches(symbol).count() == 1 && grid.contains(empty::is_likely)
}

/// Makes a border of a letter or of `vv` that stands alone above or below the rows.
fn mark_lone_symbols(grid: &mut GridLines) {
    let text: String = grid.certain_rows().map(|row| &*row.unwrapped).collect();
    let widest = grid.certain_rows().map(Line::width).max().unwrap_or(0);
    let rows = || grid.certain_rows().filter(|row| row.sizes().is_none()).map(|row| row.number);
    let ends = [rows().next(), rows().next_back()];
    for line in grid.0.iter_mut().filter(|line| line.kind == LineKind::Row && widest > 3) {
        let is_mark = |symbol| "v^".contains(symbol) || is_lone(symbol, &text);
        let is_outside = ends.contains(&Some(line.number));
        if is_outside && line.width() <= 2 && cells::symbols(&line.unwrapped).all(is_mark) {
            (line.kind, line.exit) = (LineKind::Comment, Some(Direction::Down));
        }
    }
}

/// Whether a row starts with a bar, and whether it ends with one.
fn bars(row: &Line) -> [bool; 2] {
    [row.unwrapped.trim().starts_with('|'), row.unwrapped.trim().ends_with('|')]
}

/// The marks at the ends of `rows`, each with its line: an arrow, a missing bar or an extra letter.
fn beside(rows: Vec<&mut Line>, is_framed: bool) -> Vec<(usize, Exit)> {
    let widths: Vec<_> = rows.iter().map(|row| row.width()).collect();
    let width = usual(&widths).filter(|_| rows.len() > 2);
    let text: String = rows.iter().map(|row| &*row.unwrapped).collect();
    // Where blanks are the empty cells, the rows differ in width anyway.
    let width = width.filter(|_| text.contains(empty::is_likely));
    let mut marks = Vec::new();
    for (lane, row) in rows.into_iter().enumerate() {
        let symbols = || row.unwrapped.char_indices().filter(|it| !cells::is_spacing(it.1));
        let ends = [(Direction::Left, symbols().next()), (Direction::Right, symbols().next_back())];
        for ((side, end), has_bar) in ends.into_iter().zip(bars(row)) {
            let is_open = is_framed && !has_bar || row.exit == Some(side);
            let is_too_long = Some(row.width()) == width.map(|width| width + 1);
            let extra = end.filter(|it| is_too_long && (is_open || is_lone(it.1, &text)));
            if let Some((at, symbol)) = extra {
                row.unwrapped
                    .replace_range(at..at + symbol.len_utf8(), &" ".repeat(symbol.len_utf8()));
            }
            if is_open || extra.is_some() {
                let lanes = if widths.len() > 1 { lane..lane + 1 } else { 0..0 };
                marks.push((row.number, Exit { side, lanes }));
            }
        }
    }
    marks
}

/// Each character with the column of the screen where it starts. A Chinese character takes two.
fn with_columns(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.chars().scan(0, |next, symbol| {
        let width = if symbol >= '\u{2e80}' { 2 } else { 1 };
        Some((std::mem::replace(next, *next + width), symbol))
    })
}

fn cell_columns(row: &str) -> Vec<usize> {
    with_columns(row).filter(|it| !cells::is_spacing(it.1)).map(|it| it.0).collect()
}

/// The columns of the screen at which a line above or below the grid is open, or has a mark. Unless
/// the grid `is_framed`, a ruler with a gap in it means nothing.
pub fn gaps(line: &Line, is_framed: bool) -> Vec<Range<usize>> {
    let is_stroke = |it: char| "+-=#_".contains(it) || ('─'..='╿').contains(&it);
    let is_corner = |it: char| is_stroke(it) && !"-=_".contains(it);
    let text = line.written.trim();
    if is_framed
        && line.kind == LineKind::Edge
        && text.starts_with(is_corner)
        && text.ends_with(is_corner)
    {
        let strokes = with_columns(&line.written).filter(|it| is_stroke(it.1)).map(|it| it.0);
        let pitch = if cells::tokens(text).all(is_one_symbol) { 2 } else { 1 };
        let strokes: Vec<_> = strokes.collect();
        let gaps = strokes.windows(2).filter(|pair| pair[1] - pair[0] > pitch);
        return gaps.map(|pair| pair[0] + 1..pair[1]).collect();
    }
    let is_mark = line.exit.is_some() && line.width() <= 2 && !text.starts_with('#');
    let span = match cell_columns(&line.written)[..] {
        [only] => only..only + 1,
        [first, last] => first..last + 1,
        // A word is too wide to show which cells it means.
        _ => 0..0,
    };
    (is_mark && named_side(line).is_none()).then_some(span).into_iter().collect()
}

/// The side in `exit →`, or in a sentence such as `The exit is on the left`.
pub fn named_side(line: &Line) -> Option<Direction> {
    let text =
        Some(line.written.to_lowercase()).filter(|it| line.is_arrow() || it.contains("exit"))?;
    let text = text.replace(['>', '→'], " right ").replace(['<', '←'], " left ");
    let mut sides = text.split(|it: char| !it.is_alphabetic()).filter_map(notes::side);
    sides.next().filter(|&first| sides.all(|side| side == first))
}
