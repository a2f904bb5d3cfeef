//! Finds the distances of a position and its successors that the table does not have.
//!
//! There is no telling whether growing the table or searching will be quicker. So they alternate,
//! with a growing allowance of work, and the table gets work in proportion to what the searches
//! spend. A level that is queried once pays little for a table, and one that is queried often soon
//! has all of it.

use super::bounds::{Bounds, ProvedBounds};
use super::evaluation::Evaluation;
use super::params::Params;
use super::state_space::{Equivalence, Found, MoveList, StateSpace};
use crate::search::control::{Control, MILLISECOND, Work};
use crate::search::cost::Cost;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::{Status, Stop};

/// A growing table is checked for the position after each slice of this much work.
const TABLE_SLICE: Work = MILLISECOND / 20;
/// The least that a search is charged, since it does not count the work of setting up.
const LEAST_SEARCH: Work = MILLISECOND / 100;
/// A table has the first of [`Params::table_shares`] until it has spent this much.
const YOUNG_TABLE: Work = 300 * MILLISECOND;
/// Each round has this many times the allowance of the last.
const ALLOWANCE_GROWTH: Work = 4;

/// A state space, with all that has been proved about it.
pub struct CacheEntry<S> {
    pub space: S,
    proved: ProvedBounds,
    /// What the table has spent, and what it has earned and not yet spent.
    table_work: Work,
    credit: Work,
    is_table_full: bool,
    /// A moving average of the work of successful searches.
    usual_work: Work,
    _lease: Lease,
}

impl<S: StateSpace> CacheEntry<S> {
    pub fn new(space: S, lease: Lease, memory: &Memory, params: &Params) -> Self {
        let proved = ProvedBounds::new(memory, space.key_words());
        let credit = params.head_start;
        Self {
            space,
            proved,
            table_work: 0,
            credit,
            is_table_full: false,
            usual_work: 0,
            _lease: lease,
        }
    }

    /// All that is known without a search.
    fn recall(&mut self, position: &S::Position) -> Bounds {
        let mut bounds = self.space.look_up(position);
        if bounds.is_settled() {
            return bounds;
        }
        if self.proved.get(self.space.key(position, Equivalence::Solvability)) == Bounds::LOST {
            return Bounds::LOST;
        }
        bounds.narrow(self.proved.get(self.space.key(position, Equivalence::Distance)));
        bounds
    }

    /// Bounds that do not fit in memory are dropped, and can be proved again.
    fn keep(&mut self, position: &S::Position, bounds: Bounds) {
        let equivalence =
            if bounds == Bounds::LOST { Equivalence::Solvability } else { Equivalence::Distance };
        let _no_room = self.proved.narrow(self.space.key(position, equivalence), bounds);
    }

    /// The rest of a solution is an upper bound for each position on it.
    fn keep_path(&mut self, start: &S::Position, mut bounds: Bounds, solution: &[S::Move]) {
        let (mut position, mut next) = (start.clone(), start.clone());
        for (left, &one) in (0..solution.len() as Cost).rev().zip(solution) {
            self.space.play(&position, one, &mut next);
            std::mem::swap(&mut position, &mut next);
            bounds = Bounds { upper: left, ..bounds.after_a_move() };
            self.keep(&position, bounds);
        }
    }

    /// Follows falling upper bounds from `start`. Returns the length of the best solution that is
    /// known to exist, and its moves if they can be followed to the goal.
    fn descend(
        &mut self,
        start: &S::Position,
        control: &Control,
    ) -> Result<(Bounds, Option<String>), Stop> {
        let (mut position, mut next) = (start.clone(), start.clone());
        let (mut moves, mut text) = (MoveList::default(), String::new());
        let (mut bounds, mut left) = (Bounds::UNKNOWN, Cost::MAX);
        while left > 0 {
            moves.clear();
            self.space.list_moves(&position, &mut moves);
            let mut best = None;
            for (&one, name) in moves.moves.iter().zip(moves.names.iter()) {
                control.check()?;
                self.space.play(&position, one, &mut next);
                let upper = self.recall(&next).upper;
                if upper < left {
                    (left, best) = (upper, Some((one, name)));
                }
            }
            let Some((one, name)) = best else { return Ok((bounds, None)) };
            if text.is_empty() {
                bounds.upper = left + 1;
            }
            text.extend([name, " "]);
            self.space.play(&position, one, &mut next);
            std::mem::swap(&mut position, &mut next);
        }
        Ok((bounds, Some(text)))
    }
}

/// The work on one query.
pub struct Query<'a, S> {
    pub entry: &'a mut CacheEntry<S>,
    /// Evicts the oldest of the other state spaces. Returns false if there is none.
    pub evict: &'a mut dyn FnMut() -> bool,
    pub params: &'a Params,
    pub control: &'a Control,
}

impl<S: StateSpace> Query<'_, S> {
    /// Narrows the bounds in `evaluation`, for `position` and its `moves`, until all are exact.
    pub fn settle(
        &mut self,
        position: &S::Position,
        moves: &[S::Move],
        evaluation: &mut Evaluation,
    ) -> Result<(), Stop> {
        let memory = self.control.memory();
        if self.entry.proved.bytes() > memory.limit() / 8 {
            self.entry.proved = ProvedBounds::new(memory, self.entry.space.key_words());
        }
        let mut next = position.clone();
        self.screen(position, &mut evaluation.here)?;
        for (&one, bounds) in moves.iter().zip(&mut evaluation.next) {
            self.entry.space.play(position, one, &mut next);
            bounds.narrow(evaluation.here.after_a_move());
            self.screen(&next, bounds)?;
        }
        if !evaluation.here.is_settled() {
            evaluation.here.narrow(Bounds::before(evaluation.next.iter().copied()));
        }

        // The position comes first: if it is lost, so is every successor, and if not, its solution
        // settles one successor too.
        let mut allowance = self.first_allowance();
        while !evaluation.here.is_settled() {
            self.take_turn(position, &mut evaluation.here, allowance)?;
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
        }

        // The successors share each round, so that a hard one cannot starve an easy one.
        let (mut open, mut ending): (Vec<_>, _) = ((0..moves.len()).collect(), Ok(()));
        let mut allowance = self.first_allowance();
        evaluation.next.iter_mut().for_each(|it| it.narrow(evaluation.here.after_a_move()));
        while !open.is_empty() {
            for index in std::mem::take(&mut open) {
                let bounds = &mut evaluation.next[index];
                if bounds.is_settled() {
                    continue;
                }
                self.entry.space.play(position, moves[index], &mut next);
                match self.take_turn(&next, bounds, allowance) {
                    Ok(()) => open.push(index),
                    Err(stop @ (Stop::Memory | Stop::GaveUp)) => ending = Err(stop),
                    Err(stop) => return Err(stop),
                }
            }
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
        }
        ending
    }

    fn first_allowance(&self) -> Work {
        self.params.first_allowance.max(2 * self.entry.usual_work)
    }

    /// Applies the deadlock rules, the table and the bounds proved earlier.
    fn screen(&mut self, position: &S::Position, bounds: &mut Bounds) -> Result<(), Stop> {
        if !bounds.is_settled() {
            self.control.check()?;
            let is_lost = self.entry.space.is_deadlock(position);
            bounds.narrow(if is_lost { Bounds::LOST } else { self.entry.recall(position) });
        }
        Ok(())
    }

    /// One turn for the table, and one for the searches.
    fn take_turn(
        &mut self,
        position: &S::Position,
        bounds: &mut Bounds,
        allowance: Work,
    ) -> Result<(), Stop> {
        bounds.narrow(self.entry.recall(position));
        let share = self.params.table_shares[usize::from(self.entry.table_work >= YOUNG_TABLE)];
        let table_allowance = ((allowance as f64 * share) as Work).max(self.params.head_start);
        self.grow_table(position, bounds, table_allowance.min(self.entry.credit))?;
        if bounds.is_settled() {
            return Ok(());
        }

        let before = self.control.work();
        let searched = self.search(position, bounds, allowance);
        let spent = (self.control.work() - before).max(LEAST_SEARCH);
        self.entry.keep(position, *bounds);
        self.entry.credit += (spent as f64 * share) as Work;
        match searched {
            _ if bounds.is_settled() => {
                self.entry.usual_work = (3 * self.entry.usual_work + spent) / 4;
                Ok(())
            }
            Err(Stop::Memory) if (self.evict)() => Ok(()),
            // No search can settle it, so the table gets all the work.
            Err(stop @ (Stop::Memory | Stop::GaveUp)) => {
                self.grow_table(position, bounds, Work::MAX)?;
                if bounds.is_settled() { Ok(()) } else { Err(stop) }
            }
            other => other,
        }
    }

    /// A table may take half of the memory, which leaves the searches room.
    fn grow_table(
        &mut self,
        position: &S::Position,
        bounds: &mut Bounds,
        work: Work,
    ) -> Result<(), Stop> {
        let (entry, meter) = (&mut *self.entry, &mut self.control.meter());
        while !bounds.is_settled() && !entry.is_table_full && meter.spent() < work {
            let before = meter.spent();
            let grown = entry.space.grow_table(position, TABLE_SLICE.min(work), meter);
            entry.table_work += meter.spent() - before;
            entry.credit = entry.credit.saturating_sub(meter.spent() - before);
            bounds.narrow(entry.space.look_up(position));
            entry.is_table_full = match grown {
                Ok(()) => entry.space.table_bytes() > meter.memory().limit() / 2,
                Err(Stop::Memory) => !(self.evict)(),
                Err(Stop::GaveUp) => true,
                Err(stop) => return Err(stop),
            };
        }
        Ok(())
    }

    fn search(
        &mut self,
        position: &S::Position,
        bounds: &mut Bounds,
        allowance: Work,
    ) -> Result<(), Stop> {
        let (entry, params, control) = (&mut *self.entry, self.params, self.control);
        let memory = control.memory();
        while memory.available() < memory.limit() / 4 && (self.evict)() {}

        let share = (allowance as f64 * params.meeting_share) as Work;
        let work = share.max(allowance.min(params.meeting_alone));
        let met = entry.space.meet_table(position, work, &mut control.meter());
        bounds.narrow(met);
        if bounds.is_settled() || (met != Bounds::UNKNOWN && allowance <= params.meeting_alone) {
            return control.check();
        }

        let (downhill, known) = entry.descend(position, control)?;
        bounds.narrow(downhill);
        if bounds.is_settled() {
            return Ok(());
        }
        let within = &control.with_work_budget(allowance);
        let Found { status, lower_bound, solution } =
            entry.space.search(position, bounds.lower, known.as_deref(), within);
        bounds.narrow(lower_bound.map_or(Bounds::UNKNOWN, Bounds::at_least));
        if let Some(solution) = solution {
            bounds.narrow(Bounds { lower: 0, upper: solution.len() as Cost });
            entry.keep_path(position, *bounds, &solution);
        }
        match status {
            Status::Unsolvable => bounds.narrow(Bounds::LOST),
            Status::Solved if bounds.is_settled() => {}
            Status::Solved => return Err(Stop::GaveUp),
            // It may be only the allowance that has run out.
            Status::Limit(Stop::Work) => return control.check(),
            Status::Limit(stop) => return Err(stop),
        }
        Ok(())
    }
}
