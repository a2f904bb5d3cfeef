//! Fills one table by breadth-first search from the solved board, a zone at a time.
//!
//! A layer is a set of orders for each zone, one bit an order. A horizontal step keeps the order,
//! so it is made for 64 orders with one OR. Each zone reads its neighbours and writes only to
//! itself, so threads need not wait for each other.

use std::sync::Mutex;

use super::zones::Zones;
use crate::klotski::bits::ones;
use crate::search::control::{Meter, Work};
use crate::search::fork_join::ForkJoin;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::sync::lock;

/// For each zone, the number of its orders that are in the layer, and then a bit for each.
struct Layer<'a> {
    zones: &'a Zones,
    words: &'a [u64],
    stride: usize,
}

/// `bits` has to be all zeros, and gets the second lowest bit of each entry. `report` is told what
/// share of the entries is done.
pub fn fill(
    zones: &Zones,
    goal: usize,
    bits: &mut [u8],
    report: &dyn Fn(f64),
    meter: &mut Meter,
) -> Result<(), Stop> {
    /// Entries that a thread takes at a time.
    const SHARE: usize = 1 << 17;
    let stride = 1 + zones.orders.div_ceil(64);
    let start = || {
        let mut words = Arena::filled(meter.memory(), zones.count() * stride, 0_u64)?;
        words[goal * stride..][..2].fill(1);
        Ok(words)
    };
    let (mut seen, mut last, mut next) = (start()?, start()?, start()?);
    let (share, row_bytes) = (SHARE.div_ceil(zones.orders), 8 * (stride - 1));

    let mut done = 1;
    for depth in 1_u32.. {
        report(done as f64 / (zones.count() * zones.orders) as f64);
        let layer = Layer { zones, words: &last, stride };
        let sets = next.chunks_mut(share * stride).zip(seen.chunks_mut(share * stride));
        let shares = Mutex::new(sets.zip(bits.chunks_mut(share * row_bytes)).enumerate());
        let take = || lock(&shares).next();
        let threads = ForkJoin::gather(meter.control(), zones.count() / share / 4);
        let found = threads.run(meter, &|_, meter| {
            let mut found = 0;
            while let Some((index, ((next, seen), bits))) = take() {
                let sets = next.chunks_mut(stride).zip(seen.chunks_mut(stride));
                for (zone, ((next, seen), bits)) in
                    (index * share..).zip(sets.zip(bits.chunks_mut(row_bytes)))
                {
                    let work = layer.gather(zone, &mut next[1..]);
                    next[0] = settle(&mut next[1..], &mut seen[1..], bits, depth);
                    found += next[0];
                    meter.spend(work)?;
                }
            }
            Ok(found)
        });
        match found.into_iter().sum::<Result<u64, Stop>>()? {
            0 => break,
            found => done += found,
        }
        std::mem::swap(&mut last, &mut next);
    }
    Ok(())
}

impl Layer<'_> {
    /// Sets `orders` to those of `zone` that are one step from this layer. Gives the work done.
    #[inline]
    fn gather(&self, zone: usize, orders: &mut [u64]) -> Work {
        orders.fill(0);
        let mut work = 40;
        for place in 0..self.zones.size {
            for transition in self.zones.transitions(zone, place) {
                let source = &self.words[transition.zone() * self.stride..][..self.stride];
                let (count, source) = (source[0], &source[1..]);
                if count == 0 {
                    continue;
                }
                work += source.len() as Work;
                if transition.place() == place {
                    orders.iter_mut().zip(source).for_each(|(ours, theirs)| *ours |= theirs);
                    continue;
                }
                work += 2 * count;
                let reordering = self.zones.reordering(transition.place(), place);
                for (&word, reordering) in source.iter().zip(reordering.chunks(64)) {
                    for order in ones(word).map(|bit| usize::from(reordering[bit])) {
                        orders[order / 64] |= 1 << (order % 64);
                    }
                }
            }
        }
        work
    }
}

/// Keeps the orders that are new, gives them their `depth`, and counts them.
#[inline]
fn settle(orders: &mut [u64], seen: &mut [u64], bits: &mut [u8], depth: u32) -> u64 {
    let (mut found, mask) = (0, if depth & 2 == 0 { 0 } else { u64::MAX });
    for ((new, seen), bits) in orders.iter_mut().zip(seen).zip(bits.as_chunks_mut().0) {
        *new &= !*seen;
        *seen |= *new;
        *bits = (u64::from_le_bytes(*bits) | *new & mask).to_le_bytes();
        found += u64::from(new.count_ones());
    }
    found
}
