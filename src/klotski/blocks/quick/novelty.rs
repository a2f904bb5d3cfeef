//! Best-first width search, ordered by a heuristic plus novelty (Lipovetzky and Geffner, 2017; with
//! counts, Rosa and Lipovetzky, 2024).
//!
//! The heuristic has long plateaus, while other pieces shuffle to let a goal piece take one step.
//! So for each placement of the goal pieces, this counts how often each piece or pair of pieces has
//! been seen in each place, and prefers positions that have a rare one.

use super::tree::{AtomKeys, Tree};
use crate::klotski::blocks::actions::Action;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::pattern::{PatternBound, Patterns};
use crate::klotski::blocks::problem::Bound;
use crate::klotski::blocks::resumable::{Resumable, SliceResult};
use crate::klotski::blocks::route;
use crate::klotski::context::Context;
use crate::search::control::Work;
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::NodeId;

/// What is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    /// A piece on a placement. It suits boards with few empty cells.
    Pieces,
    /// Two pieces on their placements. It suits boards with more room, where single placements are
    /// soon all common.
    Pairs,
}

pub struct NoveltySearch<'a> {
    board: &'a BlockBoard,
    bound: PatternBound,
    novelty: Novelty,
    table: NoveltyTable<'a>,
    tree: Tree<'a>,
    open: BucketQueue<NodeId>,
    /// The position with the least bound so far.
    nearest: (Cost, Vec<Placement>),
}

impl<'a> NoveltySearch<'a> {
    pub fn new<'context: 'a>(
        board: &'a BlockBoard,
        atoms: &'a AtomKeys,
        novelty: Novelty,
        context: &mut Context<'context>,
    ) -> Result<Self, Stop> {
        let mut patterns = Patterns::new(board, context)?;
        let first = patterns.first(context.params.quick_blocks.table);
        let (bound, _) = patterns.build(first, context)?;
        let table = NoveltyTable::new(
            atoms,
            context.params.quick_blocks.most_counts,
            context.meter.memory(),
        )?;
        let mut tree = Tree::new(board, atoms, &context.meter)?;
        tree.add_root(&board.start, &mut context.meter)?;
        let mut open = BucketQueue::new(context.meter.memory());
        open.push(0, 0, NodeId(0))?;
        Ok(Self {
            board,
            bound,
            novelty,
            table,
            tree,
            open,
            nearest: (Cost::MAX, board.start.clone()),
        })
    }
}

impl Resumable for NoveltySearch<'_> {
    /// It gives up when the open list is empty. That proves nothing, as positions are compared by
    /// hash.
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        let Self {
            board,
            ref bound,
            novelty,
            ref mut table,
            ref mut tree,
            ref mut open,
            ref mut nearest,
        } = *self;
        let (atoms, end) = (table.atoms, context.meter.spent().saturating_add(work));
        let goal_slots = board.goal_slots();

        while context.meter.spent() <= end {
            let Some((_, node)) = open.pop() else { return Err(Stop::GaveUp) };
            tree.visit(node);
            if tree.is_solved() {
                *nearest = (0, tree.position.clone());
                context.offer(&route::steps(board, &tree.path()));
                break;
            }
            // Children are queued with their parent's bound, as most of them will never be
            // expanded.
            let Some(distance) = bound.at_least(&tree.position) else { continue };
            if distance < nearest.0 {
                *nearest = (distance, tree.position.clone());
            }
            tree.expand(|_| true, &mut context.meter)?;
            context.stats.add_counts(std::mem::take(&mut tree.counts));

            let (position, partition) = (&tree.position, atoms.hash(&tree.position[..goal_slots]));
            let rarest =
                if novelty == Novelty::Pieces { table.note(partition, position) } else { 0 };
            for &(child, Action { slot, to }) in &tree.children {
                let atom = atoms.of(slot, to);
                let seen = match novelty {
                    Novelty::Pieces => table.count(partition, atom).min(rarest),
                    Novelty::Pairs => table.note(partition ^ (atom as u64) << 16, position),
                };
                open.push(novelty_penalty(seen) + distance, distance, child)?;
            }
            let notes = if novelty == Novelty::Pairs { tree.children.len() } else { 1 };
            context.meter.spend(bound.work() + (notes * 6 * position.len()) as Work)?;
        }
        Ok(None)
    }

    fn describe(&self, context: &Context) -> String {
        let kind = if self.novelty == Novelty::Pieces { "pieces" } else { "pairs" };
        let (distance, position) = &self.nearest;
        let rows = self.board.layout_at(context.layout, position).rows();
        format!("by {kind}, least estimate {distance}; best position {}", rows.join("/"))
    }
}

/// The penalty of a position whose rarest feature has been `seen` so often. Being seen twice as
/// often costs as much as 4 moves.
#[inline]
pub fn novelty_penalty(seen: u16) -> Cost {
    (u128::from(seen) + 1).pow(4).ilog2()
}

/// How often each atom has been seen in each partition. Partitions overlap at random in one table.
struct NoveltyTable<'a> {
    atoms: &'a AtomKeys,
    counts: Arena<u16>,
}

impl<'a> NoveltyTable<'a> {
    fn new(atoms: &'a AtomKeys, most: usize, memory: &Memory) -> Result<Self, Stop> {
        let affordable = memory.available() / 16;
        let len = 1 << affordable.min(most).max(1 << 10).ilog2();
        Ok(Self { atoms, counts: Arena::filled(memory, len, 0)? })
    }

    #[inline]
    fn place(&self, partition: u64, atom: usize) -> usize {
        let row = (scatter(partition) >> 40) as usize;
        (row + atom) & (self.counts.len() - 1)
    }

    fn count(&self, partition: u64, atom: usize) -> u16 {
        self.counts[self.place(partition, atom)]
    }

    /// Increments the count of every atom of `position`, and returns the least count before that.
    fn note(&mut self, partition: u64, position: &[Placement]) -> u16 {
        position.iter().enumerate().fold(u16::MAX, |least, (slot, &placement)| {
            let place = self.place(partition, self.atoms.of(slot, placement));
            let seen = self.counts[place];
            self.counts[place] = seen.saturating_add(1);
            least.min(seen)
        })
    }
}
