//! Lines go in, and puzzles come out one at a time.

use std::io::{self, BufRead};

use super::built_in;
use super::error::Cause;
use super::goal::GoalOptions;
use super::line::{Item, Key, Line, LineKind};
use super::puzzle::{Entry, GivenGoal, Settings};
use super::section::GridLines;
use super::splitter::Splitter;
use crate::error::{Error, ErrorKind};
use crate::language::message;
use crate::text::foreign::Foreign;

/// Reads sliding-block puzzles in any notation, with their titles, solutions and assumptions.
///
/// ```
/// use sokoban_klotski::{Blank, KlotskiReader};
///
/// let mut reader = KlotskiReader::default();
/// reader.options.blank = Blank::First;
/// let entry = &reader.read("Title: Toy\n1 0\n2 3\nSolution: 1:R")[0];
/// assert!(entry.puzzle()?.verify(&entry.solutions[0]).is_ok());
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    /// They apply to puzzles that have no goal.
    pub options: GoalOptions,
    /// A goal for every puzzle, in place of its own, in any notation that a layout may have.
    pub goal: Option<String>,
}

impl Reader {
    /// The puzzles in `lines`, read on demand. It holds one puzzle's lines at a time. A puzzle is
    /// returned once the next has begun, since a `Goal:` or a `Rule:` may still follow it.
    pub fn entries<Lines: Iterator<Item: AsRef<str>>>(&self, lines: Lines) -> Entries<Lines> {
        Entries { lines, source: self.source() }
    }

    /// The same for a stream of UTF-8. It ends with an error if reading fails or finds no puzzle.
    pub fn stream<R: BufRead>(
        &self,
        text: R,
    ) -> impl Iterator<Item = Result<Entry, Error>> + use<R> {
        let (mut source, mut lines, mut is_first) = (self.source(), text.lines(), true);
        std::iter::from_fn(move || {
            let mut error = None;
            let until_error = |line: io::Result<_>| line.map_err(|it| error = Some(it)).ok();
            let entry = source.next(&mut lines.by_ref().map_while(until_error));
            let is_first = std::mem::take(&mut is_first);
            if let Some(error) = error {
                // The last puzzle may have been cut short.
                source.splitter.ready.clear();
                return Some(Err(Error::unreadable(error)));
            }
            let no_puzzle = || Err(Error::new(ErrorKind::NoPuzzle, message!("file-no-layout")));
            entry.map(Ok).or_else(|| is_first.then(no_puzzle))
        })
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

    fn source(&self) -> Source {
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
        let splitter = Splitter::new(Settings { options: self.options.clone(), goal });
        Source { splitter, has_ended: false, number: 0, head: Some(String::new()) }
    }
}

/// The iterator that [`KlotskiReader::entries`](Reader::entries) returns.
pub struct Entries<Lines> {
    lines: Lines,
    source: Source,
}

impl<Lines: Iterator<Item: AsRef<str>>> Iterator for Entries<Lines> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.source.next(&mut self.lines)
    }
}

/// A text, as far as it has been read.
struct Source {
    splitter: Splitter,
    /// Whether the text has ended or has been refused.
    has_ended: bool,
    /// That of the last line.
    number: usize,
    /// The start of the text, until the first puzzle has been given.
    head: Option<String>,
}

impl Source {
    fn next(&mut self, lines: &mut impl Iterator<Item: AsRef<str>>) -> Option<Entry> {
        while !self.has_ended && !self.can_give() {
            match lines.next() {
                Some(text) => self.push(text.as_ref()),
                None => {
                    self.has_ended = true;
                    self.splitter.end_text();
                }
            }
        }
        if let Some(head) = self.head.take() {
            self.judge_first(&head);
        }
        self.splitter.ready.pop_front()
    }

    fn push(&mut self, text: &str) {
        for line in text.trim_end_matches('\r').split('\r') {
            self.number += 1;
            self.splitter.push(self.number, line);
            let head = self.head.as_mut().filter(|head| head.len() < Foreign::HEAD_BYTES);
            head.into_iter().for_each(|head| head.extend([line, "\n"]));
        }
    }

    /// What follows the first puzzle may show that the text is of another kind, or that the second
    /// grid could be its goal.
    fn judge_first(&mut self, head: &str) {
        let splitter = &mut self.splitter;
        let is_valid = |entry: &Entry| entry.layout.is_ok();
        let is_suspect = !splitter.ready.front().is_some_and(is_valid) || head.contains('\0');
        let kind = is_suspect.then(|| Foreign::of(head)).flatten().filter(|kind| match kind {
            Foreign::SlidingBlocks => false,
            Foreign::PieceList => !splitter.ready.iter().any(is_valid),
            _ => true,
        });
        if let Some(kind) = kind {
            (self.has_ended, *splitter) = (true, Splitter::default());
            splitter.ready.push_back(Entry::invalid(Cause::Foreign(kind)));
        } else if let Some(second) = splitter.second() {
            splitter.ready[0].compare_with_next(&second);
        }
    }

    /// The first puzzle waits until it can be judged.
    fn can_give(&self) -> bool {
        let ready = &self.splitter.ready;
        let Some(head) = &self.head else { return !ready.is_empty() };
        match ready.front() {
            None => false,
            Some(first) if first.layout.is_err() => {
                head.len() >= Foreign::HEAD_BYTES || ready.iter().any(|it| it.layout.is_ok())
            }
            Some(first) => !first.is_bare || self.splitter.second().is_some(),
        }
    }
}
