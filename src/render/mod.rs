//! Drawings of boards and solutions: text for a terminal, and animated GIFs.
//!
//! A [`Scene`] is a puzzle with some moves. Either puzzle becomes a [`Timeline`], which is all that
//! the drawing code knows.

pub mod animation;
mod blocks;
mod rows;
mod scene;
mod screen;
pub mod sheet;
mod timeline;

pub use scene::Scene;
pub use screen::{Line, Screen, printable};
pub use timeline::{Ground, Playhead, Timeline};
