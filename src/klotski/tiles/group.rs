//! The table of one group of tiles, in one bit an entry (Clausecker and Reinefeld, 2019).
//!
//! A step moves one tile by one cell, so it changes an entry by exactly 1. The two values that it
//! could lead to differ in their second lowest bit, and that bit is all that is kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::zones::{Cells, Transition, Zones};
use crate::search::hash::scatter;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;
use crate::search::platform::{self, Pages};

/// How many steps the tiles of a group need.
pub type Steps = u16;

pub struct Group {
    pub zones: Arc<Zones>,
    /// By zone and then by order. Each zone takes whole words.
    pub bits: Pages,
    row_bits: usize,
    homes: Cells,
    /// The zone in which the group is solved, with the order 0.
    pub goal: usize,
    /// A cache of full values: each word is an entry's index and then its value.
    recent: Vec<AtomicU64>,
    _lease: Lease,
}

impl Group {
    /// With a table of zeros.
    pub fn new(
        zones: Arc<Zones>,
        homes: Cells,
        blank_home: usize,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        const MOST_RECENT: usize = 1 << 14;
        let row_bits = zones.orders.next_multiple_of(64);
        let (bytes, recent) = (zones.count() * row_bits / 8, zones.count().min(MOST_RECENT));
        let lease = memory.lease(bytes + 8 * recent)?;
        let bits = platform::zeroed_pages(bytes).map_err(|_| Stop::Memory)?;
        let recent = std::iter::repeat_with(|| AtomicU64::new(u64::MAX)).take(recent).collect();
        let goal = zones.find(homes, blank_home);
        Ok(Self { zones, bits, row_bits, homes, goal, recent, _lease: lease })
    }

    pub fn entries(&self) -> usize {
        self.zones.count() * self.zones.orders
    }

    /// The byte that holds an entry.
    #[inline]
    pub fn byte(&self, zone: usize, order: u16) -> &u8 {
        &self.bits[self.index(zone, order) / 8]
    }

    /// The value of the entry for `order` in `byte`, given that of a neighbour.
    #[inline]
    pub fn beside(known: Steps, byte: u8, order: u16) -> Steps {
        let is_lower = (Steps::from(byte >> (order % 8)) ^ (known + 1) >> 1) & 1;
        known + 1 - 2 * is_lower
    }

    /// The full value of an entry, found by following falling values to the goal or to a cached
    /// entry.
    pub fn steps(&self, cells: Cells, zone: usize, order: u16) -> Steps {
        let parity = self.zones.parity(cells ^ self.homes);
        // Only the two lowest bits matter, and those are right.
        let mut height = Steps::from(self.byte(zone, order) >> (order % 8) & 1) * 2 + parity + 4;
        let (mut here, mut walked) = ((zone, order), 0);
        let steps = loop {
            let (index, slot) = self.slot(here);
            let recent = slot.load(Relaxed);
            if here == (self.goal, 0) {
                break walked;
            } else if recent >> Steps::BITS == index {
                break walked + recent as Steps;
            }
            let is_lower =
                |&(zone, order): &_| Self::beside(height, *self.byte(zone, order), order) < height;
            here = self.neighbours(here).find(is_lower).expect("a solvable board leads downhill");
            (height, walked) = ((height - 1) % 4 + 4, walked + 1);
        };
        let (index, slot) = self.slot((zone, order));
        slot.store(index << Steps::BITS | u64::from(steps), Relaxed);
        steps
    }

    fn neighbours(&self, (zone, order): (usize, u16)) -> impl Iterator<Item = (usize, u16)> {
        (0..self.zones.size).flat_map(move |place| {
            let open =
                self.zones.transitions(zone, place).iter().filter(|&&it| it != Transition::NONE);
            open.map(move |it| {
                (it.zone(), self.zones.reordering(place, it.place())[usize::from(order)])
            })
        })
    }

    #[inline]
    fn index(&self, zone: usize, order: u16) -> usize {
        zone * self.row_bits + usize::from(order)
    }

    fn slot(&self, (zone, order): (usize, u16)) -> (u64, &AtomicU64) {
        let index = self.index(zone, order) as u64;
        (index, &self.recent[(scatter(index) >> 32) as usize % self.recent.len()])
    }
}
