//! Rush Hour boards: 6 by 6, with `x` for a wall, and no goal drawn.

use super::assumption::Assumption;
use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::frame::Exit;
use super::grid::Grid;
use crate::grid::Point;
use crate::klotski::layout::{Label, Layout};

pub const SIDE: usize = 6;

/// What the red car is called: usually, and by some.
const RED_NAMES: [&str; 2] = ["XxAa", "PpRr"];

/// The third of six.
fn exit_row(height: usize) -> usize {
    (height - 1) / 2
}

pub fn read(grid: &Grid<char>) -> Result<CellGrid, LayoutError> {
    let row = exit_row(grid.size().1);
    let is_car_at_exit = |symbol: char| {
        let cells = grid.find(symbol);
        cells.len() > 1
            && (0..cells.len()).all(|i| cells[i] == Point { row, column: cells[0].column + i })
    };
    // Small letters are no cars among capitals, but for an `x` where only the red car can be.
    let has_small_cars = grid.cells.iter().any(|it| it.is_lowercase() && !"ox".contains(*it));
    let is_x_red = is_car_at_exit('x') && !"XAaP".chars().any(is_car_at_exit);
    grid.try_map(&mut |symbol, _| {
        Cell::plain(match symbol {
            'o' if !has_small_cars => '.',
            'x' if !is_x_red => '#',
            _ => symbol,
        })
    })
}

/// The red car lies in line with the exit, or has one of the usual names, or both. A car that does
/// both comes first. With no `exit`, it leaves on the right.
pub fn red_car(layout: &Layout, exit: Option<&Exit>) -> Result<(usize, Assumption), Cause> {
    let pieces = layout.pieces();
    let is_called = |car: usize, names: &str| matches!(pieces[car].label, Label::Letter(letter) if names.contains(letter));
    let is_upright = |car: usize| pieces[car].size().0 > 1;
    if exit.is_none() && (0..pieces.len()).any(|car| is_called(car, "X") && is_upright(car)) {
        return Err(Cause::UprightRedCar(Label::Letter('X')));
    }
    let is_vertical = exit.is_some_and(Exit::is_vertical);
    let lanes = exit.map(|exit| &exit.lanes).filter(|lanes| !lanes.is_empty());
    let lane = |car: usize| {
        if is_vertical { pieces[car].cells[0].column } else { pieces[car].cells[0].row }
    };
    let can_leave =
        |car| is_upright(car) == is_vertical && lanes.is_none_or(|it| it.contains(&lane(car)));
    let is_in_line = |car| match lanes {
        None if is_vertical => is_called(car, "X"),
        None => lane(car) == exit_row(layout.height()),
        Some(_) => true,
    };
    let is_named = |car| RED_NAMES.iter().any(|names| is_called(car, names));
    let tests: [&dyn Fn(usize) -> bool; 3] = [
        &|car| is_in_line(car) && is_named(car),
        &|car| is_in_line(car) || is_called(car, RED_NAMES[0]),
        &is_named,
    ];
    for is_red in tests {
        let mut cars = (0..pieces.len()).filter(|&car| can_leave(car) && is_red(car));
        let Some(car) = cars.next() else { continue };
        let label = pieces[car].label;
        return match cars.next() {
            Some(other) => Err(Cause::TwoRedCars(label, pieces[other].label)),
            None if is_named(car) => Ok((car, Assumption::RedCar(label))),
            None => Ok((car, Assumption::UnnamedRedCar(label))),
        };
    }
    Err(Cause::NoRedCar)
}
