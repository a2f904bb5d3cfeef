//! Shortens a solution by finding the shortest one that stays near it (Nakhost and Müller's plan
//! neighbourhood graph search, 2010).

use super::elimination::eliminate;
use super::tree::{AtomKeys, Tree};
use crate::klotski::blocks::actions::Action;
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::resumable::{Resumable, SliceResult};
use crate::klotski::blocks::route;
use crate::klotski::context::Context;
use crate::klotski::metric::Metric;
use crate::search::control::Work;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::store::NodeId;

/// The first neighbourhood has this many positions for each on the path.
const FIRST_BREADTH: usize = 8;
/// A gain is large if it is at least the solution's length divided by this.
pub const GAIN_DIVISOR: usize = 50;

/// Works on the best solution that the context holds, in rounds.
pub struct Shortening<'a> {
    board: &'a BlockBoard,
    atoms: &'a AtomKeys,
    /// The positions of a neighbourhood for each on the path.
    breadth: usize,
    /// The work of the turns that it has skipped, and the expected work of the next round.
    saved: Work,
    price: Work,
    /// The best length after the last round.
    length: Option<Cost>,
}

impl<'a> Shortening<'a> {
    pub fn new(board: &'a BlockBoard, atoms: &'a AtomKeys) -> Self {
        Self { board, atoms, breadth: FIRST_BREADTH, saved: 0, price: 0, length: None }
    }

    fn actions(&self, metric: Metric, context: &Context) -> Result<Vec<Action>, Stop> {
        Ok(route::actions(self.board, context.known.as_ref().ok_or(Stop::GaveUp)?, metric))
    }
}

impl Resumable for Shortening<'_> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        // A round cannot be paused, so turns are skipped until they add up to its cost.
        self.saved += work;
        if self.saved < self.price {
            return Ok(None);
        }
        let (board, began) = (self.board, context.meter.spent());
        if context.best_length() != self.length {
            let moves = eliminate(board, self.actions(Metric::Moves, context)?, &mut context.meter);
            context.offer(&route::steps_of(board, &moves));
        }
        let path = board.path_of(&self.actions(board.metric, context)?);
        let size = self.breadth.saturating_mul(path.len());
        let shorter = within_reach(board, self.atoms, &path, size, context)?;
        context.offer(&route::steps(board, &shorter));
        self.length = context.best_length();
        (self.saved, self.price) = (0, context.meter.spent() - began);
        // A wider neighbourhood costs more, so it waits until this one yields little.
        if (path.len() - shorter.len()) * GAIN_DIVISOR < path.len() {
            self.breadth = self.breadth.saturating_mul(2);
            self.price *= 2;
        }
        Ok(None)
    }

    fn describe(&self, _: &Context) -> String {
        format!("breadth {}", self.breadth)
    }
}

/// The shortest solution among about `size` positions that are nearest to `path`.
fn within_reach(
    board: &BlockBoard,
    atoms: &AtomKeys,
    path: &[Vec<Placement>],
    size: usize,
    context: &mut Context,
) -> Result<Path, Stop> {
    let meter = &mut context.meter;
    let mut near = Tree::new(board, atoms, meter)?;
    path.iter().try_for_each(|position| near.add_root(position, meter))?;
    let mut next = 0;
    while next < near.len() && near.len() < size {
        near.visit(NodeId(next as u32));
        near.expand(|_| true, meter)?;
        next += 1;
    }
    context.stats.add_counts(near.counts);

    let mut tree = Tree::new(board, atoms, meter)?;
    tree.add_root(&board.start, meter)?;
    let mut next = 0;
    while next < tree.len() {
        tree.visit(NodeId(next as u32));
        if tree.is_solved() {
            context.stats.add_counts(tree.counts);
            return Some(tree.path()).filter(|found| found.len() <= path.len()).ok_or(Stop::GaveUp);
        }
        tree.expand(|hash| near.holds(hash), meter)?;
        next += 1;
    }
    Err(Stop::GaveUp)
}
