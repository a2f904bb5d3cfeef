//! From a puzzle and its moves to a timeline.

use std::collections::HashMap;

use super::timeline::{Exit, Ground, Look, Piece, PieceMove, Step, Timeline, corners};
use crate::api::{Klotski, Sokoban};
use crate::grid::{Direction, Point};
use crate::klotski::{Game as Blocks, Layout, Move, Solution, Terrain};
use crate::sokoban::rules::Game;
use crate::sokoban::{Level, level};

/// A puzzle and some moves, which need not solve it.
#[derive(Clone, Debug)]
pub struct Scene(pub(crate) Played);

#[derive(Clone, Debug)]
pub(crate) enum Played {
    /// It is shown up to its first illegal move.
    Sokoban(Level, Vec<Direction>),
    /// Its moves are all legal.
    Klotski(Layout, Vec<Move>),
}

impl Scene {
    /// A level and its moves, up to the first that is illegal.
    pub fn of_level(level: Sokoban, moves: &[Direction]) -> Self {
        Self(Played::Sokoban(level.into(), moves.to_vec()))
    }

    /// A layout, and its solution if there is one.
    pub fn of_layout(layout: Klotski, solution: Option<&Solution>) -> Self {
        let moves = solution.map(|it| it.as_moves().to_vec());
        Self(Played::Klotski(layout.into(), moves.unwrap_or_default()))
    }

    /// A layout and only the first move of its `solution`.
    pub fn of_first_move(layout: Klotski, solution: &Solution) -> Self {
        Self(Played::Klotski(layout.into(), Vec::from_iter(solution.first_move())))
    }

    /// A layout and its moves, up to the first that cannot be read or made.
    pub fn of_layout_after(layout: Klotski, moves: &str) -> Self {
        let layout = Layout::from(layout);
        let mut game = Blocks::new(&layout);
        let _fault = game.play_text(moves);
        Self(Played::Klotski(layout, game.played().to_vec()))
    }

    /// How many moves it has.
    pub fn moves(&self) -> usize {
        match &self.0 {
            Played::Sokoban(_, moves) => moves.len(),
            Played::Klotski(_, moves) => moves.len(),
        }
    }

    /// The columns and rows of its board.
    pub(super) fn size(&self) -> (usize, usize) {
        match &self.0 {
            Played::Sokoban(level, _) => (level.width(), level.height()),
            Played::Klotski(layout, _) => (layout.width(), layout.height()),
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let (width, height) = self.size();
        match &self.0 {
            Played::Sokoban(level, moves) => {
                width * height + 2 * size_of_val(level.boxes()) + moves.len()
            }
            Played::Klotski(_, moves) => 128 * (width * height + moves.len()),
        }
    }

    /// About how much more memory it takes while it is drawn as text or for a web page.
    pub fn drawing_bytes(&self) -> usize {
        let (width, height) = self.size();
        let (pieces, steps) = match &self.0 {
            Played::Sokoban(level, moves) => (level.boxes().len(), moves.len()),
            Played::Klotski(layout, moves) => (layout.pieces().len(), 8 * moves.len()),
        };
        4 * width * height + 320 * pieces + 3 * size_of::<Step>() / 2 * steps
    }
}

impl Timeline {
    pub fn new(scene: &Scene) -> Self {
        match &scene.0 {
            Played::Sokoban(level, directions) => sokoban(level, directions),
            Played::Klotski(layout, moves) => klotski(layout, moves),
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
    let piece = |look, at| Piece { look, label: String::new(), name: None, cells: vec![at] };
    timeline.pieces.push(piece(Look::Player, level.player()));
    timeline.pieces.extend(level.boxes().iter().map(|&at| piece(Look::Box, at)));
    for (index, point) in timeline.points().enumerate() {
        timeline.ground[index] = match level.ground(point) {
            level::Ground::Outside => Ground::Outside,
            level::Ground::Wall => Ground::Wall,
            level::Ground::Floor => Ground::Floor,
            level::Ground::Goal => Ground::Goal,
            level::Ground::Decoration => {
                timeline.pieces.push(piece(Look::Box, point));
                Ground::Goal
            }
        };
    }

    let mut box_at: HashMap<Point, usize> = level.boxes().iter().copied().zip(1..).collect();
    let mut game = Game::new(level);
    for &direction in directions {
        let Ok(pushed_to) = game.step(direction) else { break };
        let pushed = box_at.remove(&game.player());
        timeline.steps.push(Step { piece: PLAYER, pushed, direction });
        let Some((to, piece)) = pushed_to.zip(pushed) else { continue };
        box_at.insert(to, piece);
        timeline.piece_moves.pop_if(|last| last.piece == piece);
        timeline.piece_moves.push(PieceMove { end: timeline.steps.len(), piece });
    }
    if timeline.steps.last().is_some_and(|step| step.pushed.is_none()) {
        timeline.piece_moves.push(PieceMove { end: timeline.steps.len(), piece: PLAYER });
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
        let look = match piece.size() {
            _ if !goals.is_empty() && layout.is_goal_piece(index) => Look::GoalPiece,
            (1, 1) => Look::Single,
            (1, _) => Look::Wide,
            (_, 1) => Look::Tall,
            _ => Look::Other,
        };
        let (label, name) = (piece.label.to_string(), names.as_ref().map(|names| names[index]));
        timeline.pieces.push(Piece { look, label, name, cells: piece.cells.clone() });
    }

    for one in moves {
        let step = |&direction| Step { piece: one.piece, pushed: None, direction };
        timeline.steps.extend(one.path.iter().map(step));
        timeline.piece_moves.push(PieceMove { end: timeline.steps.len(), piece: one.piece });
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
