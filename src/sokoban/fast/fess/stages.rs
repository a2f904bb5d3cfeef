//! Staged move generation, as in chess engines: a node's likeliest moves are made first, and the
//! others only if the search comes back for them.
//!
//! A move that made no progress is only of use if it lets some other move be made. A box far from it
//! could have moved just as well before, so its moves wait, much as in Rolling Stone's relevance cuts
//! (Junghanns and Schaeffer, 1999). The stages are:
//!
//! 1. the short moves of a few boxes near the last move, and the moves onto wanted squares of a few
//!    *suppliers* near those;
//! 2. the same for ever more boxes, taken from near whatever has yet to be put right;
//! 3. every move, so that the search stays complete.

use super::guide::{Demand, View};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::Way;
use crate::sokoban::fast::params::Staging;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage(u8);

impl Stage {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u8::MAX);
}

/// Each stage has this many times the near boxes of the one before, and twice the suppliers.
const GROWTH: usize = 4;
const RELEVANT_RADIUS: usize = 2;

/// The boxes that a stage moves.
pub struct Selection<const N: usize> {
    /// Those near the focus, which go only to squares near themselves.
    pub near: Bits<N>,
    /// Those that may be able to go to a wanted square, however far it is.
    pub suppliers: Bits<N>,
    pub next: Stage,
}

/// What the stages of one node choose from.
pub struct Choice<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub way: Way,
    pub view: &'a View<N>,
    pub movable: Bits<N>,
    /// The squares to work near.
    pub focus: Bits<N>,
    pub demand: Demand<N>,
}

impl<const N: usize> Choice<'_, N> {
    pub fn select(
        &self,
        Stage(stage): Stage,
        staging: &Staging,
        meter: &mut Meter,
    ) -> Result<Selection<N>, Stop> {
        let mut near = self.nearest(&self.movable, staging.near, meter)?;
        let mut is_widest = near == self.movable || !staging.local;
        if stage > 0 {
            let relevant = self.relevant();
            near |= self.nearest(&relevant, staging.near * GROWTH.pow(stage.into()), meter)?;
            is_widest = relevant.is_subset(&near);
        }
        let suppliers = self.suppliers(staging.suppliers << stage, meter)?;
        let next = if is_widest { Stage::LAST } else { Stage(stage + 1) };
        Ok(Selection { near: near - suppliers, suppliers, next })
    }

    /// The movable boxes near the focus, or near something that has yet to be put right.
    fn relevant(&self) -> Bits<N> {
        let Self { board, view, demand, .. } = self;
        let shut = board.floor - view.boxes - view.reach;
        let rings =
            board.frame.rings(shut | demand.wanted | demand.spare | self.focus, board.floor);
        rings.take(RELEVANT_RADIUS + 1).fold(Bits::EMPTY, |all, ring| all | ring) & self.movable
    }

    /// About `count` of `boxes`, the nearest to the focus.
    fn nearest(&self, boxes: &Bits<N>, count: usize, meter: &mut Meter) -> Result<Bits<N>, Stop> {
        if boxes.len() <= count {
            return Ok(*boxes);
        }
        let rings = self.board.frame.rings(self.focus, self.board.floor);
        gather(rings.map(|ring| ring & *boxes), count, 4 * N, meter)
    }

    /// About `count` spare boxes that may be able to go to a wanted square while the others stand
    /// still, the nearest to those squares.
    fn suppliers(&self, count: usize, meter: &mut Meter) -> Result<Bits<N>, Stop> {
        let (board, back) = (self.board, self.way.reversed());
        let (free, spare) = (board.floor - self.view.boxes, self.demand.spare & self.movable);
        if spare.is_empty() || self.demand.wanted.is_empty() || count == 0 {
            return Ok(Bits::EMPTY);
        }
        let rings = board.box_rings(back, self.demand.wanted, free, spare);
        let found = gather(rings.map(|ring| ring & spare), count, 8 * N, meter)?;
        self.nearest(&found, count, meter)
    }
}

/// Takes whole rings until there are `count` boxes.
fn gather<const N: usize>(
    rings: impl Iterator<Item = Bits<N>>,
    count: usize,
    ring_work: usize,
    meter: &mut Meter,
) -> Result<Bits<N>, Stop> {
    let mut found = Bits::EMPTY;
    for ring in rings {
        meter.spend(ring_work as u64)?;
        found |= ring;
        if !ring.is_empty() && found.len() >= count {
            break;
        }
    }
    Ok(found)
}
