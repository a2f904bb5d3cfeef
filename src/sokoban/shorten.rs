//! From a level, and perhaps a solution, to a shorter solution.

use super::board::Board;
use super::frame::with_words;
use super::optimize::Optimiser;
use super::{Level, Metric, Options, Solution, solve};
use crate::grid::Direction;
use crate::search::control::{Control, Progress, Work};
use crate::search::outcome::{Outcome, Stats, Status};

/// Shortens `start`, or else a solution that it finds, until nothing more is gained or a limit is
/// reached. It gives back the solution that it began with, and an outcome that is never longer.
///
/// The outcome is [`Status::Solved`] whenever there was a solution to begin with.
///
/// # Panics
/// If `start` is not a solution of `level`.
pub fn optimize(
    level: &Level,
    start: Option<&Solution>,
    metric: Metric,
    control: &Control,
) -> (Option<Solution>, Outcome<Solution, Metric>) {
    let replay = |moves: &[Direction]| level.check(moves).expect("a solution has to replay");
    let start = match start {
        Some(start) => replay(start.directions()),
        None => {
            let outcome = solve(level, &Options::default(), control);
            let Some(start) = outcome.solution else { return (None, outcome) };
            start
        }
    };
    let moves = with_words!(level, N => shorten::<N>(level, &start, metric, control));
    let stats = Stats { algorithm: "optimize", ..Stats::default() };
    (Some(start), Outcome { solution: Some(replay(&moves)), ..Outcome::new(Status::Solved, stats) })
}

fn shorten<const N: usize>(
    level: &Level,
    start: &Solution,
    metric: Metric,
    control: &Control,
) -> Vec<Direction> {
    let (board, meter) = (Board::<N>::new(level, control.seed), &mut control.meter());
    let mut optimiser = Optimiser::new(&board, metric, start.directions().to_vec());
    while optimiser.take_turn(Work::MAX, meter) == Ok(true) {
        let best = Some(optimiser.length().by(metric).0);
        control.report(Progress { best, ..Progress::default() });
    }
    optimiser.moves().to_vec()
}
