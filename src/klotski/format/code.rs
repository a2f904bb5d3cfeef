//! The common code and the short code of dnomd343/klotski, which number every 4x5 layout.
//!
//! ```text
//! 1A9BF0C00 = 1  10 10 10 01 10 11 11 11 00 00 11 00 ...
//!             |  what begins at each next free cell: 00 nothing, 01 wide, 10 tall, 11 single
//!             the top left cell of the 2x2 piece
//! ```
//!
//! A short code is the rank of a common code among all the valid ones, in base 32.

use ahash::HashMap;

use super::assumption::Assumption;
use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::grid::Row;
use crate::grid::Point;

const CELLS: usize = 20;
const FIELDS: u32 = 16;
/// The cells that each kind of field covers, one bit a cell in reading order.
const SHAPES: [u32; 4] = [0b1, 0b11, 0b1_0001, 0b1];
const SQUARE: u32 = 0b11_0011;

/// A board that is partly accounted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Filling {
    taken: u32,
    /// Counted up to the two that a layout needs.
    empties: u8,
}

impl Filling {
    fn with_square(cell: u32) -> Option<Self> {
        (cell % 4 != 3 && cell < 15).then(|| Self { taken: SQUARE << cell, empties: 0 })
    }

    fn is_full(self) -> bool {
        self.taken == (1 << CELLS) - 1
    }

    fn then(self, field: usize) -> Option<Self> {
        let cell = self.taken.trailing_ones();
        let covered = SHAPES[field] << cell;
        let fits = covered & self.taken == 0 && covered >> CELLS == 0;
        let wraps = field == 1 && cell % 4 == 3;
        let empties = (self.empties + u8::from(field == 0)).min(2);
        (fits && !wraps).then_some(Self { taken: self.taken | covered, empties })
    }

    /// How many valid layouts begin like this.
    fn completions(self, known: &mut HashMap<Self, u32>) -> u32 {
        if self.is_full() {
            return u32::from(self.empties == 2);
        }
        if let Some(&count) = known.get(&self) {
            return count;
        }
        let count = (0..4).filter_map(|field| self.then(field)).map(|f| f.completions(known)).sum();
        known.insert(self, count);
        count
    }
}

pub fn is_common(text: &str) -> bool {
    (1..=9).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn strip_short_prefix(text: &str) -> Option<&str> {
    let (prefix, digits) = text.split_once(':')?;
    prefix.trim().eq_ignore_ascii_case("short").then_some(digits)
}

/// The row has to pass [`is_common`].
pub fn read_common(row: Row) -> Result<CellGrid, LayoutError> {
    let digits = row.text.chars().filter_map(|digit| digit.to_digit(16)).chain([0; 9]);
    let code = digits.take(9).fold(0, |code, digit| code << 4 | u64::from(digit));
    Ok(decode(code, row)?.assuming(Assumption::CommonCode))
}

pub fn read_short(row: Row) -> Result<CellGrid, LayoutError> {
    const DIGITS: &str = "123456789ABCDEFGHJKMNPQRSTUVWXYZ";
    let invalid = |why| Cause::ShortCode(why).at(row.line);
    let append =
        |rank: usize, digit: char| Some(rank * 32 + DIGITS.find(digit.to_ascii_uppercase())?);
    let rank = (row.text.len() == 5).then(|| row.text.chars().try_fold(0, append)).flatten();
    let rank = rank.ok_or(invalid("code-digits"))?;
    decode(unrank(rank as u32).ok_or(invalid("code-past-last"))?, row)
}

fn unrank(mut rank: u32) -> Option<u64> {
    let mut known = HashMap::default();
    let mut holds_rank = |(_, filling): &(u64, Filling)| {
        let beyond = rank.checked_sub(filling.completions(&mut known));
        rank = beyond.unwrap_or(rank);
        beyond.is_none()
    };
    let mut squares = (0..16).filter_map(|cell| Some((cell.into(), Filling::with_square(cell)?)));
    let (mut code, mut filling) = squares.find(&mut holds_rank)?;
    for _ in 0..FIELDS {
        let mut fields = (0..4).filter_map(|field| Some((field as u64, filling.then(field)?)));
        let (field, next) = fields.find(&mut holds_rank).unwrap_or((0, filling));
        (code, filling) = (code << 2 | field, next);
    }
    Some(code)
}

fn decode(code: u64, row: Row) -> Result<CellGrid, LayoutError> {
    let invalid = |why| Cause::CommonCode(why).at(row.line);
    let mut marks = [Cell::EMPTY; CELLS];
    let mut draw = |covered: u32| {
        let start = Point { row: 0, column: covered.trailing_zeros() as usize };
        for cell in (0..CELLS).filter(|cell| covered >> cell & 1 == 1) {
            marks[cell] = Cell::Unnamed(start);
        }
    };
    let square = Filling::with_square((code >> (2 * FIELDS)) as u32);
    let mut filling = square.ok_or(invalid("code-off-board"))?;
    draw(filling.taken);
    for field in (0..FIELDS).rev().map(|place| (code >> (2 * place) & 3) as usize) {
        match filling.then(field) {
            Some(next) => {
                draw(if field == 0 { 0 } else { next.taken ^ filling.taken });
                filling = next;
            }
            None if field == 0 => {}
            None if filling.is_full() => return Err(invalid("code-too-long")),
            None => return Err(invalid("code-overlap")),
        }
    }
    if filling.empties < 2 {
        return Err(invalid("code-too-full"));
    }
    CellGrid::folded(row, &marks, 4)
}
