//! A puzzle as the scripts take it. `web/shared/types.d.ts` has the other side.

use serde::Serialize;

use crate::grid::Point;
use crate::render::scene::{Played, Scene};
use crate::render::timeline::{Ground, Timeline};

/// `[x, y]`.
pub type Cell = [usize; 2];

pub fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|point| [point.column, point.row]).collect()
}

/// A start position, with enough of the rules to play from it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageBoard {
    sokoban: bool,
    ground: Vec<String>,
    pieces: Vec<Piece>,
    goals: Vec<Goal>,
    /// The side of the frame that is open beside the goal.
    exit: Option<char>,
    rush_hour: bool,
    by_shape: bool,
    numbered: bool,
}

#[derive(Serialize)]
struct Piece {
    cells: Vec<Cell>,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'static str>,
}

#[derive(Serialize)]
struct Goal {
    cells: Vec<Cell>,
    /// Those that would fulfil it.
    pieces: Vec<usize>,
}

impl PageBoard {
    /// `timeline` is that of `scene`.
    pub fn new(scene: &Scene, timeline: &Timeline) -> Self {
        let symbol = |ground: &Ground| match ground {
            Ground::Outside => ' ',
            Ground::Wall => '#',
            Ground::Floor => '_',
            Ground::Goal => '.',
            Ground::Gate => '-',
        };
        let rows = timeline.ground.chunks(timeline.width);
        let pieces = timeline.pieces.iter().map(|piece| Piece {
            cells: cells(&piece.cells),
            label: piece.label.clone(),
            name: piece.name,
        });
        let board = Self {
            sokoban: timeline.is_sokoban,
            ground: rows.map(|row| row.iter().map(symbol).collect()).collect(),
            pieces: pieces.collect(),
            exit: timeline.exit.map(|exit| exit.side.letter()),
            ..Self::default()
        };
        let Played::Klotski(layout, _) = &scene.0 else { return board };
        let goals = layout.goals().iter().map(|goal| Goal {
            cells: cells(&goal.cells),
            pieces: (0..layout.pieces().len()).filter(|&it| layout.stands_in(it, goal)).collect(),
        });
        Self {
            goals: goals.collect(),
            rush_hour: layout.rules().rush_hour,
            by_shape: layout.rules().by_shape,
            numbered: layout.is_numbered(),
            ..board
        }
    }
}
