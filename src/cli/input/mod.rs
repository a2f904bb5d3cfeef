//! Files and pipes, read into puzzles one at a time, so that memory does not grow with the input.

mod bytes;
mod files;
mod puzzle;
mod sources;
mod text;
mod whole;

pub use bytes::{STDIN, open};
pub use files::{Files, PuzzleArgs, STDIN_TWICE, read_text};
pub use puzzle::{Parser, Place, Puzzle, Puzzles, Source};
pub use sokoban_klotski::report::{Original, label};
pub use sources::{Input, Item};
pub use text::{Settings, Text};
pub use whole::{decode, read};
