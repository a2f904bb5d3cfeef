//! Finds how a board is written: as XSB, in a legend, or with a number before each row.
//!
//! Valid XSB is taken as it is. Otherwise every other reading is tried, and the board is a level if
//! all the valid readings agree.

use super::assumption::Assumption;
use super::legend::{EMOJI_STYLE, Legend};
use super::rows::{self, WALL};
use super::xsb::{self, Cause, LevelError, RowStart};
use crate::sokoban::level::{Level, Tile};
use crate::text::tokens::{characters, is_cell, tokens};
use crate::text::wrapping::to_ascii;

/// No board within the limits takes more text than this, however its squares are separated.
const MAX_BYTES: usize = 16 * Level::MAX_SIDE * Level::MAX_SIDE;

/// One way to read a board.
pub struct Reading {
    pub level: Result<Level, LevelError>,
    pub assumed: Vec<Assumption>,
}

/// With a `legend`, nothing is assumed.
pub fn read(board: &str, legend: Option<&Legend>) -> Reading {
    if let Some(legend) = legend {
        let board = board.replace(EMOJI_STYLE, "");
        return Reading { level: Cells::of(&board).level(legend), assumed: Vec::new() };
    }
    let mut readings = with_row_numbers(board).unwrap_or_else(|| {
        let xsb = Reading { level: board.parse(), assumed: Vec::new() };
        let is_settled = xsb.level.is_ok() || board.len() > MAX_BYTES;
        let others = if is_settled { Vec::new() } else { in_legends(board) };
        others.into_iter().chain([xsb]).collect()
    });
    let mut valid = readings.iter().enumerate().filter(|(_, it)| it.level.is_ok());
    let Some((index, one)) = valid.next() else { return likeliest_fault(readings, board) };
    match valid.find(|(_, other)| other.level != one.level) {
        Some((_, other)) => {
            let [one, other] = [one, other].map(|it| it.assumed[it.assumed.len() - 1]);
            Cause::Ambiguous(one, other).into()
        }
        None => readings.swap_remove(index),
    }
}

impl From<Cause> for Reading {
    fn from(cause: Cause) -> Self {
        Self { level: Err(cause.at(1, None)), assumed: Vec::new() }
    }
}

/// Of the readings that know every symbol, or else of all, the first. Named legends come last.
fn likeliest_fault(mut readings: Vec<Reading>, board: &str) -> Reading {
    if board.lines().all(rows::is_numbers) {
        return Cause::Numbers.into();
    }
    readings.sort_by_key(|it| {
        let has_unknown_symbol = it.level.as_ref().is_err_and(LevelError::is_unknown_symbol);
        (has_unknown_symbol, matches!(it.assumed.last(), Some(Assumption::Legend(_))))
    });
    let Reading { level, assumed } = readings.swap_remove(0);
    Reading { level: level.map_err(|error| error.assuming(assumed.last())), assumed: Vec::new() }
}

fn in_legends(board: &str) -> Vec<Reading> {
    let wall = board.lines().next().and_then(rows::other_wall).filter(|_| !board.contains(WALL));
    let ascii: String = board.chars().filter_map(to_ascii).collect();
    let cells = Cells::of(&ascii);
    let reading = |legend: &Legend, assumed: &[Assumption]| {
        let spacing = cells.is_separated.then_some(Assumption::SeparatedCells);
        Reading { level: cells.level(legend), assumed: [spacing.as_slice(), assumed].concat() }
    };
    let mut readings = Vec::new();
    if let Some(wall) = wall {
        let mut symbols = vec![(Tile::Wall, to_ascii(wall).unwrap_or(wall).to_string())];
        readings.push(reading(&Legend::new(symbols.clone()), &[Assumption::Wall(wall)]));
        symbols.push((Tile::Box, "*".to_owned()));
        let starred = [Assumption::Wall(wall), Assumption::StarIsBox];
        readings.push(reading(&Legend::new(symbols), &starred));
    } else if cells.is_separated {
        readings.push(reading(&Legend::new(Vec::new()), &[]));
    }
    // Many programs use Jumanji's numbers in another order. Its own boards are all 10 by 10.
    let is_ten_by_ten = cells.rows.len() == 10 && cells.rows.iter().all(|row| row.len() == 10);
    for legend in Legend::named() {
        let name = legend.name().filter(|&name| name != "jumanji" || is_ten_by_ten);
        readings.extend(name.map(|name| reading(legend, &[Assumption::Legend(name)])));
    }
    readings
}

/// A board cut into its squares.
struct Cells<'a> {
    rows: Vec<Vec<&'a str>>,
    /// Whether something stands between the squares.
    is_separated: bool,
    is_on_one_line: bool,
}

impl<'a> Cells<'a> {
    fn of(board: &'a str) -> Self {
        let is_on_one_line = !board.trim_end().contains('\n');
        let row_end = if is_on_one_line { '|' } else { '\n' };
        let lines: Vec<_> = board.trim_end().split_terminator(row_end).map(xsb::trim).collect();
        let separated = separated(&lines);
        let plain = |line: &&'a str| characters(line.trim_start_matches('\t')).collect();
        let is_separated = separated.is_some();
        let rows = separated.unwrap_or_else(|| lines.iter().map(plain).collect());
        Self { rows, is_separated, is_on_one_line }
    }

    fn level(&self, legend: &Legend) -> Result<Level, LevelError> {
        let margin = (!self.is_separated && !self.is_on_one_line).then_some(0);
        let line = |index| if self.is_on_one_line { 1 } else { index + 1 };
        let start_of = |index| RowStart { line: line(index), margin };
        legend.level(&self.rows).map_err(|error| error.in_file(start_of))
    }
}

/// The squares of `lines`, if there are commas, tabs or spaces between them all.
fn separated<'a>(lines: &[&'a str]) -> Option<Vec<Vec<&'a str>>> {
    let is_in_all = |separator: &char| lines.iter().all(|line| line.trim().contains(*separator));
    let separator = [',', ';', '\t'].into_iter().find(is_in_all);
    let is_spaced = |line: &&str| tokens(line).count() > 1 && tokens(line).all(is_cell);
    let is_full = lines.iter().all(|line| tokens(line).count() == tokens(lines[0]).count());
    let has_blank_floor = lines.iter().any(|line| line.trim().contains("   "));
    let indent = lines.iter().map(|line| line.len() - line.trim_ascii_start().len()).min()?;
    let row = |line: &&'a str| match separator {
        Some(separator) => Some(line.split(separator).map(str::trim).collect()),
        None if is_full && !has_blank_floor || rows::is_numbers(line) => {
            Some(tokens(line).collect())
        }
        // Floor may be blank, so the squares are in every other column.
        None => {
            let columns = || characters(&line[indent..]);
            let is_aligned = columns().skip(1).step_by(2).all(|it| it == " ");
            is_aligned.then(|| columns().step_by(2).collect())
        }
    };
    lines.iter().all(is_spaced).then(|| lines.iter().map(row).collect())?
}

/// Rows that start with consecutive numbers, as in a listing.
fn with_row_numbers(board: &str) -> Option<Vec<Reading>> {
    let (mut ends, mut due) = (Vec::new(), None);
    for row in board.lines() {
        let rest = row.trim_start_matches(' ').trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u32 = row[..row.len() - rest.len()].trim_start().parse().ok()?;
        if due.is_some_and(|due| due != number) || !rest.starts_with([' ', '\t', '.', '|']) {
            return None;
        }
        due = Some(number.checked_add(1)?);
        ends.push(row.len() - rest.len() + 1);
    }
    let cut = |assumption, margins: &[usize]| {
        let rows = board.lines().zip(margins).map(|(row, &end)| row.get(end..).unwrap_or(row));
        let level = rows.flat_map(|row| [row, "\n"]).collect::<String>().parse::<Level>();
        let start_of = |index| RowStart { line: index + 1, margin: margins.get(index).copied() };
        Reading { level: level.map_err(|error| error.in_file(start_of)), assumed: vec![assumption] }
    };
    let widest = *ends.iter().max().filter(|_| ends.len() > 1)?;
    let is_padded = board.lines().zip(&ends).all(|(row, &end)| {
        row.get(end..widest).is_some_and(|padding| padding.trim_ascii().is_empty())
    });
    let padded =
        is_padded.then(|| cut(Assumption::RowNumbersFillColumn, &vec![widest; ends.len()]));
    let numbered = cut(Assumption::RowsFollowNumbers, &ends);
    // A program that wrote counts would not write them only for the first blanks.
    let has_counts =
        board.lines().zip(&ends).any(|(row, &end)| row[end..].contains(char::is_numeric));
    let coded = has_counts.then(|| cut(Assumption::NumbersAreCounts, &vec![0; ends.len()]));
    Some(padded.into_iter().chain([numbered]).chain(coded).collect())
}
