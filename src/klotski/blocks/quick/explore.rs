//! Best-first search that weighs novelty with promise (Lipovetzky and Geffner, 2017; with counts,
//! Rosa and Lipovetzky, 2024).
//!
//! A bound is nearly flat while the other pieces shuffle to let a goal piece take one step. So for
//! each place of the goal pieces this counts how often each arrangement has been seen, a piece or a
//! pair at a time, and goes first where something is rare.

use super::tree::{Atoms, Tree};
use crate::klotski::blocks::atlas::Spot;
use crate::klotski::blocks::board::Board;
use crate::klotski::blocks::exact::Proof;
use crate::klotski::blocks::mover::Hop;
use crate::klotski::blocks::problem::Bound;
use crate::klotski::job::Job;
use crate::search::control::Work;
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;
use crate::search::queue::BucketQueue;
use crate::search::store::NodeId;

/// What is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    /// A piece on a spot. It suits boards with few empty cells.
    Pieces,
    /// Two pieces on their spots. It suits roomier boards, where nothing single stays rare.
    Pairs,
}

/// A solution of any length, or `None` if it has run dry. It gives up after about `work`.
pub fn explore(
    board: &Board,
    atoms: &Atoms,
    bound: &dyn Bound,
    novelty: Novelty,
    work: Work,
    job: &mut Job,
) -> Result<Proof, Stop> {
    let end = job.meter.spent().saturating_add(work);
    let mut tally = Tally::new(atoms, job.meter.memory())?;
    let mut tree = Tree::new(board, atoms, &job.meter)?;
    tree.add_root(&board.start, &mut job.meter)?;
    let mut open = BucketQueue::new(job.meter.memory());
    open.push(0, 0, NodeId(0))?;
    let goal_slots = board.goal_classes().last().map_or(0, |class| class.slots.end);

    while let Some((_, node)) = open.pop() {
        tree.visit(node);
        if tree.is_solved() {
            return Ok(Some(tree.path()));
        }
        if job.meter.spent() > end {
            return Err(Stop::GaveUp);
        }
        // Children inherit this, as most of them will never be visited.
        let Some(distance) = bound.at_least(&tree.position) else { continue };
        tree.expand(|_| true, &mut job.meter)?;
        job.stats.counts += std::mem::take(&mut tree.counts);

        let (position, stage) = (&tree.position, atoms.hash(&tree.position[..goal_slots]));
        let rarest = if novelty == Novelty::Pieces { tally.note(stage, position) } else { 0 };
        for &(child, Hop { slot, to }) in &tree.children {
            let atom = atoms.of(slot, to);
            let seen = match novelty {
                Novelty::Pieces => tally.count(stage, atom).min(rarest),
                Novelty::Pairs => tally.note(stage ^ (atom as u64) << 16, position),
            };
            // Twice as often is as bad as four moves farther.
            let staleness = (u128::from(seen) + 1).pow(4).ilog2();
            open.push(staleness + distance, distance, child)?;
        }
        let notes = if novelty == Novelty::Pairs { tree.children.len() } else { 1 };
        job.meter.spend(bound.work() + (notes * 6 * position.len()) as Work)?;
    }
    Ok(None)
}

/// How often each atom has been seen in each context. Contexts overlap at random in one table.
struct Tally<'a> {
    atoms: &'a Atoms,
    counts: Arena<u16>,
}

impl<'a> Tally<'a> {
    fn new(atoms: &'a Atoms, memory: &Memory) -> Result<Self, Stop> {
        let len = 1 << (memory.available() / 16).clamp(1 << 10, 1 << 24).ilog2();
        Ok(Self { atoms, counts: Arena::filled(memory, len, 0)? })
    }

    #[inline]
    fn place(&self, context: u64, atom: usize) -> usize {
        let row = (scatter(context) >> 40) as usize;
        (row + atom) & (self.counts.len() - 1)
    }

    fn count(&self, context: u64, atom: usize) -> u16 {
        self.counts[self.place(context, atom)]
    }

    /// Counts every piece of `position`, and gives the least that any had been seen before.
    fn note(&mut self, context: u64, position: &[Spot]) -> u16 {
        position.iter().enumerate().fold(u16::MAX, |least, (slot, &spot)| {
            let place = self.place(context, self.atoms.of(slot, spot));
            let seen = self.counts[place];
            self.counts[place] = seen.saturating_add(1);
            least.min(seen)
        })
    }
}
