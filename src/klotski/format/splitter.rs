//! Decides where one puzzle ends and the next begins, a line at a time.
//!
//! `Title:` always starts a puzzle. Until there is one, so does a blank line after a grid, or a
//! heading, a comment or a rule after a complete grid. In a list, every line is a puzzle.

use std::collections::VecDeque;

use super::cells::{self, is_number, is_one_symbol};
use super::error::Cause;
use super::line::{Item, Key, Line, LineKind};
use super::notes::Notes;
use super::puzzle::{self, Entry, Settings};
use super::section::{GridLines, Section};
use super::{frame, labels, moves};

#[derive(Default)]
pub struct Splitter {
    settings: Settings,
    /// The puzzles that are finished, and how many there have been.
    pub ready: VecDeque<Entry>,
    count: usize,
    open: Section,
    is_in_solution: bool,
    /// Whether every line is a puzzle.
    is_list: bool,
    /// The key in a comment on the last line.
    label: Option<Key>,
    /// The notes that no puzzle has taken yet.
    notes: Notes,
    /// What has come since the last row.
    interval: Interval,
    /// For a ruled or double-spaced grid, the lines between any two rows, and whether one is blank.
    row_spacing: Option<(usize, bool)>,
    /// In an array that is printed a cell to a line: the line number and the cells of the open row.
    array: Option<(usize, String)>,
}

#[derive(Default)]
struct Interval {
    /// Lines that may belong to this puzzle or to the next.
    held: GridLines,
    lines: usize,
    has_gap: bool,
}

impl Splitter {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn push(&mut self, number: usize, text: &str) {
        let item = Item::of(number, text);
        if let (Some((_, row)), Item::Line(line)) = (&mut self.array, &item)
            && let [cell] = cells::tokens(&line.unwrapped).collect::<Vec<_>>()[..]
            && (is_number(cell) || is_one_symbol(cell))
            && row.len() < 1 << 13
        {
            return row.extend([cell, " "]);
        }
        self.end_array();
        // A note right under a board is about that board. Any other is about the next.
        let is_under_board = !self.interval.has_gap && self.open.start.has_rows();
        if is_under_board && matches!(item, Item::Gap | Item::Key(_)) {
            self.open.notes.append(&mut self.notes);
        }
        if matches!(item, Item::Comment(_) | Item::Line(_) | Item::Key(Key::Ignored)) {
            self.notes.read(number, text);
        }
        let label = self.label.take();
        let is_other =
            matches!(item, Item::Line(_) | Item::Key(Key::Faulty(_) | Key::Start { .. }));
        let goes_on = self.is_in_solution && is_other && moves::has_move(text);
        self.is_in_solution = goes_on || matches!(item, Item::Solution(_));
        match item {
            _ if let Some(moves) = self.open.solutions.last_mut().filter(|_| goes_on) => {
                moves.extend(["\n", text])
            }
            Item::Solution(moves) => self.open.solutions.push(moves),
            Item::Comment(key) => self.label = key.or(label),
            Item::Gap => self.add_gap(),
            Item::Key(key) => self.add_key(number, key),
            Item::Line(line) => {
                // A comment labels a grid only if one follows it directly.
                let is_needed = |key: &Key| {
                    matches!(key, Key::Goal(_)) != self.open.is_in_goal
                        || !self.open.start.has_rows()
                };
                let label = label.filter(|key| line.kind == LineKind::Row && is_needed(key));
                label.into_iter().for_each(|key| self.add_key(number, key));
                self.add_line(line)
            }
        }
        self.array = text.trim_end().ends_with('[').then(|| (number + 1, String::new()));
    }

    /// The second puzzle, once the first is finished and the second seems to have all its rows.
    pub fn second(&self) -> Option<Entry> {
        let height = self.ready.front()?.layout.as_ref().ok()?.height();
        let mut rows = self.open.start.certain_rows();
        let is_over = self.open.title.is_some()
            || rows.clone().filter(|row| row.width() > 1).count() >= height
            || rows.next_back().is_some_and(|row| self.interval.has_gap || self.stands_alone(row));
        self.ready.get(1).cloned().or_else(|| is_over.then(|| self.settings.entry(&self.open, 2)))
    }

    pub fn end_text(&mut self) {
        self.open.notes.append(&mut self.notes);
        self.finish();
    }

    /// Ends the open puzzle, with the lines that are held.
    fn finish(&mut self) {
        self.end_array();
        self.keep_held();
        self.close();
    }

    fn end_array(&mut self) {
        if let Some((number, row)) = self.array.take().filter(|(_, row)| !row.is_empty()) {
            self.add_line(Line::new(number, &row));
        }
    }

    fn keep_held(&mut self) {
        let held = std::mem::take(&mut self.interval).held;
        held.0.into_iter().for_each(|line| self.open.push(line));
    }

    fn add_gap(&mut self) {
        // Every row of a walled goal may look like a comment.
        if self.open.is_in_goal && self.open.title.is_none() && !self.open.grid().has_rows() {
            self.keep_held();
            if puzzle::as_written(&self.open).is_some() {
                self.close();
            }
        }
        // An exit that is drawn or named under a grid is not the next puzzle's.
        let is_exit = |line: &Line| match line.kind {
            LineKind::Prose => frame::named_side(line).is_some(),
            _ => !frame::gaps(line, true).is_empty(),
        };
        let shows_exit = self.interval.held.0.iter().any(is_exit);
        if shows_exit && !self.interval.has_gap && self.open.grid().has_rows() {
            self.keep_held();
            self.row_spacing = None;
        }
        (self.interval.lines, self.interval.has_gap) = (self.interval.lines + 1, true);
    }

    fn add_key(&mut self, number: usize, key: Key) {
        let may_end = self.open.title.is_none() && self.open.grid().has_rows();
        match key {
            Key::Title(_) => self.finish(),
            Key::Start { .. } if self.open.start.has_rows() => self.finish(),
            Key::Name(_) if may_end && self.open.name.is_some() => self.finish(),
            Key::Start { .. } => {}
            Key::Goal(_) if !self.open.has_goal_rows() || self.interval.held.0.is_empty() => {}
            _ if may_end && self.interval.has_gap => self.close(),
            _ => {}
        }
        self.keep_held();
        self.row_spacing = None;
        self.open.add_key(number, key);
    }

    fn add_line(&mut self, line: Line) {
        let last = self.open.grid().certain_rows().next_back();
        if line.kind == LineKind::Row {
            last.cloned().into_iter().for_each(|last| self.end_between(&last, &line));
            self.keep_held();
            self.open.notes.append(&mut self.notes);
            return self.open.push(line);
        }
        // Right under a row of its own width, it may be a row itself.
        let may_be_row = line.kind == LineKind::Edge && last.map(Line::width) == Some(line.width());
        if self.interval.lines == 0 && may_be_row {
            return self.open.push(line);
        }
        self.interval.lines += 1;
        self.interval.held.push(line);
    }

    /// Closes the open puzzle after its `last` row, unless `row` belongs to it.
    fn end_between(&mut self, last: &Line, row: &Line) {
        let spacing = (self.interval.lines, self.interval.has_gap);
        let is_second = self.open.grid().certain_rows().count() == 1;
        let is_size_line = is_second && last.sizes().is_some() && last.width() != row.width();
        if self.continues_list(last, row) {
            let rules = self.open.rules;
            self.close();
            (self.is_list, self.open.rules) = (true, rules);
        } else if self.follows_whole_board(last, row)
            || !is_size_line && self.is_set_apart(last, row)
        {
            self.refuse_unlabelled_goal(last);
            self.close();
        } else if self.row_spacing != Some(spacing) {
            self.row_spacing = (is_second && spacing.0 > 0 && !is_size_line).then_some(spacing);
        }
    }

    fn continues_list(&self, last: &Line, row: &Line) -> bool {
        let is_long = |line: &Line| line.unwrapped.len() >= 16 || line.unwrapped.contains('/');
        let is_pair = || [last, row].iter().all(|it| is_long(it) && self.stands_alone(it));
        let is_full = self.open.start.certain_rows().count() >= GridLines::MAX_ROWS;
        self.open.goal.is_none()
            && (!self.interval.has_gap || self.open.title.is_some())
            && (self.is_list || is_pair() || (is_full && self.stands_alone(row)))
    }

    /// Whether the puzzle is complete, and `row` is the size of the next or follows a one-line goal.
    fn follows_whole_board(&self, last: &Line, row: &Line) -> bool {
        // The first row of a goal grid, such as `ABBC`, may be a valid code by accident.
        let is_like = |start: &Line| {
            self.interval.lines == 0 && [last.width(), row.width()] == [start.width(); 2]
        };
        let may_end = if self.open.grid().certain_rows().count() == 1 {
            self.open.is_in_goal && !self.open.start.certain_rows().nth(1).is_some_and(is_like)
        } else {
            let is_size = matches!(row.sizes().as_deref(), Some([_]));
            is_size && self.open.title.is_none() && last.width() > 2
        };
        may_end && self.is_complete()
    }

    /// Whether the lines between two rows part two puzzles, and are not the spacing of one grid.
    fn is_set_apart(&self, last: &Line, row: &Line) -> bool {
        /// A wider line between blank lines is taken for a board, not a row of a double-spaced grid.
        const WIDEST_SPACED_ROW: usize = 8;
        let Interval { lines, has_gap, .. } = self.interval;
        if lines == 0 || self.open.title.is_some() {
            false
        } else if self.open.grid().certain_rows().count() == 1 {
            let is_alike = last.width() == row.width() && row.width() <= WIDEST_SPACED_ROW;
            (has_gap && !is_alike) || self.stands_alone(last) || self.stands_alone(row)
        } else {
            self.row_spacing != Some((lines, has_gap)) && (has_gap || self.is_complete())
        }
    }

    /// An arrow or a sentence between two grids may lead from a start to its goal.
    fn refuse_unlabelled_goal(&mut self, last: &Line) {
        let has_numbers = cells::tokens(&last.unwrapped).all(is_number);
        let mention = self.interval.held.0.iter().find(|line| match line.kind {
            LineKind::Prose => labels::mentions_goal(&line.unwrapped),
            _ => line.is_arrow() && (has_numbers || line.written.contains(['>', '→'])),
        });
        let lacks_goal = self.open.goal.is_none() && self.settings.goal.is_none();
        if let Some(line) = mention.filter(|_| lacks_goal) {
            self.open.refuse(Cause::GoalOrPuzzle.at(line.number));
        }
    }

    fn is_complete(&self) -> bool {
        self.settings.read(&self.open, self.count + 1).is_ok()
    }

    fn alone(&self, line: &Line) -> Section {
        let start = GridLines(vec![line.clone()]);
        let (rules, notes) = (self.open.rules, self.open.notes.clone());
        Section { line: Some(line.number), rules, notes, start, ..Section::default() }
    }

    /// Whether `line` is a whole board. A short row may be a valid code by accident, and does not count.
    fn stands_alone(&self, line: &Line) -> bool {
        const LEAST_WIDTH: usize = 7;
        cells::joined_rows(line.row()).nth(1).is_some()
            || (line.width() >= LEAST_WIDTH && self.is_board(line))
    }

    fn is_board(&self, line: &Line) -> bool {
        let place = self.count
            + self.open.start.certain_rows().filter(|it| it.number < line.number).count();
        self.settings.read(&self.alone(line), place + 1).is_ok()
    }

    /// Ends the open puzzle, and leaves the lines that are held for the next.
    fn close(&mut self) {
        let open = &self.open;
        let is_puzzle = open.start.has_rows()
            || open.title.is_some()
            || open.error.is_some()
            || !open.is_bare();
        if is_puzzle || puzzle::as_written(open).is_some() {
            let entry = self.settings.entry(open, self.count + 1);
            let list = entry.layout.is_err().then(|| self.listed()).flatten();
            let entries = list.unwrap_or_else(|| vec![entry]);
            self.count += entries.len();
            self.ready.extend(entries);
        }
        (self.open, self.is_list, self.row_spacing) = Default::default();
    }

    /// The rows of the open puzzle as puzzles of their own, if they seem to be a list.
    fn listed(&self) -> Option<Vec<Entry>> {
        let open = &self.open;
        let mut rows: Vec<_> =
            open.start.certain_rows().filter(|it| it.sizes().is_none()).cloned().collect();
        if let [line] = &rows[..] {
            rows =
                cells::joined_rows(line.row()).map(|row| Line::new(row.line, row.text)).collect();
            rows.iter().all(|row| self.stands_alone(row)).then_some(())?;
        }
        // Short rows of one width are a grid, though each may also be a code.
        let is_ragged = rows.iter().any(|row| row.width() != rows[0].width());
        let is_list = rows.len() > 1
            && open.goal.is_none()
            && open.error.is_none()
            && (2 * rows.iter().filter(|row| self.stands_alone(row)).count() >= rows.len()
                || is_ragged && rows.iter().all(|row| self.is_board(row)));
        let entry = |(place, row)| self.settings.entry(&self.alone(row), place);
        is_list.then(|| (self.count + 1..).zip(&rows).map(entry).collect())
    }
}
