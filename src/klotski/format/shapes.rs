//! Grids whose characters say what shape a piece has.
//!
//! ```text
//! ^11^    HAAI
//! v11v    HAAI
//! ^<>^    JBBK
//! v22v    JNOK
//! 2..2    P@@Q
//! ```

use super::error::{Cause, LayoutError};
use super::sketch::{Line, Mark, Sketch};
use crate::grid::{Direction, Point};

pub fn matches(rows: &[Line]) -> bool {
    let symbols = || rows.iter().flat_map(|row| row.symbols());
    symbols().all(|symbol| "12<>^v.".contains(symbol))
}

/// The grid on the left, whose pieces have no labels.
pub fn sketch(rows: &[Line]) -> Result<Sketch, LayoutError> {
    let symbol_at = |at: Point| rows.get(at.row)?.symbols().nth(at.column);
    let mut square = None;
    Sketch::draw(rows, Line::symbols, |symbol, at| {
        let (way, partner) = match symbol {
            '1' => return Ok(Mark::Unnamed(*square.get_or_insert(at))),
            '2' => return Ok(Mark::Unnamed(at)),
            '<' => (Direction::Right, '>'),
            '>' => (Direction::Left, '<'),
            '^' => (Direction::Down, 'v'),
            'v' => (Direction::Up, '^'),
            _ => return Ok(Mark::EMPTY),
        };
        if symbol_at(at.step(way)) == Some(partner) {
            Ok(Mark::Unnamed(at.min(at.step(way))))
        } else {
            Err(Cause::HalfPiece(symbol))
        }
    })
}

/// The grid on the right. Its singles run on from `Z` to `[`, which no solution could name.
pub fn sketch_letters(rows: &[Line]) -> Result<Sketch, LayoutError> {
    Sketch::draw(rows, Line::symbols, |symbol, at| match symbol {
        '@' => Ok(Mark::EMPTY),
        '[' => Ok(Mark::Unnamed(at)),
        _ => Mark::plain(symbol),
    })
}
