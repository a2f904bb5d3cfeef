//! What is kept of a state space from one query to the next.

use super::bounds::{Bounds, ProvedBounds, Question};
use super::params::Params;
use super::state_space::{MoveList, StateSpace};
use crate::search::control::{Control, Work};
use crate::search::cost::Cost;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;

/// A state space, with all that has been proved about it.
pub struct CacheEntry<S> {
    pub space: S,
    pub proved: ProvedBounds,
    /// What the table has spent, and what it has earned and not yet spent.
    pub table_work: Work,
    pub credit: Work,
    /// What the table may spend before any search has run.
    pub head_start: Work,
    pub is_table_full: bool,
    /// A moving average of the work of successful searches, for each question.
    pub usual_work: [Work; 2],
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
            head_start: credit,
            is_table_full: false,
            usual_work: [0; 2],
            _lease: lease,
        }
    }

    /// All that is known without a search.
    pub fn recall(&mut self, position: &S::Position) -> Bounds {
        let mut bounds = self.space.look_up(position);
        if !bounds.is_settled() {
            let key = self.space.key(position, Question::Solvability);
            bounds.narrow(self.proved.get(key).solvability());
        }
        if !bounds.is_settled() {
            bounds.narrow(self.proved.get(self.space.key(position, Question::Distance)));
        }
        bounds
    }

    /// Bounds that do not fit in memory are dropped, and can be proved again.
    pub fn keep(&mut self, position: &S::Position, bounds: Bounds) {
        if bounds.is_solvable().is_some() {
            let key = self.space.key(position, Question::Solvability);
            let _no_room = self.proved.narrow(key, bounds.solvability());
        }
        if bounds != bounds.solvability() {
            let _no_room = self.proved.narrow(self.space.key(position, Question::Distance), bounds);
        }
    }

    /// The rest of a solution is an upper bound for each position on it.
    pub fn keep_path(&mut self, start: &S::Position, mut bounds: Bounds, solution: &[S::Move]) {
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
    pub fn descend(
        &mut self,
        start: &S::Position,
        control: &Control,
    ) -> Result<(Bounds, Option<String>), Stop> {
        let (mut position, mut next) = (start.clone(), start.clone());
        let (mut moves, mut text) = (MoveList::default(), String::new());
        let (mut bounds, mut left) = (Bounds::UNKNOWN, Bounds::SOLVABLE.upper);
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
