//! Makes a layout of the lines of one puzzle.

use super::assumption::Assumption;
use super::cell_grid::CellGrid;
use super::error::{Cause, LayoutError};
use super::frame::{self, Exit};
use super::goal::{self, GoalOptions};
use super::grid::{Grid, Row};
use super::notation::{self, Clues};
use super::section::{GridLines, Section};
use super::{cells, chinese, empty, one_line, shapes, tiles};
use crate::klotski::layout::{Layout, Rules};

/// A layout, and what was assumed to read it.
type Reading = (Layout, Vec<Assumption>);

/// One sliding-block puzzle of a file, which may be invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The title, if the file gives one.
    pub title: Option<String>,
    /// The short name from a `Name:` line.
    pub name: Option<String>,
    /// The line on which it starts, from 1.
    pub line: usize,
    #[doc(hidden)]
    pub layout: Result<Layout, LayoutError>,
    /// What had to be assumed to read it. It is empty if the puzzle is invalid.
    pub assumed: Vec<Assumption>,
    /// The moves of each `Solution:`, unchecked.
    pub solutions: Vec<String>,
    /// Whether it has neither a `Title:` nor a goal, so that it could be half of a puzzle.
    pub(super) is_bare: bool,
    pub(super) is_called_start: bool,
}

impl Entry {
    pub(crate) fn of_layout(layout: Layout, title: Option<String>) -> Self {
        let (name, assumed, solutions, is_bare, is_called_start) = Default::default();
        Self {
            title,
            name,
            line: 1,
            layout: Ok(layout),
            assumed,
            solutions,
            is_bare,
            is_called_start,
        }
    }

    pub(super) fn invalid(cause: Cause) -> Self {
        let section = Section { error: Some(cause.at(1)), ..Section::default() };
        Settings::default().entry(&section, 1)
    }

    /// Notes that `next` could be this puzzle's goal. Where its label suggests so, it is a fault.
    pub(super) fn compare_with_next(&mut self, next: &Self) {
        let (Ok(layout), Ok(other)) = (&self.layout, &next.layout) else { return };
        // A goal may leave pieces out.
        let has_same_pieces =
            layout.terrain == other.terrain && goal::has_all(layout, &other.pieces);
        let is_in_order = other.is_numbered() && other.pieces.is_sorted_by_key(|piece| piece.label);
        let has_label = next.title.as_ref().is_some_and(|title| !title.contains(char::is_numeric));
        if !(self.is_bare && next.is_bare && has_same_pieces) || next.is_called_start {
            return;
        }
        if has_label && (self.is_called_start || is_in_order) {
            (self.layout, self.assumed) = (Err(Cause::GoalOrPuzzle.at(next.line)), Vec::new());
        } else {
            self.assumed.push(Assumption::NextGridIsPuzzle);
        }
    }
}

/// What holds for every puzzle of a file.
#[derive(Default)]
pub struct Settings {
    pub options: GoalOptions,
    pub goal: Option<GivenGoal>,
}

/// A goal that takes the place of each puzzle's own.
pub struct GivenGoal {
    pub lines: GridLines,
    /// Its labels mean nothing, as it is a built-in layout.
    pub is_by_shape: bool,
}

impl Settings {
    /// `place` is where the puzzle stands in its file, from 1.
    pub fn entry(&self, section: &Section, place: usize) -> Entry {
        let heading = || section.start.heading().filter(|_| as_written(section).is_none());
        let title = section.title.as_deref().or(section.label.as_deref()).or_else(heading);
        let (layout, assumed) = match self.read(section, place) {
            Ok((layout, assumed)) => (Ok(layout), assumed),
            Err(error) => (Err(error), Vec::new()),
        };
        // `Solution: 81 moves` is a note.
        let is_note = |text: &str| {
            ["", "moves", "steps"]
                .contains(&text.trim_start_matches(char::is_numeric).trim_start_matches(' '))
                && !cells::is_number(text)
        };
        let solutions =
            section.solutions.iter().map(|text| text.trim()).filter(|text| !is_note(text));
        Entry {
            title: title.filter(|title| !title.is_empty()).map(str::to_owned),
            name: section.name.clone(),
            line: section.line.unwrap_or(1),
            layout,
            assumed,
            solutions: solutions.map(str::to_owned).collect(),
            is_bare: section.title.is_none() && section.goal.is_none() && self.goal.is_none(),
            is_called_start: section.is_called_start,
        }
    }

    pub fn read(&self, section: &Section, place: usize) -> Result<Reading, LayoutError> {
        if let Some(error) = &section.error {
            return Err(error.clone());
        }
        let first_line = section.line.unwrap_or(1);
        let mut options = self.options.clone();
        let ((mut layout, mut assumed), exit) = match as_written(section) {
            Some(layout) => ((layout, Vec::new()), None),
            None => self.unwrapped(section, &mut options, place)?,
        };
        if let Some(GivenGoal { lines, is_by_shape }) = &self.goal {
            goal::read(&lines.rows(true), 1, &layout)
                .and_then(|grid| goal::set(&mut layout, &grid, is_by_shape.then_some(true)))
                .map_err(|error| Cause::GivenGoal(error.cause.into()).at(first_line))?;
        } else if section.goal.is_none() {
            let line = section.start.certain_rows().next().map_or(first_line, |row| row.number);
            assumed.extend(goal::assume(&mut layout, &options, exit).map_err(|it| it.at(line))?);
        }
        Ok((layout, assumed))
    }

    /// The layout has a goal only if the section has its own, and none is given for all.
    /// A red car that its notes name goes into `options`.
    fn unwrapped(
        &self,
        section: &Section,
        options: &mut GoalOptions,
        place: usize,
    ) -> Result<(Reading, Option<Exit>), LayoutError> {
        let has_goal = section.goal.is_some() || self.goal.is_some();
        let mut start = section.start.clone();
        // A goal grid shows the walls too, so with one they stay part of the board.
        let has_ring = !has_goal && frame::redraw_walls(&mut start);
        let mut marks = frame::take_marks(&mut start, has_goal);
        if !has_goal && options.exit.is_none() {
            marks.extend(section.notes.exits.iter().map(|&(side, line)| (line, Exit::on(side))));
        }
        let exit = frame::exit(marks)?;
        if !has_goal && options.red.is_none() {
            options.red = section.notes.red_car()?;
        }
        let rows = start.rows(has_goal);
        let own_goal = section.goal.as_ref().map(|(line, block)| (*line, block.rows(true)));
        // A grid with a goal of its own is `.klo`, where only a rule makes vehicles of the pieces.
        let is_klo = own_goal.is_some() && rows.len() > 1;
        let clues = Clues {
            has_goal,
            has_exit: !has_goal
                && (exit.is_some() || options.exit.is_some() || options.red.is_some()),
            has_gates: own_goal.as_ref().is_some_and(|(_, goal)| has_gates(&rows, goal)),
            is_rush_hour: (section.rules.rush_hour || is_klo).then_some(section.rules.rush_hour),
            place,
        };
        let mut board = match rows[..] {
            [] => return Err(Cause::NoGrid.at(section.line.unwrap_or(1))),
            [row] => one_line::read(row, clues).or_else(|error| {
                let is_unknown = error.cause == Cause::UnknownNotation || row.text.contains('.');
                let is_one_row = has_goal && is_unknown && !row.text.contains('/');
                if is_one_row { notation::read_rows(&rows, clues) } else { Err(error) }
            })?,
            _ => {
                let split: Vec<_> = rows.iter().copied().flat_map(cells::joined_rows).collect();
                notation::read_rows(if split.is_empty() { &rows } else { &split }, clues)?
            }
        };
        let rush_hour = section.rules.rush_hour || board.assumed.contains(&Assumption::RushHour);
        let mut layout = board.without_goals(Rules { rush_hour, ..section.rules })?;
        if let Some((line, goal)) = own_goal.filter(|_| self.goal.is_none()) {
            // In `.klo` the soldiers of the two grids correspond in reading order.
            let is_labelled = has(&rows, chinese::is_soldier);
            let grid = goal::read(&goal, line, &layout)?;
            goal::set(&mut layout, &grid, is_labelled.then_some(false))?;
        }
        board.assumed.extend(has_ring.then_some(Assumption::WallsAreFrame));
        Ok(((layout, board.assumed), exit))
    }
}

/// The puzzle, if it is plain `.klo`. Nothing is then unwrapped or guessed, so that `#`, `-`, `0`
/// and `o` always mean there what that format says.
pub fn as_written(section: &Section) -> Option<Layout> {
    let grid = |rows: &[Row]| Grid::new(rows, cells::unspaced(rows)).ok();
    let plain = |symbols: &Grid<char>| CellGrid::plain(symbols).ok();
    let rows = section.start.as_written()?;
    let goal_rows = match &section.goal {
        Some((_, block)) => Some(block.as_written()?),
        None => None,
    };
    let start = grid(&rows)?;
    let has_keys = section.title.is_some() || !section.is_bare();
    let is_other_notation = has(&rows, chinese::is_soldier)
        || !has_keys && (has(&rows, chinese::is_distinctive) || shapes::matches(&start));
    let shows_empty_cells = start.cells.contains(&'.')
        || match &goal_rows {
            Some(goal) if start.cells.contains(&'-') => has_gates(&rows, goal),
            Some(_) if matches!(tiles::read(&rows), Some(Ok(_))) => false,
            Some(goal) => has(goal, |it| it == '.') || !has(&rows, empty::is_likely),
            None => has_keys && !has(&rows, empty::may_be),
        };
    if is_other_notation || !shows_empty_cells {
        return None;
    }

    let mut layout = plain(&start)?.without_goals(section.rules).ok()?;
    match goal_rows {
        Some(rows) => goal::set(&mut layout, &plain(&grid(&rows)?)?, Some(false)).ok()?,
        None if section.rules.rush_hour || start.size() != (4, 5) => return None,
        None => goal::big_square(&layout).map(drop)?,
    }
    Some(layout)
}

fn has(rows: &[Row], is_sought: fn(char) -> bool) -> bool {
    rows.iter().any(|row| row.text.contains(is_sought))
}

/// Gates stay where they are, so a goal that is filled up with `-` means empty cells by it.
fn has_gates(start: &[Row], goal: &[Row]) -> bool {
    let dashes = |rows: &[Row]| rows.iter().map(|row| row.text.matches('-').count()).sum::<usize>();
    has(goal, |it| it == '.') || dashes(goal) <= dashes(start)
}
