//! A board as a search problem. A state is the lesser of a packed position and its mirror image.

use std::sync::Arc;

use super::actions::{Action, ActionGenerator};
use super::board::BlockBoard;
use super::geometry::Placement;
use super::goals::for_each_solved;
use super::packing::Packed;
use crate::search::control::{Meter, Work};
use crate::search::hash::hash_words;
use crate::search::outcome::Stop;
use crate::search::problem::{Bounded, Cost, Estimate, Problem, Reversible, Successor, Successors};

/// A lower bound on the cost of solving a position.
pub trait Bound: Send + Sync {
    /// `None` means that the position cannot be solved.
    fn at_least(&self, position: &[Placement]) -> Option<Cost>;

    /// The bound depends on only this many of the first slots.
    fn slots(&self) -> usize;

    /// What one call costs.
    fn work(&self) -> Work;
}

pub type SharedBound<'a> = Arc<dyn Bound + 'a>;

#[derive(Clone)]
pub struct Blocks<'a, const WORDS: usize> {
    pub board: &'a BlockBoard,
    bound: Option<SharedBound<'a>>,
    generator: ActionGenerator<'a>,
    position: Vec<Placement>,
    image: Vec<Placement>,
    /// The bits of a state that the bound depends on.
    relevant: Packed<WORDS>,
    /// A small cache of bounds, keyed by those bits. Most actions move a piece that the bound
    /// ignores.
    recent: Vec<Option<(Packed<WORDS>, Option<Cost>)>>,
}

const RECENT: usize = 64;

impl<'a, const WORDS: usize> Blocks<'a, WORDS> {
    pub fn new(board: &'a BlockBoard, bound: Option<SharedBound<'a>>) -> Self {
        debug_assert!(board.words() <= WORDS);
        let generator = ActionGenerator::new(&board.geometry, board.metric);
        let (position, image) = (board.start.clone(), board.start.clone());
        let relevant = board.packing.mask(bound.as_deref().map_or(0, Bound::slots));
        Self { board, bound, generator, position, image, relevant, recent: vec![None; RECENT] }
    }
}

/// The state of `position`. `image` is scratch space.
#[inline]
pub fn state_of<const WORDS: usize>(
    board: &BlockBoard,
    position: &[Placement],
    image: &mut [Placement],
) -> Packed<WORDS> {
    let packed = board.packing.pack(position);
    board.mirror.as_ref().map_or(packed, |mirror| {
        mirror.reflect(position, image);
        lesser(packed, board.packing.pack(image))
    })
}

#[inline]
fn lesser<const WORDS: usize>(a: Packed<WORDS>, b: Packed<WORDS>) -> Packed<WORDS> {
    let is_less = (0..WORDS).fold(false, |less, i| (a[i] < b[i]) | ((a[i] == b[i]) & less));
    std::hint::select_unpredictable(is_less, a, b)
}

#[inline]
fn successor<const WORDS: usize>(state: Packed<WORDS>) -> Successor<Packed<WORDS>> {
    Successor { state, hash: hash_words(&state), cost: 1 }
}

impl<const WORDS: usize> Problem for Blocks<'_, WORDS> {
    type State = Packed<WORDS>;

    fn unit_cost(&self) -> bool {
        true
    }

    fn start(&self) -> Self::State {
        state_of(self.board, &self.board.start, &mut self.image.clone())
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.board.is_solved(|slot| self.board.packing.placement_in(state, slot))
    }

    #[inline]
    fn hash(&self, state: &Self::State) -> u64 {
        hash_words(state)
    }

    fn successors(
        &mut self,
        state: &Self::State,
        out: &mut Successors<Self::State>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (packing, position, image) = (&self.board.packing, &mut self.position, &mut self.image);
        packing.unpack(state, position);
        self.generator.find_actions(position);
        let actions = &self.generator.actions;
        if let Some(mirror) = &self.board.mirror {
            mirror.reflect(position, image);
            let reflected = packing.pack(image);
            for actions in actions.chunk_by(|a, b| a.slot == b.slot) {
                let slot = actions[0].slot;
                let twin = mirror.slot_in(packing, image, slot, position[slot]);
                for &Action { to, .. } in actions {
                    let packed = packing.moved(*state, position, slot, to);
                    let other = packing.moved(reflected, image, twin, mirror.image(to));
                    out.push(successor(lesser(packed, other)))?;
                }
            }
        } else {
            for &Action { slot, to } in actions {
                out.push(successor(packing.moved(*state, position, slot, to)))?;
            }
        }
        meter.spend((10 * position.len() + (45 + 5 * WORDS) * actions.len()) as Work)
    }
}

impl<const WORDS: usize> Reversible for Blocks<'_, WORDS> {
    fn goals(&mut self, out: &mut Successors<Self::State>, meter: &mut Meter) -> Result<(), Stop> {
        for_each_solved(self.board, meter, &mut |position| {
            let state = state_of(self.board, position, &mut self.image);
            if state == self.board.packing.pack(position) {
                out.push(successor(state))
            } else {
                Ok(())
            }
        })
    }

    /// Every action can be taken back.
    fn predecessors(
        &mut self,
        state: &Self::State,
        out: &mut Successors<Self::State>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.successors(state, out, meter)
    }
}

impl<const WORDS: usize> Bounded for Blocks<'_, WORDS> {
    #[inline]
    fn estimate(
        &mut self,
        state: &Self::State,
        meter: &mut Meter,
    ) -> Result<Option<Estimate>, Stop> {
        let Some(bound) = &self.bound else {
            return Ok(Some(Estimate::of(0)));
        };
        let key = std::array::from_fn(|word| state[word] & self.relevant[word]);
        let recent = &mut self.recent[(hash_words(&key) >> 32) as usize % RECENT];
        let cost = match *recent {
            Some((known, cost)) if known == key => cost,
            _ => {
                meter.spend(bound.work())?;
                self.board.packing.unpack(state, &mut self.position);
                recent.insert((key, bound.at_least(&self.position))).1
            }
        };
        Ok(cost.map(Estimate::of))
    }
}
