//! From a puzzle and its moves to a timeline.

use std::collections::HashMap;

use super::timeline::{Exit, Ground, Piece, PieceMove, Role, Step, Timeline, corners};
use crate::klotski::{Game as Blocks, Layout, Move, Terrain};
use crate::sokoban::rules::Game;
use crate::sokoban::{Level, level};
use crate::{Direction, Klotski, KlotskiSolution, Point, Sokoban};

/// A puzzle and some moves, which need not solve it.
#[derive(Clone)]
pub enum Scene {
    /// It is shown up to its first illegal move.
    Sokoban(Level, Vec<Direction>),
    /// Its moves are all legal.
    Klotski(Layout, Vec<Move>),
}

impl Scene {
    pub fn of_level(level: Sokoban, moves: &[Direction]) -> Self {
        Self::Sokoban(level.into(), moves.to_vec())
    }

    pub fn of_layout(layout: Klotski, solution: Option<&KlotskiSolution>) -> Self {
        let moves = solution.map(|it| it.as_moves().to_vec());
        Self::Klotski(layout.into(), moves.unwrap_or_default())
    }

    /// It is shown up to the first move that cannot be read or made.
    pub fn of_layout_after(layout: Klotski, moves: &str) -> Self {
        let layout = Layout::from(layout);
        let mut game = Blocks::new(&layout);
        let _fault = game.play_text(moves);
        Self::Klotski(layout, game.played().to_vec())
    }

    /// The columns and rows of its board.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Sokoban(level, _) => (level.width(), level.height()),
            Self::Klotski(layout, _) => (layout.width(), layout.height()),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let (width, height) = self.size();
        match self {
            Self::Sokoban(level, moves) => {
                width * height + 2 * size_of_val(level.boxes()) + moves.len()
            }
            Self::Klotski(_, moves) => 128 * (width * height + moves.len()),
        }
    }

    /// About how much memory its timeline takes while it is drawn.
    pub fn timeline_bytes(&self) -> usize {
        let (width, height) = self.size();
        let (pieces, steps) = match self {
            Self::Sokoban(level, moves) => (level.boxes().len(), moves.len()),
            Self::Klotski(layout, moves) => (layout.pieces().len(), 8 * moves.len()),
        };
        4 * width * height + 320 * pieces + 3 * size_of::<Step>() / 2 * steps
    }
}

impl Timeline {
    pub fn new(scene: &Scene) -> Self {
        match scene {
            Scene::Sokoban(level, directions) => sokoban(level, directions),
            Scene::Klotski(layout, moves) => klotski(layout, moves),
        }
    }
}

fn blank(is_sokoban: bool, width: usize, height: usize) -> Timeline {
    let ground = vec![Ground::Outside; width * height];
    let (pieces, steps, piece_moves) = Default::default();
    Timeline { is_sokoban, width, height, ground, exit: None, pieces, steps, piece_moves }
}

fn sokoban(level: &Level, directions: &[Direction]) -> Timeline {
    const PLAYER: usize = 0;
    let mut timeline = blank(true, level.width(), level.height());
    let piece = |role, at| Piece { role, label: String::new(), name: None, cells: vec![at] };
    timeline.pieces.push(piece(Role::Player, level.player()));
    timeline.pieces.extend(level.boxes().iter().map(|&at| piece(Role::Box, at)));
    for (index, point) in timeline.points().enumerate() {
        timeline.ground[index] = match level.ground(point) {
            level::Ground::Outside => Ground::Outside,
            level::Ground::Wall => Ground::Wall,
            level::Ground::Floor => Ground::Floor,
            level::Ground::Goal => Ground::Goal,
            level::Ground::Decoration => {
                timeline.pieces.push(piece(Role::Box, point));
                Ground::Goal
            }
        };
    }

    let mut box_at: HashMap<Point, usize> = level.boxes().iter().copied().zip(1..).collect();
    let (mut game, mut letters) = (Game::new(level), String::new());
    for &direction in directions {
        let Ok(pushed_to) = game.step(direction) else { break };
        let pushed = box_at.remove(&game.player());
        timeline.steps.push(Step { piece: PLAYER, pushed, direction });
        let Some((to, piece)) = pushed_to.zip(pushed) else {
            letters.push(direction.letter());
            continue;
        };
        box_at.insert(to, piece);
        letters.push(direction.letter().to_ascii_uppercase());
        let earlier = timeline
            .piece_moves
            .pop_if(|piece_move| piece_move.piece == piece)
            .map(|piece_move| piece_move.words);
        let words = earlier.unwrap_or_default() + &std::mem::take(&mut letters);
        timeline.piece_moves.push(PieceMove { end: timeline.steps.len(), piece, words });
    }
    if !letters.is_empty() {
        timeline.piece_moves.push(PieceMove {
            end: timeline.steps.len(),
            piece: PLAYER,
            words: letters,
        });
    }
    timeline
}

fn klotski(layout: &Layout, moves: &[Move]) -> Timeline {
    let mut timeline = blank(false, layout.width(), layout.height());
    // Every numbered tile has a goal, so marking them would say nothing.
    let goals = if layout.is_numbered() { &[] } else { layout.goals() };
    for (index, point) in timeline.points().enumerate() {
        timeline.ground[index] = match layout.terrain(point) {
            Terrain::Wall => Ground::Wall,
            Terrain::Gate => Ground::Gate,
            Terrain::Floor if goals.iter().any(|goal| goal.cells.contains(&point)) => Ground::Goal,
            Terrain::Floor => Ground::Floor,
        };
    }
    timeline.exit = exit(layout);

    let names = layout.traditional_names();
    for (index, piece) in layout.pieces().iter().enumerate() {
        let role = match piece.size() {
            _ if !goals.is_empty() && layout.is_goal_piece(index) => Role::GoalPiece,
            (1, 1) => Role::Single,
            (1, _) => Role::Wide,
            (_, 1) => Role::Tall,
            _ => Role::Other,
        };
        let (label, name) = (piece.label.to_string(), names.as_ref().map(|names| names[index]));
        timeline.pieces.push(Piece { role, label, name, cells: piece.cells.clone() });
    }

    for one in moves {
        let step = |&direction| Step { piece: one.piece, pushed: None, direction };
        timeline.steps.extend(one.path.iter().map(step));
        let slides = one.slides().map(|(direction, cells)| match cells {
            1 => direction.to_string(),
            _ => format!("{direction} {cells}"),
        });
        let mut words = format!("{} {}", one.label, slides.collect::<Vec<_>>().join(", "));
        words.extend(timeline.pieces[one.piece].name.map(|name| format!(" ({name})")));
        timeline.piece_moves.push(PieceMove { end: timeline.steps.len(), piece: one.piece, words });
    }
    timeline
}

/// Huarong Dao and Rush Hour boards have a way out, where their goal meets the frame.
fn exit(layout: &Layout) -> Option<Exit> {
    let [goal] = layout.goals() else { return None };
    let (first, last) = corners(&goal.cells);
    if layout.is_classic() {
        Some(Exit { side: Direction::Down, first: Point { row: last.row, ..first }, last })
    } else if layout.rules().rush_hour && last.column + 1 == layout.width() && first.row == last.row
    {
        Some(Exit { side: Direction::Right, first: last, last })
    } else {
        None
    }
}
