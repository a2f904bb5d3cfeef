//! `--solution` and `--solution-file`.

use std::sync::Arc;

use sokoban_klotski::ErrorKind;
use sokoban_klotski::report::Status;

use crate::cli::args::SolutionFile;
use crate::cli::error::Error;
use crate::cli::input::Files;

pub fn solution(
    argument: &Option<String>,
    file: &SolutionFile,
    files: &mut Files,
) -> Result<Option<Arc<str>>, Error> {
    match &file.solution_file {
        // Trimmed, so that the same moves have the same `id` whichever way they come.
        Some(path) => Ok(Some(files.text("--solution-file", path)?.trim().into())),
        None => Ok(argument.as_deref().map(Arc::from)),
    }
}

/// Moves that cannot be read are `invalid`, so that a grader can tell them from illegal ones.
pub fn status_of(fault: &sokoban_klotski::Error) -> Status {
    if fault.kind() == ErrorKind::UnreadableMoves { Status::Invalid } else { Status::Rejected }
}
