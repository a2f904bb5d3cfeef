//! `--solution` and `--solution-file`.

use std::sync::Arc;

use crate::cli::args::SolutionFile;
use crate::cli::error::Error;
use crate::cli::input::Files;

pub fn solution(
    moves: &Option<String>,
    file: &SolutionFile,
    files: &mut Files,
) -> Result<Option<Arc<str>>, Error> {
    Ok(match &file.solution_file {
        // Trimmed, so that the same moves have the same `id` whichever way they come.
        Some(path) => Some(files.text("--solution-file", path)?.trim().into()),
        None => moves.as_deref().map(Arc::from),
    })
}
