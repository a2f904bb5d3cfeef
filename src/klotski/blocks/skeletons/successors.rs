//! Lists the successors of positions that share a skeleton. Each neighbouring skeleton is packed once.

use super::singles::{Cells, Singles, WORDS};
use super::table::Skeleton;
use crate::klotski::bits::ones;
use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::occupancy::{BitOccupancy, Occupancy};
use crate::klotski::blocks::packing::Packed;

/// A position as it is stored.
#[derive(Clone, Copy)]
pub struct Child {
    /// The place of its skeleton in the list.
    pub skeleton: u32,
    /// Its place in that skeleton's row.
    pub rank: u32,
    pub singles: Cells,
}

pub struct Successors<'a> {
    board: &'a BlockBoard,
    pub singles: Singles<'a>,
    pub skeletons: Vec<Skeleton>,
    pub children: Vec<Child>,
    /// Scratch space. Each of the last skeletons has the action that leads to it.
    generator: ActionGenerator<'a>,
    actions: Vec<(usize, Placement)>,
    position: Vec<Placement>,
    image: Vec<Placement>,
}

impl<'a> Successors<'a> {
    pub fn new(board: &'a BlockBoard, singles: Singles<'a>) -> Self {
        let (skeletons, children, actions) = Default::default();
        let position = board.start[..singles.first_slot].to_vec();
        let (generator, image) =
            (ActionGenerator::new(&board.geometry, board.metric), position.clone());
        Self { board, singles, skeletons, children, generator, actions, position, image }
    }

    pub fn clear(&mut self) {
        self.skeletons.clear();
        self.children.clear();
    }

    /// Adds a whole position.
    pub fn add(&mut self, position: &[Placement]) -> (Skeleton, Child) {
        let (skeleton, singles) = position.split_at(self.singles.first_slot);
        self.position.copy_from_slice(skeleton);
        self.add_skeleton(self.board.packing.pack(skeleton));
        let (place, cells) = (self.skeletons.len() - 1, self.singles.cells(singles));
        let child = child(&self.singles, &self.skeletons, place, cells, self.singles.image(cells));
        self.children.push(child);
        (self.skeletons[place], child)
    }

    /// Adds the unpacked skeleton, and reflects it. Gives it and its image, each with what it covers.
    #[inline(always)]
    fn add_skeleton(&mut self, state: Packed<WORDS>) -> (Side, Option<Side>) {
        let own = Side { state, covered: self.singles.cells(&self.position) };
        let image = self.board.mirror.as_ref().map(|mirror| {
            mirror.reflect(&self.position, &mut self.image);
            let state = self.board.packing.pack(&self.image);
            Side { state, covered: self.singles.cells(&self.image) }
        });
        self.skeletons.push(lesser(&self.singles, own, image));
        (own, image)
    }

    /// Adds the successors of the skeleton `state` with each of some sets of singles.
    #[inline(always)]
    pub fn expand(&mut self, state: Packed<WORDS>, sets: impl Iterator<Item = Cells>) {
        self.board.packing.unpack(&state, &mut self.position);
        let (first, (own, reflected)) = (self.skeletons.len(), self.add_skeleton(state));
        let Self { board, singles, skeletons, children, generator, actions, position, image } =
            self;
        let (packing, mirror, masks) = (&board.packing, board.mirror.as_ref(), singles.masks);
        let moved = |side: Side, position: &[Placement], slot, to| Side {
            state: packing.moved(side.state, position, slot, to),
            covered: side.covered ^ singles.body(position[slot]) ^ singles.body(to),
        };
        let loose = |slots: u64, occupancy: &BitOccupancy| {
            let is_loose =
                |slot: usize| u64::from(occupancy.open_ways(position[slot]) != 0) << slot;
            ones(slots).map(is_loose).fold(0, |all, bit| all | bit)
        };
        // Most pieces cannot move wherever the singles are.
        let slots = loose((1 << position.len()) - 1, &BitOccupancy { masks, covered: own.covered });
        actions.clear();

        for cells in sets {
            let mut occupancy = BitOccupancy { masks, covered: own.covered | cells };
            let mirrored = if mirror.is_some() { singles.image(cells) } else { cells };

            // A single has no slot, so its placement stands for one.
            generator.actions.clear();
            for from in singles.placements(singles.loose(singles.free(own.covered), cells)) {
                generator.add_actions(&mut occupancy, from as usize, from);
            }
            for &Action { slot: from, to } in &generator.actions {
                let change = singles.body(from as Placement) | singles.body(to);
                let (cells, mirrored) = (cells ^ change, mirrored ^ singles.image(change));
                children.push(child(singles, skeletons, first, cells, mirrored));
            }

            generator.actions.clear();
            for slot in ones(loose(slots, &occupancy)) {
                generator.add_actions(&mut occupancy, slot, position[slot]);
            }
            for &Action { slot, to } in &generator.actions {
                let known = actions.iter().position(|&it| it == (slot, to));
                let place = first + 1 + known.unwrap_or(actions.len());
                if known.is_none() {
                    let other = mirror.zip(reflected).map(|(mirror, side)| {
                        let twin = mirror.slot_in(packing, image, slot, position[slot]);
                        moved(side, image, twin, mirror.image(to))
                    });
                    skeletons.push(lesser(singles, moved(own, position, slot, to), other));
                    actions.push((slot, to));
                }
                children.push(child(singles, skeletons, place, cells, mirrored));
            }
        }
    }
}

/// A skeleton, or its mirror image.
#[derive(Clone, Copy)]
struct Side {
    state: Packed<WORDS>,
    covered: Cells,
}

#[inline(always)]
fn lesser(singles: &Singles, own: Side, image: Option<Side>) -> Skeleton {
    let order = image.map_or(std::cmp::Ordering::Less, |image| own.state.cmp(&image.state));
    let Side { state, covered } = image.filter(|_| order.is_gt()).unwrap_or(own);
    Skeleton { state, free: singles.free(covered), order }
}

/// The skeleton at `place` with singles on `cells`, or on their `image` if it is stored reflected.
#[inline(always)]
fn child(singles: &Singles, all: &[Skeleton], place: usize, cells: Cells, image: Cells) -> Child {
    let Skeleton { free, order, .. } = all[place];
    let cells =
        std::hint::select_unpredictable(order.then(cells.cmp(&image)).is_gt(), image, cells);
    Child { skeleton: place as u32, rank: singles.rank(free, cells), singles: cells }
}
