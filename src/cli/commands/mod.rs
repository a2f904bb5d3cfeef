//! Turns the flags of each subcommand into a task of the library.

mod given;
pub mod klotski;
pub mod manual;
pub mod options;
pub mod params;
pub mod sokoban;
