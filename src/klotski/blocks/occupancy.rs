//! Which cells are covered: one word on most boards, and a grid on large ones.

use super::geometry::{Geometry, Masks, NOWHERE, Placement};
use crate::klotski::layout::Layout;

const MAX_CELLS: usize = Layout::MAX_SIDE.pow(2);

pub trait Occupancy {
    /// Puts a piece down, or lifts it.
    fn toggle(&mut self, placement: Placement);

    fn is_clear(&self, placement: Placement) -> bool;

    /// A bit for each direction in which a piece on `placement` can step.
    fn open_ways(&self, placement: Placement) -> u8;
}

pub struct BitOccupancy<'a> {
    pub masks: &'a [Masks],
    pub covered: u64,
}

impl Occupancy for BitOccupancy<'_> {
    #[inline]
    fn toggle(&mut self, placement: Placement) {
        self.covered ^= self.masks[placement as usize].body;
    }

    #[inline]
    fn is_clear(&self, placement: Placement) -> bool {
        self.covered & self.masks[placement as usize].body == 0
    }

    #[inline]
    fn open_ways(&self, placement: Placement) -> u8 {
        let Masks { entered, ways, .. } = &self.masks[placement as usize];
        let is_open = |way: usize| u8::from(entered[way] & self.covered == 0) << way;
        ways & (is_open(0) | is_open(1) | is_open(2) | is_open(3))
    }
}

pub struct GridOccupancy<'a> {
    geometry: &'a Geometry,
    covered: [bool; MAX_CELLS],
}

impl<'a> GridOccupancy<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        Self { geometry, covered: [false; MAX_CELLS] }
    }
}

impl Occupancy for GridOccupancy<'_> {
    fn toggle(&mut self, placement: Placement) {
        for cell in self.geometry.cells_of(placement) {
            self.covered[cell] ^= true;
        }
    }

    fn is_clear(&self, placement: Placement) -> bool {
        self.geometry.cells_of(placement).all(|cell| !self.covered[cell])
    }

    fn open_ways(&self, placement: Placement) -> u8 {
        let facts = &self.geometry.placements[placement as usize];
        let fronts = &self.geometry.domains[usize::from(facts.domain)].fronts;
        let is_open = |way: usize| {
            facts.next[way] != NOWHERE && {
                let anchor = self.geometry.placements[facts.next[way] as usize].anchor;
                fronts[way].iter().all(|offset| !self.covered[usize::from(anchor + offset)])
            }
        };
        (0..4).map(|way| u8::from(is_open(way)) << way).sum()
    }
}

/// With dynamic dispatch, for code that is not hot enough to be compiled for both kinds.
pub fn empty_occupancy(geometry: &Geometry) -> Box<dyn Occupancy + '_> {
    match &geometry.masks {
        Some(masks) => Box::new(BitOccupancy { masks, covered: 0 }),
        None => Box::new(GridOccupancy::new(geometry)),
    }
}
