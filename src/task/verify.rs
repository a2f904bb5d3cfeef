//! `solve verify`, for either puzzle.

use std::marker::PhantomData;
use std::sync::Arc;

use super::earlier::Earlier;
use super::given::{solutions, with_solution};
use super::job::{GivenMoves, Task};
use super::kind::Kind;
use crate::report::{Answer, Figures, Status};
use crate::{Attempt, Message};

pub struct Verify<K>(pub Option<Arc<str>>, pub PhantomData<fn(K)>);

impl<K: Kind> Task for Verify<K> {
    type Puzzle = K::Entry;

    fn signature(&self) -> String {
        format!("verify {}", K::NAME)
    }

    fn blank_figures(&self) -> Figures {
        K::figures(None)
    }

    fn given_moves(&self, entry: &K::Entry) -> Vec<GivenMoves> {
        solutions::<K>(&self.0, entry)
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
