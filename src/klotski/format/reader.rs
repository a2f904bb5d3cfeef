//! Lines go in, and puzzles come out one at a time.

use super::built_in;
use super::error::Cause;
use super::goal::GoalOptions;
use super::line::{Item, Key, Line, LineKind};
use super::puzzle::{Entry, GivenGoal, Settings};
use super::section::GridLines;
use super::splitter::Splitter;
use crate::text::foreign::Foreign;

/// How to read layouts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    pub options: GoalOptions,
    /// A goal for every puzzle, in place of its own, in any notation that a layout may have.
    pub goal: Option<String>,
}

impl Reader {
    /// The puzzles in `lines`, read as they are asked for. It holds one puzzle's lines at a time.
    /// A puzzle is given once the next has begun, since a `Goal:` or a `Rule:` may still follow it.
    pub fn entries<Lines: Iterator<Item: AsRef<str>>>(&self, lines: Lines) -> Entries<Lines> {
        let splitter = Splitter::new(self.settings());
        Entries { splitter, lines: Some(lines), number: 0, head: Some(String::new()) }
    }

    /// Every puzzle in a file. One that cannot be read costs none of the others.
    pub fn read(&self, text: &str) -> Vec<Entry> {
        self.entries(text.lines()).collect()
    }

    /// A built-in name or one layout, as a person would give it on the command line.
    pub fn read_argument(&self, text: &str) -> Entry {
        let built_in = built_in::find(text);
        let mut entries = self.read(built_in.unwrap_or(text));
        let mut entry = match entries.pop() {
            Some(entry) if entries.is_empty() => entry,
            Some(_) => Entry::invalid(Cause::SeveralLayouts),
            None => Entry::invalid(Cause::UnknownNotation),
        };
        if let Err(error) = &mut entry.layout {
            let is_word = built_in.is_none() && text.chars().all(|it| it.is_ascii_lowercase());
            if error.cause == Cause::UnknownNotation || is_word {
                error.cause = Cause::UnknownName { nearest: built_in::nearest(text) };
            }
        }
        entry
    }

    fn settings(&self) -> Settings {
        let goal = self.goal.as_deref().map(|text| {
            let built_in = built_in::find(text);
            let mut lines = GridLines::default();
            for (number, line) in (1..).zip(built_in.unwrap_or(text).split(['\n', '\r'])) {
                match Item::of(number, line) {
                    // Of a whole puzzle, only the goal is wanted.
                    Item::Key(Key::Goal(rest)) => lines = GridLines(rest.into_iter().collect()),
                    Item::Key(Key::Start { rest: Some(line), .. }) | Item::Line(line) => {
                        lines.push(line)
                    }
                    _ => {}
                }
            }
            // One line is the goal, whatever it looks like.
            if let [Line { kind, .. }] = &mut lines.0[..] {
                *kind = LineKind::Row;
            }
            GivenGoal { lines, is_by_shape: built_in.is_some() }
        });
        Settings { options: self.options.clone(), goal }
    }
}

/// See [`Reader::entries`].
pub struct Entries<Lines> {
    splitter: Splitter,
    /// `None` once the text has ended or has been refused.
    lines: Option<Lines>,
    /// That of the last line.
    number: usize,
    /// The start of the text, until the first puzzle has been given.
    head: Option<String>,
}

impl<Lines: Iterator<Item: AsRef<str>>> Entries<Lines> {
    /// Says whether there was a line.
    fn read_line(&mut self) -> bool {
        let Some(text) = self.lines.as_mut().and_then(Iterator::next) else {
            self.lines = None;
            self.splitter.finish();
            return false;
        };
        for line in text.as_ref().trim_end_matches('\r').split('\r') {
            self.number += 1;
            self.splitter.push(self.number, line);
            let head = self.head.as_mut().filter(|head| head.len() < Foreign::HEAD_BYTES);
            head.into_iter().for_each(|head| head.extend([line, "\n"]));
        }
        true
    }

    /// What follows the first puzzle may show that the text is of another kind, or that the second
    /// grid could be its goal.
    fn judge_first(&mut self) {
        while !self.can_judge_first() && self.read_line() {}
        let (head, splitter) = (self.head.take().unwrap_or_default(), &mut self.splitter);
        let is_valid = |entry: &Entry| entry.layout.is_ok();
        let is_suspect = !splitter.ready.front().is_some_and(is_valid) || head.contains('\0');
        let kind = is_suspect.then(|| Foreign::of(&head)).flatten().filter(|kind| match kind {
            Foreign::SlidingBlocks => false,
            Foreign::PieceList => !splitter.ready.iter().any(is_valid),
            _ => true,
        });
        if let Some(kind) = kind {
            (self.lines, *splitter) = (None, Splitter::default());
            splitter.ready.push_back(Entry::invalid(Cause::Foreign(kind)));
        } else if let Some(second) = splitter.second() {
            splitter.ready[0].compare_with_next(&second);
        }
    }

    fn can_judge_first(&self) -> bool {
        let ready = &self.splitter.ready;
        let is_full = self.head.as_ref().is_some_and(|head| head.len() >= Foreign::HEAD_BYTES);
        match ready.front() {
            None => false,
            Some(first) if first.layout.is_err() => {
                is_full || ready.iter().any(|it| it.layout.is_ok())
            }
            Some(first) => !first.is_bare || self.splitter.second().is_some(),
        }
    }
}

impl<Lines: Iterator<Item: AsRef<str>>> Iterator for Entries<Lines> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.head.is_some() {
            self.judge_first();
        }
        while self.splitter.ready.is_empty() && self.read_line() {}
        self.splitter.ready.pop_front()
    }
}
