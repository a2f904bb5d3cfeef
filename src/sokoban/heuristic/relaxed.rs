//! A* on a relaxed problem, in which a box is removed as soon as it has a [clear
//! run](super::clear_run) to a target.
//!
//! A removed box is charged its [potential](super::potential), the least that it could have paid,
//! and its absence cannot hinder the others. So the relaxed problem costs no more than the real
//! one, whichever boxes are removed. It is also far smaller, since boxes that nothing hinders no
//! longer multiply the positions of the rest.
//!
//! Costs here are *reduced costs*: a step's cost less the fall in potential, which is mostly 0.
//! Their sum over a path is its *penalty*. The search may be given any subset of a level's boxes,
//! and uses no pruning rule that needs them all.

use super::clear_run::ClearRuns;
use super::conflicts::{DEADLOCK, Lookup};
use super::database::Database;
use crate::search::best_first::{BestFirst, Label};
use crate::search::control::{Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::store::NodeId;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::{freeze, pi_corral};

pub struct Relaxed<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub database: &'a Database<N>,
    relaxation: Relaxation,
    nodes: BestFirst<Position<N>, Node>,
    lookup: Lookup<N>,
    runs: ClearRuns<'a, N>,
    pub counts: Counts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relaxation {
    RemoveBoxes,
    /// Every box stays, so the search is plain A* on potentials and conflicts.
    None,
}

#[derive(Clone, Copy)]
struct Node {
    /// The penalty on the way to it.
    spent: Cost,
    /// The f-value at which it was expanded or had a box removed, and which box that was.
    closed_at: Option<u16>,
    removed: Option<Cell>,
}

impl Label for Node {
    fn cost(&self) -> Cost {
        self.spent
    }
}

/// What one step of the search did.
pub enum Advance<const N: usize> {
    Continued,
    Expanded(Position<N>),
    /// The relaxed problem is solved with this penalty, or is a [`DEADLOCK`].
    Ended(Cost),
}

impl<'a, const N: usize> Relaxed<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        database: &'a Database<N>,
        relaxation: Relaxation,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let nodes = BestFirst::new(memory)?;
        let (runs, (lookup, counts)) = (ClearRuns::new(board, database), Default::default());
        Ok(Self { board, database, relaxation, nodes, lookup, runs, counts })
    }

    /// Adds a position to start from, with a penalty already spent.
    pub fn begin(
        &mut self,
        root: &Position<N>,
        spent: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match self.database.potential.height(&self.board.push_graph, root) {
            Some(height) => self.add(root, spent, spent, height, meter),
            None => Ok(()),
        }
    }

    /// A lower bound on the penalty of any solution.
    pub fn penalty(&mut self) -> Cost {
        self.nodes.least_total().unwrap_or(DEADLOCK)
    }

    /// It must not be called again after an error or [`Advance::Ended`].
    pub fn step(&mut self, meter: &mut Meter) -> Result<Advance<N>, Stop> {
        let Some(total) = self.nodes.least_total() else { return Ok(Advance::Ended(DEADLOCK)) };
        let Some(id) = self.nodes.pop() else { return Ok(Advance::Continued) };
        let (board, way, potential) = (self.board, self.database.way, &self.database.potential);
        let (position, spent) = (*self.nodes.store.state(id), self.nodes.store[id].spent);
        if position.boxes.is_empty() {
            return Ok(Advance::Ended(total));
        }
        // Conflicts are looked up late, so that a node gains from all that was learned as it waited.
        let Some(conflict_set) = self.database.conflict_set(&position, &mut self.lookup, meter)?
        else {
            return Ok(Advance::Continued);
        };
        let height_of = |position: &Position<N>| {
            potential.height(&board.push_graph, position).expect("only live positions are queued")
        };
        let height = height_of(&position);
        if spent + conflict_set.penalty > total {
            return self
                .nodes
                .open(id, spent + conflict_set.penalty, rank(&position, height))
                .map(|()| Advance::Continued);
        }

        meter.spend(2 * flood_work(N) + 5 * position.boxes.len() as Work)?;
        let (boxes, reach) = (&position.boxes, board.reach(&position));
        let steps = board.steps(way, boxes, &reach);
        self.nodes.store[id].closed_at = total.try_into().ok();
        let kept = if self.relaxation == Relaxation::None { *boxes } else { conflict_set.boxes };
        for cell in ((steps.movable() | (*boxes & *board.targets(way))) - kept).iter() {
            if self.runs.any(way, &position, &reach, cell, meter, &mut ClearRuns::may_end)? {
                self.nodes.store[id].removed = Some(cell);
                let rest = Position { boxes: boxes.without(cell), ..position };
                return self
                    .add(&rest, spent, total, height_of(&rest), meter)
                    .map(|()| Advance::Continued);
            }
        }

        self.counts.expanded += 1;
        // With every box on a target, the search may end here. A height above the dual values means
        // that pulls have left the player on the wrong side of a box, so they have not finished.
        if boxes.is_subset(board.targets(way))
            && let duals = boxes.iter().map(|target| potential.dual(target)).sum::<Cost>()
            && let Some(last) = duals.checked_sub(height)
        {
            self.add(&Position { boxes: Bits::EMPTY, ..position }, spent + last, total, 0, meter)?;
        }
        meter.spend(4 * flood_work(N) * Work::from(way == Way::Push))?;
        for step in steps.of(&fence(board, way, boxes, &reach)).iter() {
            let (next, to) = (board.after(way, boxes, step), board.destination(step));
            meter.spend(20)?;
            if let Some(after) = potential.after(&board.push_graph, height, step, to, way)
                && !(way == Way::Push && freeze::is_deadlock(board, &next.boxes, to))
            {
                self.counts.generated += 1;
                self.add(
                    &next,
                    spent + self.database.costs.of(way, step) + after - height,
                    total,
                    after,
                    meter,
                )?;
            }
        }
        Ok(Advance::Expanded(position))
    }

    /// The positions that were closed below `penalty`, each with the penalty spent to reach it and
    /// any box removed there. Each has at least the rest of `penalty`.
    pub fn closed_below(
        &self,
        penalty: Cost,
    ) -> impl Iterator<Item = (Position<N>, Cost, Option<Cell>)> {
        let store = &self.nodes.store;
        let is_closed =
            move |id: &NodeId| store[*id].closed_at.is_some_and(|it| penalty > it.into());
        let closed = (0..store.len() as u32).map(NodeId).filter(is_closed);
        closed.map(|id| (*store.state(id), store[id].spent, store[id].removed))
    }

    /// `least` is the parent's total, below which no child need be queued.
    fn add(
        &mut self,
        position: &Position<N>,
        spent: Cost,
        least: Cost,
        height: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(flood_work(N) + 60 + 3 * position.boxes.len() as Work)?;
        let position = self.board.normalised(position);
        let node = Node { spent, closed_at: None, removed: None };
        let id = self.nodes.relax(position, self.board.hash(&position), node, meter)?;
        id.map_or(Ok(()), |id| self.nodes.open(id, spent.max(least), rank(&position, height)))
    }
}

/// The tie-breaker. Where steps cost 0, all heights are equal and only the number of boxes shows
/// progress.
fn rank<const N: usize>(position: &Position<N>, height: Cost) -> Cost {
    height + position.boxes.len() as Cost
}

/// The boxes whose steps have to be tried: the fence of the best PI-corral, or else all. A subset
/// of the boxes need not fill any given goal, so a corral counts only if its fence has a box off a
/// goal.
pub fn fence<const N: usize>(
    board: &Board<N>,
    way: Way,
    boxes: &Bits<N>,
    reach: &Bits<N>,
) -> Bits<N> {
    if way == Way::Pull {
        return *boxes;
    }
    let moving = pi_corral::fences(board, boxes, reach, &board.floor)
        .filter(|it| !it.is_subset(&board.goals));
    moving.min_by_key(|fence| board.steps(way, boxes, reach).of(fence).count()).unwrap_or(*boxes)
}
