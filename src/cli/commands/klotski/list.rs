//! `solve klotski --list`.

use sokoban_klotski::internal::klotski::catalogue;
use sokoban_klotski::render::{Scene, Timeline, sheet};

use crate::cli::report::stdout_screen;

/// The built-in layouts, each with its names and its board.
pub fn list() -> String {
    let cards = catalogue::all().into_iter().filter_map(|entry| {
        let timeline = Timeline::new(&Scene::of_layout(entry.layout.ok()?.into(), None));
        Some(([entry.name?, entry.title?], timeline))
    });
    sheet::gallery(cards, stdout_screen())
}
