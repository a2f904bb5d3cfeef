//! A level that is known to be well formed.

use crate::grid::{Direction, Point};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Floor,
    Goal,
    Box,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
}

/// Why a rectangle of tiles is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("no player")]
    NoPlayer,
    #[error("more than one player")]
    SecondPlayer(Point),
    #[error("not enclosed: the player can walk off the board here (spaces may have been lost)")]
    NotEnclosed(Point),
    #[error("out of reach: the player can never get to this box")]
    BoxOutOfReach(Point),
    #[error("out of reach: the player can never get to this goal")]
    GoalOutOfReach(Point),
    #[error("box and goal counts differ (boxes: {boxes}, goals: {goals})")]
    CountsDiffer { boxes: usize, goals: usize },
    #[error("no boxes")]
    NoBoxes,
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
        let squares = || {
            let rows = tiles.chunks(width.max(1)).enumerate();
            rows.flat_map(|(row, tiles)| {
                tiles.iter().enumerate().map(move |(column, &tile)| (Point { row, column }, tile))
            })
        };
        let mut players =
            squares().filter(|(_, tile)| matches!(tile, Tile::Player | Tile::PlayerOnGoal));
        let (player, _) = players.next().ok_or(Flaw::NoPlayer)?;
        if let Some((second, _)) = players.next() {
            return Err(Flaw::SecondPlayer(second));
        }

        let inside = inside(width, tiles, player)?;
        let (mut boxes, mut goals) = (Vec::new(), Vec::new());
        let mut ground = Vec::with_capacity(tiles.len());
        for ((point, tile), inside) in squares().zip(inside) {
            ground.push(match (tile, inside) {
                (Tile::Wall, _) => Ground::Wall,
                (Tile::Box, false) => return Err(Flaw::BoxOutOfReach(point)),
                (Tile::Goal, false) => return Err(Flaw::GoalOutOfReach(point)),
                (Tile::BoxOnGoal, false) => Ground::Decoration,
                (_, false) => Ground::Outside,
                (Tile::Floor | Tile::Box | Tile::Player, true) => Ground::Floor,
                (Tile::Goal | Tile::BoxOnGoal | Tile::PlayerOnGoal, true) => {
                    goals.push(point);
                    Ground::Goal
                }
            });
            if inside && matches!(tile, Tile::Box | Tile::BoxOnGoal) {
                boxes.push(point);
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
        if point.column < self.width && point.row < self.height() {
            self.ground[point.row * self.width + point.column]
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

/// For each square, whether the player could reach it if there were no boxes.
fn inside(width: usize, tiles: &[Tile], player: Point) -> Result<Vec<bool>, Flaw> {
    let height = tiles.len() / width;
    let index = |point: Point| point.row * width + point.column;
    let mut reached = vec![false; tiles.len()];
    reached[index(player)] = true;
    // Breadth first, so that the gap named is the one nearest to the player.
    let mut frontier = std::collections::VecDeque::from([player]);
    while let Some(point) = frontier.pop_front() {
        for next in Direction::ALL.map(|direction| point.step(direction)) {
            if next.row >= height || next.column >= width {
                return Err(Flaw::NotEnclosed(point));
            }
            if tiles[index(next)] != Tile::Wall && !reached[index(next)] {
                reached[index(next)] = true;
                frontier.push_back(next);
            }
        }
    }
    Ok(reached)
}
