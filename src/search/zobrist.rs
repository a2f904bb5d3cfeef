//! Random keys for incremental hashing: a state's hash is the XOR of the keys of its parts.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The same `count` keys for the same seed, on every machine.
pub fn keys(seed: u64, count: usize) -> Vec<u64> {
    let mut keys = vec![0; count];
    ChaCha8Rng::seed_from_u64(seed).fill(&mut keys[..]);
    keys
}
