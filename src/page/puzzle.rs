//! A puzzle as the page sends it, and its board as the page draws it.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::api::{Klotski, Sokoban};
use crate::klotski::{Layout, Reader};
use crate::language::{ToMessage, message};
use crate::render::Scene;
use crate::render::timeline::Timeline;
use crate::report::Translations;
use crate::report::board::PageBoard;
use crate::search::memory::Memory;
use crate::sokoban::format::{self, Entry};

/// Under a title, a grid is taken as `.klo` and as no other notation.
const UNTITLED: &str = "Title: \n";
const MAX_BOARDS: usize = 100;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Sokoban,
    Klotski,
}

/// A puzzle as text. No game is kept here, so every request has one.
#[derive(Deserialize)]
pub struct Written {
    pub(super) kind: Kind,
    pub(super) text: String,
}

#[derive(Clone)]
pub enum Puzzle {
    Sokoban(Sokoban),
    Klotski(Klotski),
}

impl Written {
    pub(super) fn read(&self) -> Result<Puzzle, Refusal> {
        match self.kind {
            Kind::Sokoban => {
                let level = first_level(&self.text)?.level().map_err(Refusal::invalid)?;
                Ok(Puzzle::Sokoban(level.into()))
            }
            Kind::Klotski => {
                let lines = UNTITLED.lines().chain(self.text.lines());
                let entry = Reader::default().entries(lines).next().ok_or_else(no_puzzle)?;
                Ok(Puzzle::Klotski(entry.layout.map_err(Refusal::invalid)?.into()))
            }
        }
    }
}

pub fn first_level(text: &str) -> Result<Entry, Refusal> {
    let mut levels = format::Reader::new(text.as_bytes()).map_err(Refusal::invalid)?;
    levels.next().ok_or_else(no_puzzle)?.map_err(Refusal::invalid)
}

pub fn no_puzzle() -> Refusal {
    Refusal::invalid(message!("file-no-puzzle"))
}

/// The text of a [`Written`] layout.
pub fn layout_text(layout: &Layout) -> String {
    layout.to_klo("").split_off(UNTITLED.len())
}

impl Puzzle {
    /// The puzzle that is left to play after `moves`.
    pub fn after(&self, moves: &str) -> Result<Self, Refusal> {
        let moved = match self {
            _ if moves.is_empty() => return Ok(self.clone()),
            Self::Sokoban(level) => {
                Sokoban::parse_moves(moves).and_then(|it| level.after(&it)).map(Self::Sokoban)
            }
            Self::Klotski(layout) => layout.after(moves).map(Self::Klotski),
        };
        moved.map_err(Refusal::invalid)
    }

    pub fn is_solved(&self) -> bool {
        match self {
            Self::Sokoban(level) => level.is_solved(),
            Self::Klotski(layout) => layout.is_solved(),
        }
    }

    /// It leaves out moves that are not legal.
    pub fn into_scene(self, moves: &str) -> Scene {
        match self {
            Self::Sokoban(level) => {
                Scene::of_level(level, &Sokoban::parse_moves(moves).unwrap_or_default())
            }
            Self::Klotski(layout) => Scene::of_layout_after(layout, moves),
        }
    }
}

/// One answer of [`boards`].
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Drawn {
    /// The start position, with enough of the rules to play from it.
    Board(PageBoard),
    /// Why the puzzle is invalid.
    Error(Translations),
}

/// The board of each puzzle, or why it is invalid.
pub fn boards(puzzles: &[Written], memory: &Memory) -> Result<Vec<Drawn>, Refusal> {
    if puzzles.len() > MAX_BOARDS {
        return Err(Refusal::TooLarge(
            format!("a request may ask for {MAX_BOARDS} boards").to_message(),
        ));
    }
    let mut leases = Vec::new();
    let draw = |puzzle: &Written| {
        let scene = match puzzle.read() {
            Ok(puzzle) => puzzle.into_scene(""),
            Err(refusal) => return Ok(Drawn::Error(Translations::of(refusal))),
        };
        leases.push(memory.lease(scene.drawing_bytes()).map_err(Refusal::out_of_memory)?);
        Ok(Drawn::Board(PageBoard::new(&scene, &Timeline::new(&scene))))
    };
    puzzles.iter().map(draw).collect()
}
