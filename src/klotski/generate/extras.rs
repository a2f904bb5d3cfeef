//! Sets of *extras*: the cars and trucks that could be added to a board, each on one place.
//!
//! A set has these bits for each lane but the red car's. The gaps are never set, so a shift by one
//! bit moves every extra one place along its lane.
//!
//! ```text
//! | a car on places 0 to 4 | gap | a truck on places 0 to 3 | gap |
//! ```

use super::vehicle::{LANES, SIDE, Vehicle};

pub type Extras = u128;

const BITS_PER_LANE: u32 = 11;
const CAR_BITS: u32 = 6;
const USED_BITS: u32 = BITS_PER_LANE * (LANES - 1);

/// The vehicle that a bit stands for.
pub const fn extra_at(bit: u32) -> Option<Vehicle> {
    let (lane, bit) = (bit / BITS_PER_LANE, bit % BITS_PER_LANE);
    let lane = lane + (lane >= Vehicle::RED.lane) as u32;
    let (length, place) = (2 + bit / CAR_BITS, bit % CAR_BITS);
    match lane < LANES && place + length <= SIDE {
        true => Some(Vehicle { lane, length, place }),
        false => None,
    }
}

pub fn extras_where(is_wanted: impl Fn(Vehicle) -> bool) -> Extras {
    let bits = (0..USED_BITS).filter(|&bit| extra_at(bit).is_some_and(&is_wanted));
    bits.map(|bit| 1 << bit).sum()
}

/// Where `extras` can be after one move, or none, through the places that are `free`.
#[inline]
pub fn slide(extras: Extras, free: Extras) -> Extras {
    (0..SIDE - 2).fold(extras, |reached, _| reached | (reached << 1 | reached >> 1) & free)
}

/// Some cells of one lane: the lane's number, and then a bit for each place.
#[derive(Clone, Copy, Default)]
pub struct LaneCells(u16);

impl LaneCells {
    /// Only the lowest six bits of `places` count.
    #[inline]
    pub fn new(lane: u32, places: u64) -> Self {
        Self((lane << SIDE) as u16 | places as u16 & ((1 << SIDE) - 1))
    }

    /// All that `vehicle` covers on its way to the place `to`.
    pub fn swept(vehicle: Vehicle, to: u32) -> Self {
        let (first, end) = (vehicle.place.min(to), vehicle.place.max(to) + vehicle.length);
        Self::new(vehicle.lane, (1 << end) - (1 << first))
    }

    /// The extras that cover none of them.
    #[inline]
    pub fn avoided_by(self) -> Extras {
        AVOIDED_BY[usize::from(self.0)]
    }
}

static AVOIDED_BY: [Extras; (LANES << SIDE) as usize] = {
    let (mut table, mut index) = ([Extras::MAX; _], 0);
    while index < table.len() {
        let (lane, places) = (index as u32 >> SIDE, index % (1 << SIDE));
        if places != 0 {
            // It has one cell more than an earlier entry.
            let cell = Vehicle { lane, length: 1, place: places.trailing_zeros() }.cells();
            table[index] = table[index & (index - 1)];
            let mut bit = 0;
            while bit < USED_BITS {
                if matches!(extra_at(bit), Some(extra) if extra.cells() & cell != 0) {
                    table[index] &= !(1 << bit);
                }
                bit += 1;
            }
        }
        index += 1;
    }
    table
};
