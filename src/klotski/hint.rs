//! Hints that are consistent from one call to the next, so that following them solves the puzzle.
//!
//! A fresh search from each position may find a longer solution each time, so that a player who
//! asks after every move never finishes. But a search that is bounded by counted work is
//! deterministic, so earlier hints can be recomputed from the moves: find a plan from the start,
//! follow it for as long as the player did, and replan at each step that left it.

use std::sync::Arc;

use super::blocks;
use super::context::Context;
use super::layout::Layout;
use super::metric::Metric;
use super::options::{Known, Options};
use super::rules::{Game, Move, Solution, Step};
use super::solve::solve;
use crate::language::message;
use crate::outcome::Report;
use crate::search::control::{Control, Resources, Work};
use crate::search::outcome::{Stats, Status};
use crate::search::problem::Cost;

/// The rest of a solution of the game that began at `start`. Its length falls by that of its first
/// move when a player makes that move and asks again, with the same options and within the limits.
///
/// # Panics
/// If the moves that were `played` are illegal.
pub fn hint(
    start: &Layout,
    played: &[Move],
    options: &Options,
    control: &Control,
) -> Report<Solution, Metric> {
    let steps: Vec<_> = played.iter().flat_map(Move::steps).collect();
    let now = after(start, &steps);
    // What is left of a shortest solution is a shortest one, so proofs need no history.
    if options.wants_proof()
        || now.is_solved()
        || blocks::has_short_exact_search(&mut Context::new(&now, options, control))
    {
        let outcome =
            solve(&now, &Options { quick: false, optimal: true, ..options.clone() }, control);
        return Report { optimal: outcome.optimal.filter(|_| !options.quick), ..outcome };
    }

    // Other threads and tables left by other puzzles would change what a search finds.
    let mut control = control.clone();
    let cancelled = control.resources.cancelled.clone();
    control.resources = Resources::with_memory(control.memory().clone(), 0);
    control.resources.cancelled = cancelled;
    let quick = Options {
        quick: true,
        metric: options.metric,
        pattern_pieces: options.pattern_pieces,
        params: options.params.clone(),
        // After any move, these searches are of earlier positions.
        on_solution: options.on_solution.clone().filter(|_| steps.is_empty()),
        ..Options::default()
    };
    let first = solve(start, &quick, &control);
    let Some(mut plan) = Plan::of(start.clone(), &first) else {
        let bound = first.bound().filter(|_| steps.is_empty());
        return Report::new(first.status(), None, bound, first.stats).with_note(first.message);
    };
    let stats = plan.follow(&steps, replanning(quick), first.stats, &control);

    let metric = options.metric.unwrap_or(start.default_metric());
    let solution = plan.solution();
    let (length, lower_bound) = (solution.length(metric), plan.lower_bound(metric));
    let warning = |stop| message!("note-hint-stopped", stop);
    Report {
        optimal: (length == lower_bound as usize && !options.quick).then_some(metric),
        ..Report::new(Status::Solved, Some(solution), Some(lower_bound), stats)
    }
    .with_note(control.check().err().map(warning))
}

/// Options for a brief search that improves a known solution.
fn replanning(quick: Options) -> Options {
    let mut params = (*quick.params).clone();
    params.blocks.quick.small = params.hints.exact;
    params.blocks.quick.astar.most = params.hints.exact;
    params.quick_blocks.least_shortening = params.hints.shortening;
    (params.tiles.shortening, params.tiles.quick) = (params.hints.shortening, params.hints.beams);
    Options { params: Arc::new(params), ..quick }
}

fn after(layout: &Layout, steps: &[Step]) -> Layout {
    play(layout, steps).layout().clone()
}

fn play(layout: &Layout, steps: &[Step]) -> Game {
    let mut game = Game::new(layout);
    steps.iter().for_each(|step| game.step(step.piece, step.direction).expect("it is legal"));
    game
}

/// The solution that the hints currently follow.
struct Plan {
    /// The position that it was found from, and a lower bound for that position.
    origin: Layout,
    origin_bound: Cost,
    /// What has been played since then.
    played: Vec<Step>,
    /// What is left to play, the next step last.
    left: Vec<Step>,
}

impl Plan {
    fn of(origin: Layout, outcome: &Report<Solution, Metric>) -> Option<Self> {
        let mut left = outcome.solution()?.to_steps();
        left.reverse();
        Some(Self { origin, origin_bound: outcome.bound().unwrap_or(0), played: Vec::new(), left })
    }

    /// Updates the plan for each step played. No update depends on a later step, so every call
    /// repeats the earlier calls exactly.
    fn follow(
        &mut self,
        steps: &[Step],
        mut options: Options,
        mut stats: Stats,
        control: &Control,
    ) -> Stats {
        let mut debt: Work = 0;
        for &step in steps {
            self.played.push(step);
            if self.left.pop_if(|advised| *advised == step).is_some() {
                continue;
            }
            // Every step can be taken back, so there is always a plan to improve on.
            self.left.push(Step { direction: step.direction.opposite(), ..step });
            debt = debt.saturating_sub(options.params.hints.allowance);
            if debt == 0 && control.check().is_ok() {
                let (now, before) = (after(&self.origin, &self.played), control.work());
                options.known = Known { solution: Some(self.solution()), lower_bound: 0 };
                let outcome = solve(&now, &options, control);
                *self = Self::of(now, &outcome).expect("no search loses a known solution");
                stats.add_counts(outcome.stats.counts());
                debt = control.work() - before;
            }
        }
        stats
    }

    fn solution(&self) -> Solution {
        let steps: Vec<_> = self.left.iter().rev().copied().collect();
        Solution::replay(&after(&self.origin, &self.played), &steps).expect("a plan is a solution")
    }

    /// The bound at the origin, less the cost of what has been played since.
    fn lower_bound(&self, metric: Metric) -> Cost {
        let game = play(&self.origin, &self.played);
        let cost = game.played().iter().map(|one| one.length(metric)).sum::<usize>();
        self.origin_bound.saturating_sub(cost as Cost)
    }
}
