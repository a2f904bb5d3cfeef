//! The plain rules. They share no code with the engines, whose every answer they check.

use std::fmt::{self, Write};

use super::level::{Ground, Level, Tile};
use crate::grid::{Direction, Point};
use crate::language::{Message, ToMessage, display_in_english, message};

/// Why a list of moves is not a solution. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The player walks into a wall.
    IntoWall { number: usize, direction: Direction, wall: Point },
    /// The player pushes a box that has a wall behind it.
    BoxIntoWall { number: usize, direction: Direction, pushed: Point },
    /// The player pushes a box that has another behind it.
    BoxIntoBox { number: usize, direction: Direction, pushed: Point },
    /// Every move is legal, but these boxes end off the goals.
    Unfinished { boxes: Vec<Point> },
}

impl ToMessage for Rejection {
    fn to_message(&self) -> Message {
        match self {
            Self::IntoWall { number, direction, wall } => {
                message!("step-into-wall", number, direction, square = wall)
            }
            Self::BoxIntoWall { number, direction, pushed } => {
                message!("step-box-into-wall", number, direction, square = pushed)
            }
            Self::BoxIntoBox { number, direction, pushed } => {
                message!("step-box-into-box", number, direction, square = pushed)
            }
            Self::Unfinished { boxes } => stray_boxes(boxes),
        }
    }
}

display_in_english!(Rejection);

fn stray_boxes(boxes: &[Point]) -> Message {
    const NAMED: usize = 5;
    let mut squares = Message::list("semicolon", boxes.iter().take(NAMED));
    if boxes.len() > NAMED {
        squares = message!("and-more", squares, more = boxes.len() - NAMED);
    }
    let count = Message::count(boxes.len() as u64);
    message!("steps-unfinished", count, boxes = boxes.len(), squares)
}

/// A level being played.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    level: &'a Level,
    has_box: Vec<bool>,
    player: Point,
    moves: usize,
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level) -> Self {
        let has_box = vec![false; level.width() * level.height()];
        let mut game = Self { level, has_box, player: level.player(), moves: 0 };
        level.boxes().iter().for_each(|&point| game.set_box(point, true));
        game
    }

    pub fn player(&self) -> Point {
        self.player
    }

    /// Makes one move, and gives the square to which it pushed a box, if it did.
    pub fn step(&mut self, direction: Direction) -> Result<Option<Point>, Rejection> {
        let number = self.moves + 1;
        let next = self.player.step(direction);
        if !self.level.is_floor(next) {
            return Err(Rejection::IntoWall { number, direction, wall: next });
        }
        let pushed_to = self.has_box(next).then(|| next.step(direction));
        if let Some(beyond) = pushed_to {
            if !self.level.is_floor(beyond) {
                return Err(Rejection::BoxIntoWall { number, direction, pushed: next });
            }
            if self.has_box(beyond) {
                return Err(Rejection::BoxIntoBox { number, direction, pushed: next });
            }
            self.set_box(next, false);
            self.set_box(beyond, true);
        }
        (self.player, self.moves) = (next, number);
        Ok(pushed_to)
    }

    /// How a square of the board is written now.
    pub fn tile(&self, point: Point) -> Tile {
        match self.level.ground(point) {
            Ground::Wall => Tile::Wall,
            Ground::Outside => Tile::Floor,
            Ground::Decoration => Tile::BoxOnGoal,
            Ground::Floor if point == self.player => Tile::Player,
            Ground::Floor if self.has_box(point) => Tile::Box,
            Ground::Floor => Tile::Floor,
            Ground::Goal if point == self.player => Tile::PlayerOnGoal,
            Ground::Goal if self.has_box(point) => Tile::BoxOnGoal,
            Ground::Goal => Tile::Goal,
        }
    }

    fn boxes(&self) -> impl Iterator<Item = Point> {
        let width = self.level.width();
        let taken = self.has_box.iter().enumerate().filter(|(_, has_box)| **has_box);
        taken.map(move |(index, _)| Point { row: index / width, column: index % width })
    }

    fn has_box(&self, point: Point) -> bool {
        self.has_box[point.row * self.level.width() + point.column]
    }

    fn set_box(&mut self, point: Point, present: bool) {
        self.has_box[point.row * self.level.width() + point.column] = present;
    }
}

impl Level {
    /// Replays `directions`, and gives them back as a solution if they are one.
    pub fn check(&self, directions: &[Direction]) -> Result<Solution, Rejection> {
        let mut is_push = Vec::with_capacity(directions.len());
        let counts = self.replay(directions.iter().copied(), |pushes| is_push.push(pushes))?;
        Ok(Solution { directions: directions.to_vec(), is_push, counts })
    }

    /// As [`check`](Self::check), but it keeps none of the moves.
    pub fn count(&self, directions: impl Iterator<Item = Direction>) -> Result<Counts, Rejection> {
        self.replay(directions, |_| ())
    }

    /// `on_move` is told whether each move is a push.
    fn replay(
        &self,
        directions: impl Iterator<Item = Direction>,
        mut on_move: impl FnMut(bool),
    ) -> Result<Counts, Rejection> {
        let (mut game, mut counts) = (Game::new(self), Counts::default());
        let (mut last_direction, mut was_push) = (None, false);
        // Where the last push left its box, and which way it went.
        let mut last_push: Option<(Point, Direction)> = None;
        for direction in directions {
            let pushed_to = game.step(direction)?;
            counts.moves += 1;
            counts.player_lines += usize::from(last_direction != Some(direction));
            if let Some(to) = pushed_to {
                counts.pushes += 1;
                counts.box_lines += usize::from(last_push != Some((game.player, direction)));
                counts.box_changes += usize::from(last_push.is_none_or(|it| it.0 != game.player));
                counts.pushing_sessions += usize::from(!was_push);
                last_push = Some((to, direction));
            }
            (last_direction, was_push) = (Some(direction), pushed_to.is_some());
            on_move(was_push);
        }
        let boxes: Vec<_> = game.boxes().filter(|&at| self.ground(at) != Ground::Goal).collect();
        if boxes.is_empty() { Ok(counts) } else { Err(Rejection::Unfinished { boxes }) }
    }

    /// The level that is left to play after `directions`.
    pub fn after(&self, directions: &[Direction]) -> Result<Level, Rejection> {
        let mut game = Game::new(self);
        directions.iter().try_for_each(|&direction| game.step(direction).map(drop))?;
        Ok(self.rearranged(game.boxes().collect(), game.player))
    }
}

/// The lengths of a solution. The methods of [`Solution`] define them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub moves: usize,
    pub pushes: usize,
    box_lines: usize,
    box_changes: usize,
    pushing_sessions: usize,
    player_lines: usize,
}

/// Moves that have been replayed and found to solve their level.
///
/// It is displayed as LURD: one letter a move, in upper case for a push.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    directions: Vec<Direction>,
    is_push: Vec<bool>,
    counts: Counts,
}

impl Solution {
    /// The way the player goes at each move.
    pub fn directions(&self) -> &[Direction] {
        &self.directions
    }

    /// The number of squares that the player travels, pushing or not.
    pub fn moves(&self) -> usize {
        self.directions.len()
    }

    /// The number of moves that push a box.
    pub fn pushes(&self) -> usize {
        self.counts.pushes
    }

    /// The moves that a hint advises: the walk to the first box, and its pushes in a straight line.
    pub fn first_line(&self) -> &[Direction] {
        let walk = self.is_push.iter().take_while(|&&is_push| !is_push).count();
        let rest = self.directions[walk..].iter().zip(&self.is_push[walk..]);
        let pushes = rest.take_while(|&(&way, &is_push)| is_push && way == self.directions[walk]);
        &self.directions[..walk + pushes.count()]
    }

    /// How often the player turns to another box. The first box counts.
    pub fn box_changes(&self) -> usize {
        self.counts.box_changes
    }

    /// The pushes that change the box or the direction, as YASC counts them. The first push counts.
    pub fn box_lines(&self) -> usize {
        self.counts.box_lines
    }

    /// The runs of pushes with no other move between them.
    pub fn pushing_sessions(&self) -> usize {
        self.counts.pushing_sessions
    }

    /// The runs of moves in one direction, pushing or not.
    pub fn player_lines(&self) -> usize {
        self.counts.player_lines
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.directions.iter().zip(&self.is_push).try_for_each(|(direction, &is_push)| {
            let letter = direction.letter();
            f.write_char(if is_push { letter.to_ascii_uppercase() } else { letter })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::format::lurd;

    const TWO_BOXES: &str = "\
#######
#@$ . #
# $ . #
#     #
#######";

    fn check(moves: &str) -> Result<Solution, Rejection> {
        TWO_BOXES.parse::<Level>().unwrap().check(&lurd::read(moves).unwrap())
    }

    #[test]
    fn a_solution_is_counted_and_written_in_the_right_case() {
        let solution = check("rldrrlurldr").unwrap();
        assert_eq!(solution.to_string(), "RldRRluRldr");
        assert_eq!((solution.moves(), solution.pushes(), solution.box_changes()), (11, 4, 3));
    }

    #[test]
    fn lines_and_sessions_are_counted() {
        let counts = |level: &str, moves| {
            let it = level.parse::<Level>().unwrap().check(&lurd::read(moves).unwrap()).unwrap();
            [it.box_lines(), it.box_changes(), it.pushing_sessions(), it.player_lines()]
        };
        assert_eq!(counts(TWO_BOXES, "RRlldRR"), [2, 2, 2, 4]);
        // A walk away and back starts a session, but no box line.
        assert_eq!(counts("6#|#@$-.#|6#", "RlrR"), [1, 1, 2, 3]);
        assert_eq!(counts("5#|#3-#|#@$-#|#--.#|5#", "RurD"), [2, 1, 2, 4]);
        // One session may turn a corner to another box.
        assert_eq!(counts("5#|#@$.#|#-$-#|#-.-#|5#", "RD"), [2, 2, 1, 2]);
    }

    #[test]
    fn a_rejection_names_the_move_and_the_cause() {
        let why = |moves| check(moves).unwrap_err().to_string();
        assert_eq!(
            why("du u"),
            "move 3 (up) is illegal: the player walks into the wall at row 1, column 2"
        );
        assert_eq!(
            why("rrrr"),
            "move 4 (right) is illegal: the box at row 2, column 6 has a wall behind it"
        );
        assert_eq!(
            why("ddru"),
            "move 4 (up) is illegal: the box at row 3, column 3 has a box behind it"
        );
        assert_eq!(
            why("rr"),
            "the moves are legal, but leave 1 box off a goal, at row 3, column 3"
        );
    }

    #[test]
    fn after_gives_the_position_reached() {
        let level: Level = TWO_BOXES.parse().unwrap();
        let after = level.after(&lurd::read("drrr").unwrap()).unwrap();
        assert_eq!(after.to_string(), "#######\n# $ . #\n#   +$#\n#     #\n#######");
    }
}
