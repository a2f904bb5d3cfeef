//! `solve verify sokoban`.

use sokoban_klotski::Attempt;
use sokoban_klotski::internal::sokoban::format::Entry;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, Status};

use super::checked::{Given, with_checked};
use crate::cli::args::VerifySokobanArgs;
use crate::cli::batch::{Earlier, GivenMoves, Task};
use crate::cli::error::Error;
use crate::cli::input::Files;

pub struct Verify {
    given: Given,
}

impl Verify {
    pub fn new(args: &VerifySokobanArgs, files: &mut Files) -> Result<Self, Error> {
        Ok(Self { given: Given::new(&args.solution, &args.solution_file, files)? })
    }
}

impl Task for Verify {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        "verify sokoban".to_owned()
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban(None)
    }

    fn reads_notes(&self) -> bool {
        self.given.is_stored()
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        self.given.solutions(entry)
    }

    fn run(&self, entry: &Entry, moves: Option<&str>, _: &Earlier, _: &Attempt) -> Answer {
        with_checked(self, entry, moves, |level, solution| {
            let directions = solution.as_ref().map(|solution| solution.directions());
            let answer = match &solution {
                Some(solution) => Answer {
                    solution: Some(solution.to_string()),
                    ..Answer::new(Status::Solved, Figures::sokoban(Some(solution)))
                },
                None => {
                    let advice = "no solution is stored with this level; give one with --solution";
                    Answer::because(Status::Missing, Figures::sokoban(None), advice)
                }
            };
            Answer { scene: Some(Scene::of_level(level, directions.unwrap_or_default())), ..answer }
        })
    }
}
