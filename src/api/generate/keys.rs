//! A set of puzzles' keys that counts towards the memory limit.

use crate::search::memory::Memory;
use crate::search::rows::RowSet;

pub struct KeySet {
    keys: RowSet,
    /// Whether memory has kept some key out, so that a repeat could go unnoticed.
    pub has_lost_key: bool,
}

impl KeySet {
    pub fn new(memory: &Memory) -> Self {
        Self { keys: RowSet::new(memory, 2), has_lost_key: false }
    }

    pub fn contains(&self, key: u128) -> bool {
        self.keys.find(&words(key)).is_some()
    }

    /// Returns whether `key` is new. It may be [lost](Self::has_lost_key).
    pub fn insert(&mut self, key: u128) -> bool {
        let is_new = !self.contains(key);
        self.has_lost_key |= is_new && self.keys.add(&words(key)).is_err();
        is_new
    }
}

fn words(key: u128) -> [u64; 2] {
    [key as u64, (key >> u64::BITS) as u64]
}
