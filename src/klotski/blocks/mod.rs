//! Search on any board of polyominoes.

pub mod analyze;
pub mod atlas;
pub mod board;
mod crowded;
pub mod exact;
mod floor;
mod goals;
mod mirror;
mod mover;
mod packing;
pub mod pattern;
pub mod problem;
pub mod route;

use super::job::{Answer, Job};
use super::layout::Layout;
use crate::search::outcome::Stop;
use atlas::Atlas;
use board::Board;

pub(super) fn solve(layout: &Layout, job: &mut Job) -> Result<Answer, Stop> {
    let atlas = Atlas::new(layout, &mut job.meter)?;
    let board = Board::new(&atlas, layout, job.metric);
    if let Some(label) = board.stranded {
        let why = format!("piece {label} could not reach its goal even on an empty board");
        return Ok(Answer::Unsolvable(Some(why)));
    }
    let proof = exact::solve(&board, job)?;
    Ok(answer(&board, proof))
}

pub(super) fn answer(board: &Board, proof: exact::Proof) -> Answer {
    proof.map_or(Answer::Unsolvable(None), |path| Answer::Solved(route::steps(board, &path)))
}
