//! Makes room for one step of a large piece, by moving only the small ones.
//!
//! Each cell has a *height*: its distance from the cells that the step needs, going around the
//! large pieces. A best-first search prefers positions whose empty cells have a low total height,
//! and [novel](super::novelty) ones.

use std::collections::VecDeque;

use super::novelty::novelty_penalty;
use super::tree::{AtomKeys, Tree};
use crate::klotski::blocks::actions::Action;
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::geometry::{Geometry, NOWHERE, Placement};
use crate::klotski::context::Context;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::queue::BucketQueue;
use crate::search::store::NodeId;

type Height = u32;

/// Only changes in the total height matter, so each search gives its root this arbitrary total.
const FIRST_TOTAL: Height = 1 << 10;
/// What an empty cell gains beyond 1 by its last step, onto a cell where it is needed.
const LAST_STEP_BONUS: Height = 2;

pub enum Cleared {
    /// The positions up to the one just after the step.
    Done(Path),
    NotYet,
    /// The step is impossible while the other large pieces stay where they are.
    Never,
}

pub struct Clearing<'a> {
    board: &'a BlockBoard,
    atoms: &'a AtomKeys,
    /// The pieces in the first this many slots are the large ones.
    large: usize,
    /// For each cell, those beside it that a small piece can step to.
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Clearing<'a> {
    pub fn new(
        board: &'a BlockBoard,
        atoms: &'a AtomKeys,
        large: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let geometry = &board.geometry;
        let mut neighbours = vec![Vec::new(); geometry.cells];
        for class in board.classes.iter().filter(|class| class.slots.start >= large) {
            for from in geometry.domains[class.domain].placements.clone() {
                meter.spend(40 * board.area(class) as Work)?;
                let steps = geometry.placements[from as usize].next.into_iter();
                for to in steps.filter(|&to| to != NOWHERE) {
                    for (here, there) in geometry.cells_of(from).zip(geometry.cells_of(to)) {
                        if !neighbours[here].contains(&there) {
                            neighbours[here].push(there);
                        }
                    }
                }
            }
        }
        Ok(Self { board, atoms, large, neighbours })
    }

    /// Searches from `position` for about `work`. No large piece may be in the way of `step`.
    pub fn search(
        &self,
        position: &[Placement],
        step: Action,
        work: Work,
        context: &mut Context,
    ) -> Result<Cleared, Stop> {
        let &Self { board, atoms, large, .. } = self;
        let (geometry, meter) = (&board.geometry, &mut context.meter);
        let Some(heights) = self.heights(position, step, meter)? else {
            return Ok(Cleared::Never);
        };
        let height = |placement| geometry.cells_of(placement).map(|it| heights[it]).sum::<Height>();
        let mut seen = Arena::filled(meter.memory(), atoms.count(), 0_u16)?;
        let (mut tree, mut open) =
            (Tree::new(board, atoms, meter)?, BucketQueue::new(meter.memory()));
        tree.add_root(position, meter)?;
        open.push(FIRST_TOTAL, 0, (NodeId(0), FIRST_TOTAL))?;
        meter.spend(20 * Work::from(FIRST_TOTAL) + seen.len() as Work)?;

        let end = meter.spent().saturating_add(work);
        while meter.spent() < end {
            let Some((_, (node, total))) = open.pop() else { return Ok(Cleared::Never) };
            tree.visit(node);
            tree.expand(|_| true, meter)?;
            context.stats.add_counts(std::mem::take(&mut tree.counts));
            meter.spend((3 * position.len() + 30 * tree.children.len()) as Work)?;
            let mut rarest = u16::MAX;
            for (slot, &placement) in tree.position.iter().enumerate() {
                let count = &mut seen[atoms.of(slot, placement)];
                (rarest, *count) = (rarest.min(*count), count.saturating_add(1));
            }
            for &(child, Action { slot, to }) in &tree.children {
                if (slot, to) == (step.slot, step.to) {
                    tree.visit(child);
                    return Ok(Cleared::Done(tree.path()));
                } else if slot >= large {
                    let total = (total + height(tree.position[slot])).saturating_sub(height(to));
                    let seen = seen[atoms.of(slot, to)].min(rarest);
                    open.push(total + novelty_penalty(seen), 0, (child, total))?;
                }
            }
        }
        Ok(Cleared::NotYet)
    }

    /// The height of each cell. `None` if too few empty cells could ever reach the cells that
    /// `step` needs.
    fn heights(
        &self,
        position: &[Placement],
        step: Action,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Height>>, Stop> {
        let (geometry, (large, small)) = (&self.board.geometry, position.split_at(self.large));
        let (walled, filled) = (covered(geometry, large), covered(geometry, small));
        let front: Vec<_> = geometry.cells_of(step.to).filter(|&cell| !walled[cell]).collect();
        for &cell in &front {
            meter.spend(20 * geometry.cells as Work)?;
            let region = self.distances(&[cell], &walled);
            let empty = region.iter().zip(&filled).filter(|&(it, &filled)| it.is_some() && !filled);
            if empty.count() < front.iter().filter(|&&it| region[it].is_some()).count() {
                return Ok(None);
            }
        }
        let height = |distance: Option<Height>| {
            distance.filter(|&it| it > 0).map_or(0, |it| it + LAST_STEP_BONUS)
        };
        Ok(Some(self.distances(&front, &walled).into_iter().map(height).collect()))
    }

    fn distances(&self, sources: &[usize], walled: &[bool]) -> Vec<Option<Height>> {
        let mut distances = vec![None; walled.len()];
        let mut queue: VecDeque<_> = sources.iter().map(|&cell| (cell, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            if !walled[cell] && distances[cell].is_none() {
                distances[cell] = Some(distance);
                queue.extend(self.neighbours[cell].iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }
}

fn covered(geometry: &Geometry, placements: &[Placement]) -> Vec<bool> {
    let mut cells = vec![false; geometry.cells];
    placements.iter().flat_map(|&it| geometry.cells_of(it)).for_each(|cell| cells[cell] = true);
    cells
}
