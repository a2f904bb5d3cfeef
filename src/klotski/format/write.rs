//! Layouts as text.

use super::cell_grid::Cell;
use crate::grid::Point;
use crate::klotski::layout::{Goal, Label, Layout, Terrain};

impl Layout {
    /// What is on each cell, row by row.
    pub fn cells(&self) -> Vec<Vec<Cell>> {
        self.draw(self.pieces.iter().map(|piece| (piece.label, &piece.cells[..])))
    }

    /// The same with only the goal pieces, where they have to end.
    pub fn goal_cells(&self) -> Vec<Vec<Cell>> {
        self.draw(self.goals.iter().map(|goal| (self.pieces[goal.piece].label, &goal.cells[..])))
    }

    /// The start grid as `.klo` has it. Numbered tiles have spaces between them, and 0 for the blank.
    pub fn rows(&self) -> Vec<String> {
        self.write(&self.cells())
    }

    /// The goal grid, in the same form.
    pub fn goal_rows(&self) -> Vec<String> {
        self.write(&self.goal_cells())
    }

    /// Text that reads back as this puzzle.
    pub fn to_klo(&self, title: &str) -> String {
        let title = title.replace(char::is_control, " ");
        let is_in_order = |goal: &Goal| {
            self.pieces[goal.piece].label == Label::Number(self.index(goal.cells[0]) as u16 + 1)
        };
        let is_toy = self.goals.len() == self.pieces.len() && self.goals.iter().all(is_in_order);
        let has_implied_goal = is_toy || self.is_classic();
        format!("Title: {title}\n{}", self.body(!has_implied_goal))
    }

    /// The same text for the same labelled puzzle, however it was spaced or titled.
    pub fn canonical_text(&self) -> String {
        self.body(true)
    }

    fn body(&self, with_goal: bool) -> String {
        let rules = [(self.rules.rush_hour, "rush-hour"), (self.rules.by_shape, "by-shape")];
        let mut lines: Vec<_> = rules
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, name)| format!("Rule: {name}"))
            .collect();
        lines.extend(self.rows());
        if with_goal {
            lines.push("Goal:".to_owned());
            lines.extend(self.goal_rows());
        }
        lines.join("\n") + "\n"
    }

    fn draw<'a>(&self, pieces: impl Iterator<Item = (Label, &'a [Point])>) -> Vec<Vec<Cell>> {
        let mut grid: Vec<_> = self.terrain.iter().copied().map(Cell::Bare).collect();
        for (label, cells) in pieces {
            for &cell in cells {
                grid[self.index(cell)] = Cell::Piece(label);
            }
        }
        grid.chunks(self.width).map(<[_]>::to_vec).collect()
    }

    fn write(&self, grid: &[Vec<Cell>]) -> Vec<String> {
        let (floor, gap) = if self.is_numbered() { ("0", " ") } else { (".", "") };
        let symbol = |cell: &Cell| match cell {
            Cell::Piece(label) => label.to_string(),
            Cell::Bare(Terrain::Wall) => "#".to_owned(),
            Cell::Bare(Terrain::Gate) => "-".to_owned(),
            _ => floor.to_owned(),
        };
        grid.iter().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(gap)).collect()
    }
}
