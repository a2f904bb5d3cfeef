//! Shortens a solution by finding the shortest one that stays near it (Nakhost and Müller's plan
//! neighbourhood graph search, 2010).

use super::tree::{Atoms, Tree};
use crate::klotski::blocks::atlas::Spot;
use crate::klotski::blocks::board::Board;
use crate::klotski::job::Job;
use crate::search::control::Work;
use crate::search::outcome::Stop;
use crate::search::store::NodeId;

/// It stops after about `work`, or at a limit, with the best that it has.
pub fn shorten(
    board: &Board,
    atoms: &Atoms,
    mut path: Vec<Vec<Spot>>,
    work: Work,
    job: &mut Job,
) -> Vec<Vec<Spot>> {
    let end = job.meter.spent().saturating_add(work);
    let mut breadth: usize = 4;
    while job.meter.spent() < end && path.len() - 1 > job.lower_bound as usize {
        let Ok(shorter) =
            within_reach(board, atoms, &path, breadth.saturating_mul(path.len()), job)
        else {
            break;
        };
        // A wider neighbourhood costs more, so it waits until this one yields little.
        if (path.len() - shorter.len()) * 50 < path.len() {
            breadth = breadth.saturating_mul(2);
        }
        path = shorter;
        job.note_solution(path.len() - 1);
    }
    path
}

/// The shortest solution among the nearest positions to `path`, `size` of which are expanded.
fn within_reach(
    board: &Board,
    atoms: &Atoms,
    path: &[Vec<Spot>],
    size: usize,
    job: &mut Job,
) -> Result<Vec<Vec<Spot>>, Stop> {
    let meter = &mut job.meter;
    let mut near = Tree::new(board, atoms, meter)?;
    path.iter().try_for_each(|position| near.add_root(position, meter))?;
    let mut next = 0;
    while next < size.min(near.len()) {
        near.visit(NodeId(next as u32));
        near.expand(|_| true, meter)?;
        next += 1;
    }
    job.stats.counts += near.counts;

    let mut tree = Tree::new(board, atoms, meter)?;
    tree.add_root(&board.start, meter)?;
    let mut next = 0;
    while next < tree.len() {
        tree.visit(NodeId(next as u32));
        if tree.is_solved() {
            job.stats.counts += tree.counts;
            return Some(tree.path()).filter(|found| found.len() <= path.len()).ok_or(Stop::GaveUp);
        }
        tree.expand(|hash| near.holds(hash), meter)?;
        next += 1;
    }
    Err(Stop::GaveUp)
}
