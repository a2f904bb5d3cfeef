//! Caches the state spaces that have been queried, and evicts the least recently used when memory
//! is short.

use ahash::RandomState;
use lru::LruCache;

use super::bounds::{Bounds, Question};
use super::entry::CacheEntry;
use super::evaluation::Evaluation;
use super::params::Params;
use super::query::Query;
use super::state_space::{MoveList, StateSpace};
use crate::search::control::Control;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

/// What the cache itself takes for an entry.
const ENTRY_OVERHEAD: usize = 160;

type Entries<S> = LruCache<Box<[u8]>, CacheEntry<S>, RandomState>;

pub struct Oracle<S: StateSpace> {
    entries: Entries<S>,
    params: Params,
    pub question: Question,
    /// The last answer, and scratch space.
    evaluation: Evaluation,
    moves: MoveList<S::Move>,
    next: S::Position,
}

impl<S: StateSpace> Oracle<S> {
    pub fn new(params: Params) -> Self {
        let (entries, (moves, next)) =
            (Entries::unbounded_with_hasher(RandomState::new()), Default::default());
        let (question, evaluation) = (Question::Distance, Evaluation::open(None));
        Self { entries, params, question, evaluation, moves, next }
    }

    #[inline]
    pub fn space(&mut self, key: &[u8]) -> Option<&mut S> {
        self.entries.get_mut(key).map(|entry| &mut entry.space)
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
                let bytes =
                    ENTRY_OVERHEAD + size_of::<CacheEntry<S>>() + key.len() + space.fixed_bytes();
                Ok(CacheEntry::new(space, memory.lease(bytes)?, memory, &self.params))
            });
            match entry {
                Err(Stop::Memory) if evict(&mut self.entries) => {}
                entry => return entry.map(|entry| drop(self.entries.put(key.into(), entry))),
            }
        }
    }

    /// Gives the table of the state space under `key` a head start, for `queries` that are to come.
    pub fn expect(&mut self, key: &[u8], queries: usize) {
        let work = self.params.head_start_per_query.saturating_mul(queries as u64);
        if let Some(entry) = self.entries.get_mut(key) {
            entry.head_start = entry.head_start.max(work.min(self.params.most_head_start));
            entry.credit = entry.head_start;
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
        let Self { entries, params, question, evaluation, moves, next } = self;
        let space = &mut entries.get_mut(key).expect("its state space has been added").space;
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

        if !evaluation.answers(*question) {
            // Take the entry out of the cache while it is in use, so that it is not evicted and a
            // panic discards it.
            let (key, mut entry) = entries.pop_entry(key).expect("it has just been used");
            let (evict, control) = (&mut || evict(entries), &start());
            let mut query = Query { entry: &mut entry, evict, params, control };
            let ending = query.settle(*question, position, &moves.moves, evaluation);
            evaluation.stop = ending.err().filter(|_| !evaluation.answers(*question));
            entries.put(key, entry);
        }
        if *question == Question::Solvability {
            // Which distances happen to be known depends on the earlier queries.
            evaluation.all_bounds().for_each(|bounds| *bounds = bounds.solvability());
        }
        evaluation
    }
}

/// Evicts the oldest eighth, as the caller may repeat a whole search after each call. Returns false
/// if the cache was empty.
fn evict<S>(entries: &mut Entries<S>) -> bool {
    (0..=entries.len() / 8).filter_map(|_| entries.pop_lru()).count() > 0
}
