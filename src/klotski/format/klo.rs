//! The `.klo` format: keys that divide a file into puzzles, and grids of one character a cell.

use super::error::{Cause, LayoutError};
use super::sketch::{Line, Mark, Sketch};
use crate::klotski::layout::Rules;

/// The lines of one puzzle, or of one list of one-line puzzles.
#[derive(Default)]
pub struct Section<'a> {
    pub(super) line: usize,
    pub(super) title: Option<&'a str>,
    pub(super) name: Option<&'a str>,
    pub(super) rules: Rules,
    pub(super) start: Vec<Line<'a>>,
    /// The line of the `Goal:` key, and the rows after it.
    pub(super) goal: Option<(usize, Vec<Line<'a>>)>,
    /// The first fault among its keys.
    pub(super) error: Option<LayoutError>,
}

/// `Title:` starts a puzzle. Until there is one, so does a blank line after a grid.
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut after_gap = false;
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (number, text) in (1..).zip(lines) {
        // Files that were joined end to end have byte order marks in the middle.
        let line = Line { number, text: text.trim_start_matches('\u{feff}') };
        match line.text.trim_start().chars().next() {
            None => after_gap = true,
            Some(';') => {}
            Some(_) => {
                let field = field(line.text);
                let starts_anew = match (field, sections.last_mut()) {
                    (_, None) => true,
                    (Some((key, _)), _) if key.eq_ignore_ascii_case("title") => true,
                    (Some((key, _)), _) if key.eq_ignore_ascii_case("goal") => false,
                    (_, Some(open)) => after_gap && open.title.is_none() && !open.rows().is_empty(),
                };
                if starts_anew {
                    sections.push(Section { line: number, ..Section::default() });
                }
                let last = sections.len() - 1;
                sections[last].add(line, field);
                after_gap = false;
            }
        }
    }
    sections
}

/// The two sides of `Key: value`.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once([':', '：'])?;
    let key = key.trim();
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic());
    (is_word && !key.eq_ignore_ascii_case("short")).then(|| (key, value.trim()))
}

impl<'a> Section<'a> {
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.name.into_iter().chain(self.title)
    }

    /// Whether it has neither a goal nor a rule.
    pub(super) fn is_bare(&self) -> bool {
        self.goal.is_none() && self.rules == Rules::default() && self.error.is_none()
    }

    /// The grid that is being written.
    fn rows(&mut self) -> &mut Vec<Line<'a>> {
        self.goal.as_mut().map_or(&mut self.start, |(_, rows)| rows)
    }

    fn add(&mut self, line: Line<'a>, field: Option<(&str, &'a str)>) {
        match field {
            None => self.rows().push(line),
            Some((key, value)) => {
                if let Err(cause) = self.set(key, line.with(value)) {
                    self.error.get_or_insert(cause.at(line.number));
                }
            }
        }
    }

    fn set(&mut self, key: &str, value: Line<'a>) -> Result<(), Cause> {
        let excerpt = |text: &str| text.chars().take(24).collect();
        match key.to_ascii_lowercase().as_str() {
            "title" => self.title = Some(value.text),
            "name" => self.name = Some(value.text),
            "author" | "comment" | "date" | "note" | "source" => {}
            "goal" if self.goal.is_some() => return Err(Cause::SecondGoal),
            "goal" => {
                let first_row = (!value.text.is_empty()).then_some(value);
                self.goal = Some((value.number, first_row.into_iter().collect()));
            }
            "rule" => {
                for rule in value.text.split([',', ' ', '\t']).filter(|rule| !rule.is_empty()) {
                    match rule.to_ascii_lowercase().as_str() {
                        "rush-hour" => self.rules.rush_hour = true,
                        "by-shape" => self.rules.by_shape = true,
                        _ => return Err(Cause::UnknownRule(excerpt(value.text))),
                    }
                }
            }
            // Skipping a misspelt `Rule` would answer another puzzle than the one meant.
            _ => return Err(Cause::UnknownKey(excerpt(key))),
        }
        Ok(())
    }
}

pub fn sketch(rows: &[Line]) -> Result<Sketch, LayoutError> {
    Sketch::draw(rows, Line::symbols, |symbol, _| Mark::plain(symbol))
}
