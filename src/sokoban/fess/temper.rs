//! How a feature-space search spreads its effort once advice has run out.
//!
//! No one choice suits every level, so the variants of a lane go through several.

use super::guide::Candidate;
use crate::sokoban::bits::Bits;
use crate::sokoban::board::Board;

#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// Whether unadvised moves differ in weight, as [`Temper::weigh`] describes.
    graded: bool,
    /// Whether a path's weight is forgiven when it enters a better cell. If not, a newcomer has to
    /// wait behind all that is left of the cell's first arrival, even if that one is lost.
    pub forgiving: bool,
    /// Whether a node goes to the cell of its own score, and not of the best on its path. That
    /// gives setbacks their own turns, which a level may need if it must get worse to get better.
    pub setbacks_count: bool,
    /// If moves [wear out](super::wear), the features whose every change makes them fresh again.
    pub wear: Option<&'static [usize]>,
}

impl Temper {
    pub fn of(variant: u64) -> Self {
        let (foremost, first_two) = (Some(&[0][..]), Some(&[0, 1][..]));
        let (graded, forgiving, setbacks_count, wear) = match variant % 7 {
            0 => (true, true, false, first_two),
            1 => (true, true, false, foremost),
            2 => (false, true, true, first_two),
            3 => (false, true, true, None),
            4 => (true, true, true, first_two),
            5 => (true, true, true, None),
            _ => (false, false, false, None),
        };
        Self { graded, forgiving, setbacks_count, wear }
    }

    /// An advised move weighs 0 and any other 1. Grading adds 1 for a box far from the squares that
    /// `changed` last, and the logarithm of the move's rank among its box's moves, so that a box
    /// with a whole room to roam in does not crowd out one with a single telling push.
    pub fn weigh<const N: usize>(
        &self,
        board: &Board<N>,
        changed: Bits<N>,
        candidates: &mut [Candidate],
    ) {
        let widen = |squares: Bits<N>| squares | (board.frame.beside(&squares) & board.floor);
        let near = widen(widen(changed));
        for run in candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from) {
            if self.graded {
                run.sort_unstable_by_key(|it| (it.score, it.motion.to, it.motion.player));
            }
            let far = u8::from(!near.has(run[0].motion.from));
            for (rank, candidate) in (1_u32..).zip(run).filter(|(_, it)| it.weight > 0) {
                candidate.weight = 1 + if self.graded { far + rank.ilog2() as u8 } else { 0 };
            }
        }
    }
}
