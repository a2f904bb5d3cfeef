//! Where one box can go on an otherwise empty floor, and in how many steps.
//!
//! That depends on the side that the player is on wherever the box cuts the floor in two. A square
//! together with the player's piece of the floor is a *stand*.

use super::bits::{Bits, Cell};
use super::cuts::Cuts;
use super::frame::Frame;
use super::position::{Sides, Way};
use crate::grid::Direction;
use crate::search::control::Work;

/// An index into tables with an entry for each stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stand(u32);

impl Stand {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A number of steps, or [`UNREACHABLE`]. Longer ways are counted short, which keeps bounds sound.
pub type Distance = u16;
pub const UNREACHABLE: Distance = Distance::MAX;

/// The graph of stands on some floor.
pub struct LoneBox {
    cuts: Cuts,
    /// The stands of a cell are `first[cell]..first[cell + 1]`.
    first: Vec<u32>,
    stands: Vec<Links>,
}

struct Links {
    cell: Cell,
    sides: Sides,
    /// For each way and direction, the stand that one step leads to.
    next: [[Option<Stand>; 4]; 2],
}

impl LoneBox {
    /// The player may walk on all of `floor`, and the box keeps to `live`.
    pub fn new<const N: usize>(frame: Frame, floor: &Bits<N>, live: &Bits<N>) -> Self {
        let mut cuts = Cuts::new(frame);
        cuts.survey(floor);
        let usable = *floor & *live;
        let mut first = Vec::with_capacity(frame.cells() + 1);
        let mut stands = Vec::with_capacity(2 * usable.len());
        for cell in usable.iter() {
            first.resize(cell.index() + 1, stands.len() as u32);
            let mut left = cuts.open(cell);
            loop {
                // A square that is walled in still gets a stand, with no sides.
                let sides = left.next().map_or(left, |side| cuts.piece_beside(cell, side).sides);
                stands.push(Links { cell, sides, next: [[None; 4]; 2] });
                left = left.except(sides);
                if left == Sides::NONE {
                    break;
                }
            }
        }
        first.resize(frame.cells() + 1, stands.len() as u32);

        let mut graph = Self { cuts, first, stands };
        for stand in 0..graph.stands.len() {
            let Links { cell, sides, .. } = graph.stands[stand];
            for side in sides {
                let (ahead, behind) = (frame.next(cell, side), frame.next(cell, side.opposite()));
                let push = usable.has(behind).then(|| graph.stand_beside(behind, side));
                let pull = (usable.has(ahead) && graph.cuts.open(ahead).has(side))
                    .then(|| graph.stand_beside(ahead, side));
                let next = &mut graph.stands[stand].next;
                next[Way::Push as usize][side.opposite() as usize] = push;
                next[Way::Pull as usize][side as usize] = pull;
            }
        }
        graph
    }

    pub fn stand_count(&self) -> usize {
        self.stands.len()
    }

    pub fn stands(&self) -> impl Iterator<Item = Stand> + use<> {
        (0..self.stands.len() as u32).map(Stand)
    }

    /// What building the graph, or one search of it, costs.
    pub fn work(&self) -> Work {
        40 * self.stands.len() as Work
    }

    pub fn bytes(&self) -> usize {
        self.first.len() * 16 + self.stands.capacity() * size_of::<Links>()
    }

    #[inline]
    pub fn cell(&self, stand: Stand) -> Cell {
        self.stands[stand.index()].cell
    }

    #[inline]
    pub fn stands_at(&self, cell: Cell) -> impl Iterator<Item = Stand> + use<> {
        (self.first[cell.index()]..self.first[cell.index() + 1]).map(Stand)
    }

    /// The stand of a box on a live `cell`, with the player on a floor square.
    #[inline]
    pub fn stand(&self, cell: Cell, player: Cell) -> Stand {
        let first = self.first[cell.index()];
        if self.first[cell.index() + 1] == first + 1 {
            return Stand(first);
        }
        // A player who is walled off from the box cannot move it, so any stand is optimistic.
        let side = self.cuts.piece(cell, player).sides.next();
        side.map_or(Stand(first), |side| self.stand_beside(cell, side))
    }

    /// The stand of a box on a live `cell`, with the player on a `side` of it that is floor.
    #[inline]
    pub fn stand_beside(&self, cell: Cell, side: Direction) -> Stand {
        let mut stand = self.first[cell.index()];
        while !self.stands[stand as usize].sides.has(side) {
            stand += 1;
        }
        Stand(stand)
    }

    #[inline]
    fn steps(&self, stand: Stand, way: Way) -> impl Iterator<Item = Stand> {
        self.stands[stand.index()].next[way as usize].into_iter().flatten()
    }

    /// For each stand, the fewest steps made in `way` that take a box from it to one of `ends`.
    pub fn distances(&self, way: Way, ends: impl IntoIterator<Item = Stand>) -> Vec<Distance> {
        let mut distances = vec![UNREACHABLE; self.stands.len()];
        let mut queue = Vec::with_capacity(self.stands.len());
        queue.extend(ends);
        queue.iter().for_each(|end| distances[end.index()] = 0);
        let mut done = 0;
        while let Some(&stand) = queue.get(done) {
            done += 1;
            let further = (distances[stand.index()] + 1).min(UNREACHABLE - 1);
            for earlier in self.steps(stand, way.reversed()) {
                if distances[earlier.index()] == UNREACHABLE {
                    distances[earlier.index()] = further;
                    queue.push(earlier);
                }
            }
        }
        distances
    }

    /// For each stand, the `targets` that steps made in `way` can take a box to.
    pub fn destinations<const N: usize>(&self, way: Way, targets: &Bits<N>) -> Vec<Bits<N>> {
        let own = |links: &Links| Bits::only(links.cell) & *targets;
        let mut destinations: Vec<_> = self.stands.iter().map(own).collect();
        let mut gather = |stand: u32| {
            let before = destinations[stand as usize];
            let steps = self.steps(Stand(stand), way);
            let after = steps.fold(before, |all, next| all | destinations[next.index()]);
            destinations[stand as usize] = after;
            after != before
        };
        let stands = 0..self.stands.len() as u32;
        while stands.clone().chain(stands.clone().rev()).filter(|&s| gather(s)).count() > 0 {}
        destinations
    }
}
