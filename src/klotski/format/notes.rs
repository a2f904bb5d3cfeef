//! Reads the red car and the exit from a comment or a sentence.
//!
//! ```text
//! The red car is G.        G is the red car        ; exit on the left
//! ```

use super::cells::is_one_symbol;
use super::error::{Cause, LayoutError};
use crate::grid::Direction;
use crate::klotski::layout::Label;
use crate::text::moves;

/// Words that may stand between `red car` or `exit` and what is said of it.
const FILLERS: &str = "is the on at to called named labelled labeled marked letter as side";

/// What the notes of one puzzle say. Each value comes once, with its line.
#[derive(Clone, Default)]
pub struct Notes {
    cars: Vec<(char, usize)>,
    pub exits: Vec<(Direction, usize)>,
}

impl Notes {
    pub fn read(&mut self, line: usize, text: &str) {
        // Most lines are rows, which cannot have the words `red` or `exit`.
        let has_words =
            |it: &&str| it.contains([' ', ':', '=']) && it.contains(['r', 'R', 'x', 'X']);
        for sentence in text.split(['.', ';']).filter(has_words) {
            let words = words(sentence);
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            for rest in (0..words.len()).map(|start| &words[start..]) {
                add(&mut self.cars, named_car(rest, sentence).map(|car| (car, line)));
                if let ["exit", after @ ..] = rest {
                    add(&mut self.exits, after.iter().map_while(|word| Some((side(word)?, line))));
                }
            }
        }
    }

    /// Moves all of `other` into these.
    pub fn append(&mut self, other: &mut Self) {
        add(&mut self.cars, other.cars.drain(..));
        add(&mut self.exits, other.exits.drain(..));
    }

    pub fn red_car(&self) -> Result<Option<char>, LayoutError> {
        match self.cars[..] {
            [(one, _), (other, line), ..] => {
                Err(Cause::TwoRedCars(Label::Letter(one), Label::Letter(other)).at(line))
            }
            _ => Ok(self.cars.first().map(|&(car, _)| car)),
        }
    }
}

pub fn side(word: &str) -> Option<Direction> {
    moves::direction(&word.to_lowercase().replace("top", "up").replace("bottom", "down"))
}

/// Without fillers, and in lower case but for single letters, which may be labels.
fn words(sentence: &str) -> Vec<String> {
    let words = sentence.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words =
        words.map(|word| if is_one_symbol(word) { word.into() } else { word.to_lowercase() });
    words.filter(|word| FILLERS.split(' ').all(|filler| filler != word)).collect()
}

/// The car that the first of `words` call red. Neither `the red car is 2 cells long` nor
/// `B is in the red car's way` names one.
fn named_car(words: &[&str], sentence: &str) -> Option<char> {
    let is_subject =
        |name| ["is", "="].iter().any(|verb| sentence.contains(&format!("{name} {verb} ")));
    match *words {
        [_, "red", "car", "s", ..] | ["red", "car", "s", ..] => None,
        ["red", "car", name] => name.parse().ok(),
        ["red", "car", name, ..] => name.parse().ok().filter(char::is_ascii_uppercase),
        [name, "red", "car", ..] if is_subject(name) => name.parse().ok(),
        _ => None,
    }
}

/// Two different values are enough to refuse a puzzle, so no more are kept.
fn add<T: PartialEq>(known: &mut Vec<(T, usize)>, new: impl IntoIterator<Item = (T, usize)>) {
    known.extend(new);
    known.dedup_by(|later, earlier| later.0 == earlier.0);
    known.truncate(2);
}
