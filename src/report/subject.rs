//! What a result is about: a puzzle, where it stands, and perhaps one of its stored solutions.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::language::{Language, Message, ToMessage, display_in_english, message};

/// What a result is about. It is displayed as the result's heading.
#[derive(Clone, Debug, Default)]
pub struct Subject<'a> {
    /// The path as it was typed, or `-` for standard input. A puzzle given as text has none.
    pub file: Option<&'a str>,
    /// The puzzle's place in its file, from 1.
    pub level: usize,
    /// The puzzle's title.
    pub title: Option<&'a str>,
    /// What the reader assumed where the text of the puzzle did not say.
    pub assumed: Vec<Message>,
    /// The stored solution that was checked or shortened.
    pub solution: Option<&'a SolutionName>,
}

impl Subject<'_> {
    /// The title, unless it only repeats the number. That of a built-in level is translated.
    pub(super) fn own_title(&self) -> Option<Message> {
        let title = self.title.filter(|&title| title != self.level.to_string())?;
        let collection = self.file.and_then(|file| Path::new(file).file_stem()?.to_str());
        let built_in = collection.map(|name| message!(format!("title-{name}-{}", self.level)));
        let is_same = |it: &Message| it.try_text(Language::English).is_some_and(|it| it == title);
        Some(built_in.filter(is_same).unwrap_or_else(|| title.to_message()))
    }

    /// The puzzle's file, number and title.
    pub(super) fn place(&self) -> Message {
        let Some(file) = self.file else {
            return self.title.map_or(message!("subject-layout"), str::to_message);
        };
        let place = level_in(file, self.level);
        self.own_title()
            .into_iter()
            .fold(place, |place, title| message!("subject-titled", place, title))
    }
}

impl ToMessage for Subject<'_> {
    fn to_message(&self) -> Message {
        self.solution.into_iter().fold(self.place(), |place, name| place.then("pair", name))
    }
}

/// One of the solutions that are stored with a puzzle.
#[derive(Clone, Debug)]
pub struct SolutionName {
    /// Its place among them, from 1.
    pub number: usize,
    /// Its name or heading in the file.
    pub title: Option<String>,
}

impl ToMessage for SolutionName {
    fn to_message(&self) -> Message {
        // A heading such as `Solution (7 moves)` adds nothing to the result.
        let words = |title: &str| title.split('(').next().unwrap_or_default().trim().to_lowercase();
        match self.title.as_ref().filter(|title| words(title) != "solution") {
            Some(title) => message!("subject-titled-solution", number = self.number, title),
            None => message!("subject-solution", number = self.number),
        }
    }
}

/// Where a puzzle that is repeated first stood.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Original {
    /// As in [`Subject::file`].
    pub file: Option<String>,
    /// From 1.
    pub level: usize,
}

impl ToMessage for Original {
    fn to_message(&self) -> Message {
        level_in(self.file.as_deref().unwrap_or_default(), self.level)
    }
}

display_in_english!(Subject<'_>, SolutionName);

/// The name of an input, for a person: `-` is standard input.
pub fn label(file: &str) -> Message {
    if file == "-" { message!("subject-stdin") } else { file.to_message() }
}

fn level_in(file: &str, number: usize) -> Message {
    message!("subject-level", file = label(file), number)
}
