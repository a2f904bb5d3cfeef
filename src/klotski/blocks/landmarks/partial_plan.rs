//! A partial-order plan: a set of moves whose order and destinations are only partly decided.
//!
//! ```text
//! stops:  start ---> {c3, c4, d4} ---> goal        a piece that makes two moves
//! moves:         0                 1
//! ```
//!
//! Constraint propagation treats each other piece as covering only its *core*, the cells that it
//! covers wherever it may be. It rules out only what leaves some move with no route even then, so
//! no solution is lost. Two moves are ordered only when one of them needs it, so moves that commute
//! cause no branching.

use std::ops::Range;

use super::piece::{Cells, FLOOD, PieceBits, lowest};
use crate::klotski::bits::ones;
use crate::search::control::Work;

/// One bit a move.
pub type MoveSet = u64;

pub const MOST_MOVES: usize = MoveSet::BITS as usize;

/// The parts that all partial plans for one vector of counts have in common.
pub struct Skeleton<'a> {
    /// What the pieces that make none of the moves always cover.
    pub walls: Cells,
    pub movers: Vec<Mover<'a>>,
    /// The mover of each move. With `m` for that, move `i` goes from stop `i + m` to the next.
    pub owners: Vec<usize>,
}

pub struct Mover<'a> {
    pub slot: usize,
    pub piece: &'a PieceBits,
    pub moves: Range<usize>,
}

#[derive(Clone)]
pub struct PartialPlan {
    pub stops: Vec<Waypoint>,
    /// Closed under transitivity.
    pub orders: Vec<Order>,
}

/// The placements where a piece may stand between two of its moves. A move may leave it where it
/// was.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub anchors: Cells,
    core: Cells,
}

/// The moves that are known to come before and after one.
#[derive(Clone, Copy, Default)]
pub struct Order {
    pub before: MoveSet,
    pub after: MoveSet,
}

impl Waypoint {
    pub fn new(piece: &PieceBits, anchors: Cells) -> Self {
        Self { anchors, core: piece.core(anchors) }
    }

    pub fn is_decided(&self) -> bool {
        self.anchors == lowest(self.anchors)
    }
}

impl PartialPlan {
    /// Orders two moves that are not yet ordered.
    pub fn put_in_order(&mut self, first: usize, second: usize) {
        let earlier = self.orders[first].before | 1 << first;
        let later = self.orders[second].after | 1 << second;
        ones(earlier).for_each(|one| self.orders[one].after |= later);
        ones(later).for_each(|one| self.orders[one].before |= earlier);
    }

    /// Propagates constraints to a fixed point, and adds to `work`. Fails with a move that has no
    /// route.
    pub fn propagate(&mut self, skeleton: &Skeleton, work: &mut Work) -> Result<(), usize> {
        let (moves, mut settled) = (self.orders.len(), 0);
        for one in (0..moves).cycle() {
            let has_changed = self.revise(one, skeleton, work).ok_or(one)?;
            settled = if has_changed { 0 } else { settled + 1 };
            if settled == moves {
                break;
            }
        }
        Ok(())
    }

    /// The first and the last stop at which a mover may be during move `one` of another.
    #[inline]
    fn stops_during(&self, one: usize, index: usize, mover: &Mover) -> (usize, usize) {
        let (Order { before, after }, Range { start, end }) = (self.orders[one], &mover.moves);
        let made = (before >> start).trailing_ones() as usize;
        let to_make = (after << (MOST_MOVES - end)).leading_ones() as usize;
        (index + (start + made).min(*end), index + (end - to_make).max(*start))
    }

    /// Propagates the constraints of one move. Returns whether anything changed, or `None` if the
    /// move has no route.
    fn revise(&mut self, one: usize, skeleton: &Skeleton, work: &mut Work) -> Option<bool> {
        let owner = skeleton.owners[one];
        let (piece, stop) = (skeleton.movers[owner].piece, one + owner);
        let others = || skeleton.movers.iter().enumerate().filter(|&(index, _)| index != owner);
        let walls = others().fold(skeleton.walls, |walls, (index, mover)| {
            let (first, last) = self.stops_during(one, index, mover);
            walls | self.stops[first..=last].iter().fold(Cells::MAX, |core, it| core & it.core)
        });
        *work += FLOOD + 12 * skeleton.movers.len() as Work;

        // Each end has to be within reach of the other.
        let (clear, mut has_changed) = (piece.clear_of(walls), false);
        for (near, far) in [(stop, stop + 1), (stop + 1, stop)] {
            if !self.stops[far].is_decided() {
                *work += FLOOD;
                let reached = piece.flood(self.stops[near].anchors, clear);
                has_changed |= self.narrow(far, piece, reached)?;
            }
        }
        let (from, to) = (self.stops[stop].anchors, self.stops[stop + 1].anchors);
        let swept = piece.route(from, to, clear)?;
        let mut route_round = |cells: Cells| {
            if cells & swept == 0 {
                return Some(swept);
            }
            *work += FLOOD;
            piece.route(from, to, clear & piece.clear_of(cells))
        };

        for (index, mover) in others() {
            let (first, last) = self.stops_during(one, index, mover);
            if first < last {
                // A piece that would bar the way has left already, or has not come yet.
                if route_round(self.stops[first].core).is_none() {
                    self.put_in_order(first - index, one);
                    has_changed = true;
                } else if route_round(self.stops[last].core).is_none() {
                    self.put_in_order(one, last - index - 1);
                    has_changed = true;
                }
            } else if !self.stops[first].is_decided() {
                // A piece that stays at one stop during this move cannot be where it would block
                // every route.
                let mut suspects = self.stops[first].anchors & !mover.piece.clear_of(swept);
                while suspects != 0 {
                    let anchor = lowest(suspects);
                    suspects ^= anchor;
                    match route_round(mover.piece.core(anchor)) {
                        Some(swept) => suspects &= !mover.piece.clear_of(swept),
                        None => has_changed |= self.narrow(first, mover.piece, !anchor)?,
                    }
                }
            }
        }
        Some(has_changed)
    }

    /// Keeps only the `allowed` placements of a stop. Returns whether it had others, or `None` if
    /// none is left.
    fn narrow(&mut self, stop: usize, piece: &PieceBits, allowed: Cells) -> Option<bool> {
        let before = self.stops[stop].anchors;
        let has_changed = before & !allowed != 0;
        if has_changed {
            self.stops[stop] = Waypoint::new(piece, before & allowed);
        }
        (before & allowed != 0).then_some(has_changed)
    }
}
