//! A level: its text, its board and its rules.

use std::fmt;
use std::str::FromStr;

use crate::api::error::{Error, ErrorKind, only};
use crate::grid::{Direction, Point};
use crate::sokoban::board::frame::floor_of;
use crate::sokoban::format::xsb::LevelError;
use crate::sokoban::format::{Collection, Entry, FileError, lurd};
use crate::sokoban::level::Ground;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sokoban {
    title: Option<String>,
    pub(super) level: Level,
}

impl Sokoban {
    /// Reads the text of an XSB, SOK, SLC, Boxoban or BoxMan file. An invalid level costs no other.
    pub fn parse_all(text: &str) -> Result<Vec<Result<Self, Error>>, Error> {
        let read = |entry: &Entry| {
            let title = entry.title().map(str::to_owned);
            entry.level().map(|level| Self { title, level }).map_err(invalid)
        };
        Ok(text.parse::<Collection>().map_err(unusable)?.entries().iter().map(read).collect())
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
    /// his region, and what is outside the floor. It may change from one version to the next.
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

    /// The ways in which the player can walk or push, whether or not that loses the level.
    pub fn legal_moves(&self) -> Vec<Direction> {
        let is_legal = |&direction: &Direction| Game::new(&self.level).step(direction).is_ok();
        Direction::ALL.into_iter().filter(is_legal).collect()
    }

    /// Reads LURD text, in either case, with run-length code and any spacing.
    pub fn parse_moves(text: &str) -> Result<Vec<Direction>, Error> {
        lurd::read_any(text).map_err(|error| Error::new(ErrorKind::UnreadableMoves, error))
    }

    /// The level that is left to play after `moves`.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, Error> {
        Ok(Self { title: self.title.clone(), level: self.level.after(moves).map_err(rejected)? })
    }

    /// Replays `moves`, and gives them back if they solve the level.
    pub fn check(&self, moves: &[Direction]) -> Result<Solution, Error> {
        self.level.check(moves).map_err(rejected)
    }

    /// Replays LURD `moves`, in either case, and gives them back if they solve the level.
    pub fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.check(&Self::parse_moves(moves)?)
    }
}

pub(super) fn invalid(error: LevelError) -> Error {
    let (line, column) = error.place();
    Error::new(ErrorKind::InvalidPuzzle { line, column }, error)
}

fn unusable(error: FileError) -> Error {
    let is_empty = error == FileError::NoLevel;
    Error::new(if is_empty { ErrorKind::NoPuzzle } else { ErrorKind::InvalidFile }, error)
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
