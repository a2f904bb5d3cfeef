//! Two ways to tabulate moves, so that finding those of a position takes few unpredictable branches.

use ahash::AHashMap;

use super::items::{ItemSet, Items, MOST_ITEMS};
use crate::klotski::bits::ones;
use crate::klotski::blocks::atlas::Masks;
use crate::klotski::blocks::floor::{BitFloor, Floor};
use crate::klotski::blocks::mover::Mover;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;

/// One item becomes another.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Move {
    pub from: u8,
    pub to: u8,
    /// What the table wants to be told when it is asked for the moves that follow this one.
    pub gap: u16,
}

/// Successors that are waiting to be looked up.
pub struct Pending {
    pub successors: [(ItemSet, Move); Self::ROOM],
    pub len: usize,
}

impl Pending {
    /// No position has this many moves, so there is room for one more while it holds fewer.
    pub const HALF: usize = 256;
    const ROOM: usize = 2 * Self::HALF;

    pub fn new() -> Self {
        Self { successors: [Default::default(); _], len: 0 }
    }

    /// Writes a successor whether or not it `counts`, which is cheaper than guessing wrong.
    #[inline]
    fn offer(&mut self, position: ItemSet, one: Move, counts: bool) {
        self.successors[self.len % Self::ROOM] = (position, one);
        self.len += usize::from(counts);
    }
}

pub trait MoveTable {
    /// Adds the moves that the `movers` of `position` can make.
    fn moves(
        &mut self,
        position: ItemSet,
        movers: ItemSet,
        gap: u16,
        out: &mut Pending,
    ) -> Result<(), Stop>;
}

/// For crowded boards such as Huarong Dao. Where a piece can go depends only on which cells are
/// empty, and there are few such *gaps*. The moves of each are listed when it is first met.
pub struct Gaps<'a> {
    items: &'a Items<'a>,
    mover: Mover<'a>,
    floor: u64,
    /// For each cell, the items that cover it, and those that might move if it were empty.
    near: Vec<(ItemSet, ItemSet)>,
    /// The start has gap 0.
    gaps: Vec<Gap>,
    numbers: AHashMap<u64, u16>,
    moves: Arena<Move>,
}

struct Gap {
    covered: u64,
    /// The items that can move, once they are listed.
    free: Option<ItemSet>,
    /// Where the moves are, and the end of each item's among them.
    first: usize,
    ends: [u16; MOST_ITEMS + 1],
}

impl<'a> Gaps<'a> {
    /// With more gaps than this, few would be met often enough to repay their lists.
    const MOST: u32 = 5000;

    pub fn new(items: &'a Items<'a>, memory: &Memory) -> Option<Self> {
        let (floor, covered) = (items.cells(items.select(|_| true)), items.cells(items.start));
        // The binomial coefficient, given up on as soon as it is too large.
        let count = (1..=(floor ^ covered).count_ones()).try_fold(1, |gaps, i| {
            Some(gaps * (floor.count_ones() + 1 - i) / i).filter(|&gaps| gaps <= Self::MOST)
        })?;
        let might_enter = |item: usize, cell: u64| {
            let Masks { entered, ways, .. } = items.masks[items.all[item].1 as usize];
            // A step into cells that no other piece can reach is always open.
            ones(ways.into()).any(|way| entered[way] & cell != 0 || entered[way] == 0)
        };
        let near = (0..u64::BITS - floor.leading_zeros()).map(|bit| 1 << bit).map(|cell| {
            (
                items.select(|item| items.body(item) & cell != 0),
                items.select(|item| might_enter(item, cell)),
            )
        });
        if floor == covered {
            return None;
        }
        let mut table = Self {
            items,
            floor,
            near: near.collect(),
            mover: Mover::new(items.board.atlas, items.board.metric),
            gaps: Vec::with_capacity(count as usize),
            numbers: AHashMap::with_capacity(count as usize),
            moves: Arena::new(memory),
        };
        table.number(covered).ok().map(|_| table)
    }

    fn number(&mut self, covered: u64) -> Result<u16, Stop> {
        let unused = u16::try_from(self.gaps.len()).map_err(|_| Stop::Memory)?;
        let number = *self.numbers.entry(covered).or_insert(unused);
        if number == unused {
            self.gaps.push(Gap { covered, free: None, first: 0, ends: [0; _] });
        }
        Ok(number)
    }

    #[inline(never)]
    fn list(&mut self, gap: usize) -> Result<ItemSet, Stop> {
        let (items, covered, first) = (self.items, self.gaps[gap].covered, self.moves.len());
        let mut floor = BitFloor { masks: items.masks, covered };
        let gap_cells = ones(self.floor & !covered);
        let (on, beside) = gap_cells
            .map(|cell| self.near[cell])
            .fold((0, 0), |all, one| (all.0 | one.0, all.1 | one.1));
        let mut free = 0;
        for from in ones(beside & !on) {
            if floor.open_ways(items.all[from].1) == 0 {
                continue;
            }
            free |= 1 << from;
            self.gaps[gap].ends[from] = (self.moves.len() - first) as u16;
            self.mover.hops.clear();
            self.mover.add_hops(&mut floor, 0, items.all[from].1);
            for hop in 0..self.mover.hops.len() {
                let to = items.moved(from, self.mover.hops[hop].to);
                let gap = self.number(covered ^ items.body(from) ^ items.body(to.into()))?;
                self.moves.push(Move { from: from as u8, to, gap })?;
            }
            self.gaps[gap].ends[from + 1] = (self.moves.len() - first) as u16;
        }
        // Readers look one move past the last.
        self.moves.push(Move::default())?;
        self.gaps[gap].first = first;
        Ok(*self.gaps[gap].free.insert(free))
    }
}

impl MoveTable for Gaps<'_> {
    #[inline]
    fn moves(
        &mut self,
        position: ItemSet,
        movers: ItemSet,
        gap: u16,
        out: &mut Pending,
    ) -> Result<(), Stop> {
        let free = self.gaps[usize::from(gap)].free.map_or_else(|| self.list(gap.into()), Ok)?;
        let Gap { first, ends, .. } = &self.gaps[usize::from(gap)];
        for from in ones(movers & free) {
            let (start, end) =
                (first + usize::from(ends[from]), first + usize::from(ends[from + 1]));
            // Nearly every piece has one move or two.
            out.offer(position, self.moves[start], true);
            out.offer(position, self.moves[start + 1], start + 1 < end);
            (start + 2..end).for_each(|index| out.offer(position, self.moves[index], true));
        }
        Ok(())
    }
}

/// For Rush Hour, where there is one way between two spots, and so one set of items that block it.
pub struct Lanes {
    /// For each item, its moves and what blocks them.
    moves: Vec<Vec<(Move, ItemSet)>>,
}

impl Lanes {
    pub fn new(items: &Items) -> Option<Self> {
        let atlas = items.board.atlas;
        let mut mover = Mover::new(atlas, items.board.metric);
        let moves_of = |from: usize| {
            let spot = items.all[from].1;
            mover.find_hops(&[spot]);
            let moves = mover.hops.iter().map(|hop| {
                let way = spot.min(hop.to)..=spot.max(hop.to);
                let swept = way.fold(0, |cells, spot| cells | items.masks[spot as usize].body);
                let blockers = items.select(|item| item != from && items.body(item) & swept != 0);
                (Move { from: from as u8, to: items.moved(from, hop.to), gap: 0 }, blockers)
            });
            moves.collect()
        };
        atlas.has_lanes.then(|| Self { moves: (0..items.all.len()).map(moves_of).collect() })
    }
}

impl MoveTable for Lanes {
    #[inline]
    fn moves(
        &mut self,
        position: ItemSet,
        movers: ItemSet,
        _: u16,
        out: &mut Pending,
    ) -> Result<(), Stop> {
        for from in ones(movers) {
            for &(one, blockers) in &self.moves[from] {
                out.offer(position, one, position & blockers == 0);
            }
        }
        Ok(())
    }
}
