//! What the page asks of the solver, and what it is told.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::event::Event;
use super::new_puzzle::{Made, NewPuzzle};
use super::progress::{Listener, on_progress, on_solution};
use super::puzzle::{Puzzle, Written, no_puzzle};
use super::refusal::Refusal;
use crate::api::{Attempt, KlotskiOptions, Sokoban, SokobanOptions};
use crate::klotski::{Metric as KlotskiMetric, Solution as KlotskiSolution};
use crate::language::{ToMessage, message};
use crate::outcome::{Outcome, Report};
use crate::report::Translations;
use crate::report::board::cells;
use crate::report::verdict::turning_point;
use crate::sokoban::{Metric as SokobanMetric, Solution as SokobanSolution, TurningPoint};

/// Asks for the rest of a solution of a `puzzle`, or to `generate` one.
#[derive(Deserialize)]
pub struct Question {
    puzzle: Option<Written>,
    generate: Option<NewPuzzle>,
    /// What has been played.
    #[serde(default)]
    moves: String,
    /// Asks for a proof that no solution is shorter.
    shortest: Option<Metric>,
    milliseconds: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Metric {
    Pushes,
    Moves,
    Steps,
}

/// What every search starts from.
#[derive(Default)]
pub struct Options {
    /// For levels.
    pub sokoban: SokobanOptions,
    /// For sliding blocks.
    pub klotski: KlotskiOptions,
}

impl Question {
    /// The time that the page allows, which the caller has to apply to its [`Attempt`].
    pub fn time_limit(&self) -> Option<Duration> {
        self.milliseconds.map(Duration::from_millis)
    }

    /// Searches within the limits of `attempt`, and calls `tell` with its progress and each finding.
    pub fn answer(
        &self,
        options: &Options,
        attempt: Attempt,
        tell: impl Fn(Event) + Send + Sync + 'static,
    ) {
        let tell: Listener = Arc::new(tell);
        let attempt = attempt.on_progress(on_progress(tell.clone()));
        if let Err(refusal) = self.search(options, &attempt, &tell) {
            tell(Event::Refused { cause: Translations::of(refusal) });
        }
    }

    fn search(&self, options: &Options, attempt: &Attempt, tell: &Listener) -> Result<(), Refusal> {
        if let Some(request) = &self.generate {
            let Made { kind, text, solution } = request.make(&options.klotski, attempt)?;
            tell(Event::Generated { kind, text, solution });
            return Ok(());
        }
        let start = self.puzzle.as_ref().ok_or_else(no_puzzle)?.read()?;
        // A sliding block can always go back, so only Sokoban is ever lost on the way.
        let is_played = matches!(start, Puzzle::Sokoban(_)) && !self.moves.is_empty();
        let for_blocks = |metric| {
            let found = on_solution(tell.clone(), move |it: &KlotskiSolution| it.length(metric));
            options.klotski.clone().on_solution(found)
        };
        let verdict = match (start.after(&self.moves)?, self.shortest) {
            (Puzzle::Sokoban(level), None) => {
                verdict(level.solve_with(&options.sokoban, attempt), is_played)
            }
            (Puzzle::Sokoban(level), Some(metric)) => {
                let metric = metric.of_sokoban()?;
                let found =
                    on_solution(tell.clone(), move |it: &SokobanSolution| it.length(metric));
                let options = options.sokoban.clone().shortest(metric).on_solution(found);
                verdict(level.solve_with(&options, attempt), is_played)
            }
            (Puzzle::Klotski(layout), None) => {
                let options = for_blocks(layout.default_metric());
                verdict(layout.hint("", &options, attempt).map_err(Refusal::invalid)?, is_played)
            }
            (Puzzle::Klotski(layout), Some(metric)) => {
                let metric = metric.of_klotski()?;
                let options = for_blocks(metric).metric(metric).optimal();
                verdict(layout.solve_with(&options, attempt), is_played)
            }
        };
        let is_lost = matches!(verdict, Event::Unsolvable { .. });
        tell(verdict);
        if let (Puzzle::Sokoban(level), true) = (start, is_lost && is_played) {
            let played = Sokoban::parse_moves(&self.moves).map_err(Refusal::invalid)?;
            let point = level.last_solvable(&played, attempt).map_err(Refusal::invalid)?;
            tell(looked_back(point));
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

/// `is_played` says whether the player's moves may have lost the level.
fn verdict<Solution: Display, Counted>(
    report: Report<Solution, Counted>,
    is_played: bool,
) -> Event {
    match report.outcome {
        Outcome::Solved(solution) => Event::Solved { solution: solution.to_string() },
        Outcome::Unsolvable => {
            let (cause, faults) = match &report.reason {
                Some(reason) => (reason.to_message().attribute("marked"), cells(reason.squares())),
                None => (message!("loss-no-way"), Vec::new()),
            };
            Event::Unsolvable { verdict: lost(is_played), cause: Translations::of(cause), faults }
        }
        Outcome::Limit { stop, best, lower_bound } => {
            let verdict = Translations::of(stop.to_message().attribute("verdict"));
            Event::Limit { verdict, solution: best.map(|best| best.to_string()), lower_bound }
        }
    }
}

fn lost(is_played: bool) -> Translations {
    let wording = if is_played { "from-here" } else { "from-start" };
    Translations::of(message!("verdict-unsolvable").attribute(wording))
}

fn looked_back(point: TurningPoint) -> Event {
    let TurningPoint { solvable_after, lost_after } = point;
    let is_played = lost_after != Some(0);
    let finding = turning_point(point).map_or(message!("lost-unknown"), |it| it.attribute("brief"));
    let finding = is_played.then(|| Translations::of(finding));
    Event::TurningPoint { verdict: lost(is_played), finding, solvable_after, lost_after }
}
