//! Levels as arrays of numbers, in one layer or in two.
//!
//! With two, the *fixed* layer has the walls and goals, and the *state* the player and boxes.
//!
//! ```text
//! the level                 #  +  $  *  .  #
//! gym-sokoban   fixed       #  .  -  .  .  #
//!               state       #  @  $  *  .  #      or $ for the box on a goal
//! Jumanji       fixed       #  .  -  .  .  #
//!               state       -  @  $  $  -  -
//! ```

use super::puzzle::{Sokoban, invalid};
use crate::error::{Error, ErrorKind};
use crate::language::{Message, ToMessage, message};
use crate::sokoban::format::xsb::{Cause, LevelError};
use crate::sokoban::format::{Legend, LegendError};
use crate::sokoban::level::{Level, Tile};

/// A [`Legend`] of numbers, prepared for reading many of them.
#[derive(Clone, Debug)]
pub struct NumberLegend {
    legend: Legend,
    /// The tiles of the numbers below 256.
    small: [Option<Tile>; 256],
    /// The low byte of each number that has a goal in it.
    goals: [u8; 3],
}

impl NumberLegend {
    /// `None` if its symbols are not numbers.
    pub fn new(legend: Legend) -> Option<Self> {
        let mut small = [None; 256];
        for (tile, symbol) in legend.symbols() {
            symbol.parse::<u8>().into_iter().for_each(|it| small[usize::from(it)] = Some(tile));
        }
        let byte = |tile| legend.symbol(tile)?.parse().ok().map(|number: i64| number as u8);
        let goals =
            [Tile::Goal, Tile::BoxOnGoal, Tile::PlayerOnGoal].map(|it| byte(it).unwrap_or(u8::MAX));
        legend.is_numeric().then_some(Self { legend, small, goals })
    }

    /// The squares of `level`, row by row, with walls on all that is outside.
    ///
    /// # Errors
    /// If the legend has no number for one of them.
    pub fn write(&self, level: &Sokoban) -> Result<Vec<i64>, LegendError> {
        level.solid_tiles().concat().into_iter().map(|tile| self.number(tile)).collect()
    }

    /// The same as a state and a fixed layer. Jumanji's state has only the player and the boxes.
    /// Any other is as gym-sokoban's, which has everything but a goal under the player.
    pub fn write_layers(&self, level: &Sokoban) -> Result<(Vec<i64>, Vec<i64>), LegendError> {
        let has_only_pieces = self.legend.name() == Some("jumanji");
        let layers = |tile| {
            let state = match tile {
                Tile::PlayerOnGoal => Tile::Player,
                Tile::BoxOnGoal if has_only_pieces => Tile::Box,
                Tile::Wall | Tile::Goal if has_only_pieces => Tile::Floor,
                _ => tile,
            };
            Ok((self.number(state)?, self.number(ground(tile))?))
        };
        level.solid_tiles().concat().into_iter().map(layers).collect()
    }

    /// The number that is written for `tile`.
    pub fn number(&self, tile: Tile) -> Result<i64, LegendError> {
        self.legend.symbol(tile).and_then(|it| it.parse().ok()).ok_or(LegendError::NoSymbol(tile))
    }

    #[inline]
    fn tile(&self, number: i64) -> Option<Tile> {
        u8::try_from(number)
            .map_or_else(|_| self.large_tile(number), |it| self.small[usize::from(it)])
    }

    #[cold]
    fn large_tile(&self, number: i64) -> Option<Tile> {
        self.legend.symbols().find(|it| it.1.parse() == Ok(number)).map(|it| it.0)
    }
}

/// Boards of one size, end to end, each row by row.
///
/// ```
/// use sokoban_klotski::{Grids, NumberLegend};
///
/// let legend = NumberLegend::new("gym-sokoban".parse()?).unwrap();
/// let fixed: [u8; 18] = [0, 0, 0, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0];
/// let state: [u8; 18] = [0, 0, 0, 0, 0, 0, 0, 5, 1, 4, 1, 0, 0, 0, 0, 0, 0, 0];
/// let grids = Grids::new(&legend, (6, 3), &state, Some(&fixed))?;
/// assert_eq!(grids.level(0)?, "6#|#+-$-#|6#".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Grids<'a, T> {
    legend: &'a NumberLegend,
    width: usize,
    area: usize,
    state: &'a [T],
    fixed: Option<&'a [T]>,
}

impl<'a, T: Copy + Into<i64>> Grids<'a, T> {
    /// `size` is the width and the height. `fixed` has a board for each of `state`, or one for all.
    ///
    /// # Errors
    /// If the size is 0 or past the limit, or the layers do not hold whole boards.
    pub fn new(
        legend: &'a NumberLegend,
        (width, height): (usize, usize),
        state: &'a [T],
        fixed: Option<&'a [T]>,
    ) -> Result<Self, Error> {
        if width.max(height) > Level::MAX_SIDE {
            return Err(invalid(Cause::TooLarge.at(1, None)));
        }
        let area = width * height;
        let fits = fixed.is_none_or(|it| [area, state.len()].contains(&it.len()));
        if area == 0 || !state.len().is_multiple_of(area) || !fits {
            return Err(Error::new(
                ErrorKind::InvalidRequest,
                message!("grid-shape", width, height),
            ));
        }
        Ok(Self { legend, width, area, state, fixed })
    }

    /// How many boards there are.
    pub fn len(&self) -> usize {
        self.state.len() / self.area
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.state.is_empty()
    }

    /// The level at `index`.
    ///
    /// # Errors
    /// If the board is not a level. A line is a row, and both it and the column count from 1.
    pub fn level(&self, index: usize) -> Result<Sokoban, Error> {
        let mut tiles = Vec::new();
        self.read(index, &mut tiles)?;
        let level = Level::from_grid(self.width, &tiles);
        level.map(Sokoban::from).map_err(|error| self.invalid(error, &tiles))
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// A hash of where the goals are.
    pub(super) fn goal_hash(&self, index: usize) -> u64 {
        let ((state, fixed), [a, b, c]) = (self.layers(index), self.legend.goals);
        let squares = (1_u32..).zip(fixed.unwrap_or(state).iter().map(|&it| it.into() as u8));
        // With no branch and no lookup, this is vectorised.
        let terms = squares
            .map(|(at, it)| u32::from((it == a) | (it == b) | (it == c)) * at.wrapping_mul(at));
        terms.fold(0, u32::wrapping_add).into()
    }

    /// Replaces `tiles` by those of one board.
    pub(super) fn read(&self, index: usize, tiles: &mut Vec<Tile>) -> Result<(), Error> {
        let tile = |number: &T| self.legend.tile((*number).into());
        tiles.resize(self.area, Tile::Wall);
        let (state, fixed) = self.layers(index);
        let mut squares = tiles.iter_mut().zip(state);
        let fault = match fixed {
            None => squares.position(|(out, it)| tile(it).map(|tile| *out = tile).is_none()),
            Some(fixed) => squares.zip(fixed).position(|((out, state), fixed)| {
                let both = tile(state).zip(tile(fixed));
                both.and_then(|(state, fixed)| merged(state, fixed)).map(|it| *out = it).is_none()
            }),
        };
        fault.map_or(Ok(()), |at| {
            Err(self.fault(at, state[at].into(), fixed.map(|it| it[at].into())))
        })
    }

    /// Adds the remedy for a goal that one layer may hide.
    pub(super) fn invalid(&self, error: LevelError, tiles: &[Tile]) -> Error {
        let count = |wanted: &[Tile]| tiles.iter().filter(|it| wanted.contains(it)).count();
        let lacks_goals = count(&[Tile::Box]) > count(&[Tile::Goal, Tile::PlayerOnGoal]);
        let error = invalid(error);
        if !lacks_goals || self.fixed.is_some() {
            return error;
        }
        Error::new(error.kind(), error.to_message().then("semicolon", message!("grid-hidden-goal")))
    }

    /// The state and any fixed layer of one board.
    pub(super) fn layers(&self, index: usize) -> (&'a [T], Option<&'a [T]>) {
        let board = |layer: &'a [T]| match layer.len() == self.area {
            true => layer,
            false => &layer[index * self.area..][..self.area],
        };
        (board(self.state), self.fixed.map(board))
    }

    #[cold]
    fn fault(&self, at: usize, state: i64, fixed: Option<i64>) -> Error {
        let (line, column) = (at / self.width + 1, at % self.width + 1);
        let text = |number: i64| -> Message { number.to_string().to_message() };
        match fixed.into_iter().chain([state]).find(|&it| self.legend.tile(it).is_none()) {
            Some(number) => invalid(Cause::NotInLegend(number.to_string()).at(line, Some(column))),
            None => {
                let (state, fixed) = (text(state), text(fixed.unwrap_or(state)));
                let cause = message!("grid-layers-differ", line, column, state, fixed);
                Error::new(ErrorKind::InvalidPuzzle { line, column: Some(column) }, cause)
            }
        }
    }
}

/// What is left of `tile` without the player or a box.
fn ground(tile: Tile) -> Tile {
    match tile {
        Tile::Wall => Tile::Wall,
        Tile::Floor | Tile::Box | Tile::Player => Tile::Floor,
        Tile::Goal | Tile::BoxOnGoal | Tile::PlayerOnGoal => Tile::Goal,
    }
}

/// One square of both layers. `None` if they contradict each other.
#[inline]
fn merged(state: Tile, fixed: Tile) -> Option<Tile> {
    use Tile::*;
    match (state, fixed) {
        (Floor | Wall, Wall) | (Floor | Goal, Goal) => Some(fixed),
        (Floor | Box | Player, Floor) => Some(state),
        (Box | BoxOnGoal, Goal) => Some(BoxOnGoal),
        (Player | PlayerOnGoal, Goal) => Some(PlayerOnGoal),
        _ => None,
    }
}
