//! Hints that lead to the end.
//!
//! A fresh search from each position finds a different solution each time, so a player who asks
//! again after every hint may go round in circles. But searches repeat exactly, so the advice that
//! he would have been given can be worked out again from his moves: take the solution from the
//! start, keep to it for as long as he did, and search anew only where he left it.
//!
//! Advice comes in *lines*: the pushes of one box in one direction.

use super::board::Board;
use super::board::frame::with_few_words;
use super::board::position::Step;
use super::board::route::Router;
use super::level::Level;
use super::metric::Metric;
use super::options::{Known, Options};
use super::rules::{Game, Rejection, Solution};
use super::solve::search;
use crate::grid::{Direction, Point};
use crate::language::message;
use crate::outcome::{Outcome, Report};
use crate::search::control::Control;
use crate::search::outcome::Stop;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Push {
    from: Point,
    direction: Direction,
}

impl Push {
    fn is_continued_by(&self, next: &Self) -> bool {
        *next == Self { from: self.from.step(self.direction), ..*self }
    }
}

/// The rest of a solution after `played`. A player who makes its first line and asks again, with the
/// same options and one thread, gets what is then left of it.
///
/// # Errors
/// If one of the moves is illegal.
pub fn hint(
    start: &Level,
    played: &[Direction],
    options: &Options,
    control: &Control,
) -> Result<Report<Solution, Metric>, Rejection> {
    let (level, pushes) = (start.after(played)?, pushes_of(start, played));
    // Whatever is left of a shortest solution is a shortest one, so proofs need no memory.
    let proves = options.optimal.is_some() || options.algorithm.exact_engine().is_some();
    if proves {
        return Ok(search(&level, options, control));
    }
    // What is known holds for this position alone, and earlier hints were found without it.
    let options = &Options { known: Known::default(), ..options.clone() };
    let fresh = search(&level, options, control);
    if pushes.is_empty() || fresh.solution().is_none_or(|it| it.pushes() == 0) {
        return Ok(fresh);
    }
    let budget = control.with_work_budget(options.params.hint_work);
    let Ok(rest) = retrace(start, pushes, options, &budget) else {
        return Ok(fresh.with_note(Some(message!("note-hints-not-retraced"))));
    };
    let solution = level.check(&moves_for(&level, &rest)).expect("advice has to replay");
    let is_shortest = fresh.lower_bound == Some(solution.pushes());
    let optimal = is_shortest.then_some(Metric::Pushes);
    Ok(Report { outcome: Outcome::Solved(solution), optimal, ..fresh })
}

/// The pushes that are advised after those `played`, from which the level can be solved.
fn retrace(
    start: &Level,
    mut played: Vec<Push>,
    options: &Options,
    control: &Control,
) -> Result<Vec<Push>, Stop> {
    let plan_after = |pushes: &[Push]| {
        let level = start.after(&moves_for(start, pushes)).expect("the pushes are legal");
        match search(&level, options, control).outcome {
            Outcome::Solved(plan) | Outcome::Limit { best: Some(plan), .. } => {
                Ok(pushes_of(&level, plan.directions()))
            }
            Outcome::Limit { stop, .. } => Err(stop),
            Outcome::Unsolvable => unreachable!("a later position can be solved"),
        }
    };
    let (asked_at, mut done) = (played.len(), 0);
    let mut plan = plan_after(&[])?;
    loop {
        let line = first_line(&played[done..]).to_vec();
        let is_last = done + line.len() == played.len();
        let next = match plan.strip_prefix(&line[..]) {
            Some(rest) if is_last => return Ok([&played[asked_at..], rest].concat()),
            Some(rest) => rest.to_vec(),
            None => plan_after(&played[..done + line.len()])?,
        };
        if !is_last {
            (plan, done) = (next, done + line.len());
        } else if next.first().is_some_and(|push| line[line.len() - 1].is_continued_by(push)) {
            // The next call will see one longer line, so this one has to plan from its end too.
            played.extend(first_line(&next));
        } else {
            return Ok([&played[asked_at..], &next].concat());
        }
    }
}

fn first_line(pushes: &[Push]) -> &[Push] {
    pushes.chunk_by(Push::is_continued_by).next().unwrap_or_default()
}

fn pushes_of(level: &Level, moves: &[Direction]) -> Vec<Push> {
    let mut game = Game::new(level);
    let push = |&direction: &Direction| {
        let pushed_to = game.step(direction).expect("the moves are legal");
        pushed_to.map(|_| Push { from: game.player(), direction })
    };
    moves.iter().filter_map(push).collect()
}

/// `pushes`, with the shortest walk to each.
fn moves_for(level: &Level, pushes: &[Push]) -> Vec<Direction> {
    let control = Control::unlimited();
    with_few_words!(level, N => {
        let board = Board::<N>::new(level, control.seed);
        let mut router = Router::new(&board);
        for &Push { from, direction } in pushes {
            let push = Step { from: board.frame.cell(from), direction };
            assert_eq!(router.push(push, &mut control.meter()), Ok(true), "the pushes are legal");
        }
        router.moves
    })
}
