//! A level: its text, its board and its rules.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, only};
use crate::grid::{Direction, Point};
use crate::sokoban::board::frame::floor_of;
use crate::sokoban::format::xsb::{self, LevelError};
use crate::sokoban::format::{Entry, Reader, count_moves, lurd};
use crate::sokoban::level::{Ground, Tile};
use crate::sokoban::rules::Game;
use crate::sokoban::space::dead_squares;
use crate::sokoban::{Level, Rejection, Solution, fingerprint};

/// A well-formed Sokoban level. It is parsed from any text that holds one level, and displayed as XSB.
///
/// ```
/// use sokoban_klotski::{Limits, Sokoban, SokobanMetric};
///
/// let level: Sokoban = "7#|#@-$-.#|7#".parse()?;
/// let solution = level.solve_shortest(SokobanMetric::Moves, &Limits::default()).solved().unwrap();
/// assert_eq!(solution.to_string(), "rRR");
/// assert_eq!((solution.moves(), solution.pushes()), (3, 2));
/// assert!(level.verify("rR").is_err());
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sokoban {
    title: Option<String>,
    pub(crate) level: Level,
}

impl Sokoban {
    /// The name and the text of each collection that is built into the library, easiest first.
    pub const BUILT_IN: &[(&str, &str)] = &[
        ("first-steps", include_str!("../../../levels/sokoban/first-steps.xsb")),
        ("rooms", include_str!("../../../levels/sokoban/rooms.xsb")),
        ("dense", include_str!("../../../levels/sokoban/dense.xsb")),
        ("hard", include_str!("../../../levels/sokoban/hard.xsb")),
    ];

    /// Reads the text of an XSB, SOK, SLC, Boxoban or BoxMan file. Each level is valid or not by itself.
    ///
    /// [`SokobanCollection`](crate::SokobanCollection) also keeps notes and solutions, and
    /// [`SokobanReader`](crate::SokobanReader) streams a file.
    pub fn parse_all(text: &str) -> Result<Vec<Result<Self, Error>>, Error> {
        Reader::new(text.as_bytes())?.map(|entry| Ok(entry?.puzzle())).collect()
    }

    /// Builds a level from rows of tiles, which may differ in length. As in a file, empty rows and
    /// columns around the walls are dropped.
    ///
    /// ```
    /// use sokoban_klotski::{Sokoban, Tile::*};
    ///
    /// let rows = [vec![Wall; 5], vec![Wall, Player, Box, Goal, Wall], vec![Wall; 5]];
    /// assert_eq!(Sokoban::from_tiles(&rows)?, "5#|#@$.#|5#".parse()?);
    /// # Ok::<(), sokoban_klotski::Error>(())
    /// ```
    pub fn from_tiles(rows: &[Vec<Tile>]) -> Result<Self, Error> {
        Level::from_rows(rows).map(Self::from).map_err(invalid)
    }

    /// The tile on each square, row by row.
    pub fn tiles(&self) -> Vec<Vec<Tile>> {
        let game = Game::new(&self.level);
        let row = |row| (0..self.width()).map(|column| game.tile(Point { row, column })).collect();
        (0..self.height()).map(row).collect()
    }

    /// The same with a wall on every square that is not [floor](Self::is_floor), for programs that
    /// know no outside.
    pub fn solid_tiles(&self) -> Vec<Vec<Tile>> {
        let mut tiles = self.tiles();
        for (row, tiles) in tiles.iter_mut().enumerate() {
            let outside = (0..).zip(tiles).filter(|it| !self.is_floor(Point { row, column: it.0 }));
            outside.for_each(|(_, tile)| *tile = Tile::Wall);
        }
        tiles
    }

    /// The same level with this title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Its title, if the text gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.level.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.level.height()
    }

    /// Whether a wall stands on this square.
    pub fn is_wall(&self, square: Point) -> bool {
        self.level.ground(square) == Ground::Wall
    }

    /// Whether the player could get to this square if there were no boxes.
    pub fn is_floor(&self, square: Point) -> bool {
        self.level.is_floor(square)
    }

    /// All such squares, in reading order.
    pub fn floor(&self) -> impl Iterator<Item = Point> {
        floor_of(&self.level)
    }

    /// The floor squares from which a lone box can reach no goal, wherever the player stands.
    /// They are in reading order.
    pub fn dead_squares(&self) -> Vec<Point> {
        dead_squares(&self.level)
    }

    /// A hash that levels share if they differ only by a turn or reflection, the player's place in
    /// the same region, and what is outside the floor. It may change from one version to the next.
    pub fn fingerprint(&self) -> u128 {
        fingerprint(&self.level)
    }

    /// Where the player stands.
    pub fn player(&self) -> Point {
        self.level.player()
    }

    /// Where the boxes stand, in reading order. Decoration outside the walls is left out.
    pub fn boxes(&self) -> &[Point] {
        self.level.boxes()
    }

    /// Where the boxes have to go, in reading order.
    pub fn goals(&self) -> &[Point] {
        self.level.goals()
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes() == self.goals()
    }

    /// The directions in which the player can walk or push, whether or not that loses the level.
    pub fn legal_moves(&self) -> Vec<Direction> {
        let is_legal = |&direction: &Direction| Game::new(&self.level).step(direction).is_ok();
        Direction::ALL.into_iter().filter(is_legal).collect()
    }

    /// Reads LURD text, in either case and with run-length code, or a list such as `up, left 2`.
    pub fn parse_moves(text: &str) -> Result<Vec<Direction>, Error> {
        lurd::read_any(text).map_err(|error| Error::new(ErrorKind::UnreadableMoves, error))
    }

    /// Reads a saved game as far as it was played: up to its `*`, if it has one.
    pub fn parse_saved_game(text: &str) -> Result<Vec<Direction>, Error> {
        lurd::read_played(text).map_err(|error| Error::new(ErrorKind::UnreadableMoves, error))
    }

    /// About how many moves [`parse_moves`](Self::parse_moves) would return, without expanding any
    /// run-length code. It tells how much memory a text will take.
    pub fn count_moves(text: &str) -> usize {
        count_moves(text)
    }

    /// The level that is left to play after `moves`.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, Error> {
        Ok(Self { title: self.title.clone(), level: self.level.after(moves).map_err(rejected)? })
    }

    /// Replays `moves`, and returns them as a solution if they solve the level.
    pub fn check(&self, moves: &[Direction]) -> Result<Solution, Error> {
        self.level.check(moves).map_err(rejected)
    }

    /// Replays LURD `moves`, in either case, and returns them as a solution if they solve the level.
    pub fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.check(&Self::parse_moves(moves)?)
    }
}

impl Entry {
    /// An entry for `level`, with its title and these `notes`, such as `Author: Ada`.
    pub fn new(level: &Sokoban, notes: &str) -> Self {
        Self::of_level(&level.level, level.title(), notes)
    }

    /// The rows of the board, even if it is XSB that is no level, such as walls alone.
    pub(crate) fn tiles(&self) -> Result<Vec<Vec<Tile>>, Error> {
        self.puzzle().map(|level| level.tiles()).or_else(|error| {
            let mut symbols = Vec::new();
            xsb::expand(self.board(), |symbol, _, _| symbol, &mut symbols).or(Err(error))?;
            let rows =
                symbols.split(Option::is_none).map(|row| row.iter().flatten().copied().collect());
            Ok(rows.collect())
        })
    }

    /// The level, or why the board is not one, with the place in the file.
    pub fn puzzle(&self) -> Result<Sokoban, Error> {
        let level = self.level().map_err(invalid)?;
        Ok(Sokoban { title: self.title().map(str::to_owned), level })
    }
}

pub(super) fn invalid(error: LevelError) -> Error {
    let (line, column) = error.place();
    Error::new(ErrorKind::InvalidPuzzle { line, column }, error)
}

pub(super) fn rejected(rejection: Rejection) -> Error {
    let kind = match rejection {
        Rejection::IntoWall { number, .. }
        | Rejection::BoxIntoWall { number, .. }
        | Rejection::BoxIntoBox { number, .. } => ErrorKind::IllegalMove { number },
        Rejection::Unfinished { .. } => ErrorKind::Unfinished,
    };
    Error::new(kind, rejection)
}

#[doc(hidden)]
impl From<Level> for Sokoban {
    fn from(level: Level) -> Self {
        Self { title: None, level }
    }
}

#[doc(hidden)]
impl From<Sokoban> for Level {
    fn from(puzzle: Sokoban) -> Self {
        puzzle.level
    }
}

impl FromStr for Sokoban {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        only(Self::parse_all(text)?)
    }
}

impl fmt::Display for Sokoban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.level.fmt(f)
    }
}
