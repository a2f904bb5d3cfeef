//! From a puzzle and its moves to a film.

use std::collections::HashMap;

use sokoban_klotski::internal::grid::{Direction, Point};
use sokoban_klotski::internal::klotski::{Layout, Move, Terrain};
use sokoban_klotski::internal::sokoban::rules::Game;
use sokoban_klotski::internal::sokoban::{Level, level};

use super::film::{Exit, Film, Ground, Piece, Role, Step, Turn, corners};

/// A puzzle and some moves, which need not solve it.
#[derive(Clone)]
pub enum Scene {
    /// It is filmed up to its first illegal move.
    Sokoban(Level, Vec<Direction>),
    /// Its moves are all legal.
    Klotski(Layout, Vec<Move>),
}

impl Film {
    pub fn new(scene: &Scene) -> Self {
        match scene {
            Scene::Sokoban(level, directions) => sokoban(level, directions),
            Scene::Klotski(layout, moves) => klotski(layout, moves),
        }
    }
}

fn blank(is_sokoban: bool, width: usize, height: usize) -> Film {
    let ground = vec![Ground::Outside; width * height];
    let (pieces, steps, turns) = Default::default();
    Film { is_sokoban, width, height, ground, exit: None, pieces, steps, turns }
}

fn sokoban(level: &Level, directions: &[Direction]) -> Film {
    const PLAYER: usize = 0;
    let mut film = blank(true, level.width(), level.height());
    let piece = |role, at| Piece { role, label: String::new(), name: None, cells: vec![at] };
    film.pieces.push(piece(Role::Player, level.player()));
    film.pieces.extend(level.boxes().iter().map(|&at| piece(Role::Box, at)));
    for (index, point) in film.points().enumerate() {
        film.ground[index] = match level.ground(point) {
            level::Ground::Outside => Ground::Outside,
            level::Ground::Wall => Ground::Wall,
            level::Ground::Floor => Ground::Floor,
            level::Ground::Goal => Ground::Goal,
            level::Ground::Decoration => {
                film.pieces.push(piece(Role::Box, point));
                Ground::Goal
            }
        };
    }

    let mut box_at: HashMap<Point, usize> = level.boxes().iter().copied().zip(1..).collect();
    let (mut game, mut letters) = (Game::new(level), String::new());
    for &direction in directions {
        let Ok(pushed_to) = game.step(direction) else { break };
        let pushed = box_at.remove(&game.player());
        film.steps.push(Step { piece: PLAYER, pushed, direction });
        let Some((to, piece)) = pushed_to.zip(pushed) else {
            letters.push(direction.letter());
            continue;
        };
        box_at.insert(to, piece);
        letters.push(direction.letter().to_ascii_uppercase());
        let earlier = film.turns.pop_if(|turn| turn.piece == piece).map(|turn| turn.words);
        let words = earlier.unwrap_or_default() + &std::mem::take(&mut letters);
        film.turns.push(Turn { end: film.steps.len(), piece, words });
    }
    if !letters.is_empty() {
        film.turns.push(Turn { end: film.steps.len(), piece: PLAYER, words: letters });
    }
    film
}

fn klotski(layout: &Layout, moves: &[Move]) -> Film {
    let mut film = blank(false, layout.width(), layout.height());
    // Every numbered tile has a goal, so marking them would say nothing.
    let goals = if layout.is_numbered() { &[] } else { layout.goals() };
    for (index, point) in film.points().enumerate() {
        film.ground[index] = match layout.terrain(point) {
            Terrain::Wall => Ground::Wall,
            Terrain::Gate => Ground::Gate,
            Terrain::Floor if goals.iter().any(|goal| goal.cells.contains(&point)) => Ground::Goal,
            Terrain::Floor => Ground::Floor,
        };
    }
    film.exit = exit(layout);

    let names = layout.traditional_names();
    for (index, piece) in layout.pieces().iter().enumerate() {
        let role = match piece.size() {
            _ if !goals.is_empty() && layout.is_goal_piece(index) => Role::Hero,
            (1, 1) => Role::Single,
            (1, _) => Role::Wide,
            (_, 1) => Role::Tall,
            _ => Role::Other,
        };
        let (label, name) = (piece.label.to_string(), names.as_ref().map(|names| names[index]));
        film.pieces.push(Piece { role, label, name, cells: piece.cells.clone() });
    }

    for one in moves {
        let step = |&direction| Step { piece: one.piece, pushed: None, direction };
        film.steps.extend(one.path.iter().map(step));
        let slides = one.slides().map(|(direction, cells)| match cells {
            1 => direction.to_string(),
            _ => format!("{direction} {cells}"),
        });
        let mut words = format!("{} {}", one.label, slides.collect::<Vec<_>>().join(", "));
        words.extend(film.pieces[one.piece].name.map(|name| format!(" ({name})")));
        film.turns.push(Turn { end: film.steps.len(), piece: one.piece, words });
    }
    film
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
