//! One board: XSB characters, with the letters and run-length code that SOK adds.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::run_length::{self, CodeError, MAX_NESTING, TooLarge};
use crate::grid::Point;
use crate::sokoban::level::{Flaw, Level, Tile};
use crate::sokoban::rules::Game;

const ROW_END: char = '|';
/// Room for the largest board, and for plenty of padding around it.
const MAX_SYMBOLS: usize = 4 * Level::MAX_SIDE * Level::MAX_SIDE;

/// Why a board is not a level, and where in its text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LevelError {
    line: usize,
    column: Option<usize>,
    cause: Cause,
}

/// Where a line of a board stands in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RowStart {
    pub line: usize,
    /// How many characters come before it, if it stands there in one piece.
    pub margin: Option<usize>,
}

impl LevelError {
    /// Its line, and its column if it has one, both from 1.
    pub fn place(&self) -> (usize, Option<usize>) {
        (self.line, self.column)
    }

    pub(super) fn ambiguous(one: &'static str, other: &'static str) -> Self {
        Self { line: 1, column: None, cause: Cause::Ambiguous(one, other) }
    }

    /// Moves the place from the board's own text into its file. `start_of` takes a line's index.
    pub(super) fn in_file(self, start_of: impl Fn(usize) -> RowStart) -> Self {
        let RowStart { line, margin } = start_of(self.line - 1);
        Self { line, column: self.column.zip(margin).map(|(at, margin)| margin + at), ..self }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("unknown character {0:?}; a board is made of # @ + $ * . and spaces")]
    UnknownCharacter(char),
    #[error("tab in a row: its width cannot be known, so use spaces")]
    Tab,
    #[error(transparent)]
    Code(CodeError),
    #[error(
        "too large: a board may be {side} by {side}, with groups nested {MAX_NESTING} deep",
        side = Level::MAX_SIDE
    )]
    TooLarge,
    #[error(transparent)]
    Flaw(Flaw),
    #[error("ambiguous: it is one level if {0}, and another if {1}; write it as plain rows")]
    Ambiguous(&'static str, &'static str),
}

impl Tile {
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '#' => Self::Wall,
            '@' | 'p' => Self::Player,
            '+' | 'P' => Self::PlayerOnGoal,
            '$' | 'b' => Self::Box,
            '*' | 'B' => Self::BoxOnGoal,
            '.' => Self::Goal,
            ' ' | '-' | '_' | '\u{a0}' => Self::Floor,
            _ => return None,
        })
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Player => '@',
            Self::PlayerOnGoal => '+',
            Self::Box => '$',
            Self::BoxOnGoal => '*',
            Self::Goal => '.',
            Self::Floor => ' ',
        }
    }
}

/// The tile for each byte that is a whole character.
const TILES: [Option<Tile>; 256] = {
    let (mut tiles, mut byte) = ([None; 256], 0_u8);
    while byte.is_ascii() {
        tiles[byte as usize] = Tile::from_symbol(byte as char);
        byte += 1;
    }
    tiles
};

/// Whether a row may hold this character.
pub(super) fn is_board_character(symbol: char) -> bool {
    Tile::from_symbol(symbol).is_some()
        || run_length::is_code(symbol)
        || matches!(symbol, ROW_END | '\t')
}

/// Drops trailing blanks, and the byte order mark that joining two files leaves inside a text.
pub(super) fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_end()
}

/// A line of a board, and its number from 1.
type Line<'a> = (usize, &'a str);

/// A tile, or the end of a row, and the place in the text that it was expanded from.
#[derive(Clone, Copy)]
struct Symbol {
    tile: Option<Tile>,
    line: u32,
    column: u32,
}

/// Reads the lines of one board, which have no trailing blanks.
fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Level, LevelError> {
    let of_board = |cause| LevelError { line: 1, column: None, cause };

    let symbols = expand(lines)?;
    let is_drawn = |symbol: &Symbol| symbol.tile != Some(Tile::Floor);
    let rows = symbols.split(|symbol| symbol.tile.is_none());
    // Written a row to a line, such rows above or below the walls would not be part of the board.
    let is_scenery = |row: &&[Symbol]| {
        row.iter().all(|symbol| matches!(symbol.tile, Some(Tile::Floor | Tile::BoxOnGoal)))
    };
    let mut rows: Vec<_> = rows.map(|row| trim_end(row, is_drawn)).skip_while(is_scenery).collect();
    rows.truncate(rows.iter().rposition(|row| !is_scenery(row)).map_or(0, |last| last + 1));
    let margin = rows.iter().filter_map(|row| row.iter().position(is_drawn)).min().unwrap_or(0);
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) - margin;
    if width.max(rows.len()) > Level::MAX_SIDE {
        return Err(of_board(Cause::TooLarge));
    }

    let mut tiles = vec![Tile::Floor; width * rows.len()];
    for (tiles, row) in tiles.chunks_mut(width.max(1)).zip(&rows) {
        let written = row.iter().skip(margin).filter_map(|symbol| symbol.tile);
        tiles.iter_mut().zip(written).for_each(|(tile, written)| *tile = written);
    }
    Level::from_tiles(width, &tiles).map_err(|flaw| {
        // A gap may lie past the end of a short row, or in an empty one.
        let source = flaw
            .point()
            .and_then(|Point { row, column }| rows[row].get(margin + column).or(rows[row].last()));
        source.map_or(of_board(Cause::Flaw(flaw)), |symbol| LevelError {
            line: symbol.line as usize,
            column: Some(symbol.column as usize + 1),
            cause: Cause::Flaw(flaw),
        })
    })
}

/// The usual board, which is bare rows between two that have a wall. It gains its speed by
/// keeping no places, so anything else, and any fault, is left to [`read`].
fn read_plain(text: &str) -> Option<Level> {
    let text = Some(text.as_bytes().trim_ascii_end()).filter(|text| text.len() < MAX_SYMBOLS)?;
    let is_drawn = |&byte: &u8| TILES[usize::from(byte)] != Some(Tile::Floor);
    let (mut rows, mut margin, mut end) = (Vec::with_capacity(32), usize::MAX, 0);
    for row in text.split(|&byte| byte == b'\n') {
        let last = row.iter().rposition(is_drawn)?;
        (margin, end) = (margin.min(row.iter().position(is_drawn)?), end.max(last + 1));
        rows.push(&row[..=last]);
    }
    let (width, has_wall) = (end - margin, |row: &&[u8]| row.contains(&b'#'));
    let is_walled = [rows[0], rows[rows.len() - 1]].iter().all(has_wall);
    if !is_walled || width.max(rows.len()) > Level::MAX_SIDE {
        return None;
    }
    let mut tiles = vec![Tile::Floor; width * rows.len()];
    for (tiles, row) in tiles.chunks_mut(width).zip(rows) {
        for (tile, &byte) in tiles.iter_mut().zip(&row[margin..]) {
            *tile = TILES[usize::from(byte)]?;
        }
    }
    Level::from_tiles(width, &tiles).ok()
}

fn trim_end(row: &[Symbol], keep: impl Fn(&Symbol) -> bool) -> &[Symbol] {
    &row[..row.iter().rposition(keep).map_or(0, |last| last + 1)]
}

/// Checks each kind of fault over all the lines before the next kind, then expands them.
fn expand<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Vec<Symbol>, LevelError> {
    let indent = shared_indent(lines.clone().map(|(_, text)| text));
    let lines = lines.map(|(number, text)| (number, text.chars().enumerate().skip(indent)));
    let error = |line, at: usize, cause| LevelError { line, column: Some(at + 1), cause };

    let (mut tab, mut code) = (None, None);
    for (line, symbols) in lines.clone() {
        let mut has_code = false;
        for (at, symbol) in symbols.clone() {
            has_code |= run_length::is_code(symbol);
            if !is_board_character(symbol) {
                return Err(error(line, at, Cause::UnknownCharacter(symbol)));
            }
            if symbol == '\t' && tab.is_none() {
                tab = Some(error(line, at, Cause::Tab));
            }
        }
        if has_code && let Err(fault) = run_length::check(symbols) {
            code.get_or_insert(error(line, fault.position(), Cause::Code(fault)));
        }
    }
    if let Some(error) = tab.or(code) {
        return Err(error);
    }

    let mut out = Vec::with_capacity(256);
    for (line, symbols) in lines {
        let symbol = |at, symbol| Symbol {
            tile: Tile::from_symbol(symbol),
            line: line as u32,
            column: at as u32,
        };
        let start = out.len();
        run_length::expand(symbols, symbol, MAX_SYMBOLS, &mut out)
            .map_err(|TooLarge(at)| error(line, at, Cause::TooLarge))?;
        if out[start..].last().is_none_or(|last| last.tile.is_some()) {
            out.push(symbol(0, ROW_END));
        }
        if out.len() > MAX_SYMBOLS {
            return Err(error(line, 0, Cause::TooLarge));
        }
    }
    Ok(out)
}

/// How many blanks, tabs included, all the lines that hold anything start with.
fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indents = lines
        .filter(|line| !line.is_empty())
        .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = indents.reduce(|shared, indent| {
        &shared[..shared.bytes().zip(indent.bytes()).take_while(|(a, b)| a == b).count()]
    });
    shared.map_or(0, str::len)
}

/// Reads a text that holds one board and nothing else.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        if let Some(level) = read_plain(text) {
            return Ok(level);
        }
        let read = |text: &str| read((1..).zip(text.lines().map(trim)));
        // The blanks before a board on one line are its indentation, or else its first row's floor.
        let with_floor = || {
            let rest = text.strip_prefix(' ').filter(|rest| !rest.trim_end().contains('\n'))?;
            read(&format!("-{rest}")).ok()
        };
        read(text).or_else(|error| with_floor().ok_or(error))
    }
}

/// Writes XSB, with no line end after the last row.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = Game::new(self);
        let mut text = String::with_capacity(self.width());
        for row in 0..self.height() {
            text.clear();
            text.extend((0..self.width()).map(|column| game.tile(Point { row, column }).symbol()));
            if row > 0 {
                f.write_char('\n')?;
            }
            // A blank line would end the board.
            f.write_str(Some(text.trim_end()).filter(|text| !text.is_empty()).unwrap_or("-"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_the_full_one() {
        let (random, mut agreed) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..20_000 {
            let mut symbols: Vec<_> = "  ####\n ##  # \n-#@$.#-*\n ######\n".chars().collect();
            for _ in 0..random.random_range(0..4) {
                let at = random.random_range(..=symbols.len());
                let symbol = *b"#-_  **$.|2\n\n\r\t\x0c\xa0".choose(random).unwrap();
                symbols.insert(at, symbol.into());
            }
            let text = String::from_iter(symbols);
            if let Some(level) = read_plain(&text) {
                assert_eq!(read((1..).zip(text.lines().map(trim))), Ok(level), "{text:?}");
                agreed += 1;
            }
        }
        assert!(agreed > 6000, "{agreed}");
    }
}
