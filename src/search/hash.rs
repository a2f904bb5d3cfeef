//! The two ways in which states are hashed.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Fibonacci hashing: every bit of `key` stirs the upper bits of the result.
#[inline]
pub fn scatter(key: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    key.wrapping_mul(GOLDEN_RATIO)
}

/// Keys for incremental hashing, where a state's hash is the XOR of the keys of its parts. They are
/// the same for the same seed, on every machine.
pub fn zobrist_keys(seed: u64, count: usize) -> Vec<u64> {
    let mut keys = vec![0; count];
    ChaCha8Rng::seed_from_u64(seed).fill(&mut keys[..]);
    keys
}

/// The hash of a packed state.
#[inline]
pub fn hash_words(words: &[u64]) -> u64 {
    let mix = |hash: u64| scatter(hash ^ hash >> 32);
    mix(words.iter().fold(0, |hash, word| mix(hash ^ word)))
}
