//! Each class on each spot is an *item*, and a position is a set of items in one word. They are
//! numbered so that a reflection swaps two fields:
//!
//! ```text
//! | images of the left items | items that are their own image | left items |
//! ```

use super::tables::Pending;
use crate::klotski::bits::ones;
use crate::klotski::blocks::atlas::{Masks, Spot};
use crate::klotski::blocks::board::Board;

pub type ItemSet = u64;

pub const MOST_ITEMS: usize = ItemSet::BITS as usize;

pub struct Items<'a> {
    pub board: &'a Board<'a>,
    pub masks: &'a [Masks],
    /// The class and the spot of each item.
    pub all: Vec<(usize, Spot)>,
    /// The item of each class on each spot of its track.
    numbers: Vec<Vec<u8>>,
    pub fold: Fold,
    pub start: ItemSet,
    pub goal: ItemSet,
}

#[derive(Clone, Copy)]
pub struct Fold {
    left: ItemSet,
    centre: ItemSet,
    /// How far the images of the left items are from them.
    across: u32,
}

impl Fold {
    #[inline]
    pub fn image(self, items: ItemSet) -> ItemSet {
        let Self { left, centre, across } = self;
        (items & left) << across | (items >> across) & left | items & centre
    }
}

impl<'a> Items<'a> {
    /// `None` if there are too many.
    pub fn new(board: &'a Board<'a>) -> Option<Self> {
        let masks = board.atlas.masks.as_deref()?;
        let spots = |class: usize| board.atlas.tracks[board.classes[class].track].spots.clone();
        let classes = 0..board.classes.len();
        let pairs = classes.clone().flat_map(|class| spots(class).map(move |spot| (class, spot)));
        // No piece can go to more spots than its class leaves free.
        let most_moves = |class: usize| {
            let pieces = board.classes[class].slots.len();
            pieces * (spots(class).len() - pieces)
        };
        let most_moves: usize = classes.clone().map(most_moves).sum();
        if pairs.clone().nth(MOST_ITEMS).is_some() || most_moves >= Pending::HALF {
            return None;
        }
        let image = |(class, spot): (usize, Spot)| {
            board.mirror.as_ref().map_or((class, spot), |mirror| {
                let twin = mirror.twin(board.classes[class].slots.start);
                (board.classes.partition_point(|other| other.slots.end <= twin), mirror.image(spot))
            })
        };
        let left: Vec<_> = pairs.clone().filter(|&item| item < image(item)).collect();
        let mut all = left.clone();
        all.extend(pairs.filter(|&item| item == image(item)));
        let across = all.len();
        all.extend(left.iter().copied().map(image));

        let mut numbers: Vec<_> = classes.map(|class| vec![0; spots(class).len()]).collect();
        for (number, &(class, spot)) in (0..).zip(&all) {
            numbers[class][(spot - spots(class).start) as usize] = number;
        }
        let set_of = |is_in: &dyn Fn(usize) -> bool| {
            (0..all.len()).filter(|&i| is_in(i)).map(|i| 1 << i).sum()
        };
        let class_of = |item: usize| &board.classes[all[item].0];
        let fold = Fold {
            left: set_of(&|item| item < left.len()),
            centre: set_of(&|item| (left.len()..across).contains(&item)),
            across: (across % MOST_ITEMS) as u32,
        };
        let start =
            set_of(&|item| board.start[class_of(item).slots.clone()].contains(&all[item].1));
        let goal = set_of(&|item| class_of(item).goals.contains(&all[item].1));
        Some(Self { board, masks, all, numbers, fold, start, goal })
    }

    /// The item that `item` becomes when it goes `to` another spot.
    #[inline]
    pub fn moved(&self, item: usize, to: Spot) -> u8 {
        let class = self.all[item].0;
        let first = self.board.atlas.tracks[self.board.classes[class].track].spots.start;
        self.numbers[class][(to - first) as usize]
    }

    #[inline]
    pub fn body(&self, item: usize) -> u64 {
        self.masks[self.all[item].1 as usize].body
    }

    pub fn cells(&self, items: ItemSet) -> u64 {
        ones(items).fold(0, |cells, item| cells | self.body(item))
    }

    /// The items for which `holds` is true.
    #[inline]
    pub fn select(&self, holds: impl Fn(usize) -> bool) -> ItemSet {
        (0..self.all.len()).fold(0, |items, item| items | ItemSet::from(holds(item)) << item)
    }

    pub fn position(&self, items: ItemSet) -> Vec<Spot> {
        let mut pieces: Vec<_> = ones(items).map(|item| self.all[item]).collect();
        pieces.sort_unstable();
        pieces.into_iter().map(|(_, spot)| spot).collect()
    }
}
