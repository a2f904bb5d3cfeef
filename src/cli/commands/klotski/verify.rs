//! `solve verify klotski`.

use std::sync::Arc;

use sokoban_klotski::Attempt;
use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, KlotskiLength, Status};

use super::layouts::{solutions, with_layout};
use crate::cli::args::VerifyKlotskiArgs;
use crate::cli::batch::{Earlier, GivenMoves, Task};
use crate::cli::commands::given;
use crate::cli::error::Error;
use crate::cli::input::Files;

pub struct Verify {
    solution: Option<Arc<str>>,
}

impl Verify {
    pub fn new(args: &VerifyKlotskiArgs, files: &mut Files) -> Result<Self, Error> {
        Ok(Self { solution: given::solution(&args.solution, &args.solution_file, files)? })
    }
}

impl Task for Verify {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        "verify klotski".to_owned()
    }

    fn blank_figures(&self) -> Figures {
        Figures::Klotski(KlotskiLength::default())
    }

    fn given_moves(&self, entry: &Entry) -> Vec<GivenMoves> {
        solutions(&self.solution, entry)
    }

    fn run(&self, entry: &Entry, moves: Option<&str>, _: &Earlier, _: &Attempt) -> Answer {
        with_layout(self, entry, |layout| {
            let (status, cause) = match moves.map(|moves| layout.verify(moves)) {
                Some(Ok(solution)) => {
                    let answer =
                        Answer::new(Status::Solved, Figures::klotski(&layout, Some(&solution)));
                    let scene = Some(Scene::of_layout(layout, Some(&solution)));
                    return Answer { solution: Some(solution.to_string()), scene, ..answer };
                }
                Some(Err(rejection)) => (given::status_of(&rejection), rejection.to_string()),
                None => (
                    Status::Missing,
                    "give the moves with --solution, or on a Solution: line".to_owned(),
                ),
            };
            let answer = Answer::because(status, Figures::klotski(&layout, None), cause);
            let scene = Some(Scene::of_layout_after(layout, moves.unwrap_or_default()));
            Answer { scene, ..answer }
        })
    }
}
