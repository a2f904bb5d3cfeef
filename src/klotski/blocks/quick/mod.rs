//! Some solution, soon: an exact search if that is brief, and otherwise an inexact one whose
//! solution is then shortened.

mod explore;
mod shorten;
mod tree;

use super::board::Board;
use super::exact::{self, Proof};
use super::pattern::Ladder;
use crate::klotski::job::Job;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::Stop;
use explore::{Novelty, explore};
use tree::Atoms;

const EXACT: Work = 60 * MILLISECOND;
const TABLE: Work = 100 * MILLISECOND;
const FIRST_ATTEMPT: Work = 200 * MILLISECOND;
const LEAST_SHORTENING: Work = 1000 * MILLISECOND;

pub fn solve(board: &Board, job: &mut Job) -> Result<Proof, Stop> {
    match exact::fastest(board, EXACT, job) {
        Err(Stop::GaveUp | Stop::Memory) => {}
        proof => return proof,
    }
    job.stats.algorithm = "novelty";
    let atoms = Atoms::new(board, &job.meter)?;
    let mut ladder = Ladder::new(board, &mut job.meter)?;
    let rung = ladder.first(TABLE, job.meter.memory());
    let (bound, _) = ladder.build(rung, job)?;

    // Neither way suits every board, so they take turns, each round twice as long as the last.
    let (mut ways, mut work) = (vec![Novelty::Pieces, Novelty::Pairs], FIRST_ATTEMPT);
    while !ways.is_empty() {
        for way in std::mem::take(&mut ways) {
            match explore(board, &atoms, &bound, way, work, job) {
                Ok(Some(path)) => {
                    let work = job.meter.spent().max(LEAST_SHORTENING);
                    return Ok(Some(shorten::shorten(board, &atoms, path, work, job)));
                }
                // There seems to be no solution, which only an exact search may claim.
                Ok(None) => return exact::solve(board, job),
                Err(Stop::GaveUp) => ways.push(way),
                Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            job.note_progress(Default::default(), 0);
        }
        work = work.saturating_mul(2);
    }
    Err(Stop::Memory)
}
