//! A level that is known to be well formed.

use super::hole::hole;
use crate::grid::{Direction, Point};
use crate::language::{Message, ToMessage, message};

/// What a square is, whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Outside,
    /// A box on a goal that the player can never reach. It is drawn, and plays no part.
    Decoration,
    Wall,
    Floor,
    Goal,
}

/// One square of a board, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `#`
    Wall,
    /// A space, inside the walls or outside them.
    Floor,
    /// `.`
    Goal,
    /// `$`
    Box,
    /// `*`
    BoxOnGoal,
    /// `@`
    Player,
    /// `+`
    PlayerOnGoal,
}

/// Why a rectangle of tiles is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPlayer,
    SecondPlayer(Point),
    NotEnclosed(Point),
    BoxOutOfReach(Point),
    GoalOutOfReach(Point),
    CountsDiffer { boxes: usize, goals: usize },
    NoBoxes,
}

impl ToMessage for Flaw {
    fn to_message(&self) -> Message {
        match self {
            Self::NoPlayer => message!("level-no-player"),
            Self::SecondPlayer(_) => message!("level-second-player"),
            Self::NotEnclosed(_) => message!("level-not-enclosed"),
            Self::BoxOutOfReach(_) => message!("level-box-out-of-reach"),
            Self::GoalOutOfReach(_) => message!("level-goal-out-of-reach"),
            Self::CountsDiffer { boxes, goals } => message!("level-counts-differ", boxes, goals),
            Self::NoBoxes => message!("level-no-boxes"),
        }
    }
}

impl Flaw {
    pub fn point(self) -> Option<Point> {
        match self {
            Self::SecondPlayer(point)
            | Self::NotEnclosed(point)
            | Self::BoxOutOfReach(point)
            | Self::GoalOutOfReach(point) => Some(point),
            Self::NoPlayer | Self::CountsDiffer { .. } | Self::NoBoxes => None,
        }
    }
}

/// An enclosed Sokoban board with one player and as many boxes as goals.
///
/// It is parsed from, and displayed as, XSB text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    width: usize,
    ground: Vec<Ground>,
    boxes: Vec<Point>,
    goals: Vec<Point>,
    player: Point,
}

impl Level {
    /// The most rows, and the most columns, that a level may have.
    pub const MAX_SIDE: usize = 255;

    /// `tiles` holds whole rows of `width` squares.
    pub(crate) fn from_tiles(width: usize, tiles: &[Tile]) -> Result<Self, Flaw> {
        let point = |index: usize| Point { row: index / width, column: index % width };
        let is_player = |&index: &usize| matches!(tiles[index], Tile::Player | Tile::PlayerOnGoal);
        let mut players = (0..tiles.len()).filter(is_player).map(point);
        let player = players.next().ok_or(Flaw::NoPlayer)?;
        if let Some(second) = players.next() {
            return Err(Flaw::SecondPlayer(second));
        }

        let mut ground = ground_around(width, tiles, player)?;
        let (mut boxes, mut goals) = (Vec::new(), Vec::new());
        for (index, (&tile, ground)) in tiles.iter().zip(&mut ground).enumerate() {
            if matches!(tile, Tile::Wall | Tile::Floor | Tile::Player) {
                continue;
            }
            match (tile, *ground) {
                (Tile::Box, Ground::Outside) => return Err(Flaw::BoxOutOfReach(point(index))),
                (Tile::Goal, Ground::Outside) => return Err(Flaw::GoalOutOfReach(point(index))),
                (_, Ground::Outside) => *ground = Ground::Decoration,
                (Tile::Box, _) => boxes.push(point(index)),
                _ => {
                    *ground = Ground::Goal;
                    goals.push(point(index));
                    boxes.extend((tile == Tile::BoxOnGoal).then(|| point(index)));
                }
            }
        }
        if boxes.len() != goals.len() {
            return Err(Flaw::CountsDiffer { boxes: boxes.len(), goals: goals.len() });
        }
        if boxes.is_empty() {
            return Err(Flaw::NoBoxes);
        }
        Ok(Self { width, ground, boxes, goals, player })
    }

    /// The same room with its boxes and player elsewhere inside it.
    pub(super) fn rearranged(&self, boxes: Vec<Point>, player: Point) -> Self {
        Self { boxes, player, ..self.clone() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.ground.len() / self.width
    }

    pub fn ground(&self, point: Point) -> Ground {
        if point.column < self.width && point.row < Self::MAX_SIDE {
            self.ground.get(point.row * self.width + point.column).map_or(Ground::Outside, |&it| it)
        } else {
            Ground::Outside
        }
    }

    /// Whether the player could get to this square if there were no boxes.
    pub fn is_floor(&self, point: Point) -> bool {
        matches!(self.ground(point), Ground::Floor | Ground::Goal)
    }

    /// Where the boxes stand, in reading order.
    pub fn boxes(&self) -> &[Point] {
        &self.boxes
    }

    /// Where the boxes have to go, in reading order.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// Where the player stands.
    pub fn player(&self) -> Point {
        self.player
    }
}

/// The walls, and the floor that the player could reach if there were no boxes. The rest is outside.
fn ground_around(width: usize, tiles: &[Tile], player: Point) -> Result<Vec<Ground>, Flaw> {
    let height = tiles.len() / width;
    let index = |point: Point| point.row * width + point.column;
    let unreached = |&tile: &Tile| if tile == Tile::Wall { Ground::Wall } else { Ground::Outside };
    let mut ground: Vec<_> = tiles.iter().map(unreached).collect();
    ground[index(player)] = Ground::Floor;
    let mut frontier = std::collections::VecDeque::with_capacity(32);
    frontier.push_back(player);
    while let Some(point) = frontier.pop_front() {
        for next in Direction::ALL.map(|direction| point.step(direction)) {
            if next.row >= height || next.column >= width {
                let is_inside = |it: Point| it.row < height && it.column < width;
                let is_wall = |it| is_inside(it).then(|| tiles[index(it)] == Tile::Wall);
                return Err(Flaw::NotEnclosed(hole(player, is_wall).unwrap_or(point)));
            }
            if ground[index(next)] == Ground::Outside {
                ground[index(next)] = Ground::Floor;
                frontier.push_back(next);
            }
        }
    }
    Ok(ground)
}
