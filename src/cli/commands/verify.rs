//! `solve verify`, for either puzzle.

use std::marker::PhantomData;

use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{Attempt, Message};

use super::given::{Given, with_solution};
use super::kind::Kind;
use crate::cli::args::SolutionFile;
use crate::cli::batch::{Earlier, GivenMoves, Task};
use crate::cli::error::Error;
use crate::cli::input::Files;

pub struct Verify<K>(Given, PhantomData<fn(K)>);

impl<K> Verify<K> {
    pub fn new(
        moves: &Option<String>,
        file: &SolutionFile,
        files: &mut Files,
    ) -> Result<Self, Error> {
        Ok(Self(Given::new(moves, file, files)?, PhantomData))
    }
}

impl<K: Kind> Task for Verify<K> {
    type Puzzle = K::Entry;

    fn signature(&self) -> String {
        format!("verify {}", K::NAME)
    }

    fn blank_figures(&self) -> Figures {
        K::figures(None)
    }

    fn given_moves(&self, entry: &K::Entry) -> Vec<GivenMoves> {
        self.0.solutions::<K>(entry)
    }

    fn run(&self, entry: &K::Entry, moves: Option<&str>, _: &Earlier, _: &Attempt) -> Answer {
        with_solution(self, entry, moves, |puzzle: K, solution| {
            let Some(solution) = solution else {
                let advice = Message::new(K::NO_SOLUTION);
                let answer = Answer::because(Status::Missing, K::figures(None), advice);
                return puzzle.draw(Err(""), answer);
            };
            let answer = Answer::new(Status::Solved, K::figures(Some((&puzzle, &solution))));
            puzzle.draw(Ok(&solution), Answer { solution: Some(solution.to_string()), ..answer })
        })
    }
}
