//! The lines of a results file.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use sokoban_klotski::report::json;
use sokoban_klotski::report::{SCHEMA, SolutionName, Status};

use crate::cli::input::{Original, Place};

const OPENING: &[u8] = br#"{"schema":"#;

/// The part of a saved result that resuming needs.
#[derive(Deserialize)]
pub struct Saved {
    schema: u32,
    pub id: String,
    pub file: Option<String>,
    pub level: usize,
    pub title: Option<String>,
    duplicate_of: Option<Original>,
    solution_number: Option<usize>,
    solution_title: Option<String>,
    pub status: Status,
    pub solution: Option<String>,
    pub best_by_pushes: Option<String>,
    pub best_by_moves: Option<String>,
    pub lower_bound: Option<u32>,
    pub board: Option<Vec<serde_json::Value>>,
    pub difficulty: Option<f64>,
    old_difficulty: Option<f64>,
    assumed: Option<IgnoredAny>,
    interrupted: Option<bool>,
    message: Option<String>,
}

impl Saved {
    /// The result that ends a line, and where it starts: joining files can leave an incomplete one before it.
    pub fn find(line: &[u8]) -> Option<(usize, Self)> {
        let parse = |start| {
            let saved: Self = serde_json::from_slice(&line[start..]).ok()?;
            (saved.schema == SCHEMA).then_some((start, saved))
        };
        parse(0).or_else(|| parse(line.windows(OPENING.len()).rposition(|it| it == OPENING)?))
    }

    pub fn is_finished(&self) -> bool {
        // Release 0.1.0 had no field for it.
        let by_message = || self.message.as_deref().is_some_and(|it| it.starts_with("interrupted"));
        self.status != Status::Limit && !self.interrupted.unwrap_or_else(by_message)
    }

    /// Whether its difficulty is that of release 0.2.0, the last that wrote no `assumed`.
    pub fn has_old_scale(&self) -> bool {
        self.difficulty.is_some() && self.assumed.is_none() && self.old_difficulty.is_none()
    }

    /// Whether it is finished but for a difficulty on today's scale.
    pub fn is_unrated(&self) -> bool {
        let is_solved = self.status == Status::Solved && self.is_finished();
        is_solved && self.old_difficulty.is_some() && self.difficulty.is_none()
    }

    pub fn label(&self) -> Label<'_> {
        let (file, title) = (self.file.as_deref(), self.title.as_deref());
        let (level, duplicate_of) = (self.level, self.duplicate_of.as_ref());
        let (solution_number, solution_title) =
            (self.solution_number, self.solution_title.as_deref());
        Label { file, level, title, duplicate_of, solution_number, solution_title }
    }
}

/// Whether a line is an incomplete result, as a crash leaves.
pub fn is_torn(line: &[u8]) -> bool {
    let is_whole = || serde_json::from_slice::<IgnoredAny>(line).is_ok();
    line.trim_ascii().iter().zip(OPENING).all(|(found, due)| found == due) && !is_whole()
}

/// The keys that say where a result's level is among the others.
#[derive(Hash, Serialize)]
pub struct Label<'a> {
    file: Option<&'a str>,
    level: usize,
    title: Option<&'a str>,
    duplicate_of: Option<&'a Original>,
    solution_number: Option<usize>,
    solution_title: Option<&'a str>,
}

impl<'a> Label<'a> {
    pub fn of(place: &'a Place, solution: Option<&'a SolutionName>) -> Self {
        let (file, title) = (place.source.name.as_deref(), place.puzzle.title());
        Self {
            file,
            level: place.level,
            title,
            duplicate_of: place.duplicate_of.as_ref(),
            solution_number: solution.map(|it| it.number),
            solution_title: solution.and_then(|it| it.title.as_deref()),
        }
    }

    pub fn digest(&self) -> u32 {
        let mut hasher = fnv::FnvHasher::default();
        self.hash(&mut hasher);
        hasher.finish() as u32
    }

    /// `result` with this label in place of its own.
    pub fn apply(&self, result: &[u8]) -> io::Result<Vec<u8>> {
        let mut result = json::Object::parse(result)?;
        result.update(json::Object::of(self));
        Ok(json::line(&result).into_bytes())
    }
}

pub struct Lines {
    file: BufReader<File>,
    offset: u64,
    line: Vec<u8>,
}

impl Lines {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufReader::new(File::open(path)?), offset: 0, line: Vec::new() })
    }

    /// The next line that is not blank, and where it starts.
    pub fn read(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        loop {
            let start = self.offset;
            self.line.clear();
            self.offset += self.file.read_until(b'\n', &mut self.line)? as u64;
            if self.line.is_empty() {
                return Ok(None);
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(Some((start, &self.line)));
            }
        }
    }

    pub fn read_at(&mut self, offset: u64) -> io::Result<&[u8]> {
        if offset != self.offset {
            self.offset = self.file.seek(SeekFrom::Start(offset))?;
        }
        Ok(self.read()?.ok_or(io::ErrorKind::UnexpectedEof)?.1)
    }
}
