//! Gives a layout its goal: the one that was written, or else the usual one for its kind.

use super::assumption::{Assumption, Blank};
use super::cell_grid::{Cell, CellGrid};
use super::error::{Cause, LayoutError};
use super::frame::Exit;
use super::grid::{Grid, Row};
use super::{cells, chinese, empty, notation, one_line, rush, tiles};
use crate::grid::{Direction, Point};
use crate::klotski::layout::{Goal, Label, Layout, Piece, Terrain};

/// How to choose the goal of a puzzle that has none of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GoalOptions {
    /// Where the blank of numbered tiles ends.
    pub blank: Blank,
    /// The side of the exit, whatever is drawn.
    pub exit: Option<Direction>,
    /// The label of the piece that has to reach the exit.
    pub red: Option<char>,
}

/// The 2x2 piece, if there is just one.
pub fn big_square(layout: &Layout) -> Option<usize> {
    let mut squares = (0..layout.pieces.len()).filter(|&i| layout.pieces[i].is_big_square());
    squares.next().filter(|_| squares.next().is_none())
}

/// Sets the usual goal: the tiles in order, or the red car or the 2x2 piece at the exit.
pub fn assume(
    layout: &mut Layout,
    options: &GoalOptions,
    drawn: Option<Exit>,
) -> Result<Vec<Assumption>, Cause> {
    if layout.is_numbered() {
        layout.goals = tiles::goals(layout, options.blank);
        return match drawn.filter(|exit| !exit.lanes.is_empty()) {
            Some(_) => Err(Cause::ExitForTiles),
            None => Ok(vec![Assumption::NumberedTiles, Assumption::TilesInOrder(options.blank)]),
        };
    }
    let drawn = drawn.filter(|exit| options.exit.is_none_or(|side| side == exit.side));
    let exit = drawn.or(options.exit.map(Exit::on));
    let mut assumed = Vec::new();
    let piece = match options.red.map(Label::Letter) {
        Some(red) => layout
            .pieces
            .iter()
            .position(|it| it.label == red)
            .ok_or(Cause::UnknownGoalPiece(red))?,
        None if layout.rules.rush_hour => {
            let (car, assumption) = rush::red_car(layout, exit.as_ref())?;
            assumed.push(assumption);
            car
        }
        None => big_square(layout).ok_or(Cause::NoGoal)?,
    };
    let (label, is_car) = (layout.pieces[piece].label, layout.rules.rush_hour);
    let exit = match exit {
        Some(exit) => exit,
        None if is_car && layout.pieces[piece].size().0 > 1 => {
            return Err(Cause::UprightRedCar(label));
        }
        None if is_car => Exit::on(Direction::Right),
        None if (layout.width, layout.height()) == (4, 5) => Exit::on(Direction::Down),
        None => return Err(Cause::NoGoal),
    };
    let cells =
        at_exit(layout, &layout.pieces[piece], &exit).ok_or(Cause::MissesExit(label, exit.side))?;
    if cells.iter().any(|&cell| layout.terrain(cell) == Terrain::Wall) {
        return Err(Cause::GoalOnWall(label));
    }
    layout.goals = vec![Goal { piece, cells }];
    assumed.extend(options.exit.is_none().then_some(Assumption::Exit(exit.side)));
    assumed.push(Assumption::PieceAtEdge(label, exit.side));
    Ok(assumed)
}

/// The cells of `piece` when it stands at the exit. A car keeps its lane. Any other piece fills the
/// exit, or else stands at the middle of that side.
fn at_exit(layout: &Layout, piece: &Piece, exit: &Exit) -> Option<Vec<Point>> {
    // Pairs run across the side first, and then towards it.
    let turn = |(rows, columns)| if exit.is_vertical() { (columns, rows) } else { (rows, columns) };
    let corner = (piece.cells[0].row, piece.cells.iter().map(|cell| cell.column).min()?);
    let ((breadth, length), (side, depth)) =
        (turn(piece.size()), turn((layout.height(), layout.width)));
    let lane = match exit.lanes.len() {
        _ if layout.rules.rush_hour => Some(turn(corner).0).filter(|_| breadth == 1)?,
        lanes if lanes == breadth => exit.lanes.start,
        _ => Some((side - breadth) / 2).filter(|_| (side - breadth) % 2 == 0)?,
    };
    let is_near = matches!(exit.side, Direction::Left | Direction::Up);
    let (row, column) = turn((lane, if is_near { 0 } else { depth - length }));
    let moved =
        |at: &Point| Point { row: at.row - corner.0 + row, column: at.column - corner.1 + column };
    let fits = exit.lanes.clone().all(|it| (lane..lane + breadth).contains(&it));
    fits.then(|| piece.cells.iter().map(moved).collect())
}

/// Reads `rows`, whose key is on `line`, in the light of the board that they are a goal for.
pub fn read(rows: &[Row], line: usize, layout: &Layout) -> Result<CellGrid, LayoutError> {
    let (width, count) = (layout.width(), layout.terrain.len());
    let split = if let [row] = *rows { one_line::rows(row) } else { None };
    let rows = split.as_deref().unwrap_or(rows);
    if rows.is_empty() {
        return Err(Cause::NoGoalPiece.at(line));
    } else if layout.is_numbered() {
        return tiles::read_goal(rows, width);
    }
    let mut grid = match *rows {
        [row] if cells::symbols(row.text).count() == count => {
            Grid::folded(row, &cells::symbols(row.text).collect::<Vec<_>>(), width)?
        }
        [row] if let Some(code) = one_line::read_code(row).filter(|_| count == 20) => return code,
        _ => empty::cut(chinese::without_exit(rows))?,
    };
    let is_label = |symbol| layout.pieces.iter().any(|it| it.label == Label::Letter(symbol));
    let has_gates = grid.cells.contains(&'.') || layout.terrain.contains(&Terrain::Gate);
    for symbol in &mut grid.cells {
        if empty::may_be(*symbol) && !is_label(*symbol) && !(*symbol == '-' && has_gates) {
            *symbol = '.';
        }
    }
    // The board's own labels need no notation, though they may look like one.
    let plain = CellGrid::plain(&grid).ok().filter(|grid| has_all(layout, &grid.pieces()));
    plain.map_or_else(|| notation::read_blocks(&grid), Ok)
}

/// Whether `layout` has each of `pieces`, with its label and its shape.
pub fn has_all(layout: &Layout, pieces: &[Piece]) -> bool {
    let is_same = |own: &Piece, it: &Piece| own.label == it.label && own.has_shape(&it.cells);
    pieces.iter().all(|it| layout.pieces.iter().any(|own| is_same(own, it)))
}

/// Whether the pieces of `goal` are known only by their shapes, as those of a code are.
fn is_unlabelled(goal: &CellGrid, layout: &Layout) -> bool {
    goal.cells.iter().any(|&mark| match mark {
        Cell::Unnamed(_) => true,
        Cell::Piece(label @ Label::Letter(letter)) => {
            chinese::is_usual(letter) && layout.pieces.iter().all(|piece| piece.label != label)
        }
        _ => false,
    })
}

/// Each piece of `goal` is the one with its label or, `by_shape`, any that has its shape. If that is
/// left open, the goal's own notation decides.
pub fn set(
    layout: &mut Layout,
    goal: &CellGrid,
    by_shape: Option<bool>,
) -> Result<(), LayoutError> {
    let by_shape = by_shape.unwrap_or_else(|| is_unlabelled(goal, layout));
    let board = (layout.width, layout.height());
    if goal.size() != board {
        return Err(goal.refuse(Cause::GoalSize { goal: goal.size(), board }));
    }
    layout.goals.clear();
    for Piece { label, cells } in goal.pieces() {
        let (pieces, first) = (&layout.pieces, cells[0]);
        let piece = if by_shape {
            let mut alike = (0..pieces.len()).filter(|&piece| pieces[piece].has_shape(&cells));
            layout.rules.by_shape |= alike.clone().count() > 1;
            let spare = alike.find(|&piece| layout.goals.iter().all(|goal| goal.piece != piece));
            spare.ok_or(Cause::SpareGoalPiece)
        } else {
            pieces.iter().position(|it| it.label == label).ok_or(Cause::UnknownGoalPiece(label))
        };
        let piece = piece.map_err(|cause| goal.blame(first, cause))?;
        let label = layout.pieces[piece].label;
        if !layout.pieces[piece].has_shape(&cells) {
            return Err(goal.blame(first, Cause::GoalShape(label)));
        } else if let Some(&cell) = cells.iter().find(|&&at| layout.terrain(at) == Terrain::Wall) {
            return Err(goal.blame(cell, Cause::GoalOnWall(label)));
        }
        layout.goals.push(Goal { piece, cells });
    }
    if layout.goals.is_empty() {
        return Err(goal.refuse(Cause::NoGoalPiece));
    }
    // A goal piece that starts in a gate hides it, so the goal grid may show it instead.
    for (cell, owner) in layout.owners().into_iter().enumerate() {
        let hidden = owner.is_some_and(|piece| layout.is_goal_piece(piece));
        if hidden && goal.cells[cell] == Cell::Bare(Terrain::Gate) {
            layout.terrain[cell] = Terrain::Gate;
        }
    }
    Ok(())
}
