//! Caches the state spaces that have been queried, and evicts the least recently used when memory
//! is short.

use super::bounds::Bounds;
use super::evaluation::Evaluation;
use super::params::Params;
use super::query::{CacheEntry, Query};
use super::state_space::{MoveList, StateSpace};
use crate::search::control::Control;
use crate::search::lru::Lru;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

pub struct Oracle<S: StateSpace> {
    entries: Lru<CacheEntry<S>>,
    params: Params,
    /// The last answer, and scratch space.
    evaluation: Evaluation,
    moves: MoveList<S::Move>,
    next: S::Position,
}

impl<S: StateSpace> Oracle<S> {
    pub fn new(params: Params) -> Self {
        let (entries, moves, next) = Default::default();
        Self { entries, params, evaluation: Evaluation::open(None), moves, next }
    }

    #[inline]
    pub fn space(&mut self, key: &[u8]) -> Option<&mut S> {
        self.entries.get(key).map(|entry| &mut entry.space)
    }

    /// Caches the state space that `make` builds, and evicts others if it needs their memory.
    pub fn add(
        &mut self,
        key: &[u8],
        memory: &Memory,
        mut make: impl FnMut() -> Result<S, Stop>,
    ) -> Result<(), Stop> {
        loop {
            let entry = make().and_then(|space| {
                let bytes = Lru::<CacheEntry<S>>::ENTRY_BYTES + key.len() + space.fixed_bytes();
                Ok(CacheEntry::new(space, memory.lease(bytes)?, memory, &self.params))
            });
            match entry {
                Err(Stop::Memory) if self.entries.drop_oldest() => {}
                entry => return entry.map(|entry| self.entries.insert(key, Box::new(entry))),
            }
        }
    }

    /// The answer to a query whose state space could not be added.
    pub fn give_up(&mut self, stop: Stop) -> &Evaluation {
        self.evaluation = Evaluation::open(Some(stop));
        &self.evaluation
    }

    /// Evaluates a position of the state space that is cached under `key`. `start` is called, to
    /// start the clock, only if the table does not cover the query.
    pub fn evaluate(
        &mut self,
        key: &[u8],
        position: &S::Position,
        start: impl FnOnce() -> Control,
    ) -> &Evaluation {
        let Self { entries, params, evaluation, moves, next } = self;
        let space = &mut entries.get(key).expect("its state space has been added").space;
        moves.clear();
        space.list_moves(position, moves);
        std::mem::swap(&mut moves.names, &mut evaluation.names);
        let here = space.look_up(position);
        (evaluation.here, evaluation.stop) = (here, None);
        evaluation.next.clear();
        evaluation.next.extend(moves.moves.iter().map(|&one| match here {
            Bounds::LOST => here,
            _ => {
                space.play(position, one, next);
                space.look_up(next)
            }
        }));

        if !evaluation.is_settled() {
            // Take the entry out of the cache while it is in use, so that it is not evicted and a
            // panic discards it.
            let mut entry = entries.remove(key).expect("it has just been used");
            let (evict, control) = (&mut || entries.drop_oldest(), &start());
            let mut query = Query { entry: &mut entry, evict, params, control };
            let ending = query.settle(position, &moves.moves, evaluation);
            evaluation.stop = ending.err().filter(|_| !evaluation.is_settled());
            entries.insert(key, entry);
        }
        evaluation
    }
}
