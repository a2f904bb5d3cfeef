//! Finds what the table does not say about a position and its successors.
//!
//! There is no telling whether growing the table or searching will be quicker. So they alternate,
//! with a growing allowance of work, and the table gets work in proportion to what the searches
//! spend. A level that is queried once pays little for a table, and one that is queried often soon
//! has all of it.

use super::bounds::{Bounds, ProvedBounds, Question};
use super::entry::CacheEntry;
use super::evaluation::Evaluation;
use super::params::Params;
use super::state_space::{Found, Shortest, StateSpace};
use crate::search::control::{Control, MILLISECOND, Work};
use crate::search::cost::Cost;
use crate::search::outcome::{Status, Stop};

/// A growing table is checked for the position after each slice of this much work.
const TABLE_SLICE: Work = MILLISECOND / 20;
/// The least that a search is charged, since it does not count the work of setting up.
const LEAST_SEARCH: Work = MILLISECOND / 100;
/// A table has the first of [`Params::table_shares`] until it has spent this much.
const YOUNG_TABLE: Work = 300 * MILLISECOND;
/// Each round has this many times the allowance of the last.
const ALLOWANCE_GROWTH: Work = 4;

/// The work on one query.
pub struct Query<'a, S> {
    pub entry: &'a mut CacheEntry<S>,
    /// Evicts the oldest of the other state spaces. Returns false if there is none.
    pub evict: &'a mut dyn FnMut() -> bool,
    pub params: &'a Params,
    pub control: &'a Control,
}

impl<S: StateSpace> Query<'_, S> {
    /// Narrows the bounds in `evaluation`, for `position` and its `moves`, until all of them answer
    /// `question`. Solvability comes first, so that it survives a limit.
    pub fn settle(
        &mut self,
        question: Question,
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
        self.entry.keep(position, evaluation.here.solvability());
        for (&one, bounds) in moves.iter().zip(&mut evaluation.next) {
            self.entry.space.play(position, one, &mut next);
            bounds.narrow(evaluation.here.after_a_move());
            self.screen(&next, bounds)?;
        }
        if !question.is_answered_by(evaluation.here) {
            evaluation.here.narrow(Bounds::before(evaluation.next.iter().copied()));
        }

        let decided = self.answer(Question::Solvability, position, moves, evaluation);
        match (question, decided) {
            (Question::Distance, Ok(()) | Err(Stop::Memory | Stop::GaveUp)) => {
                self.answer(question, position, moves, evaluation)
            }
            _ => decided,
        }
    }

    fn answer(
        &mut self,
        question: Question,
        position: &S::Position,
        moves: &[S::Move],
        evaluation: &mut Evaluation,
    ) -> Result<(), Stop> {
        // The position comes first: if it is lost, so is every successor, and if not, its solution
        // settles one successor too.
        let mut allowance = self.first_allowance(question);
        Self::spread(evaluation);
        while !question.is_answered_by(evaluation.here) {
            self.take_turn(question, position, &mut evaluation.here, allowance)?;
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
        }
        self.entry.keep(position, evaluation.here.solvability());
        Self::spread(evaluation);

        // The successors share each round, so that a hard one cannot starve an easy one.
        let (mut open, mut ending): (Vec<_>, _) = ((0..moves.len()).collect(), Ok(()));
        let (mut allowance, mut next) = (self.first_allowance(question), position.clone());
        while !open.is_empty() {
            for index in std::mem::take(&mut open) {
                let bounds = &mut evaluation.next[index];
                if question.is_answered_by(*bounds) {
                    continue;
                }
                self.entry.space.play(position, moves[index], &mut next);
                match self.take_turn(question, &next, bounds, allowance) {
                    Ok(()) => open.push(index),
                    Err(stop @ (Stop::Memory | Stop::GaveUp)) => ending = Err(stop),
                    Err(stop) => return Err(stop),
                }
            }
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
        }
        ending
    }

    /// Narrows the successors' bounds by the position's. If moves are reversible, all of them have
    /// the solvability of any one.
    fn spread(evaluation: &mut Evaluation) {
        evaluation.next.iter_mut().for_each(|it| it.narrow(evaluation.here.after_a_move()));
        let decided = evaluation.all_bounds().find(|it| it.is_solvable().is_some());
        if let Some(shared) = decided.filter(|_| S::IS_REVERSIBLE).map(|it| it.solvability()) {
            evaluation.all_bounds().for_each(|bounds| bounds.narrow(shared));
        }
    }

    fn first_allowance(&self, question: Question) -> Work {
        self.params.first_allowance.max(2 * self.entry.usual_work[question as usize])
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
        question: Question,
        position: &S::Position,
        bounds: &mut Bounds,
        allowance: Work,
    ) -> Result<(), Stop> {
        bounds.narrow(self.entry.recall(position));
        let share = self.params.table_shares[usize::from(self.entry.table_work >= YOUNG_TABLE)];
        // A head start that is for many queries is spent once, and not again in each turn.
        let head_start =
            self.entry.head_start.saturating_sub(self.entry.table_work).max(self.params.head_start);
        let table_allowance = ((allowance as f64 * share) as Work).max(head_start);
        self.grow_table(question, position, bounds, table_allowance.min(self.entry.credit))?;
        if question.is_answered_by(*bounds) {
            return Ok(());
        }

        let before = self.control.work();
        let searched = self.search(question, position, bounds, allowance);
        let spent = (self.control.work() - before).max(LEAST_SEARCH);
        self.entry.keep(position, *bounds);
        self.entry.credit += (spent as f64 * share) as Work;
        match searched {
            _ if question.is_answered_by(*bounds) => {
                let usual = &mut self.entry.usual_work[question as usize];
                *usual = (3 * *usual + spent) / 4;
                Ok(())
            }
            Err(Stop::Memory) if (self.evict)() => Ok(()),
            // No search can settle it, so the table gets all the work.
            Err(stop @ (Stop::Memory | Stop::GaveUp)) => {
                self.grow_table(question, position, bounds, Work::MAX)?;
                if question.is_answered_by(*bounds) { Ok(()) } else { Err(stop) }
            }
            other => other,
        }
    }

    /// A table may take half of the memory, which leaves the searches room.
    fn grow_table(
        &mut self,
        question: Question,
        position: &S::Position,
        bounds: &mut Bounds,
        work: Work,
    ) -> Result<(), Stop> {
        let (entry, meter) = (&mut *self.entry, &mut self.control.meter());
        while !question.is_answered_by(*bounds) && !entry.is_table_full && meter.spent() < work {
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
        question: Question,
        position: &S::Position,
        bounds: &mut Bounds,
        allowance: Work,
    ) -> Result<(), Stop> {
        let (entry, params, control) = (&mut *self.entry, self.params, self.control);
        let memory = control.memory();
        while memory.available() < memory.limit() / 4 && (self.evict)() {}

        let share = (allowance as f64 * params.meeting_share) as Work;
        let (work, mut meter) = (share.max(allowance.min(params.meeting_alone)), control.meter());
        let met = match question {
            Question::Distance => Some(entry.space.meet_table(position, work, &mut meter))
                .filter(|&met| met != Bounds::UNKNOWN),
            Question::Solvability if S::IS_REVERSIBLE => None,
            Question::Solvability => entry.search_nearby(position, work, &mut meter).ok(),
        };
        drop(meter);
        met.into_iter().for_each(|met| bounds.narrow(met));
        if question.is_answered_by(*bounds) {
            return Ok(());
        } else if met.is_some() && allowance <= params.meeting_alone {
            return control.check();
        }

        let mut known = None;
        if question == Question::Distance {
            let downhill;
            (downhill, known) = entry.descend(position, control)?;
            bounds.narrow(downhill);
            if bounds.is_settled() {
                return Ok(());
            }
        }
        let shortest = Shortest { lower_bound: bounds.lower, known: known.as_deref() };
        let shortest = Some(shortest).filter(|_| question == Question::Distance);
        let Found { status, lower_bound, solution } =
            entry.space.search(position, shortest, &control.with_work_budget(allowance));
        bounds.narrow(lower_bound.map_or(Bounds::UNKNOWN, Bounds::at_least));
        if let Some(solution) = solution {
            bounds.narrow(Bounds { lower: 0, upper: solution.len() as Cost });
            entry.keep_path(position, *bounds, &solution);
        }
        match status {
            Status::Unsolvable => bounds.narrow(Bounds::LOST),
            _ if question.is_answered_by(*bounds) => {}
            Status::Solved => return Err(Stop::GaveUp),
            // It may be only the allowance that has run out.
            Status::Limit(Stop::Work) => return control.check(),
            Status::Limit(stop) => return Err(stop),
        }
        Ok(())
    }
}
