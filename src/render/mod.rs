//! Boards and solutions to look at. Either puzzle first becomes a [`Film`], which is all that the
//! terminal, the web page and the animation know.

pub mod animation;
mod film;
pub mod page;
mod scene;
mod screen;
pub mod sheet;
mod still;
mod tiles;

pub use film::{Film, Playhead};
pub use scene::Scene;
pub use screen::{Line, Screen, printable};

/// One result, kept to be shown when the run is over.
pub struct Exhibit {
    /// Its place in its file, from 1.
    pub number: usize,
    pub title: String,
    /// With no folder: a page is made to be shared.
    pub file: Option<String>,
    pub status: &'static str,
    /// Of the solution, in a word or two.
    pub length: Option<String>,
    pub verdict: String,
    /// An invalid level has none.
    pub scene: Option<Scene>,
}
