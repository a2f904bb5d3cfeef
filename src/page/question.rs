//! What the page asks of the solver, and what it is told.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::puzzle::{Puzzle, Written};
use super::refusal::Refusal;
use crate::report::board::Loss;
use crate::{
    Attempt, KlotskiMetric, KlotskiOptions, Outcome, Report, Sokoban, SokobanMetric,
    SokobanOptions, Stop,
};

/// Asks for the rest of a solution.
#[derive(Deserialize)]
pub struct Question {
    puzzle: Written,
    /// What has been played.
    #[serde(default)]
    moves: String,
    /// Asks for a proof that no solution is shorter.
    shortest: Option<Metric>,
    /// It can only lower the server's own time limit.
    pub milliseconds: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Metric {
    Pushes,
    Moves,
    Steps,
}

/// One line of the answer.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The first, with the number by which the search can be stopped.
    Started {
        id: u64,
    },
    Progress {
        expanded: u64,
        lower_bound: Option<usize>,
        best: Option<usize>,
    },
    Solved {
        solution: String,
    },
    Unsolvable {
        loss: Option<Loss>,
    },
    Limit {
        stop: &'static str,
        solution: Option<String>,
        lower_bound: usize,
    },
    /// It follows `Unsolvable`, for a level that has been played. Both are counts of moves.
    TurningPoint {
        solvable_after: Option<usize>,
        lost_after: Option<usize>,
    },
    Refused {
        cause: String,
    },
}

/// What every search starts from.
pub struct Options {
    pub sokoban: SokobanOptions,
    pub klotski: KlotskiOptions,
}

impl Question {
    /// The page follows a solution for as long as it holds, so a hint needs no history here.
    pub fn answer(
        &self,
        options: &Options,
        attempt: &Attempt,
        tell: &dyn Fn(Event),
    ) -> Result<(), Refusal> {
        let start = self.puzzle.read()?;
        let verdict = match (start.after(&self.moves)?, self.shortest) {
            (Puzzle::Sokoban(level), None) => verdict(level.solve_with(&options.sokoban, attempt)),
            (Puzzle::Sokoban(level), Some(metric)) => {
                let options = options.sokoban.clone().shortest(metric.of_sokoban()?);
                verdict(level.solve_with(&options, attempt))
            }
            (Puzzle::Klotski(layout), None) => {
                verdict(layout.hint("", &options.klotski, attempt).map_err(Refusal::invalid)?)
            }
            (Puzzle::Klotski(layout), Some(metric)) => {
                let options = options.klotski.clone().metric(metric.of_klotski()?);
                verdict(layout.solve_with(&options, attempt))
            }
        };
        let is_lost = matches!(verdict, Event::Unsolvable { .. });
        tell(verdict);
        // A sliding block can always go back, so only Sokoban is ever lost on the way.
        if let (Puzzle::Sokoban(level), true) = (start, is_lost && !self.moves.is_empty()) {
            let played = Sokoban::parse_moves(&self.moves).map_err(Refusal::invalid)?;
            let point = level.last_solvable(&played, attempt).map_err(Refusal::invalid)?;
            let (solvable_after, lost_after) = (point.solvable_after, point.lost_after);
            tell(Event::TurningPoint { solvable_after, lost_after });
        }
        Ok(())
    }
}

impl Metric {
    fn of_sokoban(self) -> Result<SokobanMetric, Refusal> {
        match self {
            Self::Pushes => Ok(SokobanMetric::Pushes),
            Self::Moves => Ok(SokobanMetric::Moves),
            Self::Steps => Err(Refusal::invalid("Sokoban counts pushes or moves")),
        }
    }

    fn of_klotski(self) -> Result<KlotskiMetric, Refusal> {
        match self {
            Self::Moves => Ok(KlotskiMetric::Moves),
            Self::Steps => Ok(KlotskiMetric::Steps),
            Self::Pushes => Err(Refusal::invalid("sliding blocks count moves or steps")),
        }
    }
}

fn verdict<Solution: Display, Counted>(report: Report<Solution, Counted>) -> Event {
    match report.outcome {
        Outcome::Solved(solution) => Event::Solved { solution: solution.to_string() },
        Outcome::Unsolvable => Event::Unsolvable { loss: report.reason.as_ref().map(Loss::from) },
        Outcome::Limit { stop, best, lower_bound, .. } => {
            let stop = match stop {
                Stop::Time => "time",
                Stop::Memory => "memory",
                Stop::Cancelled => "stopped",
                _ => "other",
            };
            Event::Limit { stop, solution: best.map(|best| best.to_string()), lower_bound }
        }
    }
}
