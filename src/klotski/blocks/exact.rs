//! Finds a shortest solution: runs the engine that was asked for, or else the portfolio.

use super::board::{BlockBoard, Path};
use super::engines::{frontier, start};
use super::informed::InformedSearch;
use super::portfolio::{self, Aim};
use super::resumable::finish;
use crate::klotski::context::{Answer, Context};
use crate::klotski::options::Algorithm;
use crate::search::control::Work;
use crate::search::outcome::Stop;

pub fn solve(board: &BlockBoard, context: &mut Context) -> Result<Answer<Path>, Stop> {
    match context.options.algorithm {
        Algorithm::Auto => auto(board, context),
        algorithm => named(board, algorithm, context),
    }
}

/// Each of these needs less memory than the one before, and more time.
fn auto(board: &BlockBoard, context: &mut Context) -> Result<Answer<Path>, Stop> {
    let mut answer = match context.options.pattern_pieces {
        Some(_) => named(board, Algorithm::AStar, context),
        None => portfolio::run(board, Aim::Proof, context),
    };
    if matches!(answer, Err(Stop::Memory | Stop::GaveUp)) {
        context.cache.in_memory.clear();
        answer = frontier(board, context);
    }
    if answer == Err(Stop::Memory) {
        answer = named(board, Algorithm::Ida, context);
    }
    answer
}

fn named(
    board: &BlockBoard,
    algorithm: Algorithm,
    context: &mut Context,
) -> Result<Answer<Path>, Stop> {
    let mut search = match algorithm {
        Algorithm::AStar | Algorithm::Ida => {
            Box::new(InformedSearch::new(board, algorithm, Work::MAX, context)?)
        }
        _ => start(board, algorithm, None, &mut context.meter)?,
    };
    finish(&mut *search, algorithm.name(), Work::MAX, context)
}
