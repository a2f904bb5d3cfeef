//! The traditional Huarong Dao layouts, built into the program.

use super::format::{self, Blank, Entry};

const TEXT: &str = include_str!("../../levels/klotski/traditional.klo");

/// Every built-in layout. Its `title` is the Chinese name and its `name` the slug.
pub fn all() -> Vec<Entry> {
    format::read(TEXT, Blank::Last)
}

/// Looks a layout up by its Chinese name, or by its slug in either case.
pub fn find(name: &str) -> Option<Entry> {
    let found = format::sections(TEXT)
        .into_iter()
        .find(|section| section.names().any(|known| known.eq_ignore_ascii_case(name.trim())));
    found?.into_entries(Blank::Last).pop()
}

/// The slug or Chinese name that is most like `name`.
pub fn nearest(name: &str) -> &'static str {
    const COMPARED_CHARS: usize = 40;
    let name: String = name.trim().to_lowercase().chars().take(COMPARED_CHARS).collect();
    let likeness = |known: &str| strsim::jaro_winkler(known, &name);
    let sections = format::sections(TEXT);
    let names = sections.iter().flat_map(|section| section.names());
    // Of equals the last wins, so the best-known layouts go last.
    names.rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
