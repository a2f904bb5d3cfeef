//! Which cells are covered: one word on most boards, and a grid on large ones.

use super::atlas::{Atlas, Masks, NOWHERE, Spot};
use crate::klotski::layout::Layout;

const MAX_CELLS: usize = Layout::MAX_SIDE.pow(2);

pub trait Floor {
    /// Puts a piece down, or lifts it.
    fn toggle(&mut self, spot: Spot);

    fn is_clear(&self, spot: Spot) -> bool;

    /// A bit for each direction in which a piece on `spot` can step.
    fn open_ways(&self, spot: Spot) -> u8;
}

pub struct BitFloor<'a> {
    pub masks: &'a [Masks],
    pub covered: u64,
}

impl Floor for BitFloor<'_> {
    #[inline]
    fn toggle(&mut self, spot: Spot) {
        self.covered ^= self.masks[spot as usize].body;
    }

    #[inline]
    fn is_clear(&self, spot: Spot) -> bool {
        self.covered & self.masks[spot as usize].body == 0
    }

    #[inline]
    fn open_ways(&self, spot: Spot) -> u8 {
        let Masks { entered, ways, .. } = &self.masks[spot as usize];
        let is_open = |way: usize| u8::from(entered[way] & self.covered == 0) << way;
        ways & (is_open(0) | is_open(1) | is_open(2) | is_open(3))
    }
}

pub struct GridFloor<'a> {
    atlas: &'a Atlas,
    covered: [bool; MAX_CELLS],
}

impl<'a> GridFloor<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, covered: [false; MAX_CELLS] }
    }
}

impl Floor for GridFloor<'_> {
    fn toggle(&mut self, spot: Spot) {
        for cell in self.atlas.cells_of(spot) {
            self.covered[cell] ^= true;
        }
    }

    fn is_clear(&self, spot: Spot) -> bool {
        self.atlas.cells_of(spot).all(|cell| !self.covered[cell])
    }

    fn open_ways(&self, spot: Spot) -> u8 {
        let facts = &self.atlas.spots[spot as usize];
        let fronts = &self.atlas.tracks[usize::from(facts.track)].fronts;
        let is_open = |way: usize| {
            facts.next[way] != NOWHERE && {
                let anchor = self.atlas.spots[facts.next[way] as usize].anchor;
                fronts[way].iter().all(|offset| !self.covered[usize::from(anchor + offset)])
            }
        };
        (0..4).map(|way| u8::from(is_open(way)) << way).sum()
    }
}

/// For work that is not hot enough to be compiled twice.
pub fn empty_floor(atlas: &Atlas) -> Box<dyn Floor + '_> {
    match &atlas.masks {
        Some(masks) => Box::new(BitFloor { masks, covered: 0 }),
        None => Box::new(GridFloor::new(atlas)),
    }
}
