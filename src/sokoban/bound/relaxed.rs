//! A* on an easier game, in which a box vanishes as soon as it has a clear run to a target.
//!
//! A box that vanishes is charged its [potential](super::potential), the least that it could have
//! paid, and leaves the others no worse off. So *whenever* boxes are made to vanish, the easier
//! game costs no more than the real one. It is also far smaller: a box that is merely on its way no
//! longer multiplies the positions of those that are in trouble.
//!
//! Costs here are excesses: a step costs 1 less the fall in potential, so most cost nothing. The
//! search may be given any of a level's boxes, and uses no rule that needs them all.

use super::clear_run::ClearRuns;
use super::conflicts::{DEADLOCK, Lookup};
use super::database::Database;
use crate::search::control::{Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::bits::Bits;
use crate::sokoban::board::{Board, Steps};
use crate::sokoban::deadlock::{freeze, pi_corral};
use crate::sokoban::frame::flood_work;
use crate::sokoban::position::{Position, Way};

pub struct Relaxed<'a, const N: usize> {
    board: &'a Board<N>,
    database: &'a Database<N>,
    /// Each position with the excess spent on the way to it.
    store: Store<Position<N>, Cost>,
    open: BucketQueue<(NodeId, Cost)>,
    lookup: Lookup<N>,
    runs: ClearRuns<'a, N>,
    pub counts: Counts,
}

/// What one step of the search did.
pub enum Advance<const N: usize> {
    Went,
    Expanded(Position<N>),
    /// The easier game is won, with this excess, or is a [`DEADLOCK`].
    Ended(Cost),
}

impl<'a, const N: usize> Relaxed<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        database: &'a Database<N>,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (store, open) = (Store::new(memory)?, BucketQueue::new(memory));
        let (runs, (lookup, counts)) = (ClearRuns::new(board, database), Default::default());
        Ok(Self { board, database, store, open, lookup, runs, counts })
    }

    /// Adds a position to start from, with an excess already spent.
    pub fn begin(
        &mut self,
        root: &Position<N>,
        spent: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match self.database.potential.height(&self.board.lone_box, root) {
            Some(height) => self.add(root, spent, spent, height, meter),
            None => Ok(()),
        }
    }

    /// No way to finish has less excess than this.
    pub fn excess(&mut self) -> Cost {
        self.open.least_priority().unwrap_or(DEADLOCK)
    }

    /// After an error or [`Advance::Ended`], the search says nothing more.
    pub fn step(&mut self, meter: &mut Meter) -> Result<Advance<N>, Stop> {
        let Some((total, (id, spent))) = self.open.pop() else {
            return Ok(Advance::Ended(DEADLOCK));
        };
        let (board, way, potential) = (self.board, self.database.way, &self.database.potential);
        let position = *self.store.state(id);
        if spent > self.store[id] {
            return Ok(Advance::Went);
        }
        if position.boxes.is_empty() {
            return Ok(Advance::Ended(total));
        }
        // Conflicts are looked up late, so that a node gains from all that was learned as it waited.
        let Some(tangle) = self.database.tangle(&position, &mut self.lookup, meter)? else {
            return Ok(Advance::Went);
        };
        let height_of = |position: &Position<N>| {
            potential.height(&board.lone_box, position).expect("only live positions are queued")
        };
        let height = height_of(&position);
        if spent + tangle.excess > total {
            return self
                .open
                .push(spent + tangle.excess, height, (id, spent))
                .map(|()| Advance::Went);
        }

        meter.spend(2 * flood_work(N) + 5 * position.boxes.len() as Work)?;
        let (boxes, reach) = (&position.boxes, board.reach(&position));
        let steps = board.steps(way, boxes, &reach);
        for cell in ((steps.movable() | (*boxes & *board.targets(way))) - tangle.boxes).iter() {
            if self.runs.any(way, &position, &reach, cell, meter, &mut ClearRuns::may_end)? {
                let rest = Position { boxes: boxes.without(cell), ..position };
                return self
                    .add(&rest, spent, total, height_of(&rest), meter)
                    .map(|()| Advance::Went);
            }
        }

        self.counts.expanded += 1;
        // The boxes may stay where they are. Pulls that left the player on the wrong side of one
        // have not finished, which shows as a height above the tolls.
        if boxes.is_subset(board.targets(way))
            && let tolls = boxes.iter().map(|target| potential.toll(target)).sum::<Cost>()
            && let Some(last) = tolls.checked_sub(height)
        {
            self.add(&Position { boxes: Bits::EMPTY, ..position }, spent + last, total, 0, meter)?;
        }
        for step in self.worth_trying(boxes, &reach, steps, meter)?.iter() {
            let (next, to) = (board.after(way, boxes, step), board.destination(step));
            meter.spend(20)?;
            if let Some(after) = potential.after(&board.lone_box, height, step, to, way)
                && !(way == Way::Push && freeze::is_deadlock(board, &next.boxes, to))
            {
                self.counts.generated += 1;
                self.add(&next, spent + 1 + after - height, total, after, meter)?;
            }
        }
        Ok(Advance::Expanded(position))
    }

    /// Some boxes need not fill any given goal, so a corral counts only if its fence has to move.
    fn worth_trying(
        &self,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        all: Steps<N>,
        meter: &mut Meter,
    ) -> Result<Steps<N>, Stop> {
        if self.database.way == Way::Pull {
            return Ok(all);
        }
        meter.spend(4 * flood_work(N))?;
        let fences = pi_corral::fences(self.board, boxes, reach);
        let moving = fences.filter(|fence| !fence.is_subset(&self.board.goals));
        Ok(moving.map(|fence| all.of(&fence)).min_by_key(Steps::count).unwrap_or(all))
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
        let id = match self.store.insert(position, self.board.hash(&position), spent, meter)? {
            Entry::New(id) => id,
            Entry::Known(id) if spent < self.store[id] => id,
            Entry::Known(_) => return Ok(()),
        };
        self.store[id] = spent;
        self.open.push(spent.max(least), height, (id, spent))
    }
}
