//! The trait that lets one subcommand serve both `Sokoban` and `Klotski`.

use super::earlier::Earlier;
use super::job::{Puzzle, Task};
use crate::report::{Answer, Figures};
use crate::{Error, Report};

/// The title and the moves of each solution that a file stores with a puzzle.
pub type Stored = Vec<(Option<String>, String)>;

pub trait Kind: Sized + 'static {
    type Entry: Puzzle;
    type Solution: Clone + ToString;
    type Metric: Copy;

    /// As on the command line.
    const NAME: &str;
    /// The id of the message for a puzzle that has no solution to check.
    const NO_SOLUTION: &str;

    /// Calls `work` with the puzzle of `entry`, or answers that it is invalid.
    fn with_valid(
        task: &impl Task,
        entry: &Self::Entry,
        work: impl FnOnce(Self) -> Answer,
    ) -> Answer;

    fn stored_solutions(entry: &Self::Entry) -> Result<Stored, Error>;

    /// The memory that checking `moves` takes, beside their text.
    fn bytes_to_check(moves: &str) -> usize;

    fn verify(&self, moves: &str) -> Result<Self::Solution, Error>;

    /// Sorts better solutions first.
    fn rank(solution: &Self::Solution, metric: Self::Metric) -> (usize, usize);

    /// The figures of a puzzle and its solution. With `None` they are blank.
    fn figures(solved: Option<(&Self, &Self::Solution)>) -> Figures;

    /// Adds the board to `answer`, and a drawing of `moves` as far as they are legal.
    fn draw(self, moves: Result<&Self::Solution, &str>, answer: Answer) -> Answer;

    /// The best solution that replays and the highest bound, of those that were found `earlier`.
    fn known(&self, earlier: &Earlier, metric: Self::Metric) -> (Option<Self::Solution>, usize) {
        let solutions = earlier.solutions().filter_map(|moves| self.verify(moves).ok());
        let best = solutions.min_by_key(|solution| Self::rank(solution, metric));
        (best, earlier.lower_bound.unwrap_or(0) as usize)
    }

    /// Runs `optimize` from the better of the `given` solution and an earlier one, or else from one
    /// that `solve` finds. Both get the earlier bound. Also returns the solution to compare with.
    fn shorten(
        &self,
        given: Option<Self::Solution>,
        earlier: &Earlier,
        metric: Self::Metric,
        solve: impl FnOnce(usize) -> KindReport<Self>,
        optimize: impl FnOnce(&Self::Solution, usize) -> Result<KindReport<Self>, Error>,
    ) -> (KindReport<Self>, Option<Self::Solution>) {
        let (known, bound) = self.known(earlier, metric);
        let best = given.iter().cloned().chain(known).min_by_key(|it| Self::rank(it, metric));
        let start = match best {
            Some(start) => start,
            None => {
                let report = solve(bound);
                let Some(found) = report.solution() else { return (report, None) };
                found.clone()
            }
        };
        (optimize(&start, bound).expect("it has been replayed"), given.or(Some(start)))
    }
}

type KindReport<K> = Report<<K as Kind>::Solution, <K as Kind>::Metric>;
