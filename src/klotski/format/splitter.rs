//! Decides where one puzzle ends and the next begins, a line at a time.
//!
//! `Title:` always starts a puzzle. Until there is one, so does a blank line after a grid, or a
//! heading, a comment or a rule after a complete grid. In a list, every line is a puzzle.

use std::collections::VecDeque;

use super::cells::{self, is_number, is_one_symbol};
use super::error::Cause;
use super::line::{Item, Key, Line, LineKind};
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
    is_in_goal: bool,
    is_in_solution: bool,
    is_list: bool,
    /// The key in a comment on the last line.
    label: Option<Key>,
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
        let (label, is_in_solution) = (self.label.take(), std::mem::take(&mut self.is_in_solution));
        match item {
            Item::Solution(moves) => self.add_solution(moves),
            Item::Line(_) | Item::Key(Key::Faulty(_) | Key::Start { .. })
                if is_in_solution && moves::has_move(text) =>
            {
                let moves = self.open.solutions.pop().unwrap_or_default();
                self.add_solution(moves + "\n" + text)
            }
            Item::Comment(key) => self.label = key.or(label),
            Item::Gap => self.add_gap(),
            Item::Key(key) => self.add_key(number, key),
            Item::Line(line) => {
                // A comment labels a grid only if one follows it directly.
                let is_needed = |key: &Key| {
                    matches!(key, Key::Goal(_)) != self.is_in_goal || !self.open.start.has_rows()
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

    /// Ends the open puzzle, with the lines that are held.
    pub fn finish(&mut self) {
        self.end_array();
        self.keep_held();
        self.close();
    }

    fn add_solution(&mut self, moves: String) {
        self.open.solutions.push(moves);
        self.is_in_solution = true;
    }

    fn end_array(&mut self) {
        if let Some((number, row)) = self.array.take().filter(|(_, row)| !row.is_empty()) {
            self.add_line(Line::new(number, &row));
        }
    }

    fn block(&mut self) -> &mut GridLines {
        match &mut self.open.goal {
            Some((_, block)) if self.is_in_goal => block,
            _ => &mut self.open.start,
        }
    }

    fn keep_held(&mut self) {
        let held = std::mem::take(&mut self.interval).held;
        self.note_start(held.0.first().map(|line| line.number));
        held.0.into_iter().for_each(|line| self.block().push(line));
    }

    fn note_start(&mut self, line: Option<usize>) {
        if self.open.line == 0 {
            self.open.line = line.unwrap_or(0);
        }
    }

    fn add_gap(&mut self) {
        // Every row of a walled goal may look like a comment.
        if self.is_in_goal && self.open.title.is_none() && !self.block().has_rows() {
            self.keep_held();
            if puzzle::as_written(&self.open).is_some() {
                self.close();
            }
        }
        // An exit that is drawn under a grid is not the next puzzle's.
        let shows_exit =
            self.interval.held.0.iter().any(|line| !frame::gaps(line, true).is_empty());
        if shows_exit && !self.interval.has_gap && self.block().has_rows() {
            self.keep_held();
            self.row_spacing = None;
        }
        (self.interval.lines, self.interval.has_gap) = (self.interval.lines + 1, true);
    }

    fn add_key(&mut self, number: usize, key: Key) {
        let has_rows = self.block().has_rows();
        let is_after_gap = self.interval.has_gap && self.open.title.is_none() && has_rows;
        let has_goal = self.open.goal.as_ref().is_some_and(|(_, block)| block.has_rows());
        match key {
            Key::Title(_) => self.finish(),
            Key::Start { .. } if self.open.start.has_rows() => self.finish(),
            Key::Name(_) if self.open.name.is_some() && has_rows && self.open.title.is_none() => {
                self.finish()
            }
            Key::Start { .. } => {}
            Key::Goal(_) if !has_goal || self.interval.held.0.is_empty() => {}
            _ if is_after_gap => self.close(),
            _ => {}
        }
        self.keep_held();
        self.note_start(Some(number));
        self.row_spacing = None;
        let (open, mut fault, mut row) = (&mut self.open, None, None);
        match key {
            Key::Title(title) => open.title = Some(title),
            Key::Name(name) => open.name = Some(name),
            Key::Rule(rules) => {
                open.rules.rush_hour |= rules.rush_hour;
                open.rules.by_shape |= rules.by_shape;
            }
            Key::Goal(_) if open.goal.as_ref().is_some_and(|(_, block)| block.has_rows()) => {
                fault = Some(Cause::SecondGoal)
            }
            Key::Goal(rest) => {
                open.goal = Some((number, GridLines::default()));
                (self.is_in_goal, self.is_list, row) = (true, false, rest);
            }
            Key::Start { label, rest } => {
                open.is_called_start |= label.is_none();
                open.label = label.or(open.label.take());
                (self.is_in_goal, row) = (false, rest);
            }
            Key::Ignored => {}
            Key::Faulty(cause) => fault = Some(cause),
        }
        if let Some(cause) = fault {
            open.error.get_or_insert(cause.at(number));
        }
        row.into_iter().for_each(|row| self.block().push(row));
    }

    fn add_line(&mut self, line: Line) {
        let last_width = self.block().certain_rows().next_back().map(Line::width);
        if line.kind != LineKind::Row {
            // Right under a row of its own width, it may be a row itself.
            let may_be_row = last_width == Some(line.width()) && line.kind == LineKind::Edge;
            if self.interval.lines == 0 && may_be_row {
                return self.block().push(line);
            }
            self.interval.lines += 1;
            return self.interval.held.push(line);
        }
        self.end_before(&line);
        self.keep_held();
        self.note_start(Some(line.number));
        self.block().push(line);
    }

    /// Closes the open puzzle, unless `row` belongs to it.
    fn end_before(&mut self, row: &Line) {
        /// A wider line between blank lines is taken for a board, not a row of a double-spaced grid.
        const WIDEST_SPACED_ROW: usize = 8;
        let Interval { lines, has_gap, .. } = self.interval;
        let count = self.block().certain_rows().count();
        let Some(last) = &self.block().certain_rows().next_back().cloned() else { return };
        let is_titled = self.open.title.is_some();

        if !self.is_in_goal && self.open.goal.is_none() && (!has_gap || is_titled) {
            let is_long = |line: &Line| line.unwrapped.len() >= 16 || line.unwrapped.contains('/');
            let is_full = count >= GridLines::MAX_ROWS;
            let is_pair = || [last, row].iter().all(|it| is_long(it) && self.stands_alone(it));
            if self.is_list || is_pair() || (is_full && self.stands_alone(row)) {
                let rules = self.open.rules;
                self.close();
                (self.is_list, self.open.rules) = (true, rules);
                return;
            }
        }
        let is_size_line = count == 1 && last.sizes().is_some() && last.width() != row.width();
        let is_next_size = !is_titled
            && count > 1
            && last.width() > 2
            && matches!(row.sizes().as_deref(), Some([_]));
        let keeps_spacing = self.row_spacing == Some((lines, has_gap));
        // The first row of a goal grid, such as `ABBC`, may be a valid code by accident.
        let is_like_start =
            self.open.start.certain_rows().nth(1).is_some_and(|second| {
                lines == 0 && [last.width(), row.width()] == [second.width(); 2]
            });
        let is_one_line_goal = self.is_in_goal && count == 1 && !is_like_start;
        let is_over = if (is_next_size || is_one_line_goal) && self.is_complete() {
            true
        } else if lines == 0 || is_titled || is_size_line {
            false
        } else if count == 1 {
            let is_row =
                !has_gap || (last.width() == row.width() && row.width() <= WIDEST_SPACED_ROW);
            !is_row || self.stands_alone(last) || self.stands_alone(row)
        } else {
            !keeps_spacing && (has_gap || self.is_complete())
        };
        if !is_over {
            let is_regular = keeps_spacing || (count == 1 && lines > 0 && !is_size_line);
            self.row_spacing = is_regular.then_some((lines, has_gap));
            return;
        }
        // An arrow between two grids may lead from a start to its goal.
        let has_numbers = cells::tokens(&last.unwrapped).all(is_number);
        let mention = self.interval.held.0.iter().find(|line| match line.kind {
            LineKind::Prose => labels::mentions_goal(&line.unwrapped),
            _ => {
                line.exit.is_some()
                    && line.width() == 0
                    && (has_numbers || line.written.contains(['>', '→']))
            }
        });
        if let Some(line) =
            mention.filter(|_| self.open.goal.is_none() && self.settings.goal.is_none())
        {
            self.open.error.get_or_insert(Cause::GoalOrPuzzle.at(line.number));
        }
        self.close();
    }

    fn is_complete(&self) -> bool {
        self.settings.read(&self.open, self.count + 1).is_ok()
    }

    fn alone(&self, line: &Line) -> Section {
        let start = GridLines(vec![line.clone()]);
        Section { line: line.number, rules: self.open.rules, start, ..Section::default() }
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
            match entry.layout.is_err().then(|| self.listed()).flatten() {
                Some(list) => {
                    for section in list {
                        self.hand_out(self.settings.entry(&section, self.count + 1));
                    }
                }
                None => self.hand_out(entry),
            }
        }
        (self.open, self.is_in_goal, self.is_list, self.row_spacing) = Default::default();
    }

    /// The rows of the open puzzle as puzzles of their own, if they seem to be a list.
    fn listed(&self) -> Option<Vec<Section>> {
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
        is_list.then(|| rows.iter().map(|row| self.alone(row)).collect())
    }

    fn hand_out(&mut self, entry: Entry) {
        self.ready.push_back(entry);
        self.count += 1;
    }
}
