//! Builds a layout from grids of cells, with the checks that the readers make.

use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::goal::{self, GoalOptions};
use super::grid::{Grid, Row};
use super::tiles;
use crate::klotski::layout::{Label, Layout, Rules};

impl Layout {
    /// With no `goal`, it gets the usual one for its kind.
    pub fn from_cells(
        start: &[Vec<Cell>],
        goal: Option<&[Vec<Cell>]>,
        rules: Rules,
    ) -> Result<Self, LayoutError> {
        let mut layout = check_labels(grid(start)?)?.without_goals(rules)?;
        if let Some(goal) = goal {
            goal::set(&mut layout, &grid(goal)?, None)?;
        } else {
            goal::assume(&mut layout, &GoalOptions::default(), None).map_err(|it| it.at(1))?;
        }
        Ok(layout)
    }
}

fn grid(cells: &[Vec<Cell>]) -> Result<CellGrid, LayoutError> {
    let rows: Vec<_> = (1..=cells.len()).map(|line| Row { line, text: "" }).collect();
    if rows.is_empty() { Err(Cause::NoGrid.at(1)) } else { Grid::new(&rows, cells.to_vec()) }
}

/// Labels have to be letters and digits, or else the numbers of a whole set of tiles.
fn check_labels(grid: CellGrid) -> Result<CellGrid, LayoutError> {
    if grid.cells.iter().any(|cell| matches!(cell, Cell::Piece(Label::Number(_)))) {
        let numbers = grid.try_map(&mut |cell, _| match cell {
            Cell::EMPTY => Ok(0),
            Cell::Piece(Label::Number(number)) => Ok(number.into()),
            _ => Err(Cause::TileOutOfRange(grid.cells.len() - 1)),
        });
        return tiles::draw(numbers?, false);
    }
    grid.try_map(&mut |cell, _| match cell {
        Cell::Piece(Label::Letter(it)) if !it.is_alphanumeric() => Err(Cause::UnknownCharacter(it)),
        cell => Ok(cell),
    })
}
