//! Migrates the results of `analyze sokoban` in release 0.2.0, whose `difficulty` is on another scale.
//!
//! That figure moves to `old_difficulty`. A solved level is then rated from its stored solution, and
//! the rest of its result stays: counting its positions again could take hours, or hit a limit.

use std::io;

use serde_json::json;
use serde_json::value::RawValue;
use sokoban_klotski::report::json::{Object, line};
use sokoban_klotski::{Attempt, Sokoban, SokobanSolution};

use crate::cli::input::Puzzle;

/// `result` with its `difficulty` under the key `old_difficulty`.
pub fn set_difficulty_aside(result: &[u8]) -> io::Result<String> {
    let mut result = Object::parse(result)?;
    let entry = result.0.iter_mut().find(|(key, _)| key == "difficulty");
    let old = entry.map(|(_, value)| std::mem::replace(value, RawValue::NULL.to_owned()));
    result.0.extend(old.map(|old| ("old_difficulty".to_owned(), old)));
    Ok(line(&result))
}

/// A migrated result that lacks only its difficulty.
pub struct Unrated {
    result: Object,
    level: Sokoban,
    solution: SokobanSolution,
}

impl Unrated {
    /// `None` if the solution does not replay.
    pub fn new(result: &[u8], puzzle: &impl Puzzle, solution: &str) -> Option<Self> {
        let level = puzzle.as_sokoban()?.puzzle().ok()?;
        let solution = level.verify(solution).ok()?;
        Some(Self { result: Object::parse(result).ok()?, level, solution })
    }

    /// The result's new line. At a limit it is the same, and the next run tries again.
    pub fn rate(mut self, attempt: &Attempt) -> String {
        let difficulty = self.level.difficulty(&self.solution, attempt).ok();
        self.result.update(Object::of(&json!({"difficulty": difficulty})));
        line(&self.result)
    }
}
