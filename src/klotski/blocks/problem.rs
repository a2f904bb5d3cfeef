//! Joins a board to the search traits. A state is the lesser code of a position and its image.

use super::atlas::Spot;
use super::board::Board;
use super::goals::for_each_solved;
use super::mover::{Hop, Mover};
use super::packing::{Code, hash};
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::{Bounded, Cost, Estimate, Problem, Reversible, Successor, Successors};

/// A lower bound on the cost of solving a position.
pub trait Bound: Sync {
    /// `None` means that the position cannot be solved.
    fn at_least(&self, position: &[Spot]) -> Option<Cost>;

    /// How many of the first slots decide it.
    fn slots(&self) -> usize;

    /// What one call costs.
    fn work(&self) -> Work;
}

#[derive(Clone)]
pub struct Blocks<'a, const WORDS: usize> {
    pub board: &'a Board<'a>,
    bound: Option<&'a dyn Bound>,
    mover: Mover<'a>,
    position: Vec<Spot>,
    image: Vec<Spot>,
    /// The bits of a code that decide the bound.
    relevant: Code<WORDS>,
    /// Recent bounds by those bits. Most hops move a piece that the bound ignores.
    recent: Vec<Option<(Code<WORDS>, Option<Cost>)>>,
}

const RECENT: usize = 64;

impl<'a, const WORDS: usize> Blocks<'a, WORDS> {
    pub fn new(board: &'a Board<'a>, bound: Option<&'a dyn Bound>) -> Self {
        debug_assert!(board.packing.words(board.slots()) <= WORDS);
        let mover = Mover::new(board.atlas, board.metric);
        let (position, image) = (board.start.clone(), board.start.clone());
        let relevant = board.packing.mask(bound.map_or(0, Bound::slots));
        Self { board, bound, mover, position, image, relevant, recent: vec![None; RECENT] }
    }

    /// Positions along a path of states. Each is one hop from the last, or from its image.
    pub fn positions(&self, path: &[Code<WORDS>]) -> Vec<Vec<Spot>> {
        let unpack = |code| {
            let mut position = self.board.start.clone();
            self.board.packing.unpack(code, &mut position);
            position
        };
        path.iter().map(unpack).collect()
    }
}

/// The state of `position`. `image` is room to work in.
#[inline]
pub fn state_of<const WORDS: usize>(
    board: &Board,
    position: &[Spot],
    image: &mut [Spot],
) -> Code<WORDS> {
    let code = board.packing.pack(position);
    board.mirror.as_ref().map_or(code, |mirror| {
        mirror.reflect(position, image);
        lesser(code, board.packing.pack(image))
    })
}

#[inline]
fn lesser<const WORDS: usize>(a: Code<WORDS>, b: Code<WORDS>) -> Code<WORDS> {
    let is_less = (0..WORDS).fold(false, |less, i| (a[i] < b[i]) | ((a[i] == b[i]) & less));
    std::hint::select_unpredictable(is_less, a, b)
}

#[inline]
fn successor<const WORDS: usize>(state: Code<WORDS>) -> Successor<Code<WORDS>> {
    Successor { state, hash: hash(&state), cost: 1 }
}

impl<const WORDS: usize> Problem for Blocks<'_, WORDS> {
    type State = Code<WORDS>;

    fn unit_cost(&self) -> bool {
        true
    }

    fn start(&self) -> Self::State {
        state_of(self.board, &self.board.start, &mut self.image.clone())
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.board.is_solved(|slot| self.board.packing.spot_in(state, slot))
    }

    #[inline]
    fn hash(&self, state: &Self::State) -> u64 {
        hash(state)
    }

    fn successors(
        &mut self,
        state: &Self::State,
        out: &mut Successors<Self::State>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (packing, position, image) = (&self.board.packing, &mut self.position, &mut self.image);
        packing.unpack(state, position);
        self.mover.find_hops(position);
        let hops = &self.mover.hops;
        if let Some(mirror) = &self.board.mirror {
            mirror.reflect(position, image);
            let reflected = packing.pack(image);
            for hops in hops.chunk_by(|a, b| a.slot == b.slot) {
                let (slot, from) = (hops[0].slot, mirror.image(position[hops[0].slot]));
                let class = packing.class_slots(mirror.twin(slot));
                let twin = class.start + image[class].iter().filter(|&&spot| spot < from).count();
                for &Hop { to, .. } in hops {
                    let code = packing.moved(*state, position, slot, to);
                    let other = packing.moved(reflected, image, twin, mirror.image(to));
                    out.push(successor(lesser(code, other)))?;
                }
            }
        } else {
            for &Hop { slot, to } in hops {
                out.push(successor(packing.moved(*state, position, slot, to)))?;
            }
        }
        meter.spend((10 * position.len() + (45 + 5 * WORDS) * hops.len()) as Work)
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

    /// Every hop can be taken back.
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
        let Some(bound) = self.bound else {
            return Ok(Some(Estimate::of(0)));
        };
        let key = std::array::from_fn(|word| state[word] & self.relevant[word]);
        let recent = &mut self.recent[(hash(&key) >> 32) as usize % RECENT];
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
