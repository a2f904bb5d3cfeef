//! The lines of a text, with comment blocks marked and wrapping taken off.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::ops::Range;
use std::sync::Arc;

use super::keys::{closes_comment, opens_comment};
use super::legend::Legend;
use super::rows;
use super::wrapping::{self, Unwrapped};
use super::xsb::{self, RowStart};
use crate::sokoban::level::Level;
use crate::text::tokens::is_cell;
use crate::text::wrapping::quote_marks;

/// UTF-8, in lines that end in LF.
pub type Text<'a> = Box<dyn BufRead + Send + 'a>;

/// How far the end of a `Comment:` block is looked for. Until it is found, the lines have to be held.
const MAX_COMMENT_LINES: usize = 5000;

/// A line that holds several rows comes once for each, and only the first has its text.
#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    /// As the file has it, with its line end.
    pub raw: String,
    /// How deeply it is quoted in a reply.
    pub depth: usize,
    /// The bytes that are left without its quote marks and trailing blanks.
    text: Range<usize>,
    /// Whether it is part of a `Comment:` block, in which nothing has a meaning.
    pub in_comment: bool,
    pub unwrapped: Option<Unwrapped>,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.raw[self.text.clone()]
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_empty() && !self.in_comment
    }

    /// What is left of it for a board.
    pub fn row(&self) -> &str {
        match &self.unwrapped {
            _ if self.in_comment => "",
            Some(row) => row.text.trim_end(),
            None => self.text(),
        }
    }

    pub fn is_string(&self) -> bool {
        self.unwrapped.as_ref().is_some_and(|row| row.is_string)
    }

    pub fn is_wrapped(&self) -> bool {
        self.depth > 0 || self.unwrapped.is_some()
    }

    pub fn row_start(&self) -> RowStart {
        let margin = self.unwrapped.as_ref().map_or(Some(0), |row| row.margin);
        RowStart { line: self.number, margin: margin.map(|margin| self.text.start + margin) }
    }

    /// As a note of a level that is quoted `depth` deep.
    pub fn note(&self, depth: usize) -> &str {
        match self.depth {
            1.. if self.depth == depth => self.text().strip_prefix(' ').unwrap_or(self.text()),
            _ => xsb::trim(&self.raw),
        }
    }
}

pub struct Lines<'a> {
    text: Text<'a>,
    legend: Option<Arc<Legend>>,
    count: usize,
    /// The later rows of the last line, and lines read in search of the end of a comment or an array.
    ahead: VecDeque<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(text: Text<'a>, legend: Option<Arc<Legend>>) -> Self {
        Self { text, legend, count: 0, ahead: VecDeque::new() }
    }

    pub fn read_line(&mut self) -> io::Result<Option<Line>> {
        self.peek(0)?;
        let Some(mut line) = self.ahead.pop_front() else { return Ok(None) };
        if rows::is_bare_xsb(line.text()) {
            return Ok(Some(line));
        }
        if !line.in_comment && opens_comment(line.text()) {
            line.in_comment = self.mark_comment(line.depth)?;
        }
        if !line.in_comment && line.text().trim_start() == "[" {
            line.unwrapped = self.join_cells(&mut line.raw)?;
        } else if !line.in_comment {
            let mut rows = wrapping::unwrap(line.text(), self.legends()).into_iter();
            line.unwrapped = rows.next();
            let Line { number, depth, .. } = line;
            for unwrapped in rows.rev().map(Some) {
                self.ahead.push_front(Line { number, depth, unwrapped, ..Line::default() });
            }
        }
        Ok(Some(line))
    }

    /// The legend that was asked for, or else the named ones.
    pub fn legends(&self) -> &[Legend] {
        self.legend.as_deref().map_or_else(|| Legend::named(), std::slice::from_ref)
    }

    /// A line that has not been given yet. `index` is at most one past those that have been read.
    fn peek(&mut self, index: usize) -> io::Result<Option<&Line>> {
        let mut raw = String::with_capacity(24);
        if index == self.ahead.len() && self.text.read_line(&mut raw)? > 0 {
            self.count += 1;
            let (depth, marks) = quote_marks(&raw);
            let end = raw.trim_end().len();
            let text = end - xsb::trim(&raw[marks..]).len()..end;
            self.ahead.push_back(Line { number: self.count, raw, depth, text, ..Line::default() });
        }
        Ok(self.ahead.get(index))
    }

    /// The row of an array that is printed a cell to a line, from after its `[`. Its lines are moved
    /// to `raw`.
    fn join_cells(&mut self, raw: &mut String) -> io::Result<Option<Unwrapped>> {
        let mut text = String::new();
        for index in 0..=Level::MAX_SIDE {
            let Some(line) = self.peek(index)? else { break };
            match line.text().trim_start().trim_end_matches(',').trim_matches('"') {
                "]" if index > 0 => {
                    raw.extend(self.ahead.drain(..=index).map(|line| line.raw));
                    text.pop();
                    return Ok(Some(Unwrapped { text, margin: None, is_string: true }));
                }
                cell if cell != "[" && is_cell(cell) => text.extend([cell, ","]),
                _ => break,
            }
        }
        Ok(None)
    }

    /// Marks the lines up to the end of the block, unless another starts first or none comes.
    fn mark_comment(&mut self, depth: usize) -> io::Result<bool> {
        for index in 0..MAX_COMMENT_LINES {
            let Some(line) = self.peek(index)? else { break };
            if line.depth == depth && opens_comment(line.text()) {
                break;
            }
            if line.depth == depth && closes_comment(line.text()) {
                self.ahead.range_mut(..=index).for_each(|line| line.in_comment = true);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
