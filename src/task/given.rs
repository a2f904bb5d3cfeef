//! The solutions that `verify` and `optimize` work on: `--solution`, `--solution-file`, or those
//! that are stored with a puzzle.

use std::sync::Arc;

use super::job::{GivenMoves, Task};
use super::kind::Kind;
use crate::ErrorKind;
use crate::report::{Answer, SolutionName, Status};

/// The moves that the caller gave, if any.
pub fn argument<K: Kind>(moves: &Option<Arc<str>>) -> Option<GivenMoves> {
    moves.clone().map(|text| given_moves::<K>(text, None))
}

/// The moves that the caller gave, or else the stored solutions.
pub fn solutions<K: Kind>(moves: &Option<Arc<str>>, entry: &K::Entry) -> Vec<GivenMoves> {
    argument::<K>(moves).map_or_else(|| stored::<K>(entry), |moves| vec![moves])
}

/// Empty if they are too long, which [`with_solution`] reports.
pub fn stored<K: Kind>(entry: &K::Entry) -> Vec<GivenMoves> {
    let named = |(number, (title, moves)): (_, (_, String))| {
        given_moves::<K>(moves.into(), Some(SolutionName { number, title }))
    };
    (1..).zip(K::stored_solutions(entry).unwrap_or_default()).map(named).collect()
}

fn given_moves<K: Kind>(text: Arc<str>, name: Option<SolutionName>) -> GivenMoves {
    GivenMoves { bytes: K::bytes_to_check(&text), text, name }
}

/// Calls `work` if the puzzle and its stored solutions can be read, and any `moves` solve it.
pub fn with_solution<K: Kind>(
    task: &impl Task,
    entry: &K::Entry,
    moves: Option<&str>,
    work: impl FnOnce(K, Option<K::Solution>) -> Answer,
) -> Answer {
    K::with_valid(task, entry, |puzzle| match moves.is_none().then(|| K::stored_solutions(entry)) {
        Some(Err(error)) => Answer::because(Status::Invalid, task.blank_figures(), error),
        _ => with_replayed(task, puzzle, moves, work),
    })
}

/// Calls `work` if there are no `moves`, or they solve `puzzle`.
pub fn with_replayed<K: Kind>(
    task: &impl Task,
    puzzle: K,
    moves: Option<&str>,
    work: impl FnOnce(K, Option<K::Solution>) -> Answer,
) -> Answer {
    let error = match moves.map(|moves| puzzle.verify(moves)).transpose() {
        Ok(solution) => return work(puzzle, solution),
        Err(error) => error,
    };
    // Unreadable moves are `invalid`, so that a grader can tell them from illegal ones.
    let is_unreadable = error.kind() == ErrorKind::UnreadableMoves;
    let status = if is_unreadable { Status::Invalid } else { Status::Rejected };
    puzzle
        .draw(Err(moves.unwrap_or_default()), Answer::because(status, task.blank_figures(), error))
}
