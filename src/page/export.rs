//! Puzzles and their moves, as a file to download.

use std::io::Cursor;

use serde::Deserialize;

use super::puzzle::{Kind, Puzzle, Written, first_level, no_puzzle};
use super::refusal::Refusal;
use crate::klotski::Layout;
use crate::language::Language;
use crate::render::printable;
use crate::report::{ShownResult, html};
use crate::search::memory::Memory;

const NO_SOLUTION: &str = "No solution is known yet.";

/// Asks for a file to download.
#[derive(Deserialize)]
pub struct Export {
    format: Format,
    /// Only a collection has more than one.
    levels: Vec<Level>,
    /// About the collection that they are from.
    #[serde(default)]
    notes: String,
    /// The tag of the language in which a GIF is drawn.
    #[serde(default)]
    language: String,
}

#[derive(Deserialize)]
struct Level {
    puzzle: Written,
    title: Option<String>,
    #[serde(default)]
    notes: String,
    /// They need not solve it.
    #[serde(default)]
    moves: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// SOK, or `.klo` for sliding blocks.
    Text,
    /// The same for every level, invalid ones included.
    Collection,
    Gif,
    Html,
}

impl Export {
    /// The bytes of the file.
    pub fn write(self, memory: &Memory) -> Result<Vec<u8>, Refusal> {
        let level = self.levels.first().ok_or_else(no_puzzle)?;
        let puzzle = match self.format {
            Format::Collection => return Ok(self.collection().into_bytes()),
            Format::Text => return level.alone(&self.notes).map(String::into_bytes),
            Format::Gif | Format::Html => level.puzzle.read()?,
        };
        let is_solved = puzzle.after(&level.moves)?.is_solved();
        let scene = puzzle.into_scene(&level.moves);
        let _lease = memory.lease(scene.gif_bytes()).map_err(Refusal::out_of_memory)?;
        let mut file = Cursor::default();
        let written = match self.format {
            Format::Gif => {
                scene.write_gif(Language::from_tag(&self.language).unwrap_or_default(), &mut file)
            }
            _ => html::write(&[ShownResult::of_game(&level.title(), scene, is_solved)], &mut file),
        };
        written.map_err(|_| Refusal::Bug)?;
        Ok(file.into_inner())
    }

    /// Each part ends in a blank line, so a large collection can be written in batches and joined.
    fn collection(&self) -> String {
        let levels = self.levels.iter().map(|it| it.text("").map_or_else(|_| it.raw(), |it| it.0));
        let notes = Some(self.notes.clone()).filter(|notes| !notes.is_empty());
        notes.into_iter().chain(levels).map(|text| text + "\n").collect()
    }
}

impl Level {
    fn title(&self) -> String {
        printable(self.title.as_deref().unwrap_or_default()).to_string()
    }

    fn alone(&self, collection_notes: &str) -> Result<String, Refusal> {
        Ok(match (self.text(collection_notes)?, self.puzzle.kind) {
            ((text, true), _) => text,
            ((text, false), Kind::Sokoban) => format!("{text}:: {NO_SOLUTION}\n"),
            ((text, false), Kind::Klotski) => format!("{text}; {NO_SOLUTION}\n"),
        })
    }

    /// The text of a valid puzzle, and whether it holds a solution.
    fn text(&self, collection_notes: &str) -> Result<(String, bool), Refusal> {
        let puzzle = self.puzzle.read()?;
        let is_solved = puzzle.after(&self.moves)?.is_solved();
        let text = match puzzle {
            Puzzle::Sokoban(level) => {
                let mut entry = first_level(&self.with_notes(&level.to_string()))?;
                entry.inherit_credits(collection_notes);
                entry.store_best(std::slice::from_ref(&self.moves));
                entry.to_sok()
            }
            Puzzle::Klotski(layout) => {
                let solution = is_solved.then(|| format!("Solution: {}\n", printable(&self.moves)));
                Layout::from(layout).to_klo(&self.title()) + &solution.unwrap_or_default()
            }
        };
        Ok((text, is_solved))
    }

    /// An invalid puzzle is written as it stands.
    fn raw(&self) -> String {
        let board = self.puzzle.text.trim_end();
        match self.puzzle.kind {
            Kind::Sokoban => self.with_notes(board),
            Kind::Klotski => format!("Title: {}\n{board}\n", self.title()),
        }
    }

    fn with_notes(&self, board: &str) -> String {
        let notes = self.notes.replace(&format!(":: {NO_SOLUTION}\n"), "");
        match self.title {
            Some(_) => format!("{board}\nTitle: {}\n{notes}", self.title()),
            None => format!("{board}\n\n{notes}"),
        }
    }
}
