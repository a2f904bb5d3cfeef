//! A position of tiles, with its index in every pattern table, updated incrementally.

use super::database::{Database, MOST_CELLS, MOST_GROUPS};
use super::group::{Group, Steps};
use super::zones::{Cells, LARGEST_GROUP, Transition, place_of, rank_order};
use crate::grid::Direction;
use crate::search::problem::Cost;

/// The board is looked up as it is, and also transposed, which is just as far from being solved.
#[derive(Clone, Copy)]
pub struct TilePosition {
    pub tiles: [u8; MOST_CELLS],
    pub blank: u8,
    views: [View; 2],
}

#[derive(Clone, Copy, Default)]
struct View {
    lookups: [Lookup; MOST_GROUPS],
    total: Cost,
}

/// Where one group lies, and its entry.
#[derive(Clone, Copy, Default)]
struct Lookup {
    cells: Cells,
    zone: u32,
    order: u16,
    steps: Steps,
}

const _: () = assert!(size_of::<Lookup>() == 16);

/// A lookup in progress. It reads three tables, in a stage for each, so that a batch of lookups can
/// overlap their cache misses.
pub struct Probe<'a> {
    group: &'a Group,
    /// The place that the tile leaves among the cells of its group.
    place: usize,
    old_order: u16,
    transition: &'a Transition,
    zone: usize,
    order: &'a u16,
    byte: &'a u8,
}

impl Probe<'_> {
    #[inline]
    pub fn find_zone(&mut self) {
        let reordering = self.group.zones.reordering(self.place, self.transition.place());
        (self.zone, self.order) =
            (self.transition.zone(), &reordering[usize::from(self.old_order)]);
    }

    #[inline]
    pub fn find_order(&mut self) {
        self.byte = self.group.byte(self.zone, *self.order);
    }
}

/// What a step changes.
#[derive(Clone, Copy, Default)]
pub struct Change {
    blank: u8,
    groups: [u8; 2],
    lookups: [Lookup; 2],
    totals: [Cost; 2],
}

impl Change {
    /// The blank goes to this cell. Nothing has been looked up yet.
    #[inline]
    pub fn to(blank: u8) -> Self {
        Self { blank, ..Self::default() }
    }

    /// Completes what [`TilePosition::probe`] began.
    #[inline]
    pub fn read<const VIEW: usize>(&mut self, probe: &Probe) {
        let lookup = &mut self.lookups[VIEW];
        (lookup.zone, lookup.order) = (probe.zone as u32, *probe.order);
        lookup.steps = Group::beside(lookup.steps, *probe.byte, lookup.order);
        self.totals[VIEW] += Cost::from(lookup.steps);
    }

    #[inline]
    pub fn bound(&self) -> Cost {
        self.totals[0].max(self.totals[1])
    }

    /// A tie-breaker, which has more distinct values than the bound.
    pub fn sum_of_bounds(&self) -> Cost {
        self.totals[0] + self.totals[1]
    }
}

impl TilePosition {
    pub fn new(database: &Database, tiles: &[u16]) -> Self {
        let mut position = Self { tiles: [0; MOST_CELLS], blank: 0, views: Default::default() };
        for (cell, &tile) in tiles.iter().enumerate() {
            position.tiles[cell] = tile as u8;
            if usize::from(tile) == database.blank_home {
                position.blank = cell as u8;
            }
        }
        position.views[0] = View::of(database, &position.tiles[..tiles.len()], position.blank);
        if let Some(transposed) = &database.transposed {
            let image = |cell: u8| transposed[usize::from(cell)];
            let mut images = [0; MOST_CELLS];
            for (cell, &tile) in (0..).zip(&position.tiles[..tiles.len()]) {
                images[usize::from(image(cell))] = image(tile);
            }
            position.views[1] = View::of(database, &images[..tiles.len()], image(position.blank));
        }
        position
    }

    pub fn bound(&self) -> Cost {
        self.views[0].total.max(self.views[1].total)
    }

    pub fn sum_of_bounds(&self) -> Cost {
        self.views[0].total + self.views[1].total
    }

    pub fn is_solved(&self, database: &Database) -> bool {
        (0..database.neighbours.len()).all(|cell| usize::from(self.tiles[cell]) == cell)
    }

    /// What would change if the blank went in `direction`, which is `to` that cell.
    pub fn peek(&self, database: &Database, direction: Direction, to: u8) -> Change {
        let mut change = Change::to(to);
        self.look_up::<0>(database, direction, &mut change);
        if database.transposed.is_some() {
            self.look_up::<1>(database, direction, &mut change);
        }
        change
    }

    fn look_up<const VIEW: usize>(
        &self,
        database: &Database,
        direction: Direction,
        change: &mut Change,
    ) {
        let mut probe = self.probe::<VIEW>(database, direction, change);
        probe.find_zone();
        probe.find_order();
        change.read::<VIEW>(&probe);
    }

    /// Computes one view of `change`, except for its new table entry. Only the entry of the moved
    /// tile's group changes: for the other groups, the blank stays within its zone.
    #[inline(always)]
    pub fn probe<'a, const VIEW: usize>(
        &self,
        database: &'a Database,
        direction: Direction,
        change: &mut Change,
    ) -> Probe<'a> {
        let mut step = [self.tiles[usize::from(change.blank)], self.blank, change.blank];
        if let (1, Some(transposed)) = (VIEW, &database.transposed) {
            step.iter_mut().for_each(|cell| *cell = transposed[usize::from(*cell)]);
        }
        // In the transposed view left and up trade places, and so do right and down.
        let ([tile, from, to], way) = (step, direction as usize ^ VIEW);
        let (index, view) = (database.group_of[usize::from(tile)], &self.views[VIEW]);
        let (group, old) =
            (&database.groups[usize::from(index)], &view.lookups[usize::from(index)]);
        let place = place_of(to.into(), old.cells);
        let transition = &group.zones.transitions(old.zone as usize, place)[way];
        change.lookups[VIEW] = Lookup { cells: old.cells ^ (1 << from | 1 << to), ..*old };
        change.groups[VIEW] = index;
        change.totals[VIEW] = view.total - Cost::from(old.steps);
        Probe { group, place, transition, old_order: old.order, zone: 0, order: &0, byte: &0 }
    }

    #[inline]
    pub fn make(&mut self, change: &Change) {
        self.tiles.swap(self.blank.into(), change.blank.into());
        self.blank = change.blank;
        for (index, view) in self.views.iter_mut().enumerate() {
            view.lookups[usize::from(change.groups[index])] = change.lookups[index];
            view.total = change.totals[index];
        }
    }

    /// Copies only the lookups that are in use. The totals are left for [`make`](Self::make) to
    /// set.
    #[inline]
    pub fn copy_from(&mut self, other: &Self, database: &Database) {
        const USUAL_GROUPS: usize = 4;
        (self.tiles, self.blank) = (other.tiles, other.blank);
        for (view, other) in self.views.iter_mut().zip(&other.views) {
            if database.groups.len() <= USUAL_GROUPS {
                view.lookups[..USUAL_GROUPS].copy_from_slice(&other.lookups[..USUAL_GROUPS]);
            } else {
                view.lookups = other.lookups;
            }
        }
    }
}

impl View {
    fn of(database: &Database, tiles: &[u8], blank: u8) -> Self {
        let mut view = Self::default();
        for (index, (lookup, group)) in (0..).zip(view.lookups.iter_mut().zip(&database.groups)) {
            let mut members = [0; LARGEST_GROUP];
            let found = tiles
                .iter()
                .enumerate()
                .filter(|&(_, &tile)| database.group_of[usize::from(tile)] == index);
            for (member, (cell, &tile)) in members.iter_mut().zip(found) {
                *member = tile;
                lookup.cells |= 1 << cell;
            }
            let zone = group.zones.find(lookup.cells, blank.into());
            let order = rank_order(&members[..group.zones.size]);
            let steps = group.steps(lookup.cells, zone, order);
            *lookup = Lookup { zone: zone as u32, order, steps, ..*lookup };
            view.total += Cost::from(steps);
        }
        view
    }
}
