//! Extracts from a [relaxed](super::relaxed) search the lemmas that prove its penalty.
//!
//! A *lemma* says that some boxes, alone on the board, have at least some penalty. It is proved by
//! cases on the first step: the reduced cost of each step, plus the lemmas cited for the position
//! after it, has to reach that penalty. Most of the search's nodes and conflicts are needed by no
//! lemma. A conflict that is needed is proved by a new search.
//!
//! This has two uses. The lemmas form a certificate, and the reduced costs that they leave unused
//! are the step costs of a second bound, which is *saturated* cost partitioning (Seipp, Keller and
//! Helmert, 2020).

use std::ops::Range;

use super::conflicts::{DEADLOCK, Lookup};
use super::costs::StepCosts;
use super::database::Database;
use super::relaxed::{Advance, Relaxation, Relaxed, fence};
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::freeze;

pub struct Argument<'a, const N: usize> {
    board: &'a Board<N>,
    pub database: &'a Database<N>,
    claims: Store<Position<N>, Claim>,
    /// The citations of every lemma, each list ended by [`NodeId::NONE`], and the range of the
    /// roots' own.
    cited: Arena<NodeId>,
    for_roots: Range<u32>,
    /// The lemmas still to be proved. The largest penalty goes first, so that few have to be proved
    /// again for a higher one.
    unproved: BucketQueue<(NodeId, Cost)>,
    /// Deadlocks use no reduced cost, so only a certificate needs them proved.
    unproved_deadlocks: Arena<NodeId>,
    /// The part of each step's reduced cost that no lemma has used.
    pub unused: StepCosts,
    lookup: Lookup<N>,
}

struct Claim {
    /// The penalty that some search has proved, and a box that it removed on the way.
    known: Cost,
    removed_box: Option<Cell>,
    /// The highest penalty that it is cited for. If that is above 0, the claim is a lemma.
    needed: Cost,
    citations: Range<u32>,
}

pub struct Lemma<'a, const N: usize> {
    pub id: NodeId,
    pub position: Position<N>,
    pub penalty: Cost,
    /// The boxes whose steps are the cases of the proof.
    pub fence: Bits<N>,
    /// Lemmas whose penalties add up, each sum ended by [`NodeId::NONE`].
    pub citations: &'a [NodeId],
}

/// A position, with the penalty that was spent on the way to it.
pub type Root<const N: usize> = (Position<N>, Cost);

impl<'a, const N: usize> Argument<'a, N> {
    /// Begins the proof that `roots` have `penalty`, which `search` has established.
    pub fn new(
        search: &Relaxed<'a, N>,
        roots: &[Root<N>],
        penalty: Cost,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (board, database, memory) = (search.board, search.database, meter.memory());
        let mut unused = StepCosts::uniform(board.frame, 0);
        for step in board.push_graph.all_steps(database.way) {
            unused.set(database.way, step, database.reduced_cost(board, step).unwrap_or(0));
        }
        let mut argument = Self {
            board,
            database,
            claims: Store::new(memory)?,
            cited: Arena::new(memory),
            for_roots: 0..0,
            unproved: BucketQueue::new(memory),
            unproved_deadlocks: Arena::new(memory),
            unused,
            lookup: Lookup::default(),
        };
        argument.learn_from(search, penalty, meter)?;
        argument.for_roots = argument.cite_all(roots, penalty, meter)?;
        Ok(argument)
    }

    /// Proves one more lemma. Returns false if none but deadlocks are left.
    pub fn show_next(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let Some((_, (id, needed))) = self.unproved.pop() else { return Ok(false) };
        if self.claims[id].needed == needed {
            self.prove(id, meter)?;
        }
        Ok(true)
    }

    /// Proves all the lemmas that are left.
    pub fn complete(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while self.show_next(meter)? {}
        while let Some(id) = self.unproved_deadlocks.pop() {
            self.prove(id, meter)?;
        }
        Ok(())
    }

    pub fn lemmas(&self) -> impl Iterator<Item = Lemma<'_, N>> {
        let ids = (0..self.claims.len() as u32).map(NodeId);
        ids.filter(|&id| self.claims[id].needed > 0).map(|id| {
            let (position, claim) = (*self.claims.state(id), &self.claims[id]);
            let reach = self.board.reach(&position);
            let fence = fence(self.board, self.database.way, &position.boxes, &reach);
            let citations = self.citations(&claim.citations);
            Lemma { id, position, penalty: claim.needed, fence, citations }
        })
    }

    pub fn root_citations(&self) -> &[NodeId] {
        self.citations(&self.for_roots)
    }

    fn citations(&self, range: &Range<u32>) -> &[NodeId] {
        &self.cited[range.start as usize..range.end as usize]
    }

    fn prove(&mut self, id: NodeId, meter: &mut Meter) -> Result<(), Stop> {
        let (board, way, due) = (self.board, self.database.way, self.claims[id].needed);
        let position @ Position { boxes, .. } = *self.claims.state(id);
        meter.spend(8 * flood_work(N))?;
        let reach = board.reach(&position);
        let fence = fence(board, way, &boxes, &reach);
        let outside = board.reach(&Position { boxes: fence, ..position });
        let mut children = Vec::new();
        for step in board.steps(way, &fence, &outside).iter() {
            let Some(reduced_cost) = self.database.reduced_cost(board, step) else { continue };
            // Only a push into the corral can be made before the other boxes move.
            let stand = board.frame.next(step.from, way.side(step.direction));
            let to = board.destination(step);
            let goes_first = reach.has(stand) && !outside.has(to) && !boxes.has(to);
            let child = board.after(way, if goes_first { &boxes } else { &fence }, step);
            let used = match reduced_cost > 0 && due != DEADLOCK && !self.is_lost(&child, meter)? {
                true => reduced_cost.min(due),
                false => 0,
            };
            self.unused.set(way, step, self.unused.of(way, step).min(reduced_cost - used));
            children.push((child, used));
        }
        self.claims[id].citations = self.cite_all(&children, due, meter)?;
        Ok(())
    }

    fn is_lost(&mut self, position: &Position<N>, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(self.frozen_off_goals(position).is_some()
            || self.database.conflict_set(position, &mut self.lookup, meter)?.is_none())
    }

    fn frozen_off_goals(&self, position: &Position<N>) -> Option<Bits<N>> {
        let may_freeze = self.database.way == Way::Push;
        let frozen = may_freeze.then(|| freeze::frozen(self.board, position.boxes));
        frozen.filter(|frozen| !frozen.is_subset(&self.board.goals))
    }

    /// Cites lemmas for `roots`, which are known to have the penalty `due`.
    fn cite_all(
        &mut self,
        roots: &[Root<N>],
        due: Cost,
        meter: &mut Meter,
    ) -> Result<Range<u32>, Stop> {
        let first = self.cited.len() as u32;
        for &(position, spent) in roots.iter().filter(|(_, spent)| *spent < due) {
            let left = less(due, spent);
            if !self.cite(&position, left, meter)? {
                self.search(&position, left, meter)?;
                if !self.cite(&position, left, meter)? {
                    return Err(Stop::GaveUp);
                }
            }
            self.cited.push(NodeId::NONE)?;
        }
        Ok(first..self.cited.len() as u32)
    }

    /// Cites known conflicts or claims that give `position` the penalty `due`. Returns false if
    /// there are none.
    fn cite(&mut self, position: &Position<N>, due: Cost, meter: &mut Meter) -> Result<bool, Stop> {
        let part = |boxes| Position { boxes, ..*position };
        if let Some(frozen) = self.frozen_off_goals(position) {
            return self.need(&part(frozen), DEADLOCK, meter).map(|()| true);
        }
        let best = self.database.conflict_set(position, &mut self.lookup, meter)?;
        if let Some(conflicts) = self.lookup.fewest_worth(due, best) {
            let mut left = due;
            for conflict in conflicts {
                let is_lost = conflict.penalty == DEADLOCK;
                let needed = if is_lost { DEADLOCK } else { conflict.penalty.min(left) };
                self.need(&part(conflict.boxes), needed, meter)?;
                left = left.saturating_sub(needed);
            }
            return Ok(true);
        }
        meter.spend(flood_work(N) + 60)?;
        let position = self.board.normalised(position);
        let claim = self.claims.find(&position, self.board.hash(&position));
        match claim.map(|id| &self.claims[id]).filter(|claim| claim.known >= due) {
            None => Ok(false),
            Some(&Claim { removed_box, .. }) => {
                let fewer = removed_box.map(|cell| part(position.boxes.without(cell)));
                if !fewer.map_or(Ok(false), |fewer| self.cite(&fewer, due, meter))? {
                    self.need(&position, due, meter)?;
                }
                Ok(true)
            }
        }
    }

    /// Cites a lemma that is known to hold, and queues it to be proved.
    fn need(&mut self, position: &Position<N>, due: Cost, meter: &mut Meter) -> Result<(), Stop> {
        const MOST_ORDERED: Cost = 255;
        meter.spend(flood_work(N))?;
        let id = self.claim(self.board.normalised(position), due, None, meter)?;
        if self.claims[id].needed < due {
            self.claims[id].needed = due;
            match due {
                DEADLOCK => self.unproved_deadlocks.push(id)?,
                _ => self.unproved.push(MOST_ORDERED.saturating_sub(due), 0, (id, due))?,
            }
        }
        self.cited.push(id)
    }

    fn claim(
        &mut self,
        position: Position<N>,
        known: Cost,
        removed_box: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        meter.spend(60 + 3 * position.boxes.len() as Work)?;
        let new = Claim { known, removed_box, needed: 0, citations: 0..0 };
        let (Entry::New(id) | Entry::Known(id)) =
            self.claims.insert(position, self.board.hash(&position), new, meter)?;
        let claim = &mut self.claims[id];
        if known > claim.known {
            (claim.known, claim.removed_box) = (known, removed_box);
        }
        Ok(id)
    }

    /// Searches until `root` has the penalty `due`. Which boxes are removed depends on the
    /// conflicts known at the time, so the relaxed problem may fall short of what it once proved.
    /// The real one cannot.
    fn search(&mut self, root: &Position<N>, due: Cost, meter: &mut Meter) -> Result<(), Stop> {
        for relaxation in [Relaxation::RemoveBoxes, Relaxation::None] {
            meter.spend(1000)?;
            let mut search = Relaxed::new(self.board, self.database, relaxation, meter.memory())?;
            search.begin(root, 0, meter)?;
            let mut is_won = false;
            while !is_won && search.penalty() < due {
                is_won = matches!(search.step(meter)?, Advance::Ended(_));
            }
            if !is_won {
                return self.learn_from(&search, due, meter);
            }
        }
        Ok(())
    }

    fn learn_from(
        &mut self,
        search: &Relaxed<N>,
        due: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for (position, spent, removed) in search.closed_below(due) {
            self.claim(position, less(due, spent), removed, meter)?;
        }
        Ok(())
    }
}

/// Subtracts from a penalty, of which [`DEADLOCK`] is the infinite one.
fn less(penalty: Cost, spent: Cost) -> Cost {
    if penalty == DEADLOCK { DEADLOCK } else { penalty - spent }
}
