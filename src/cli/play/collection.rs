//! A text, whichever puzzle it is of, as a list for the page to choose from.

use serde::Serialize;
use sokoban_klotski::internal::klotski::{Entry, Reader, catalogue};
use sokoban_klotski::internal::sokoban::format;
use sokoban_klotski::{Lease, Memory, Sokoban};

use super::puzzle::{Kind, layout_text, no_puzzle};
use super::refusal::Refusal;

/// Run-length code lets a short text stand for far more than a browser could hold.
const MAX_LISTED_MIB: usize = 64;

const BUILT_IN: [(&str, &str); 5] = [
    ("first-steps", include_str!("../../../levels/sokoban/first-steps.xsb")),
    ("sliding", include_str!("../../../levels/klotski/sliding.klo")),
    ("rooms", include_str!("../../../levels/sokoban/rooms.xsb")),
    ("dense", include_str!("../../../levels/sokoban/dense.xsb")),
    ("hard", include_str!("../../../levels/sokoban/hard.xsb")),
];

#[derive(Serialize)]
pub struct Collection {
    name: String,
    kind: Kind,
    puzzles: Vec<Listed>,
    #[serde(skip)]
    lease: Lease,
}

#[derive(Serialize)]
struct Listed {
    title: Option<String>,
    #[serde(flatten)]
    contents: Contents,
    /// Those that its file has stored, and that solve it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Contents {
    Text(String),
    Error(String),
}

impl Collection {
    pub fn built_in(memory: &Memory) -> Result<Vec<Self>, Refusal> {
        let layouts = catalogue::all().into_iter().map(layout);
        let traditional = Self::new("traditional", Kind::Klotski, layouts, memory);
        let mut all: Vec<_> = BUILT_IN.map(|(name, text)| Self::read(name, text, memory)).into();
        all.insert(1, traditional);
        all.into_iter().collect()
    }

    /// It is of whichever kind the text has a valid puzzle of.
    pub fn read(name: &str, text: &str, memory: &Memory) -> Result<Self, Refusal> {
        let levels = Self::of_levels(name, text, memory);
        if levels.as_ref().is_ok_and(Self::has_valid) {
            return levels;
        }
        let layouts = Self::of_layouts(name, text, memory);
        if layouts.as_ref().is_ok_and(Self::has_valid) {
            return layouts;
        }
        // Nothing is valid, so what is left to choose is whose complaints will help.
        let has_walls = text.contains('#') && text.contains(['@', '$', '*', '+']);
        if has_walls || text.trim_start().starts_with('<') { levels } else { layouts }
    }

    fn of_levels(name: &str, text: &str, memory: &Memory) -> Result<Self, Refusal> {
        let reader = format::Reader::new(Box::new(text.as_bytes())).map_err(Refusal::invalid)?;
        let levels =
            reader.map(|entry| entry.map(|it| level(it, memory)).map_err(Refusal::invalid));
        Self::new(name, Kind::Sokoban, levels, memory)
    }

    fn of_layouts(name: &str, text: &str, memory: &Memory) -> Result<Self, Refusal> {
        let entries: Box<dyn Iterator<Item = Entry>> = match catalogue::find(text.trim()) {
            Some(built_in) => Box::new([built_in].into_iter()),
            None => Box::new(Reader::default().entries(text.lines())),
        };
        Self::new(name, Kind::Klotski, entries.map(layout), memory)
    }

    fn new(
        name: &str,
        kind: Kind,
        entries: impl Iterator<Item = Result<Listed, Refusal>>,
        memory: &Memory,
    ) -> Result<Self, Refusal> {
        let lease = memory.lease(0).map_err(Refusal::out_of_memory)?;
        let mut list = Self { name: name.to_owned(), kind, puzzles: Vec::new(), lease };
        let mut bytes = 0;
        for listed in entries {
            let listed = listed?;
            bytes += listed.bytes();
            if bytes > MAX_LISTED_MIB << 20 {
                let cause = format!("a collection may come to {MAX_LISTED_MIB} MiB, so split it");
                return Err(Refusal::too_large(cause));
            }
            // It is held as a list, and again as JSON, whose buffer is copied as it grows.
            list.lease.resize(3 * bytes).map_err(Refusal::out_of_memory)?;
            list.puzzles.push(listed);
        }
        if list.puzzles.is_empty() { Err(no_puzzle()) } else { Ok(list) }
    }

    fn has_valid(&self) -> bool {
        self.puzzles.iter().any(|listed| matches!(listed.contents, Contents::Text(_)))
    }
}

impl Listed {
    fn bytes(&self) -> usize {
        let (Contents::Text(text) | Contents::Error(text)) = &self.contents;
        let texts = self.title.iter().chain([text]).chain(&self.solutions);
        2 * size_of::<Self>() + texts.map(String::len).sum::<usize>()
    }
}

fn level(entry: format::Entry, memory: &Memory) -> Listed {
    let (contents, solutions) = match entry.level().map(Sokoban::from) {
        Ok(level) => {
            let valid = stored_solutions(&entry, &level, memory);
            (Contents::Text(level.to_string()), valid)
        }
        Err(error) => (Contents::Error(error.to_string()), Vec::new()),
    };
    Listed { title: entry.title().map(str::to_owned), contents, solutions }
}

/// The valid ones, or none if they do not fit in memory: the level can be played without them.
fn stored_solutions(entry: &format::Entry, level: &Sokoban, memory: &Memory) -> Vec<String> {
    const MOVE_BYTES: usize = 8;
    let stored = entry.stored_solutions().unwrap_or_default();
    let moves: usize = stored.iter().map(|it| format::count_moves(&it.moves)).sum();
    let Ok(_lease) = memory.lease(MOVE_BYTES * moves) else { return Vec::new() };
    stored.iter().filter_map(|it| Some(level.verify(&it.moves).ok()?.to_string())).collect()
}

fn layout(entry: Entry) -> Result<Listed, Refusal> {
    let contents = match &entry.layout {
        Ok(layout) => Contents::Text(layout_text(layout)),
        Err(error) => Contents::Error(error.to_string()),
    };
    Ok(Listed { title: entry.title, contents, solutions: Vec::new() })
}
