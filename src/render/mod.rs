//! Boards and solutions to look at. Either puzzle first becomes a [`Film`], which is all that the
//! terminal, the web page and the animation know.

mod film;
mod scene;
mod screen;
pub mod sheet;
pub mod still;
mod tiles;

pub use film::Film;
pub use scene::Scene;
pub use screen::{Screen, printable};

/// One result, kept to be shown when the run is over.
pub struct Exhibit {
    pub title: String,
    pub status: &'static str,
    pub verdict: String,
    /// An invalid level has none.
    pub scene: Option<Scene>,
}
