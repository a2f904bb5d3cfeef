//! A compact index of the results in a file, which can hold millions of them.

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sokoban_klotski::report::Status;

use super::saved::{Lines, Saved};
use crate::cli::input::{STDIN, Source};

pub struct Row {
    pub id: u64,
    pub offset: u64,
    pub file: FileId,
    pub level: u32,
    /// The digest of its label.
    pub label: u32,
    pub status: Status,
    pub is_finished: bool,
    /// Whether the options choose the place that it names.
    pub is_selected: bool,
    pub state: RowState,
}

const _: () = assert!(size_of::<Row>() == 32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowState {
    /// No job has claimed it.
    Open,
    Stays,
    /// It has been written to the new file already.
    Rewritten,
}

/// An input's place among the inputs, or one of the values here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(pub u32);

impl FileId {
    /// A file that exists, but is no input of this run. Its results are kept.
    pub const OTHER: Self = Self(u32::MAX);
    /// A file that no longer exists, and may have been renamed.
    pub const GONE: Self = Self(u32::MAX - 1);
}

/// Determines which input a result's `file` means.
pub struct FileIds {
    by_name: HashMap<Option<String>, FileId>,
    by_path: HashMap<PathBuf, FileId>,
}

impl FileIds {
    pub fn new<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let (mut by_name, mut by_path) = (HashMap::new(), HashMap::new());
        for (id, source) in (0..).map(FileId).zip(sources) {
            by_name.entry(source.name.clone()).or_insert(id);
            by_path.extend(real_path(&source.name).map(|path| (path, by_name[&source.name])));
        }
        Self { by_name, by_path }
    }

    pub fn of(&mut self, name: &Option<String>) -> FileId {
        self.by_name.get(name).copied().unwrap_or_else(|| {
            let known = |path| self.by_path.get(&path).copied().unwrap_or(FileId::OTHER);
            let id = real_path(name).map_or(FileId::GONE, known);
            self.by_name.insert(name.clone(), id);
            id
        })
    }
}

fn real_path(name: &Option<String>) -> Option<PathBuf> {
    Path::new(name.as_deref().filter(|&name| name != STDIN)?).canonicalize().ok()
}

/// A row for each result, and whether any has a difficulty on the old scale. They may take `room` bytes.
pub fn read(path: &Path, files: &mut FileIds, room: usize) -> io::Result<(Vec<Row>, bool)> {
    let (mut lines, mut rows, mut has_old_scale) = (Lines::open(path)?, Vec::new(), false);
    while let Some((offset, line)) = lines.read()? {
        let Some((start, saved)) = Saved::find(line) else { continue };
        let (Ok(id), Ok(level)) = (u64::from_str_radix(&saved.id, 16), saved.level.try_into())
        else {
            continue;
        };
        if size_of_val(&rows[..]) > room {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        has_old_scale |= saved.has_old_scale();
        rows.push(Row {
            id,
            offset: offset + start as u64,
            file: files.of(&saved.file),
            level,
            label: saved.label().digest(),
            status: saved.status,
            is_finished: saved.is_finished() && !saved.is_unrated(),
            is_selected: false,
            state: RowState::Open,
        });
    }
    Ok((rows, has_old_scale))
}

/// The rows that have `wanted` for the key by which they are sorted.
pub fn equal_range<K: Ord>(rows: &[Row], key: impl Fn(&Row) -> K, wanted: K) -> Range<usize> {
    let start = rows.partition_point(|row| key(row) < wanted);
    start..start + rows[start..].partition_point(|row| key(row) == wanted)
}
