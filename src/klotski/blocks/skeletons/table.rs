//! The skeletons that a search has met, each with its bound and its row of costs.

use std::cmp::Ordering;

use super::singles::{Cells, Singles, WORDS};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::packing::Packed;
use crate::klotski::blocks::problem::SharedBound;
use crate::search::control::{Meter, Work};
use crate::search::hash::hash_words;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::store::{Entry, NodeId, Store};

/// The least known cost of reaching a position.
pub type Mark = u16;
pub const UNSEEN: Mark = Mark::MAX;

/// A skeleton as it is stored: the lesser of itself and its mirror image.
#[derive(Clone, Copy)]
pub struct Skeleton {
    pub state: Packed<WORDS>,
    /// The cells that it leaves to the singles.
    pub free: Cells,
    /// How the skeleton that was met compares with its image.
    pub order: Ordering,
}

impl Skeleton {
    #[inline]
    pub fn hash(&self) -> u64 {
        hash_words(&self.state)
    }
}

#[derive(Clone, Copy)]
pub struct Row {
    /// Where it starts among the marks.
    first: u32,
    pub bound: Cost,
}

impl Row {
    /// That of every skeleton that cannot be solved. Its marks are 0, so no position of it is opened.
    const LOST: Self = Self { first: 0, bound: 0 };

    #[inline]
    pub fn place(self, rank: u32) -> usize {
        (self.first + rank) as usize
    }
}

pub struct SkeletonTable<'a> {
    board: &'a BlockBoard,
    bound: SharedBound<'a>,
    pub rows: Store<Packed<WORDS>, Row>,
    pub marks: Arena<Mark>,
    position: Vec<Placement>,
}

impl<'a> SkeletonTable<'a> {
    pub fn new(
        board: &'a BlockBoard,
        singles: &Singles,
        bound: SharedBound<'a>,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let rows = Store::new(meter.memory())?;
        let marks = Arena::filled(meter.memory(), singles.most_ways as usize, 0)?;
        Ok(Self { board, bound, rows, marks, position: board.start.clone() })
    }

    /// Finds a skeleton, or adds it with no position seen.
    #[inline]
    pub fn insert(
        &mut self,
        skeleton: &Skeleton,
        singles: &Singles,
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        let id = match self.rows.insert(skeleton.state, skeleton.hash(), Row::LOST, meter)? {
            Entry::Known(id) => return Ok(id),
            Entry::New(id) => id,
        };
        self.board.packing.unpack(&skeleton.state, &mut self.position[..singles.first_slot]);
        let (first, ways) = (self.marks.len(), singles.ways(skeleton.free));
        if let Some(bound) = self.bound.at_least(&self.position) {
            self.marks.resize(first + ways as usize, UNSEEN)?;
            self.rows[id] = Row { first: first as u32, bound };
        }
        meter.spend(self.bound.work() + Work::from(ways)).map(|()| id)
    }

    /// The position has to be one that can be solved.
    pub fn mark(&self, skeleton: &Skeleton, rank: u32) -> Mark {
        let id = self.rows.find(&skeleton.state, skeleton.hash());
        id.map_or(UNSEEN, |id| self.marks[self.rows[id].place(rank)])
    }
}
