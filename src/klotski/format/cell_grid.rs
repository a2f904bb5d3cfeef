//! What every notation is read into, and the checks that make a layout of it.

use super::error::{Cause, LayoutError};
use super::grid::{Grid, stray_cell};
use crate::grid::Point;
use crate::klotski::layout::{Label, Layout, Piece, Rules, Terrain};

/// What is on one cell of a sliding-block board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// No piece.
    Bare(Terrain),
    /// A part of the piece with this label.
    Piece(Label),
    /// A part of a piece that is identified by its first cell, and gets the next free letter.
    Unnamed(Point),
}

impl Cell {
    /// Floor with no piece on it.
    pub const EMPTY: Self = Self::Bare(Terrain::Floor);

    /// As `.klo` has it.
    pub(super) fn plain(symbol: char) -> Result<Self, Cause> {
        match symbol {
            '.' => Ok(Self::EMPTY),
            '#' => Ok(Self::Bare(Terrain::Wall)),
            '-' => Ok(Self::Bare(Terrain::Gate)),
            _ if symbol.is_alphanumeric() => Ok(Self::Piece(Label::Letter(symbol))),
            _ => Err(Cause::UnknownCharacter(symbol)),
        }
    }
}

pub type CellGrid = Grid<Cell>;

impl CellGrid {
    pub fn plain(symbols: &Grid<char>) -> Result<Self, LayoutError> {
        symbols.try_map(&mut |symbol, _| Cell::plain(symbol))
    }

    /// The caller has to add at least one goal.
    pub fn without_goals(&self, rules: Rules) -> Result<Layout, LayoutError> {
        let pieces = self.pieces();
        if pieces.is_empty() {
            return Err(self.refuse(Cause::NoPiece));
        }
        for piece in &pieces {
            if let Some(cell) = stray_cell(&piece.cells) {
                return Err(self.blame(cell, Cause::SplitPiece(piece.label)));
            }
            if rules.rush_hour && !piece.is_bar() {
                return Err(self.blame(piece.cells[0], Cause::NotABar(piece.label)));
            }
        }
        let terrain = self.cells.iter().map(|mark| match *mark {
            Cell::Bare(terrain) => terrain,
            _ => Terrain::Floor,
        });
        let (width, terrain) = (self.width, terrain.collect());
        Ok(Layout { width, terrain, pieces, goals: Vec::new(), rules })
    }

    /// In reading order, in which those with no label get the first letters that are free.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut free = ('A'..)
            .filter(|letter| letter.is_alphabetic())
            .map(Label::Letter)
            .filter(|&label| !self.cells.contains(&Cell::Piece(label)));
        let mut pieces: Vec<Piece> = Vec::new();
        for (index, &mark) in self.cells.iter().enumerate() {
            let cell = self.point(index);
            let is_part = |piece: &&mut Piece| self.get(piece.cells[0]) == Some(mark);
            match mark {
                Cell::Bare(_) => {}
                _ if let Some(piece) = pieces.iter_mut().rfind(is_part) => piece.cells.push(cell),
                Cell::Piece(label) => pieces.push(Piece { label, cells: vec![cell] }),
                Cell::Unnamed(_) => {
                    let label = free.next().expect("Unicode has more letters than cells");
                    pieces.push(Piece { label, cells: vec![cell] })
                }
            }
        }
        pieces
    }
}
