//! What a search of either puzzle tells its caller at the end.

use crate::error::Error;
use crate::language::Message;
use crate::reason::Reason;
use crate::search::outcome::{Stats, Status, Stop};
use crate::search::problem::Cost;

/// How the work on a puzzle ended. Any solution in it has been replayed under the plain rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<Solution> {
    /// A solution, as short as was asked for.
    Solved(Solution),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The search gave up.
    #[non_exhaustive]
    Limit {
        /// Why it did.
        stop: Stop,
        /// The shortest solution that it had found.
        best: Option<Solution>,
        /// No solution is shorter than this, in the metric that was asked for.
        lower_bound: usize,
    },
}

impl<Solution> Outcome<Solution> {
    /// The solution, if the puzzle was solved.
    pub fn solved(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// An [`Outcome`], and all else that the search found out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<Solution, Metric> {
    /// How it ended.
    pub outcome: Outcome<Solution>,
    /// The metric in which the solution is proved shortest, if it is.
    pub optimal: Option<Metric>,
    /// No solution is shorter than this, in the metric that was asked for.
    pub lower_bound: Option<usize>,
    /// Why a Sokoban level is unsolvable.
    pub reason: Option<Reason>,
    /// Anything more to tell a person, such as why the puzzle is lost. Its words may change.
    pub note: Option<String>,
    /// The same in any language.
    pub(crate) message: Option<Message>,
    /// [`WrongBound`](crate::ErrorKind::WrongBound), if a solution refuted the bound that was given
    /// as known. The rest of the report then does not rely on that bound.
    pub error: Option<Error>,
    /// What the search did.
    pub stats: Stats,
}

impl<Solution, Metric> Report<Solution, Metric> {
    /// The solution, or at a limit the best that was found.
    pub fn solution(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Limit { best, .. } => best.as_ref(),
            Outcome::Unsolvable => None,
        }
    }

    /// [`solution`](Self::solution), by value.
    pub fn into_solution(self) -> Option<Solution> {
        match self.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Limit { best, .. } => best,
            Outcome::Unsolvable => None,
        }
    }

    /// Which case the outcome is.
    #[doc(hidden)]
    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Solved(_) => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::Limit { stop, .. } => Status::Limit(stop),
        }
    }

    /// A report with no claim of an optimum, and no note.
    pub(crate) fn new(
        status: Status,
        best: Option<Solution>,
        lower_bound: Option<Cost>,
        stats: Stats,
    ) -> Self {
        let lower_bound = lower_bound.map(|bound| bound as usize);
        let outcome = match status {
            Status::Solved => Outcome::Solved(best.expect("a solved outcome has its solution")),
            Status::Unsolvable => Outcome::Unsolvable,
            Status::Limit(stop) => {
                Outcome::Limit { stop, best, lower_bound: lower_bound.unwrap_or(0) }
            }
        };
        Self {
            outcome,
            optimal: None,
            lower_bound,
            reason: None,
            note: None,
            message: None,
            error: None,
            stats,
        }
    }

    pub(crate) fn with_note(mut self, message: Option<Message>) -> Self {
        self.set_note(message);
        self
    }

    pub(crate) fn set_note(&mut self, message: Option<Message>) {
        (self.note, self.message) = (message.as_ref().map(Message::to_string), message);
    }

    /// The lower bound, as searches count it.
    pub(crate) fn bound(&self) -> Option<Cost> {
        self.lower_bound.map(|bound| bound as Cost)
    }
}
