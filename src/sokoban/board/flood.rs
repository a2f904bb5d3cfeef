//! Flood fill on sets of squares. Adding a seed to a run of free squares carries through the rest of
//! the run, so a row is filled to the right in one step.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::bits::{Bits, MOST_WORDS, NARROW_WORDS, UNROLLED_WORDS};
use crate::search::control::Work;

/// What a flood costs, more or less.
pub const fn flood_work(words: usize) -> Work {
    (15 + words * if words > NARROW_WORDS { 25 } else { 14 }) as Work
}

/// The squares of `free` that can be walked to from `seeds`, in rows of `stride` squares. Every
/// `level` of vector instructions gives the same result.
#[inline]
pub fn flood<const N: usize>(seeds: Bits<N>, free: &Bits<N>, stride: u32, level: Level) -> Bits<N> {
    debug_assert!(seeds.is_subset(free));
    match N {
        ..=2 => all_at_once(seeds, free, stride),
        4 | 8 | 16 => by_vectors(&seeds, free, stride, level),
        _ => {
            let mut reached = seeds;
            by_words(&mut reached.0, &free.0, stride);
            reached
        }
    }
}

#[inline]
fn all_at_once<const N: usize>(mut reached: Bits<N>, free: &Bits<N>, stride: u32) -> Bits<N> {
    loop {
        let beside = reached.lowered(1)
            | reached.raised(1)
            | reached.lowered(stride)
            | reached.raised(stride);
        let stepped = (reached | beside) & *free;
        let grown = Bits(std::array::from_fn(|i| run_right(stepped.0[i], free.0[i])));
        if grown.is_subset(&reached) {
            return reached;
        }
        reached = grown;
    }
}

#[inline(never)]
fn by_vectors<const N: usize>(
    seeds: &Bits<N>,
    free: &Bits<N>,
    stride: u32,
    level: Level,
) -> Bits<N> {
    dispatch!(level, simd => by_vectors_with(simd, seeds, free, stride))
}

/// Each pass takes a step in every direction on the whole board, four words to a vector.
#[inline(always)]
fn by_vectors_with<S: Simd, const N: usize>(
    simd: S,
    seeds: &Bits<N>,
    free: &Bits<N>,
    stride: u32,
) -> Bits<N> {
    let none = u64x4::splat(simd, 0);
    // There is an empty vector before the board and after it.
    let mut reached = [none; NARROW_WORDS / 4 + 2];
    for (vector, words) in reached[1..].iter_mut().zip(seeds.0.chunks_exact(4)) {
        *vector = u64x4::from_slice(simd, words);
    }
    let (row, rest) = (u64x4::splat(simd, stride.into()), u64x4::splat(simd, (64 - stride).into()));
    loop {
        let (before, mut new) = (reached, none);
        for (i, free) in free.0.chunks_exact(4).enumerate() {
            let (old, free) = (before[i + 1], u64x4::from_slice(simd, free));
            let (below, above) = (before[i].slide::<3>(old), old.slide::<1>(before[i + 2]));
            let mut grown = (old | old >> 1 | old << row | old >> row) & free;
            if N <= UNROLLED_WORDS {
                // A word holds several rows, and a second step hides the latency of the slides.
                grown |= free & !(free + grown);
                grown |= grown >> 1 | grown << row | grown >> row;
            }
            grown = (grown | below >> rest | below >> 63 | above << rest | above << 63) & free;
            grown |= grown >> 2 & free & free >> 1;
            grown |= free & !(free + grown);
            (reached[i + 1], new) = (grown, new | grown ^ old);
        }
        if new.simd_eq(none).all_true() {
            break;
        }
    }
    let mut flooded = Bits::EMPTY;
    for (vector, words) in reached[1..].iter().zip(flooded.0.chunks_exact_mut(4)) {
        vector.store_slice(words);
    }
    flooded
}

/// One word is filled at a time, and wakes those that it spills into. So the cost follows the size of
/// the region, and not of the board.
fn by_words(reached: &mut [u64], free: &[u64], stride: u32) {
    let (far, shift) = (stride as usize / 64, stride % 64);
    let mut awake = [false; MOST_WORDS];
    let (mut first, mut end) = (usize::MAX, 0);
    for (i, _) in reached.iter().enumerate().filter(|(_, word)| **word != 0) {
        (awake[i], first, end) = (true, first.min(i), i + 1);
    }
    let (mut i, mut step, mut idle_sweeps) = (first, 1, 0);
    while idle_sweeps < 2 && first < end {
        if std::mem::take(&mut awake[i]) {
            idle_sweeps = 0;
            let word = fill_word(reached[i], free[i], stride);
            reached[i] = word;
            let (down, up) = (u128::from(word) << shift, (u128::from(word) << 64) >> shift);
            let spills = [
                (i + 1, word >> 63),
                (i + far, down as u64),
                (i + far + 1, (down >> 64) as u64),
                (i.wrapping_sub(1), word << 63),
                (i.wrapping_sub(far), (up >> 64) as u64),
                (i.wrapping_sub(far + 1), up as u64),
            ];
            for (next, spill) in spills.into_iter().filter(|it| it.0 < free.len()) {
                let new = spill & free[next] & !reached[next];
                if new != 0 {
                    reached[next] |= new;
                    (awake[next], first, end) = (true, first.min(next), end.max(next + 1));
                }
            }
        }
        match i.wrapping_add_signed(step) {
            next if (first..end).contains(&next) => i = next,
            _ => (step, idle_sweeps) = (-step, idle_sweeps + 1),
        }
    }
}

#[inline]
fn fill_word(mut reached: u64, free: u64, stride: u32) -> u64 {
    loop {
        let rows = run_left(run_right(reached, free), free);
        reached = rows | (rows.unbounded_shr(stride) | rows.unbounded_shl(stride)) & free;
        if reached == rows {
            return reached;
        }
    }
}

#[inline]
fn run_right(seeds: u64, free: u64) -> u64 {
    seeds | (free & !free.wrapping_add(seeds))
}

/// A carry goes only one way, so this doubles its step each time (a Kogge-Stone fill).
#[inline]
fn run_left(mut seeds: u64, mut free: u64) -> u64 {
    for step in [1, 2, 4, 8, 16, 32] {
        seeds |= free & (seeds >> step);
        free &= free >> step;
    }
    seeds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::hash::zobrist_keys;

    #[test]
    fn the_portable_path_gives_what_this_processor_does() {
        for (seed, stride) in (0..200).zip((3..64).cycle()) {
            let words = zobrist_keys(seed, 32);
            let free = Bits::<16>(std::array::from_fn(|i| words[i] | words[i + 16]));
            let seeds = Bits::only(free.first().unwrap());
            let [portable, best] =
                [Level::baseline(), Level::new()].map(|level| flood(seeds, &free, stride, level));
            assert_eq!(portable, best);
        }
    }
}
