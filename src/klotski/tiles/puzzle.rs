//! A board of tiles, each named after the cell that is its home.

use crate::grid::{Direction, Point};
use crate::klotski::layout::{Layout, Terrain};
use crate::klotski::rules::Step;
use crate::search::problem::Cost;

/// Cells are numbered in reading order. A *path* lists the directions in which the blank goes.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub width: usize,
    /// The tile on each cell. The blank is a tile too, and a solved board reads 0, 1, 2...
    pub tiles: Vec<u16>,
    pub blank: usize,
    pub blank_home: usize,
}

impl Puzzle {
    /// Recognises tiles by the shape of the puzzle, however it was written.
    pub fn of(layout: &Layout) -> Option<Self> {
        let cells = layout.terrain.len();
        let is_tiles = layout.goals().len() + 1 == cells
            && layout.pieces().iter().all(|piece| piece.cells.len() == 1)
            && layout.pieces().len() + 1 == cells
            && layout.terrain.iter().all(|&terrain| terrain == Terrain::Floor)
            && layout.width().min(layout.height()) >= 2
            && !layout.rules().by_shape;
        if !is_tiles {
            return None;
        }
        let homes = layout.goals().iter().map(|goal| layout.index(goal.cells[0]));
        let blank_home = (0..cells).sum::<usize>() - homes.clone().sum::<usize>();
        let mut tiles = vec![blank_home as u16; cells];
        for (goal, home) in layout.goals().iter().zip(homes) {
            tiles[layout.index(layout.pieces()[goal.piece].cells[0])] = home as u16;
        }
        let blank = tiles.iter().position(|&tile| usize::from(tile) == blank_home)?;
        Some(Self { width: layout.width(), tiles, blank, blank_home })
    }

    pub fn cells(&self) -> usize {
        self.tiles.len()
    }

    pub fn height(&self) -> usize {
        self.cells() / self.width
    }

    pub fn point(&self, cell: usize) -> Point {
        Point { row: cell / self.width, column: cell % self.width }
    }

    pub fn neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let Point { row, column } = self.point(cell).step(direction);
        (column < self.width && row < self.height()).then(|| row * self.width + column)
    }

    pub fn distance(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.point(from), self.point(to));
        from.manhattan_distance(to)
    }

    /// How far the tiles are from their homes, in all.
    pub fn manhattan(&self) -> Cost {
        let cells = (0..self.cells()).filter(|&cell| cell != self.blank);
        cells.map(|cell| self.distance(cell, self.tiles[cell].into()) as Cost).sum()
    }

    /// A step is one swap, and takes the blank one cell nearer to its home or farther from it. So
    /// the two parities have to agree, and that is also enough (Johnson and Story, 1879).
    pub fn is_solvable(&self) -> bool {
        let (mut tiles, mut swaps) = (self.tiles.clone(), 0);
        for cell in 0..tiles.len() {
            while let home = usize::from(tiles[cell])
                && home != cell
            {
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.distance(self.blank, self.blank_home) % 2
    }

    pub fn move_blank(&mut self, direction: Direction) {
        let to = self.neighbour(self.blank, direction).expect("the blank stays on the board");
        self.tiles.swap(self.blank, to);
        self.blank = to;
    }

    /// What the pieces of `layout` do as the blank follows `path`.
    pub fn steps(&self, layout: &Layout, path: &[Direction]) -> Vec<Step> {
        let mut pieces = vec![0; self.cells()];
        for goal in layout.goals() {
            pieces[layout.index(goal.cells[0])] = goal.piece;
        }
        let mut board = self.clone();
        let step = |&direction: &Direction| {
            let filled = board.blank;
            board.move_blank(direction);
            Step {
                piece: pieces[usize::from(board.tiles[filled])],
                direction: direction.opposite(),
            }
        };
        path.iter().map(step).collect()
    }
}
