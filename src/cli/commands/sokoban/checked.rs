//! The solutions that `verify` and `optimize` work on, and their replay.

use std::sync::Arc;

use sokoban_klotski::internal::sokoban::format::{Entry, count_moves};
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, SolutionName, Status};
use sokoban_klotski::{Sokoban, SokobanSolution};

use crate::cli::args::SolutionFile;
use crate::cli::batch::{GivenMoves, Task};
use crate::cli::commands::given;
use crate::cli::error::Error;
use crate::cli::input::Files;

/// The memory for one move of a solution, in all the copies that are replayed and written.
const MOVE_BYTES: usize = 10;

/// `--solution`, which takes the place of the solutions stored in a file.
pub struct Given(Option<Arc<str>>);

impl Given {
    pub fn new(
        moves: &Option<String>,
        file: &SolutionFile,
        files: &mut Files,
    ) -> Result<Self, Error> {
        given::solution(moves, file, files).map(Self)
    }

    pub fn is_stored(&self) -> bool {
        self.0.is_none()
    }

    pub fn argument(&self) -> Option<GivenMoves> {
        self.0.clone().map(|text| given_moves(text, None))
    }

    pub fn solutions(&self, entry: &Entry) -> Vec<GivenMoves> {
        self.argument().map_or_else(|| stored(entry), |moves| vec![moves])
    }
}

/// There are none if they are too long, which [`with_checked`] reports.
pub fn stored(entry: &Entry) -> Vec<GivenMoves> {
    let solutions = (1..).zip(entry.stored_solutions().unwrap_or_default());
    solutions
        .map(|(number, it)| {
            given_moves(it.moves.into(), Some(SolutionName { number, title: it.title }))
        })
        .collect()
}

fn given_moves(text: Arc<str>, name: Option<SolutionName>) -> GivenMoves {
    let bytes = MOVE_BYTES * count_moves(&text);
    GivenMoves { text, bytes, name }
}

/// Goes on to `work` if the level is valid and the moves, if there are any, solve it.
pub fn with_checked(
    task: &impl Task,
    entry: &Entry,
    moves: Option<&str>,
    work: impl FnOnce(Sokoban, Option<SokobanSolution>) -> Answer,
) -> Answer {
    let level = match entry.level() {
        Ok(level) => Sokoban::from(level),
        Err(error) => return Answer::because(Status::Invalid, task.blank_figures(), error),
    };
    if moves.is_none()
        && task.reads_notes()
        && let Err(error) = entry.stored_solutions()
    {
        return Answer::because(Status::Invalid, task.blank_figures(), error);
    }
    let (directions, cause) = match moves.map(Sokoban::parse_moves) {
        None => return work(level, None),
        Some(Err(error)) => return Answer::because(Status::Invalid, task.blank_figures(), error),
        Some(Ok(directions)) => match level.check(&directions) {
            Ok(solution) => return work(level, Some(solution)),
            Err(rejection) => (directions, rejection.to_string()),
        },
    };
    let scene = Some(Scene::of_level(level, &directions));
    Answer { scene, ..Answer::because(Status::Rejected, task.blank_figures(), cause) }
}
