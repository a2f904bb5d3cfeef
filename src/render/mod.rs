//! Drawings of boards and solutions: text for a terminal, and animated GIFs.
//!
//! ```
//! use sokoban_klotski::render::{Scene, Screen};
//! use sokoban_klotski::{Language, Sokoban};
//!
//! let scene = Scene::of_level("5#|#@$.#|5#".parse()?, &Sokoban::parse_moves("R")?);
//! assert!(scene.boards(Screen::PLAIN, usize::MAX).contains("@[*]"));
//! let mut gif = std::io::Cursor::new(Vec::new());
//! scene.write_gif(Language::English, &mut gif)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(missing_docs)]
// Some of the drawing code serves only the text of a result.
#![cfg_attr(not(feature = "report"), allow(dead_code))]

mod animation;
mod blocks;
mod replay;
mod rows;
pub(crate) mod scene;
mod screen;
pub(crate) mod sheet;
pub(crate) mod timeline;

pub use replay::{Replay, Seek};
pub use scene::Scene;
pub use screen::{Screen, printable};
pub use sheet::gallery;
