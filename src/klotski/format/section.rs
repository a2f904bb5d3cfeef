//! The lines of one puzzle, and which of them are the rows of its grids.

use super::cells;
use super::error::{Cause, LayoutError};
use super::grid::{Row, usual};
use super::line::{Key, Line, LineKind};
use super::notes::Notes;
use crate::klotski::layout::{Layout, Rules};

#[derive(Clone, Default)]
pub struct Section {
    /// The line on which it starts.
    pub line: Option<usize>,
    /// From a `Title:` key.
    pub title: Option<String>,
    /// From any other heading.
    pub label: Option<String>,
    /// Whether a label such as `Initial state:` calls the board a start.
    pub is_called_start: bool,
    pub name: Option<String>,
    /// The text of each `Solution:`.
    pub solutions: Vec<String>,
    pub rules: Rules,
    pub notes: Notes,
    pub start: GridLines,
    /// The line of the `Goal:` key, and what follows it.
    pub goal: Option<(usize, GridLines)>,
    /// Whether the next row belongs to the goal.
    pub is_in_goal: bool,
    /// The first fault among its keys.
    pub error: Option<LayoutError>,
}

impl Section {
    /// Whether it has neither a goal nor a rule.
    pub fn is_bare(&self) -> bool {
        self.goal.is_none() && self.rules == Rules::default()
    }

    /// The grid that the next row belongs to.
    pub fn grid(&self) -> &GridLines {
        self.goal.as_ref().filter(|_| self.is_in_goal).map_or(&self.start, |(_, goal)| goal)
    }

    pub fn push(&mut self, line: Line) {
        self.line.get_or_insert(line.number);
        match &mut self.goal {
            Some((_, goal)) if self.is_in_goal => goal.push(line),
            _ => self.start.push(line),
        }
    }

    pub fn has_goal_rows(&self) -> bool {
        self.goal.as_ref().is_some_and(|(_, goal)| goal.has_rows())
    }

    pub fn add_key(&mut self, number: usize, key: Key) {
        self.line.get_or_insert(number);
        match key {
            Key::Title(title) => self.title = Some(title),
            Key::Name(name) => self.name = Some(name),
            Key::Rule(rules) => {
                self.rules.rush_hour |= rules.rush_hour;
                self.rules.by_shape |= rules.by_shape;
            }
            Key::Goal(_) if self.has_goal_rows() => self.refuse(Cause::SecondGoal.at(number)),
            Key::Goal(rest) => {
                self.goal = Some((number, GridLines(Vec::from_iter(rest))));
                self.is_in_goal = true;
            }
            Key::Start { label, rest } => {
                self.is_called_start |= label.is_none();
                self.label = label.or(self.label.take());
                self.is_in_goal = false;
                rest.into_iter().for_each(|row| self.push(row));
            }
            Key::Ignored => {}
            Key::Faulty(cause) => self.refuse(cause.at(number)),
        }
    }

    pub fn refuse(&mut self, error: LayoutError) {
        self.error.get_or_insert(error);
    }
}

/// The lines of one grid, with the comments and borders among them.
#[derive(Clone, Default)]
pub struct GridLines(pub Vec<Line>);

impl GridLines {
    /// The most rows that are kept: those of the tallest board, its size lines, and one too many.
    pub const MAX_ROWS: usize = Layout::MAX_SIDE + 4;
    const MAX_LINES: usize = 4 * Self::MAX_ROWS;

    pub fn push(&mut self, line: Line) {
        if self.0.len() >= Self::MAX_LINES {
            self.0.retain(|line| line.kind == LineKind::Row);
        }
        if self.certain_rows().count() < Self::MAX_ROWS {
            self.0.push(line);
        }
    }

    /// The lines that are neither comments nor borders.
    pub fn certain_rows(&self) -> impl DoubleEndedIterator<Item = &Line> + Clone {
        self.0.iter().filter(|line| line.kind == LineKind::Row)
    }

    pub fn has_rows(&self) -> bool {
        self.certain_rows().next().is_some()
    }

    /// Every line as it is written, if each could be a row of a `.klo` grid.
    pub fn as_written(&self) -> Option<Vec<Row<'_>>> {
        let is_plain = |it: char| it.is_alphanumeric() || it.is_whitespace() || ".#-".contains(it);
        let rows = self.0.iter().map(|line| Row { line: line.number, text: &line.written });
        (!self.0.is_empty() && self.0.iter().all(|line| line.written.chars().all(is_plain)))
            .then(|| rows.collect())
    }

    /// The rows of the grid, unwrapped. In a puzzle that `has_goal`, one may be all gates or blanks.
    pub fn rows(&self, has_goal: bool) -> Vec<Row<'_>> {
        let sure: Vec<_> = self.certain_rows().collect();
        let sure = &sure[size_lines(&sure)..];
        let width = usual(&sure.iter().map(|line| line.width()).collect::<Vec<_>>());
        let is_used = |symbol| sure.iter().any(|line| line.unwrapped.contains(symbol));
        let are_numbers =
            sure.iter().all(|line| cells::tokens(&line.unwrapped).all(cells::is_number));
        let is_row = |line: &&Line| match line.kind {
            LineKind::Row => sure.iter().any(|row| std::ptr::eq(*row, *line)),
            LineKind::Edge if Some(line.width()) == width => {
                let is_bare = has_goal && !line.unwrapped.contains('|');
                let is_cell = |it: char| is_used(it) || is_bare && "#-_".contains(it);
                (line.unwrapped.contains(char::is_alphanumeric) && !are_numbers)
                    || cells::symbols(&line.unwrapped).all(is_cell)
            }
            _ => false,
        };
        self.0.iter().filter(is_row).map(Line::row).collect()
    }

    /// A short line of prose right above the grid.
    pub fn heading(&self) -> Option<&str> {
        const LONGEST: usize = 60;
        let above = self.0.iter().take_while(|line| line.kind != LineKind::Row);
        let text = above.filter(|line| line.kind == LineKind::Prose).last()?.written.trim();
        let is_sentence =
            text.ends_with(['.', ':', '?', '!', '。']) || text.contains([',', '|', '\t']);
        (!is_sentence && text.chars().count() <= LONGEST).then(|| text.trim_matches(['*', '_']))
    }
}

/// How many of the first lines are a header: the size of the grid, or the number of its pieces.
fn size_lines(rows: &[&Line]) -> usize {
    let count = rows.iter().take_while(|line| line.sizes().is_some()).count();
    let Some(first) = rows.get(count) else {
        // A board two tiles wide has such rows all the way down.
        return usize::from(rows.len() > 2 && rows[0].width() == 1 && rows[1].width() == 2);
    };
    let size = [first.width(), rows.len() - count];
    let has_numbers = cells::tokens(&first.unwrapped).any(cells::is_number);
    // Above tiles, two numbers that are not the size are a row that has lost a tile.
    let is_size = |line: &&&Line| match line.sizes().unwrap_or_default()[..] {
        _ if line.width() == first.width() && !line.unwrapped.contains(['x', 'X', '×']) => false,
        [a, b] if has_numbers && size[1] > 1 => [a, b] == size || [b, a] == size,
        _ => true,
    };
    rows[..count].iter().take_while(is_size).count()
}
