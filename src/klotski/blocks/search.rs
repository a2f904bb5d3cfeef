//! The entry points of the searches of blocks.

use super::board::{BlockBoard, Path};
use super::pattern::{PatternBound, Patterns};
use super::portfolio::{self, Aim};
use super::problem::{Bound, SharedBound};
use super::resumable::finish;
use super::{engines, exact, quick, route};
use crate::klotski::context::{Answer, Context};
use crate::klotski::layout::Layout;
use crate::klotski::metric::Metric;
use crate::klotski::options::{Algorithm, Options};
use crate::klotski::rules::Step;
use crate::language::message;
use crate::search::control::{Control, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

pub fn solve(context: &mut Context) -> Result<Answer<Vec<Step>>, Stop> {
    let board = BlockBoard::new(context.layout, context.metric, &mut context.meter)?;
    if let Some(label) = board.stranded {
        return Ok(Answer::Unsolvable(Some(message!("loss-piece-stranded", label))));
    }
    let search = if context.options.quick { quickly } else { exact::solve };
    Ok(search(&board, context)?.map(|path| route::steps(&board, &path)))
}

/// Fails with [`Stop::GaveUp`] when the context holds the best solution that it could find.
fn quickly(board: &BlockBoard, context: &mut Context) -> Result<Answer<Path>, Stop> {
    match portfolio::run(board, Aim::Solution, context) {
        // There seems to be no solution, which only an exact search may claim.
        Err(Stop::GaveUp) if context.known.is_none() => exact::solve(board, context),
        answer => answer,
    }
}

/// A* with a heuristic that the caller supplies.
pub fn solve_by_astar<'a>(
    board: &'a BlockBoard,
    bound: SharedBound<'a>,
    context: &mut Context,
) -> Result<Answer<Vec<Step>>, Stop> {
    let mut search = engines::start(board, Algorithm::AStar, Some(bound), &mut context.meter)?;
    let answer = finish(&mut *search, Algorithm::AStar.name(), Work::MAX, context)?;
    Ok(answer.map(|path| route::steps(board, &path)))
}

/// Whether an exact search is sure to be brief. If so, it is after each move of a shortest solution too.
pub fn has_short_exact_search(context: &mut Context) -> bool {
    BlockBoard::new(context.layout, context.metric, &mut context.meter).is_ok_and(|board| {
        let most = context.params.hints.nearby_pieces / board.slots();
        quick::has_few_positions_nearby(&board, most, &mut context.meter) == Ok(true)
    })
}

/// The bound that each pattern database gives for the start, from the empty pattern upwards. Tests
/// check these against exhaustive search.
pub fn bounds(
    layout: &Layout,
    metric: Metric,
    control: &Control,
) -> Result<Vec<Option<Cost>>, Stop> {
    let options = Options { metric: Some(metric), ..Options::default() };
    let context = &mut Context::new(layout, &options, control);
    let board = BlockBoard::new(layout, metric, &mut context.meter)?;
    if board.stranded.is_some() {
        return Ok(vec![None]);
    }
    let patterns = Patterns::new(&board, context)?;
    let bound = |pieces| {
        Ok(PatternBound::new(&board, patterns.with_pieces(pieces), context)?.at_least(&board.start))
    };
    (0..board.slots()).map(bound).collect()
}
