//! `solve klotski --list`.

use sokoban_klotski::render::{Scene, gallery};
use sokoban_klotski::{Klotski, KlotskiReader, Language};

use crate::cli::report::stdout_screen;

/// The built-in layouts, each with its names and its board.
pub fn list(language: Language) -> String {
    let (_, traditional) = Klotski::BUILT_IN[0];
    let cards = KlotskiReader::default().read(traditional).into_iter().filter_map(|entry| {
        let scene = Scene::of_layout(entry.puzzle().ok()?, None);
        Some(([entry.name?, entry.title?], scene))
    });
    gallery(cards, stdout_screen(language))
}
