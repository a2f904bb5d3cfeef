//! Tells the rows of a board from other lines.

use std::collections::BTreeSet;

use super::legend::Legend;
use super::run_length::{self, Fault};
use super::xsb::is_board_character;
use crate::sokoban::level::Tile;
use crate::text::tokens::{is_number, symbols, tokens};

pub const WALL: char = '#';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Of board characters; or walled at both ends and holding a player or box, but with a typo.
    Row,
    /// Part of a board only if there are rows above and below: `# x #`, `-` or `* * *`.
    Between,
    Text,
}

/// The wall of the board that this line could be the first row of. Any digit stands for a board of
/// numbers.
pub fn opening_wall(line: &str, legends: &[Legend]) -> Option<char> {
    if line.is_empty() || line.starts_with(';') {
        return None;
    } else if kind(line, WALL, legends) == Kind::Row {
        return Some(WALL);
    }
    let top = line.split('|').next()?;
    let is_top_in = |legend: &&Legend| {
        tiles_of_row(top, legend)
            .is_some_and(|tiles| tiles.iter().all(|tile| matches!(tile, Tile::Wall | Tile::Floor)))
    };
    match legends.iter().find(is_top_in) {
        Some(legend) => wall_of(legend),
        None if is_numbers(top) && distinct(top).len() <= 2 => Some('0'),
        None => other_wall(line),
    }
}

pub fn wall_of(legend: &Legend) -> Option<char> {
    if legend.is_numeric() { Some('0') } else { legend.symbol(Tile::Wall)?.chars().next() }
}

/// `None` unless the line is in `legend`, and has the two walls that a row of a level needs.
fn tiles_of_row(line: &str, legend: &Legend) -> Option<Vec<Tile>> {
    let wall = legend.symbol(Tile::Wall)?.bytes().next()?;
    line.bytes().filter(|&byte| byte == wall).nth(1)?;
    legend.tiles_in(line).filter(|_| !line.trim_start().starts_with(';'))
}

/// Whether the line is three or more digits or integers.
pub fn is_numbers(line: &str) -> bool {
    tokens(line).all(|token| is_number(token.strip_prefix('-').unwrap_or(token)))
        && symbols(line).count() > 2
        && !line.trim_start().starts_with(';')
}

/// The different characters in `text`, other than spacing.
pub fn distinct(text: &str) -> BTreeSet<char> {
    symbols(text).collect()
}

/// The character that a top row is made of, if that is not `#` and could be a wall: `XXXX`, `████`.
pub fn other_wall(line: &str) -> Option<char> {
    let mut symbols = line.chars().filter(|&symbol| !is_floor(symbol));
    let wall = symbols.next().filter(|&it| !is_board_character(it) && !";:/\"'`".contains(it))?;
    let others = symbols.try_fold(0, |count, symbol| (symbol == wall).then_some(count + 1))?;
    (others >= 1).then_some(wall)
}

pub fn kind(line: &str, wall: char, legends: &[Legend]) -> Kind {
    if line.is_empty() {
        return Kind::Text;
    }
    if wall == WALL && is_plain(line) {
        return if line.bytes().any(|byte| byte == WALL as u8) { Kind::Row } else { Kind::Between };
    }
    let is_row_in = |it: &Legend| tiles_of_row(line, it).is_some() && wall_of(it) == Some(wall);
    if legends.iter().any(is_row_in) || (wall == '0' && is_numbers(line)) {
        return Kind::Row;
    }
    if wall == '0' {
        // A row of numbers with a typo stays in its board.
        let numbers = tokens(line).filter(|token| is_number(token)).count();
        return if numbers > 2 { Kind::Between } else { Kind::Text };
    } else if wall != WALL {
        return if is_walled(line, wall) && !is_prose(line) { Kind::Row } else { Kind::Text };
    }
    match is_walled(line, WALL) {
        true if line.contains(['@', '$']) && !is_prose(line) => Kind::Row,
        true => Kind::Between,
        false => Kind::Text,
    }
}

/// Whether `text` has a board in any alphabet. A banner passes too, so this is asked only of a text
/// that has no level.
pub fn has_frame(text: &str) -> bool {
    let lines: Vec<_> =
        text.lines().map(|line| symbols(line).collect::<String>()).take(1000).collect();
    lines.windows(3).any(|rows| {
        let wall = rows[0].chars().next().filter(|_| distinct(&rows[0]).len() == 1);
        let is_row = |row: &String| wall.is_some_and(|wall| row.matches(wall).count() > 1);
        rows.iter().all(is_row) && rows[1..].iter().any(|row| distinct(row).len() > 1)
    })
}

/// Whether it could be a row, whatever the wall.
pub fn is_row_like(line: &str, legends: &[Legend]) -> bool {
    let first = line.chars().find(|&symbol| !is_floor(symbol));
    let mut walls = legends.iter().filter_map(wall_of).chain(first);
    kind(line, WALL, legends) != Kind::Text || walls.any(|it| kind(line, it, legends) == Kind::Row)
}

/// Whether the line has a player, box or goal, as a ruler or a banner has not.
pub fn has_pieces(line: &str) -> bool {
    if is_bare_xsb(line) {
        return line.bytes().any(|byte| byte != b'#' && byte != b' ');
    }
    let has_letters =
        || line.contains(['p', 'P', 'b', 'B']) && line.chars().all(is_board_character);
    (line.contains(['@', '+', '$', '*', '.']) && !is_prose(line)) || has_letters()
}

/// A quick test that most rows pass.
pub fn is_bare_xsb(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'#' | b' ' | b'$' | b'.' | b'*' | b'@' | b'+'))
}

fn is_plain(line: &str) -> bool {
    let is_coded =
        || !matches!(run_length::check(line.char_indices(), usize::MAX), Err(Fault::Syntax(_)));
    is_bare_xsb(line) || (line.chars().all(is_board_character) && is_coded())
}

fn is_floor(symbol: char) -> bool {
    matches!(symbol, ' ' | '-' | '_' | ',' | '\u{a0}' | '\u{3000}' | '\t')
}

fn is_walled(line: &str, wall: char) -> bool {
    let line = line.trim_start_matches(|c: char| is_floor(c) || c.is_ascii_digit());
    line.starts_with(wall) && line.trim_end_matches(|c| is_floor(c) || c == '|').ends_with(wall)
}

/// Whether it has a word and no box, so that a full stop or an `@` in it is only punctuation.
pub fn is_prose(line: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !is_board_character(c);
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(|&c| is_letter(c));
        let first = letters.next();
        let is_varied = letters.any(|letter| Some(letter) != first);
        is_varied && word.len() >= 3 && word.contains(|c: char| !c.is_uppercase())
    };
    !line.contains('$') && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}
