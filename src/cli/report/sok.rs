//! The collection written back as SOK, with the solutions that improve on its own.

use std::sync::Arc;

use sokoban_klotski::render::printable;
use sokoban_klotski::report::{Answer, Bests};

use crate::cli::input::{Place, Source};

/// A level, and the solutions that one of its jobs has found.
pub struct Found {
    place: Place,
    solutions: Vec<String>,
    is_last_of_level: bool,
}

impl Found {
    pub fn new(place: &Place, answer: Option<&Answer>, is_last_of_level: bool) -> Self {
        let moves = answer.and_then(|it| it.whole_solution.as_ref().or(it.solution.as_ref()));
        let bests = answer.and_then(Answer::bests).into_iter().flat_map(Bests::solutions);
        Self {
            place: place.clone(),
            solutions: moves.into_iter().chain(bests).cloned().collect(),
            is_last_of_level,
        }
    }

    pub fn bytes(&self) -> usize {
        const ENTRY_BYTES: usize = 256;
        let entry = self.place.puzzle.as_sokoban().filter(|_| self.is_last_of_level);
        let text = entry.map_or(0, |entry| entry.board().len() + entry.notes().len());
        ENTRY_BYTES + 2 * text + self.solutions.iter().map(String::len).sum::<usize>()
    }
}

#[derive(Default)]
pub struct Writer {
    /// A level that has more results to come, and its solutions so far.
    open: Option<(Place, Vec<String>)>,
    /// The file of the last level written, and how many files there have been.
    source: Option<Arc<Source>>,
    files: usize,
}

impl Writer {
    /// Gives the text of any level that is now complete.
    pub fn add(&mut self, found: Found) -> String {
        let is_other = |(open, _): &(Place, _)| !Arc::ptr_eq(&open.puzzle, &found.place.puzzle);
        let mut text = if self.open.as_ref().is_some_and(is_other) {
            self.finish_level()
        } else {
            String::new()
        };
        let (_, solutions) = self.open.get_or_insert((found.place, Vec::new()));
        solutions.extend(found.solutions);
        keep_best(solutions);
        if found.is_last_of_level {
            text += &self.finish_level();
        }
        text
    }

    pub fn finish_level(&mut self) -> String {
        let Some((place, solutions)) = self.open.take() else { return String::new() };
        let Some(mut entry) = place.puzzle.as_sokoban().cloned() else { return String::new() };
        let mut text = self.head(&place.source);
        if self.files > 1 {
            entry.inherit_credits(&place.source.notes);
        }
        entry.store_best(&solutions);
        text += &entry.to_sok();
        printable_lines(&text)
    }

    /// What comes before a level: a blank line, and the notes of a file that starts with it.
    fn head(&mut self, source: &Arc<Source>) -> String {
        let gap = if self.source.is_some() { "\n" } else { "" };
        let last = self.source.replace(source.clone());
        let is_new = last.is_none_or(|last| !Arc::ptr_eq(&last, source));
        self.files += usize::from(is_new);
        if !is_new || source.notes.is_empty() {
            return gap.to_owned();
        }
        // Only the first file's notes can head the whole. Later ones must not pass for a level's.
        let line = |line: &str| if self.files == 1 { format!("{line}\n") } else { comment(line) };
        let notes: String = source.notes.lines().map(line).collect();
        format!("{gap}{notes}\n")
    }
}

/// JSoko takes a line for a comment only if it both starts and ends with `::`.
fn comment(line: &str) -> String {
    let start = if line.starts_with("::") { "" } else { ":: " };
    let end = if line.ends_with("::") { "" } else { " ::" };
    format!("{start}{line}{end}\n")
}

/// Only the best by pushes and by moves can be written, and the others may be very long.
fn keep_best(solutions: &mut Vec<String>) {
    let pushes = |lurd: &String| lurd.bytes().filter(u8::is_ascii_uppercase).count();
    let by_pushes = solutions.iter().map(|it| (pushes(it), it.len())).min();
    let by_moves = solutions.iter().map(|it| (it.len(), pushes(it))).min();
    let mut wanted = [by_pushes, by_moves.map(|(moves, pushes)| (pushes, moves))];
    solutions.retain(|it| {
        let length = Some((pushes(it), it.len()));
        wanted.iter_mut().filter(|wanted| **wanted == length).map(Option::take).count() > 0
    });
}

/// A tab in a board is kept, so that the board stays invalid for the same reason.
pub fn printable_lines(text: &str) -> String {
    let clean = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.lines().map(|line| clean(line) + "\n").collect()
}
