//! Each class on each placement is an *atom*, and a position is a set of atoms in one word. They are
//! numbered so that a reflection swaps two fields:
//!
//! ```text
//! | images of the left atoms | atoms that are their own image | left atoms |
//! ```

use crate::klotski::bits::ones;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::{Masks, Placement};

pub type AtomSet = u64;

pub const MOST_ATOMS: usize = AtomSet::BITS as usize;

pub struct Atoms<'a> {
    pub board: &'a BlockBoard,
    pub masks: &'a [Masks],
    /// The class and the placement of each atom.
    pub all: Vec<(usize, Placement)>,
    /// The atom of each class on each placement of its domain.
    numbers: Vec<Vec<u8>>,
    pub reflection: Reflection,
    pub start: AtomSet,
    pub goal: AtomSet,
    /// No position has more successors.
    pub most_transitions: usize,
}

#[derive(Clone, Copy)]
pub struct Reflection {
    left: AtomSet,
    /// The shift from the left atoms to their images.
    across: u32,
}

impl Reflection {
    #[inline]
    pub fn image(self, atoms: AtomSet) -> AtomSet {
        let asymmetric = (atoms ^ atoms >> self.across) & self.left;
        atoms ^ asymmetric ^ asymmetric << self.across
    }
}

impl<'a> Atoms<'a> {
    /// `None` if there are too many.
    pub fn new(board: &'a BlockBoard) -> Option<Self> {
        let masks = board.geometry.masks.as_deref()?;
        let placements =
            |class: usize| board.geometry.domains[board.classes[class].domain].placements.clone();
        let classes = 0..board.classes.len();
        let pairs = classes
            .clone()
            .flat_map(|class| placements(class).map(move |placement| (class, placement)));
        // No piece can go to more placements than its class leaves free.
        let most_moves = |class: usize| {
            let pieces = board.classes[class].slots.len();
            pieces * (placements(class).len() - pieces)
        };
        let most_transitions = classes.clone().map(most_moves).sum();
        if pairs.clone().nth(MOST_ATOMS).is_some() {
            return None;
        }
        let image = |(class, placement): (usize, Placement)| {
            board.mirror.as_ref().map_or((class, placement), |mirror| {
                let twin = mirror.twin(board.classes[class].slots.start);
                (
                    board.classes.partition_point(|other| other.slots.end <= twin),
                    mirror.image(placement),
                )
            })
        };
        let left: Vec<_> = pairs.clone().filter(|&atom| atom < image(atom)).collect();
        let mut all = left.clone();
        all.extend(pairs.filter(|&atom| atom == image(atom)));
        let across = all.len();
        all.extend(left.iter().copied().map(image));

        let mut numbers: Vec<_> = classes.map(|class| vec![0; placements(class).len()]).collect();
        for (number, &(class, placement)) in (0..).zip(&all) {
            numbers[class][(placement - placements(class).start) as usize] = number;
        }
        let set_of = |is_in: &dyn Fn(usize) -> bool| {
            (0..all.len()).filter(|&i| is_in(i)).map(|i| 1 << i).sum()
        };
        let class_of = |atom: usize| &board.classes[all[atom].0];
        let reflection = Reflection {
            left: set_of(&|atom| atom < left.len()),
            across: (across % MOST_ATOMS) as u32,
        };
        let start =
            set_of(&|atom| board.start[class_of(atom).slots.clone()].contains(&all[atom].1));
        let goal = set_of(&|atom| class_of(atom).goals.contains(&all[atom].1));
        Some(Self { board, masks, all, numbers, reflection, start, goal, most_transitions })
    }

    /// The atom that `atom` becomes when it goes `to` another placement.
    #[inline]
    pub fn moved(&self, atom: usize, to: Placement) -> u8 {
        let class = self.all[atom].0;
        let first = self.board.geometry.domains[self.board.classes[class].domain].placements.start;
        self.numbers[class][(to - first) as usize]
    }

    #[inline]
    pub fn body(&self, atom: usize) -> u64 {
        self.masks[self.all[atom].1 as usize].body
    }

    pub fn cells(&self, atoms: AtomSet) -> u64 {
        ones(atoms).fold(0, |cells, atom| cells | self.body(atom))
    }

    /// The atoms for which `holds` is true.
    #[inline]
    pub fn select(&self, holds: impl Fn(usize) -> bool) -> AtomSet {
        (0..self.all.len()).fold(0, |atoms, atom| atoms | AtomSet::from(holds(atom)) << atom)
    }

    pub fn position(&self, atoms: AtomSet) -> Vec<Placement> {
        let mut pieces: Vec<_> = ones(atoms).map(|atom| self.all[atom]).collect();
        pieces.sort_unstable();
        pieces.into_iter().map(|(_, placement)| placement).collect()
    }
}
