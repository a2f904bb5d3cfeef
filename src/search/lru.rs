//! A map that lets go of the values that have gone unused for longest.

use ahash::HashMap;

pub struct Lru<Value> {
    /// Each value, with the time of its last use.
    entries: HashMap<Box<[u8]>, (u64, Box<Value>)>,
    clock: u64,
}

impl<Value> Default for Lru<Value> {
    fn default() -> Self {
        Self { entries: HashMap::default(), clock: 0 }
    }
}

impl<Value> Lru<Value> {
    /// What an entry takes beside its key's bytes and what its value points to.
    pub const ENTRY_BYTES: usize = 160 + size_of::<Value>();

    #[inline]
    pub fn get(&mut self, key: &[u8]) -> Option<&mut Value> {
        let (used, value) = self.entries.get_mut(key)?;
        self.clock += 1;
        *used = self.clock;
        Some(value)
    }

    pub fn insert(&mut self, key: &[u8], value: Box<Value>) {
        self.clock += 1;
        self.entries.insert(key.into(), (self.clock, value));
    }

    pub fn remove(&mut self, key: &[u8]) -> Option<Box<Value>> {
        self.entries.remove(key).map(|(_, value)| value)
    }

    /// Drops the oldest eighth, which spreads the cost of finding them. Says whether there was any.
    pub fn drop_oldest(&mut self) -> bool {
        let mut uses: Vec<_> = self.entries.values().map(|&(used, _)| used).collect();
        if uses.is_empty() {
            return false;
        }
        let (_, &mut last_to_go, _) = uses.select_nth_unstable(self.entries.len() / 8);
        self.entries.retain(|_, &mut (used, _)| used > last_to_go);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_makes_a_value_young_again() {
        let mut lru = Lru::default();
        (0..3).for_each(|n| lru.insert(&[n], Box::new(n)));
        lru.get(&[0]);
        assert!(lru.drop_oldest());
        assert_eq!([0, 1, 2].map(|n| lru.get(&[n]).copied()), [Some(0), None, Some(2)]);
        assert_eq!([(); 3].map(|()| lru.drop_oldest()), [true, true, false]);
    }
}
