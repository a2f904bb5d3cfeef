//! Where one box can go on an otherwise empty floor, and in how many steps.
//!
//! That depends on the side that the player is on wherever the box cuts the floor in two. A square
//! together with the player's piece of the floor is a *box state*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::articulation::Articulation;
use super::bits::{Bits, Cell};
use super::frame::Frame;
use super::position::{Sides, Step, Way};
use crate::grid::Direction;
use crate::search::control::Work;

/// An index into tables with an entry for each box state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoxState(u32);

impl BoxState {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A number of steps, or [`UNREACHABLE`]. Longer ways are counted short, which keeps bounds sound.
pub type Distance = u16;
pub const UNREACHABLE: Distance = Distance::MAX;

/// The graph of box states on some floor.
pub struct PushGraph {
    articulation: Articulation,
    /// The box states of a cell are `first[cell]..first[cell + 1]`.
    first: Vec<u32>,
    states: Vec<Vertex>,
}

struct Vertex {
    cell: Cell,
    sides: Sides,
    /// For each way and direction, the box state that one step leads to.
    next: [[Option<BoxState>; 4]; 2],
}

impl PushGraph {
    /// The player may walk on all of `floor`, and the box keeps to `live`.
    pub fn new<const N: usize>(frame: Frame, floor: &Bits<N>, live: &Bits<N>) -> Self {
        let mut articulation = Articulation::new(frame);
        articulation.survey(floor);
        Self::over(frame, articulation, &(*floor & *live).to_vec())
    }

    fn over(frame: Frame, articulation: Articulation, usable: &[Cell]) -> Self {
        let mut first = Vec::with_capacity(frame.cells() + 1);
        let mut states = Vec::with_capacity(2 * usable.len());
        for &cell in usable {
            first.resize(cell.index() + 1, states.len() as u32);
            let mut left = articulation.open(cell);
            loop {
                // A square that is walled in still gets a box state, with no sides.
                let sides =
                    left.next().map_or(left, |side| articulation.region_beside(cell, side).sides);
                states.push(Vertex { cell, sides, next: [[None; 4]; 2] });
                left = left.except(sides);
                if left == Sides::NONE {
                    break;
                }
            }
        }
        first.resize(frame.cells() + 1, states.len() as u32);

        let mut graph = Self { articulation, first, states };
        for state in 0..graph.states.len() {
            let Vertex { cell, sides, .. } = graph.states[state];
            for side in sides {
                let (ahead, behind) = (frame.next(cell, side), frame.next(cell, side.opposite()));
                let push = graph.is_usable(behind).then(|| graph.state_beside(behind, side));
                let pull = (graph.is_usable(ahead) && graph.articulation.open(ahead).has(side))
                    .then(|| graph.state_beside(ahead, side));
                let next = &mut graph.states[state].next;
                next[Way::Push as usize][side.opposite() as usize] = push;
                next[Way::Pull as usize][side as usize] = pull;
            }
        }
        graph
    }

    fn is_usable(&self, cell: Cell) -> bool {
        matches!(self.first.get(cell.index()..cell.index() + 2), Some([first, end]) if first < end)
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn states(&self) -> impl Iterator<Item = BoxState> + use<> {
        (0..self.states.len() as u32).map(BoxState)
    }

    /// What building the graph, or one search of it, costs.
    pub fn work(&self) -> Work {
        40 * self.states.len() as Work
    }

    pub fn bytes(&self) -> usize {
        self.first.len() * 16 + self.states.capacity() * size_of::<Vertex>()
    }

    #[inline]
    pub fn cell(&self, state: BoxState) -> Cell {
        self.states[state.index()].cell
    }

    #[inline]
    pub fn states_at(&self, cell: Cell) -> impl Iterator<Item = BoxState> + use<> {
        (self.first[cell.index()]..self.first[cell.index() + 1]).map(BoxState)
    }

    /// The state of a box on a live `cell`, with the player on a floor square.
    #[inline]
    pub fn state(&self, cell: Cell, player: Cell) -> BoxState {
        let first = self.first[cell.index()];
        if self.first[cell.index() + 1] == first + 1 {
            return BoxState(first);
        }
        // A player who is walled off from the box cannot move it, so any state is optimistic.
        let side = self.articulation.region(cell, player).sides.next();
        side.map_or(BoxState(first), |side| self.state_beside(cell, side))
    }

    /// The state of a box on a live `cell`, with the player on a `side` of it that is floor.
    #[inline]
    pub fn state_beside(&self, cell: Cell, side: Direction) -> BoxState {
        let mut state = self.first[cell.index()];
        while !self.states[state as usize].sides.has(side) {
            state += 1;
        }
        BoxState(state)
    }

    /// The box states that one step leads to.
    #[inline]
    pub fn steps(&self, state: BoxState, way: Way) -> impl Iterator<Item = BoxState> + use<> {
        self.states[state.index()].next[way as usize].into_iter().flatten()
    }

    /// The steps from a box state, each with the state that it leads to.
    fn exits(&self, state: BoxState, way: Way) -> impl Iterator<Item = (Step, BoxState)> {
        let Vertex { cell, next, .. } = self.states[state.index()];
        let exits = Direction::ALL.into_iter().zip(next[way as usize]);
        exits.filter_map(move |(direction, next)| Some((Step { from: cell, direction }, next?)))
    }

    pub fn all_steps(&self, way: Way) -> impl Iterator<Item = Step> {
        self.states().flat_map(move |state| self.exits(state, way).map(|(step, _)| step))
    }

    /// The states of a box on `end` that leave the player a way to the `last` square, if there is one.
    fn end_states(&self, end: Cell, last: Option<Cell>) -> impl Iterator<Item = BoxState> {
        self.states_at(end).filter(move |&it| last.is_none_or(|last| it == self.state(end, last)))
    }

    /// [`Self::distances`] to one `end`, where steps cost as much as `cost` says of their reverse.
    pub fn costs(
        &self,
        way: Way,
        end: Cell,
        last: Option<Cell>,
        cost: &dyn Fn(Step) -> Distance,
    ) -> Vec<Distance> {
        let mut costs = vec![UNREACHABLE; self.states.len()];
        let mut queue: BinaryHeap<_> =
            self.end_states(end, last).map(|it| Reverse((0, it))).collect();
        while let Some(Reverse((least, state))) = queue.pop() {
            if costs[state.index()] == UNREACHABLE {
                costs[state.index()] = least;
                let further = |step| least.saturating_add(cost(step)).min(UNREACHABLE - 1);
                let exits = self.exits(state, way.reversed());
                queue.extend(exits.map(|(step, earlier)| Reverse((further(step), earlier))));
            }
        }
        costs
    }

    /// For each box state, the fewest steps made in `way` that take a box from it to one of `ends`.
    /// If it has to leave the player a way to a `last` square, that decides the side.
    pub fn distances(&self, way: Way, ends: &[Cell], last: Option<Cell>) -> Vec<Distance> {
        let mut distances = vec![UNREACHABLE; self.states.len()];
        let mut queue = Vec::with_capacity(self.states.len());
        ends.iter().for_each(|&end| queue.extend(self.end_states(end, last)));
        queue.iter().for_each(|end| distances[end.index()] = 0);
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            done += 1;
            let further = (distances[state.index()] + 1).min(UNREACHABLE - 1);
            for earlier in self.steps(state, way.reversed()) {
                if distances[earlier.index()] == UNREACHABLE {
                    distances[earlier.index()] = further;
                    queue.push(earlier);
                }
            }
        }
        distances
    }

    /// The same for each cell, from its best side.
    pub fn cell_distances(&self, way: Way, ends: &[Cell]) -> Vec<Distance> {
        let by_state = self.distances(way, ends, None);
        let least = |cell| self.states_at(Cell(cell)).map(|state| by_state[state.index()]).min();
        (0..(self.first.len() - 1) as u16).map(|cell| least(cell).unwrap_or(UNREACHABLE)).collect()
    }
}
