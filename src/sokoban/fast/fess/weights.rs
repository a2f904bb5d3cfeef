//! The weights of moves, which decide the order in which a search tries them.

use super::guide::{Candidate, DETOUR, Guide, Score, View};
use super::history::MoveHistory;
use super::policy::Policy;
use super::policy::inputs::Situation;
use super::policy::network::UNIT;
use crate::search::control::Meter;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::fast::params::Weighting;

/// In a best-first search, a path's weight falls by this fraction with each move.
const FADING: u32 = 8;

pub struct Weigher<'a, const N: usize> {
    board: &'a Board<N>,
    pub weighting: &'a Weighting,
    /// Boxed, since on the largest boards it would take too much of the stack.
    policy: Option<Box<Policy<N>>>,
    history: Option<MoveHistory>,
}

impl<'a, const N: usize> Weigher<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        way: Way,
        weighting: &'a Weighting,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let policy = (weighting.per_bit > 0).then(|| Policy::boxed(board, way));
        let history =
            (weighting.history > 0).then(|| MoveHistory::new(board, weighting.history, memory));
        Ok(Self { board, weighting, policy, history: history.transpose()? })
    }

    /// Weighs the rated moves of a position, whose score is `own`. `earlier` has the positions one
    /// and two moves before it.
    pub fn weigh(
        &mut self,
        guide: &dyn Guide<N>,
        (view, own): (&View<N>, Score),
        earlier: [&Position<N>; 2],
        candidates: &mut [Candidate],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, is_best_first) = (self.board, self.is_best_first());
        if let Some((policy, targets)) = self.policy.as_mut().zip(guide.targets()) {
            let situation = Situation { view, own, targets, earlier };
            let surprises = policy.surprises(board, &situation, candidates, meter)?;
            for (it, surprise) in candidates.iter_mut().zip(surprises) {
                if it.weight > 0 || is_best_first {
                    let weight = self.weighting.per_bit * (UNIT + surprise);
                    it.weight = ((weight + UNIT / 2) / UNIT).try_into().unwrap_or(u8::MAX);
                }
            }
        } else if self.weighting.graded {
            let before = earlier[0].boxes;
            grade(board, (view.boxes - before) | (before - view.boxes), candidates);
        }
        if let Some(history) = &self.history {
            let own = guide.cell(own);
            history.weigh(candidates, |after| guide.cell(after) < own);
        }
        Ok(())
    }

    /// Gives weighed moves their order among themselves.
    pub fn rank(&self, candidates: &mut [Candidate]) {
        let least = candidates.iter().map(|it| self.evaluate(it.score)).min().unwrap_or(0);
        for it in candidates {
            let rank = it.weight_with_penalty() + self.evaluate(it.score) - least;
            it.rank = rank.try_into().unwrap_or(u16::MAX);
        }
    }

    /// Brings the penalty of the first of some ranked `moves` up to date, and keeps them in order.
    /// Returns whether it has risen.
    pub fn demote_first(&self, moves: &mut [Candidate]) -> bool {
        let first = &mut moves[0];
        let Some((history, before)) = self.history.as_ref().zip(first.penalty) else {
            return false;
        };
        let now = history.penalty(first);
        if now == before {
            return false;
        }
        first.penalty = Some(now);
        first.rank = first.rank.saturating_add((now - before).into());
        let place = moves[1..].partition_point(|it| it.rank < moves[0].rank);
        moves[..=place].rotate_left(1);
        true
    }

    pub fn is_best_first(&self) -> bool {
        self.weighting.evaluation.is_some()
    }

    /// What a best-first search adds to the weight of a position with this score, and otherwise 0.
    #[inline]
    pub fn evaluate(&self, score: Score) -> u32 {
        let term = |(place, factor): (usize, u32)| factor * score.feature(place) as u32;
        let sum = |factors: [u32; 6]| factors.into_iter().enumerate().map(term).sum::<u32>();
        self.weighting.evaluation.map_or(0, sum) / 4
    }

    /// The weight of a path after one more move.
    pub fn extend(&self, path: u32, via: &Candidate) -> u32 {
        let faded = if self.is_best_first() { path.div_ceil(FADING) } else { 0 };
        path - faded + u32::from(via.weight)
    }

    pub fn note(&mut self, tried: &Candidate) {
        self.history.iter_mut().for_each(|history| history.note(tried));
    }

    pub fn bytes(&self) -> usize {
        self.history.as_ref().map_or(0, MoveHistory::bytes)
    }
}

/// An advised move weighs nothing and any other one detour. Grading adds one for a box far from the
/// squares that `changed` last, and the logarithm of the move's rank among its box's moves, so that a
/// box with many moves does not crowd out one with a single important push.
fn grade<const N: usize>(board: &Board<N>, changed: Bits<N>, candidates: &mut [Candidate]) {
    let widen = |squares: Bits<N>| squares | (board.frame.beside(&squares) & board.floor);
    let near = widen(widen(changed));
    for run in candidates.chunk_by_mut(|a, b| a.motion.from == b.motion.from) {
        sort_by_score(run);
        let far = u8::from(!near.has(run[0].motion.from));
        for (rank, candidate) in (1_u32..).zip(run).filter(|(_, it)| it.weight > 0) {
            candidate.weight = DETOUR * (1 + far + rank.ilog2() as u8);
        }
    }
}

fn sort_by_score(moves: &mut [Candidate]) {
    moves.sort_unstable_by_key(|it| (it.score, it.motion.to, it.motion.player));
}
