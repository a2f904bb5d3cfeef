//! A puzzle that is known to be well formed: its board, its pieces and where they have to go.

use std::fmt;

use super::metric::Metric;
use crate::grid::Point;
use crate::language::{Message, ToMessage};

/// A sliding-block puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(super) width: usize,
    /// In reading order.
    pub(super) terrain: Vec<Terrain>,
    pub(super) pieces: Vec<Piece>,
    pub(super) goals: Vec<Goal>,
    pub(super) rules: Rules,
}

/// What a cell is, whatever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Any piece may enter.
    Floor,
    /// No piece may enter.
    Wall,
    /// Only goal pieces may enter.
    Gate,
}

/// What a piece is called in grids and solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    /// Any letter or digit.
    Letter(char),
    /// A numbered tile.
    Number(u16),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl ToMessage for Label {
    fn to_message(&self) -> Message {
        self.to_string().to_message()
    }
}

/// Cells that move as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub label: Label,
    /// Joined edge to edge, and in reading order.
    pub cells: Vec<Point>,
}

impl Piece {
    /// The rows and columns that it spans.
    pub fn size(&self) -> (usize, usize) {
        let columns = || self.cells.iter().map(|cell| cell.column);
        let width = columns().max().unwrap_or(0) - columns().min().unwrap_or(0) + 1;
        (self.cells[self.cells.len() - 1].row - self.cells[0].row + 1, width)
    }

    /// Whether `cells`, in reading order, are this piece moved without turning.
    pub fn has_shape(&self, cells: &[Point]) -> bool {
        let shift =
            |(a, b): (&Point, &Point)| (a.row.wrapping_sub(b.row), a.column.wrapping_sub(b.column));
        let mut shifts = self.cells.iter().zip(cells).map(shift);
        let first = shifts.next();
        self.cells.len() == cells.len() && shifts.all(|shift| Some(shift) == first)
    }

    /// Whether it could be a vehicle of Rush Hour.
    pub(super) fn is_bar(&self) -> bool {
        matches!(self.size(), (1, 2..) | (2.., 1))
    }

    pub(super) fn is_big_square(&self) -> bool {
        self.cells.len() == 4 && self.size() == (2, 2)
    }
}

/// A place that a piece has to reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// An index into [`Layout::pieces`].
    pub piece: usize,
    /// In reading order.
    pub cells: Vec<Point>,
}

/// The rules that a sliding-block puzzle may add to the usual ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Every piece is a bar that moves only along its length.
    pub rush_hour: bool,
    /// Any piece of the same shape may stand in for a goal piece.
    pub by_shape: bool,
}

impl Layout {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 32;

    /// Where the 2x2 piece of a Huarong Dao board has to go.
    pub(super) const CLASSIC_EXIT: [Point; 4] = [
        Point { row: 3, column: 1 },
        Point { row: 3, column: 2 },
        Point { row: 4, column: 1 },
        Point { row: 4, column: 2 },
    ];

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.terrain.len() / self.width
    }

    /// Everything beyond the board is wall.
    pub fn terrain(&self, at: Point) -> Terrain {
        let inside = at.column < self.width && at.row < self.height();
        if inside { self.terrain[self.index(at)] } else { Terrain::Wall }
    }

    /// A piece keeps its index as it moves.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether `piece` may be the one that fulfils `goal`.
    pub fn stands_in(&self, piece: usize, goal: &Goal) -> bool {
        goal.piece == piece || (self.rules.by_shape && self.pieces[piece].has_shape(&goal.cells))
    }

    /// Whether `piece` can fulfil some goal, and so may pass gates.
    pub fn is_goal_piece(&self, piece: usize) -> bool {
        self.goals.iter().any(|goal| self.stands_in(piece, goal))
    }

    pub fn is_solved(&self) -> bool {
        let owners = self.owners();
        self.goals.iter().all(|goal| {
            owners[self.index(goal.cells[0])].is_some_and(|piece| {
                self.pieces[piece].cells == goal.cells && self.stands_in(piece, goal)
            })
        })
    }

    /// The index of the piece on each cell, in reading order.
    pub fn owners(&self) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.terrain.len()];
        for (index, piece) in self.pieces.iter().enumerate() {
            for &cell in &piece.cells {
                owners[self.index(cell)] = Some(index);
            }
        }
        owners
    }

    /// Whether it was written as numbered tiles.
    pub fn is_numbered(&self) -> bool {
        matches!(self.pieces[0].label, Label::Number(_))
    }

    /// Whether this is Huarong Dao: a bare 4x5 board, whose one 2x2 piece leaves at bottom centre
    /// past pieces of one or two cells.
    pub fn is_classic(&self) -> bool {
        (self.width, self.height()) == (4, 5)
            && self.terrain.iter().all(|&terrain| terrain == Terrain::Floor)
            && matches!(&self.goals[..], [goal] if goal.cells == Self::CLASSIC_EXIT)
            && self.pieces.iter().filter(|piece| piece.cells.len() > 2).count() == 1
    }

    /// Steps for numbered tiles, and moves for everything else.
    pub fn default_metric(&self) -> Metric {
        if self.is_numbered() { Metric::Steps } else { Metric::Moves }
    }

    /// A cell's place in reading order.
    pub(super) fn index(&self, at: Point) -> usize {
        at.row * self.width + at.column
    }

    /// Every cell, in reading order.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.terrain.len()).map(move |i| Point { row: i / width, column: i % width })
    }
}
