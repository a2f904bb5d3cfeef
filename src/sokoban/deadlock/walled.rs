//! What follows once some boxes are stuck on targets for good, and so have become walls.
//!
//! ```text
//! ######
//! #.** $ @     the stuck boxes leave no way in to the last goal
//! ######
//! ```

use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::destinations::Destinations;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::PushGraph;

use super::freeze;

/// The level as it is with one set of stuck boxes.
pub struct Walled<const N: usize> {
    push_graph: PushGraph,
    /// For each box state, the empty targets that a box can still get to.
    destinations: Destinations<N>,
    /// For each region that the player might finish in, the targets that can no longer be filled.
    sealed: Vec<Bits<N>>,
}

impl<const N: usize> Walled<N> {
    pub fn new(
        board: &Board<N>,
        way: Way,
        stuck: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let push_graph = PushGraph::new(board.frame, &(board.floor - *stuck), &board.live);
        meter.spend(4 * push_graph.work())?;
        let destinations =
            Destinations::new(&push_graph, way, &(*board.targets(way) - *stuck), meter.memory())?;
        // A box that cannot be moved when time runs the other way must be in place already.
        let mut sealed = Vec::new();
        for end in board.roots(way.reversed()) {
            meter.spend(8 * flood_work(N))?;
            sealed.push(freeze::stuck(board, way.reversed(), end.boxes, stuck, board.reach(&end)));
        }
        Ok(Self { push_graph, destinations, sealed })
    }

    pub fn bytes(&self) -> usize {
        self.push_graph.bytes() + self.destinations.bytes() + size_of_val(&self.sealed[..])
    }

    pub fn is_deadlock(
        &self,
        position: &Position<N>,
        stuck: &Bits<N>,
        matching: &mut BipartiteMatching<N>,
    ) -> bool {
        let choices = |cell| *self.destinations.of(self.push_graph.state(cell, position.player));
        self.is_sealed(position)
            || !matching.places_all((position.boxes - *stuck).iter().map(choices))
    }

    /// Whether some target can no longer be filled.
    pub fn is_sealed(&self, position: &Position<N>) -> bool {
        !self.sealed.iter().any(|sealed| sealed.is_subset(&position.boxes))
    }

    /// Whether a box that was on `from` with the player on `before`, and is on `to` with him on
    /// `after`, still has all the targets that it had.
    pub fn keeps_choices(&self, [from, before]: [Cell; 2], [to, after]: [Cell; 2]) -> bool {
        let choices = |cell, player| self.destinations.of(self.push_graph.state(cell, player));
        choices(from, before).is_subset(choices(to, after))
    }
}

/// With more boxes, those with the fewest choices go first, which saves most of the long paths.
const MOST_UNSORTED: usize = 64;

/// Gives boxes a target each, from their own choices, by augmenting paths (Kuhn, 1955).
pub struct BipartiteMatching<const N: usize> {
    choices: Vec<Bits<N>>,
    taken: Bits<N>,
    /// For each taken cell, the box that has it.
    holders: Vec<u16>,
}

impl<const N: usize> BipartiteMatching<N> {
    pub fn new(board: &Board<N>) -> Self {
        Self { choices: Vec::new(), taken: Bits::EMPTY, holders: vec![0; board.frame.cells()] }
    }

    /// Whether every box can have a target of its own.
    pub fn places_all(&mut self, choices: impl Iterator<Item = Bits<N>>) -> bool {
        self.choices.clear();
        self.choices.extend(choices);
        if self.choices.len() > MOST_UNSORTED {
            self.choices.sort_by_cached_key(Bits::len);
        }
        self.taken = Bits::EMPTY;
        (0..self.choices.len()).all(|seeker| self.place(seeker, &mut { Bits::EMPTY }))
    }

    fn place(&mut self, seeker: usize, tried: &mut Bits<N>) -> bool {
        let vacant = (self.choices[seeker] - self.taken).first();
        let found = vacant.or_else(|| {
            let occupied = self.choices[seeker] - *tried;
            *tried |= occupied;
            occupied.iter().find(|cell: &Cell| self.place(self.holders[cell.index()].into(), tried))
        });
        if let Some(cell) = found {
            self.taken.insert(cell);
            self.holders[cell.index()] = seeker as u16;
        }
        found.is_some()
    }
}
