//! The singles of a board as a set of cells, and the number of each such set.

use crate::klotski::bits::ones;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::{Masks, NOWHERE, Placement};

/// A bit for each cell, as in [`Masks`].
pub type Cells = u64;

/// The words of a packed skeleton.
pub const WORDS: usize = 2;

/// With more ways to lay the singles at the start, a search would leave most of each row unused.
const MOST_WAYS: u32 = 1 << 11;
/// There are more while a goal piece is beyond a gate, where the singles cannot follow.
const MOST_WAYS_EVER: u32 = 1 << 16;

pub struct Singles<'a> {
    pub masks: &'a [Masks],
    /// The slots before this one hold the skeleton.
    pub first_slot: usize,
    count: usize,
    /// The longest that a row can be.
    pub most_ways: u32,
    /// Where a single can stand.
    floor: Cells,
    /// For each of those cells: its placement, its neighbours and its mirror image.
    placements: [Placement; 64],
    neighbours: [Cells; 64],
    images: [Cells; 64],
    /// A set is numbered by its holes where those are fewer, as that takes fewer steps.
    holes_are_fewer: bool,
}

impl<'a> Singles<'a> {
    /// `None` unless the board's last class is of singles with no goal, and rows suit them.
    pub fn of(board: &'a BlockBoard) -> Option<Self> {
        let (masks, class) = (board.geometry.masks.as_deref()?, board.classes.last()?);
        let (first_slot, count) = (class.slots.start, class.slots.len());
        let is_own_image = board.mirror.as_ref().is_none_or(|it| it.twin(first_slot) == first_slot);
        let is_plain = board.area(class) == 1 && class.goals.is_empty() && is_own_image;
        let is_narrow = first_slot < 64 && board.packing.words(first_slot) <= WORDS;
        if !is_plain || !is_narrow || count < 2 {
            return None;
        }
        let mut singles = Self {
            masks,
            first_slot,
            count,
            most_ways: 0,
            floor: 0,
            placements: [NOWHERE; 64],
            neighbours: [0; 64],
            images: [0; 64],
            holes_are_fewer: false,
        };
        let domain_of = |placement| {
            board.geometry.domains[board.geometry.domain_of(placement)].placements.clone()
        };
        for placement in domain_of(board.start[first_slot]) {
            let Masks { body, entered, .. } = masks[placement as usize];
            let image = board.mirror.as_ref().map_or(placement, |it| it.image(placement));
            let cell = body.trailing_zeros() as usize;
            singles.floor |= body;
            singles.placements[cell] = placement;
            singles.neighbours[cell] = entered.iter().fold(0, |all, it| all | it);
            singles.images[cell] = masks[image as usize].body;
        }

        let skeleton = &board.start[..first_slot];
        let on_floor = |placement| (singles.body(placement) & singles.floor).count_ones();
        let least_covered: u32 =
            skeleton.iter().filter_map(|&it| domain_of(it).map(on_floor).min()).sum();
        let most_free = (singles.floor.count_ones() - least_covered) as usize;
        let free = singles.free(singles.cells(skeleton));
        singles.holes_are_fewer = (free.count_ones() as usize) < 2 * count;
        singles.most_ways = BINOMIALS[most_free][count];
        (singles.ways(free) <= MOST_WAYS && singles.most_ways <= MOST_WAYS_EVER).then_some(singles)
    }

    #[inline]
    pub fn body(&self, placement: Placement) -> Cells {
        self.masks[placement as usize].body
    }

    /// What some pieces cover.
    #[inline]
    pub fn cells(&self, placements: &[Placement]) -> Cells {
        placements.iter().fold(0, |all, &it| all | self.body(it))
    }

    /// The placements of the singles on `cells`, in rising order.
    #[inline]
    pub fn placements(&self, cells: Cells) -> impl Iterator<Item = Placement> {
        ones(cells).map(|cell| self.placements[cell % 64])
    }

    /// Where singles can be beside a skeleton that covers `covered`.
    #[inline]
    pub fn free(&self, covered: Cells) -> Cells {
        self.floor & !covered
    }

    /// The cells of those `singles` that may be able to move.
    #[inline]
    pub fn loose(&self, free: Cells, singles: Cells) -> Cells {
        match self.holes_are_fewer {
            true => {
                singles & ones(free ^ singles).fold(0, |all, it| all | self.neighbours[it % 64])
            }
            false => singles,
        }
    }

    #[inline]
    pub fn image(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |all, cell| all | self.images[cell % 64])
    }

    /// How many ways there are to lay the singles on the `free` cells.
    #[inline]
    pub fn ways(&self, free: Cells) -> u32 {
        BINOMIALS[free.count_ones() as usize][self.count]
    }

    /// Which of those ways `singles` is, from 0, in the combinatorial number system.
    #[inline(always)]
    pub fn rank(&self, free: Cells, singles: Cells) -> u32 {
        let chosen = if self.holes_are_fewer { free ^ singles } else { singles };
        let before = |cell: usize| (free & !(u64::MAX << cell)).count_ones() as usize;
        ones(chosen).zip(1..).map(|(cell, nth)| BINOMIALS[before(cell)][nth]).sum()
    }
}

/// The ways to choose among `n` cells, at `[n][chosen]`. They saturate.
static BINOMIALS: [[u32; 65]; 65] = {
    let (mut table, mut n) = ([[0_u32; 65]; 65], 0);
    while n < table.len() {
        table[n][0] = 1;
        let mut chosen = 1;
        while chosen <= n {
            table[n][chosen] = table[n - 1][chosen - 1].saturating_add(table[n - 1][chosen]);
            chosen += 1;
        }
        n += 1;
    }
    table
};
