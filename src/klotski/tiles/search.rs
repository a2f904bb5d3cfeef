//! Shares the work on a board of tiles between finding short solutions and proving one shortest.

use super::astar;
use super::improver::Improver;
use super::proof::MOST_CELLS;
use super::prover::Prover;
use super::puzzle::Puzzle;
use crate::klotski::blocks;
use crate::klotski::context::{Answer, Context};
use crate::klotski::options::{Algorithm, Known, Options};
use crate::klotski::rules::Step;
use crate::language::message;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::Stop;

/// By default the search of a board of up to this many cells goes on until it has a proof.
const ALWAYS_PROVED_CELLS: usize = 16;
/// Proofs have this much work before the first beam.
const HEAD_START: Work = MILLISECOND / 2;
/// A proof is unlikely while the best solution is more than this many steps over the bound.
const WIDE_GAP: u32 = 10;
/// Beams seldom gain once they are this many times as wide as `--quick` makes them.
const SATURATION: usize = 16;

/// The general engines are tried unasked on a solution of up to this many steps.
const SHORT_SOLUTION: u32 = 60;

type Found = Result<Answer<Vec<Step>>, Stop>;

pub fn solve(puzzle: &Puzzle, context: &mut Context) -> Found {
    if !puzzle.is_solvable() {
        return Ok(Answer::Unsolvable(Some(message!("loss-parity"))));
    }
    context.lower_bound = context.lower_bound.max(puzzle.manhattan());
    let options = context.options;
    let answer = match options.algorithm {
        _ if context.is_known_shortest() => Ok(Answer::KnownIsShortest),
        _ if options.quick => improve(puzzle, context.params.tiles.quick, 1, context),
        Algorithm::Bfs | Algorithm::Bidirectional => blocks::solve(context),
        Algorithm::AStar if puzzle.cells() <= MOST_CELLS => astar::solve(puzzle, context),
        _ if puzzle.cells() <= MOST_CELLS => improve_and_prove(puzzle, context),
        _ => solve_large(puzzle, context),
    };
    match (answer, &context.known) {
        (Err(_), Some(best)) if !options.wants_proof() => Ok(Answer::Found(best.to_steps())),
        (answer, _) => answer,
    }
}

/// The work after which it settles for the best solution so far.
fn patience(context: &Context) -> Work {
    if context.options.until_limit { Work::MAX } else { context.params.tiles.patience }
}

/// Beams alone. Fails with [`Stop::GaveUp`] when they have had `work`, or are saturated by `margin`.
fn improve(puzzle: &Puzzle, work: Work, margin: usize, context: &mut Context) -> Found {
    let mut improver = Improver::new(puzzle, context);
    while improver.has_to_begin()
        || (improver.spent + improver.forecast() <= work && !improver.is_saturated(margin))
    {
        let ending = improver.run_round(context);
        context.stats.algorithm = improver.finder;
        if context.is_known_shortest() {
            return Ok(Answer::KnownIsShortest);
        }
        ending?;
    }
    Err(Stop::GaveUp)
}

/// Beams take turns with iterations of IDA*. A beam that finds a shortest solution saves the last
/// iteration, which costs more than all the others.
fn improve_and_prove(puzzle: &Puzzle, context: &mut Context) -> Found {
    let insists = context.options.wants_proof() || puzzle.cells() <= ALWAYS_PROVED_CELLS;
    let patience = if insists { Work::MAX } else { patience(context) };
    let (mut improver, mut prover) =
        (Improver::new(puzzle, context), Prover::new(puzzle, insists, context));
    let mut has_beams = context.params.tiles.beam_share > 0.0;
    while !context.is_known_shortest() {
        context.stats.algorithm = if insists { Algorithm::Ida.name() } else { improver.finder };
        let gap = context.best_length().map_or(0, |best| best - context.lower_bound);
        let beam_share = match () {
            () if improver.is_saturated(SATURATION) => context.params.tiles.beam_share / 4.0,
            () if insists => context.params.tiles.beam_share,
            () if gap > WIDE_GAP => 16.0,
            () => 4.0,
        };
        let (beam, proof) = (improver.forecast(), prover.forecast(context));
        let proof_ends = (prover.spent + proof).saturating_sub(HEAD_START);
        let beam_ends = (improver.spent + beam) as f64 * improver.threads as f64;
        let fits = |work: Work| improver.spent + prover.spent + work <= patience;
        let is_beam_due = has_beams && beam_ends < beam_share * proof_ends as f64;
        let can_prove = fits(proof);
        if is_beam_due || !can_prove {
            let is_worthwhile =
                has_beams && fits(beam) && (is_beam_due || !improver.is_saturated(SATURATION));
            if !is_worthwhile && !improver.has_to_begin() {
                return Err(Stop::GaveUp);
            }
            match improver.run_round(context) {
                Err(Stop::Memory) if can_prove || !improver.has_to_begin() => has_beams = false,
                ending if !context.is_known_shortest() => ending?,
                _ => {}
            }
        } else {
            match prover.run_iteration(context) {
                Ok(Some(path)) => {
                    context.stats.algorithm = Algorithm::Ida.name();
                    return Ok(Answer::Shortest(
                        puzzle.steps(context.layout, &path),
                        context.lower_bound,
                    ));
                }
                Err(Stop::Memory) => {
                    let patience = patience.min(self::patience(context));
                    return improve(puzzle, patience, SATURATION, context)
                        .map_err(|stop| if stop == Stop::Cancelled { stop } else { Stop::Memory });
                }
                ending => drop(ending?),
            }
        }
    }
    if prover.spent > 0 {
        context.stats.algorithm = Algorithm::Ida.name();
    }
    Ok(Answer::KnownIsShortest)
}

/// The board is too large for the databases of tiles. The general engines can prove a solution
/// shortest only if it is short.
fn solve_large(puzzle: &Puzzle, context: &mut Context) -> Found {
    let patience = patience(context);
    let answer = improve(puzzle, patience, SATURATION, context);
    let is_short = context.best_length().is_some_and(|it| it <= SHORT_SOLUTION);
    match answer {
        Err(Stop::GaveUp) if context.options.wants_proof() || context.options.until_limit => {
            blocks::solve(context)
        }
        Err(Stop::GaveUp) if is_short => {
            let known = Known { solution: context.known.clone(), lower_bound: context.lower_bound };
            let options = Options { known, ..context.options.clone() };
            let control = context.meter.control().with_work_budget(patience / 2);
            let mut brief = Context::new(context.layout, &options, &control);
            let answer = blocks::solve(&mut brief);
            context.note_progress(brief.stats.counts(), brief.lower_bound);
            if answer.is_ok() {
                context.stats.algorithm = brief.stats.algorithm;
            }
            context.known = brief.known;
            answer
        }
        answer => answer,
    }
}
