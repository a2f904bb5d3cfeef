//! `solve klotski --list`.

use sokoban_klotski::render::{Scene, Timeline, sheet};
use sokoban_klotski::{Klotski, KlotskiReader};

use crate::cli::report::stdout_screen;

/// The built-in layouts, each with its names and its board.
pub fn list() -> String {
    let (_, traditional) = Klotski::BUILT_IN[0];
    let cards = KlotskiReader::default().read(traditional).into_iter().filter_map(|entry| {
        let timeline = Timeline::new(&Scene::of_layout(entry.puzzle().ok()?, None));
        Some(([entry.name?, entry.title?], timeline))
    });
    sheet::gallery(cards, stdout_screen())
}
