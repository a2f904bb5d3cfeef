//! The weights of the moves that no advisor chose.

use super::guide::Candidate;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;

/// An advised move weighs 0 and any other 1. Grading adds 1 for a box far from the squares that
/// `changed` last, and the logarithm of the move's rank among its box's moves, so that a box with
/// many moves does not crowd out one with a single important push.
pub fn grade<const N: usize>(board: &Board<N>, changed: Bits<N>, candidates: &mut [Candidate]) {
    let widen = |squares: Bits<N>| squares | (board.frame.beside(&squares) & board.floor);
    let near = widen(widen(changed));
    for run in candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from) {
        sort_by_score(run);
        let far = u8::from(!near.has(run[0].motion.from));
        for (rank, candidate) in (1_u32..).zip(run).filter(|(_, it)| it.weight > 0) {
            candidate.weight = 1 + far + rank.ilog2() as u8;
        }
    }
}

fn sort_by_score(moves: &mut [Candidate]) {
    moves.sort_unstable_by_key(|it| (it.score, it.motion.to, it.motion.player));
}
