//! One board: XSB characters, with the letters and run-length code that SOK adds.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::assumption::Assumption;
use super::run_length::{self, CodeError, Fault, MAX_NESTING};
use crate::grid::Point;
use crate::language::{Message, ToMessage, display_in_english, message};
use crate::sokoban::level::{Flaw, Level, Tile};
use crate::sokoban::rules::Game;
use crate::text::foreign::Foreign;

const ROW_END: char = '|';
/// Room for the largest board, and for plenty of padding around it.
const MAX_SYMBOLS: usize = 4 * Level::MAX_SIDE * Level::MAX_SIDE;

/// Why a board is not a level, and where in its text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LevelError {
    line: usize,
    column: Option<usize>,
    cause: Cause,
    /// The named legend in which the board was read, if it was not asked for.
    legend: Option<&'static str>,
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

    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(super) fn is_unknown_symbol(&self) -> bool {
        matches!(self.cause, Cause::UnknownCharacter(_) | Cause::NotInLegend(_))
    }

    pub(super) fn assuming(self, assumption: Option<&Assumption>) -> Self {
        let Some(&Assumption::Legend(name)) = assumption else { return self };
        Self { legend: Some(name), ..self }
    }

    /// Moves the place from the board's own text into its file. `start_of` takes a line's index.
    pub(super) fn in_file(self, start_of: impl Fn(usize) -> RowStart) -> Self {
        let RowStart { line, margin } = start_of(self.line - 1);
        Self { line, column: self.column.zip(margin).map(|(at, margin)| margin + at), ..self }
    }
}

impl ToMessage for LevelError {
    fn to_message(&self) -> Message {
        let Self { line, cause, .. } = self;
        let placed = match self.column {
            Some(column) => message!("at-column", line, column, cause),
            None => message!("at-line", line, cause),
        };
        self.legend.into_iter().fold(placed, |cause, name| message!("in-legend", cause, name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    UnknownCharacter(char),
    NotInLegend(String),
    Numbers,
    UnknownLegend,
    Foreign(Foreign),
    Tab,
    Code(CodeError),
    TooLarge,
    Flaw(Flaw),
    Ambiguous(Assumption, Assumption),
}

impl ToMessage for Cause {
    fn to_message(&self) -> Message {
        match self {
            Self::UnknownCharacter(it) => {
                message!("level-unknown-character", symbol = Message::quoted(it))
            }
            Self::NotInLegend(it) => {
                message!("level-not-in-legend", symbol = it.escape_debug().to_string())
            }
            Self::Numbers => message!("level-in-numbers"),
            Self::UnknownLegend => message!("level-unknown-legend"),
            Self::Foreign(kind) => kind.to_message(),
            Self::Tab => message!("level-tab"),
            Self::Code(error) => error.to_message(),
            Self::TooLarge => {
                message!("level-too-large", side = Level::MAX_SIDE, depth = MAX_NESTING)
            }
            Self::Flaw(flaw) => flaw.to_message(),
            Self::Ambiguous(first, second) => message!("level-ambiguous", first, second),
        }
    }
}

display_in_english!(LevelError, Cause);

impl Cause {
    pub(crate) fn at(self, line: usize, column: Option<usize>) -> LevelError {
        LevelError { line, column, cause: self, legend: None }
    }
}

impl Tile {
    /// The tile that an XSB character stands for.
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

    /// Its XSB character.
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

/// A square, or `None` for the end of a row.
pub type Symbol = Option<Tile>;

/// Appends an item for each symbol of a board to `out`, with run-length code expanded and every row
/// ended. `item` is also given the symbol's line and column, from 1.
pub fn expand<T: Copy>(
    text: &str,
    item: impl Fn(Symbol, usize, usize) -> T,
    out: &mut Vec<T>,
) -> Result<(), LevelError> {
    let indent = if text.starts_with('#') { 0 } else { shared_indent(text) };
    for (line, row) in (1..).zip(text.lines().map(trim)) {
        let fault = |at: usize, cause: Cause| cause.at(line, Some(indent + at + 1));
        let row = row.get(indent..).unwrap_or_default();
        let (start, square) = (out.len(), |at: usize, symbol| item(symbol, line, indent + at + 1));
        if expand_counts(row, square, out).is_none() {
            out.truncate(start);
            let symbols = row.chars().enumerate();
            let is_stray =
                |&(_, symbol): &(usize, char)| symbol == '\t' || !is_board_character(symbol);
            match symbols.clone().find(is_stray) {
                Some((at, '\t')) => return Err(fault(at, Cause::Tab)),
                Some((at, symbol)) => return Err(fault(at, Cause::UnknownCharacter(symbol))),
                None => {}
            }
            run_length::check(symbols.clone(), MAX_SYMBOLS - start).map_err(|it| match it {
                Fault::Syntax(error) => fault(error.position(), Cause::Code(error)),
                Fault::TooLarge(at) => fault(at, Cause::TooLarge),
            })?;
            out.extend(
                run_length::expand(symbols).map(|(at, it)| square(at, Tile::from_symbol(it))),
            );
        }
        if !row.trim_end_matches(')').ends_with(ROW_END) {
            out.push(item(None, line, 1));
        }
        if out.len() > MAX_SYMBOLS {
            return Err(fault(0, Cause::TooLarge));
        }
    }
    Ok(())
}

/// The fast path, for a row of ASCII squares and small counts. `None` for a group or any fault.
fn expand_counts<T: Copy>(
    row: &str,
    square: impl Fn(usize, Symbol) -> T,
    out: &mut Vec<T>,
) -> Option<()> {
    let mut count = 0;
    for (at, &byte) in row.as_bytes().iter().enumerate() {
        let symbol = TILES[usize::from(byte)];
        if symbol.is_none() && byte != ROW_END as u8 {
            count = 10 * count + char::from(byte).to_digit(10)? as usize;
            (count > 0 && out.len() + count <= MAX_SYMBOLS).then_some(())?;
        } else if count == 0 {
            out.push(square(at, symbol));
        } else {
            out.resize(out.len() + std::mem::take(&mut count), square(at, symbol));
        }
    }
    (count == 0).then_some(())
}

/// How many blanks, tabs included, all the lines that hold anything start with.
fn shared_indent(text: &str) -> usize {
    let indents = (text.lines().map(trim).filter(|line| !line.is_empty()))
        .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = indents.reduce(|shared, indent| {
        &shared[..shared.bytes().zip(indent.bytes()).take_while(|(a, b)| a == b).count()]
    });
    shared.map_or(0, str::len)
}

fn read(text: &str) -> Result<Level, LevelError> {
    let mut symbols = Vec::with_capacity(text.len().min(MAX_SYMBOLS) + 1);
    expand(text, |symbol, _, _| symbol, &mut symbols)?;
    from_symbols(&symbols, &|index| {
        // Places are worked out only for an error, which keeps the usual case fast.
        let mut places = Vec::new();
        expand(text, |_, line, column| (line, column), &mut places).expect("it was expanded");
        places[index]
    })
}

impl Level {
    /// As if `rows` were lines of XSB.
    pub(crate) fn from_rows(rows: &[Vec<Tile>]) -> Result<Self, LevelError> {
        let ended = rows.iter().flat_map(|row| row.iter().copied().map(Some).chain([None]));
        let symbols: Vec<_> = ended.collect();
        from_symbols(&symbols, &|index| {
            let mut before = symbols[..index].split(Option::is_none);
            (before.clone().count(), before.next_back().map_or(0, <[_]>::len) + 1)
        })
    }

    /// The same for rows of one `width`, end to end.
    pub(crate) fn from_grid(width: usize, tiles: &[Tile]) -> Result<Self, LevelError> {
        Self::from_rows(&tiles.chunks(width).map(<[_]>::to_vec).collect::<Vec<_>>())
    }
}

/// `place_of` gives the line and column of the symbol at an index.
fn from_symbols(
    symbols: &[Symbol],
    place_of: &dyn Fn(usize) -> (usize, usize),
) -> Result<Level, LevelError> {
    let is_drawn = |symbol: &Symbol| *symbol != Some(Tile::Floor);
    // Each row without its trailing floor, and where it starts among the symbols.
    let rows = symbols.split(Option::is_none).scan(0, |next, row| {
        let end = row.iter().rposition(is_drawn).map_or(0, |last| last + 1);
        Some((std::mem::replace(next, *next + row.len() + 1), &row[..end]))
    });
    // Written a row to a line, such rows above or below the walls would not be part of the board.
    let is_decoration = |(_, row): &(usize, &[Symbol])| {
        row.iter().all(|symbol| matches!(symbol, Some(Tile::Floor | Tile::BoxOnGoal)))
    };
    let mut rows: Vec<_> = rows.skip_while(is_decoration).collect();
    rows.truncate(rows.iter().rposition(|row| !is_decoration(row)).map_or(0, |last| last + 1));
    let margin =
        rows.iter().filter_map(|(_, row)| row.iter().position(is_drawn)).min().unwrap_or(0);
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0) - margin;
    if width.max(rows.len()) > Level::MAX_SIDE {
        return Err(Cause::TooLarge.at(1, None));
    }

    let mut tiles = vec![Tile::Floor; width * rows.len()];
    for (tiles, (_, row)) in tiles.chunks_mut(width.max(1)).zip(&rows) {
        let written = row.iter().skip(margin).flatten();
        tiles.iter_mut().zip(written).for_each(|(tile, written)| *tile = *written);
    }
    Level::from_tiles(width, &tiles).map_err(|flaw| {
        // A gap may lie past the end of a short row, or in an empty one.
        let place = flaw.point().and_then(|Point { row, column }| {
            let (start, row) = rows[row];
            Some(place_of(start + (margin + column).min(row.len().checked_sub(1)?)))
        });
        Cause::Flaw(flaw).at(place.map_or(1, |it| it.0), place.map(|it| it.1))
    })
}

/// Reads a text that holds one board and nothing else.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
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
