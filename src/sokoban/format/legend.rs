//! Which character or number stands for which tile, to read and write other programs' boards.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::xsb::{Cause, LevelError};
use crate::sokoban::level::{Level, Tile};
use crate::text::tokens::{characters, is_cell, is_number, tokens};

/// The variation selector that may follow an emoji. It is no square.
pub(super) const EMOJI_STYLE: char = '\u{fe0f}';

/// Each tile, its name in a list, and its characters in XSB.
const TILES: [(Tile, &str, &str); 7] = [
    (Tile::Wall, "wall", "#"),
    (Tile::Floor, "floor", " -_"),
    (Tile::Goal, "goal", "."),
    (Tile::Box, "box", "$b"),
    (Tile::BoxOnGoal, "box-on-goal", "*B"),
    (Tile::Player, "player", "@p"),
    (Tile::PlayerOnGoal, "player-on-goal", "+P"),
];

/// A name, and the characters for each of [`TILES`]. The first of them is the one that is written.
const NAMED: [(&str, [&str; 7]); 6] = [
    ("gym-sokoban", ["0", "1", "2", "4", "3", "5", "6"]),
    ("jumanji", ["1", "0", "2", "4", "6", "3", "5"]),
    ("ragen", ["#", "_", "O", "X", "√", "P", "S"]),
    ("textarena", ["#", "_", "O", "X", "√", "P", "S"]),
    ("reasoning-gym", ["+", "-", "X", "@", "$", "*", "%"]),
    ("puzzlescript", ["#", ".", "Oo", "*", "@", "Pp", ""]),
];

/// A symbol, which is a character or an integer, for each tile. A blank is always floor.
///
/// It is parsed from a name such as `jumanji`, or from a list such as `wall=0,floor=1,box=4`, and is
/// displayed as a list. Tiles that a list of characters leaves out keep their XSB characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    name: Option<&'static str>,
    symbols: Vec<(Tile, String)>,
}

/// Why a text is not a legend, or a level cannot be written in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LegendError {
    /// The text is neither a list nor the name of a legend.
    #[error("write a list such as wall=0,floor=1, or one of {}", NAMED.map(|it| it.0).join(", "))]
    UnknownName,
    /// The list names something that is not a tile.
    #[error("{:?} is not one of {}", .0, TILES.map(|it| it.1).join(", "))]
    UnknownTile(String),
    /// A symbol is neither one character nor an integer.
    #[error("{0:?} is neither one character nor a whole number")]
    BadSymbol(String),
    /// A symbol stands for two tiles.
    #[error("{0:?} stands for two tiles")]
    RepeatedSymbol(String),
    /// The level has a tile that the legend cannot write.
    #[error("the legend has no symbol for {}", name_of(*.0))]
    NoSymbol(Tile),
}

impl Legend {
    /// The legends that have names.
    pub fn named() -> &'static [Self] {
        static ALL: LazyLock<[Legend; 6]> = LazyLock::new(|| {
            NAMED.map(|(name, symbols)| {
                let symbols = TILES.iter().zip(symbols).flat_map(|(tile, all)| each(tile.0, all));
                Legend { name: Some(name), symbols: symbols.collect() }
            })
        });
        &*ALL
    }

    /// XSB, but for the tiles that `symbols` has. If those are all numbers, nothing is added.
    pub(super) fn new(mut symbols: Vec<(Tile, String)>) -> Self {
        let given = Self { name: None, symbols: symbols.clone() };
        let missing = TILES.iter().filter(|it| given.symbol(it.0).is_none() && !given.is_numeric());
        let xsb = missing.flat_map(|&(tile, _, all)| each(tile, all));
        symbols.extend(xsb.filter(|(_, symbol)| given.symbols.iter().all(|it| it.1 != *symbol)));
        Self { name: None, symbols }
    }

    /// Its name, if it is one of the [`named`](Self::named) legends.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// Whether its symbols are numbers.
    pub fn is_numeric(&self) -> bool {
        let is_integer = |(_, symbol): &(Tile, String)| is_number(symbol.trim_start_matches('-'));
        !self.symbols.is_empty() && self.symbols.iter().all(is_integer)
    }

    /// The tile that `symbol` stands for.
    pub fn tile(&self, symbol: &str) -> Option<Tile> {
        let tile = self.symbols.iter().find(|it| it.1 == symbol).map(|it| it.0);
        tile.or(matches!(symbol, "" | " " | "\u{a0}" | "\u{3000}").then_some(Tile::Floor))
    }

    /// The symbol that is written for `tile`.
    pub fn symbol(&self, tile: Tile) -> Option<&str> {
        self.symbols.iter().find(|it| it.0 == tile).map(|it| it.1.as_str())
    }

    /// Each symbol, with its tile.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Tile, &str)> {
        self.symbols.iter().map(|(tile, symbol)| (*tile, symbol.as_str()))
    }

    /// The level that has these rows of symbols. An error gives the row and column, from 1.
    pub(crate) fn level(&self, rows: &[Vec<&str>]) -> Result<Level, LevelError> {
        let mut tiles = vec![Vec::new(); rows.len()];
        for ((line, row), tiles) in (1..).zip(rows).zip(&mut tiles) {
            for (column, &symbol) in (1..).zip(row) {
                let unknown = || Cause::NotInLegend(symbol.to_owned()).at(line, Some(column));
                tiles.push(self.tile(symbol).ok_or_else(unknown)?);
            }
        }
        Level::from_rows(&tiles)
    }

    /// The symbols of [`Sokoban::tiles`](crate::Sokoban::tiles), row by row.
    pub fn cells(&self, tiles: &[Vec<Tile>]) -> Result<Vec<Vec<&str>>, LegendError> {
        let symbol = |&tile| self.symbol(tile).ok_or(LegendError::NoSymbol(tile));
        tiles.iter().map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// The same as text, with spaces between numbers, and no line end after the last row.
    pub fn write(&self, tiles: &[Vec<Tile>]) -> Result<String, LegendError> {
        let is_spaced = self.is_numeric() || self.symbols.iter().any(|it| it.1.chars().count() > 1);
        let row = |row: &Vec<&str>| row.join(if is_spaced { " " } else { "" });
        Ok(self.cells(tiles)?.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    /// The tile of each cell in a line, whether or not the cells are set apart.
    pub(super) fn tiles_in(&self, line: &str) -> Option<Vec<Tile>> {
        let mut tiles = Vec::new();
        for token in tokens(line).flat_map(|token| token.split_terminator(EMOJI_STYLE)) {
            match self.tile(token) {
                Some(tile) => tiles.push(tile),
                None => characters(token)
                    .try_for_each(|it| self.tile(it).map(|tile| tiles.push(tile)))?,
            }
        }
        Some(tiles)
    }
}

fn each(tile: Tile, symbols: &str) -> impl Iterator<Item = (Tile, String)> {
    characters(symbols).map(move |symbol| (tile, symbol.to_owned()))
}

fn name_of(tile: Tile) -> &'static str {
    TILES.iter().find(|it| it.0 == tile).expect("every tile is listed").1
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let slug = |name: &str| name.trim().to_ascii_lowercase().replace('_', "-");
        if let Some(named) = Self::named().iter().find(|it| it.name == Some(&slug(text))) {
            return Ok(named.clone());
        }
        let mut symbols: Vec<(Tile, String)> = Vec::new();
        for item in text.split(',') {
            let (name, symbol) = item.split_once('=').ok_or(LegendError::UnknownName)?;
            let tile = TILES.iter().find(|it| it.1 == slug(name));
            let tile = tile.ok_or_else(|| LegendError::UnknownTile(name.to_owned()))?.0;
            let symbol = symbol.trim().trim_end_matches(EMOJI_STYLE);
            let symbol = if symbol.is_empty() { " " } else { symbol }.to_owned();
            if !is_cell(&symbol) || (symbol == " " && tile != Tile::Floor) {
                return Err(LegendError::BadSymbol(symbol));
            } else if symbols.iter().any(|it| it.1 == symbol) {
                return Err(LegendError::RepeatedSymbol(symbol));
            }
            symbols.push((tile, symbol));
        }
        Ok(Self::new(symbols))
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |(tile, symbol): &(Tile, String)| format!("{}={symbol}", name_of(*tile));
        f.write_str(&self.symbols.iter().map(item).collect::<Vec<_>>().join(","))
    }
}
