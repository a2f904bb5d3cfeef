//! What each subcommand does with one puzzle. The code that both puzzles share is at this level.

mod given;
mod kind;
pub mod klotski;
pub mod manual;
pub mod options;
pub mod params;
pub mod sokoban;
mod verify;

pub use verify::Verify;
