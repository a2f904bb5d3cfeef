//! Positions packed into words. Each slot takes just the bits that number the spots of its track.
//!
//! ```text
//! 横刀立马:  | single x4: 5 bits each | tall x4: 4 bits each | wide: 4 | 2x2: 4 |     44 bits
//! ```

use std::ops::Range;

use super::atlas::{Atlas, Spot};
use super::board::Class;
use crate::search::hash::scatter;

pub type Code<const WORDS: usize> = [u64; WORDS];

pub struct Packing {
    fields: Vec<Field>,
}

/// Where one slot is kept. It never straddles two words.
struct Field {
    word: usize,
    shift: u32,
    mask: u32,
    first_spot: Spot,
    /// The slots of its class.
    class: Range<usize>,
}

impl Field {
    #[inline]
    fn read<const WORDS: usize>(&self, code: &Code<WORDS>) -> Spot {
        self.first_spot + ((code[self.word % WORDS] >> self.shift) as u32 & self.mask)
    }

    #[inline]
    fn change<const WORDS: usize>(&self, code: &mut Code<WORDS>, old: Spot, new: Spot) {
        let difference = (old - self.first_spot) ^ (new - self.first_spot);
        code[self.word % WORDS] ^= u64::from(difference) << self.shift;
    }
}

impl Packing {
    pub fn new(atlas: &Atlas, classes: &[Class]) -> Self {
        let (mut fields, mut word, mut used) = (Vec::new(), 0, 0);
        for class in classes {
            let spots = &atlas.tracks[class.track].spots;
            let bits = spots.len().next_power_of_two().ilog2();
            for _ in class.slots.clone() {
                if used + bits > u64::BITS {
                    (word, used) = (word + 1, 0);
                }
                let (shift, mask, class) = (used % u64::BITS, (1 << bits) - 1, class.slots.clone());
                fields.push(Field { word, shift, mask, first_spot: spots.start, class });
                used += bits;
            }
        }
        Self { fields }
    }

    /// How many words the first `slots` slots take.
    pub fn words(&self, slots: usize) -> usize {
        self.fields[..slots].last().map_or(1, |field| field.word + 1)
    }

    /// The bits that the first `slots` slots take.
    pub fn mask<const WORDS: usize>(&self, slots: usize) -> Code<WORDS> {
        let mut mask = [0; WORDS];
        for field in &self.fields[..slots] {
            mask[field.word] |= u64::from(field.mask) << field.shift;
        }
        mask
    }

    /// The slots of the class that `slot` belongs to.
    #[inline]
    pub fn class_slots(&self, slot: usize) -> Range<usize> {
        self.fields[slot].class.clone()
    }

    #[inline]
    pub fn pack<const WORDS: usize>(&self, position: &[Spot]) -> Code<WORDS> {
        let mut code = [0; WORDS];
        for (field, &spot) in self.fields.iter().zip(position) {
            field.change(&mut code, field.first_spot, spot);
        }
        code
    }

    #[inline]
    pub fn unpack<const WORDS: usize>(&self, code: &Code<WORDS>, position: &mut [Spot]) {
        for (field, spot) in self.fields.iter().zip(position) {
            *spot = field.read(code);
        }
    }

    #[inline]
    pub fn spot_in<const WORDS: usize>(&self, code: &Code<WORDS>, slot: usize) -> Spot {
        self.fields[slot].read(code)
    }

    /// The code of `position`, which is `code`, once the piece in `slot` has gone `to` another spot.
    #[inline(always)]
    pub fn moved<const WORDS: usize>(
        &self,
        mut code: Code<WORDS>,
        position: &[Spot],
        mut slot: usize,
        to: Spot,
    ) -> Code<WORDS> {
        // Like pieces that it has passed each shift by one slot, to stay in order.
        let Range { start, end } = self.fields[slot].class;
        while slot + 1 < end && position[slot + 1] < to {
            self.fields[slot].change(&mut code, position[slot], position[slot + 1]);
            slot += 1;
        }
        while slot > start && position[slot - 1] > to {
            self.fields[slot].change(&mut code, position[slot], position[slot - 1]);
            slot -= 1;
        }
        self.fields[slot].change(&mut code, position[slot], to);
        code
    }
}

#[inline]
pub fn hash<const WORDS: usize>(code: &Code<WORDS>) -> u64 {
    let mix = |hash: u64| scatter(hash ^ hash >> 32);
    mix(code.iter().fold(0, |hash, word| mix(hash ^ word)))
}

/// Evaluates `$body` with `$words` as a constant that is at least `$needed`. There are only a few
/// widths, since every engine is compiled for each. The last holds 1,024 pieces.
macro_rules! with_words {
    ($needed:expr, $words:ident => $body:expr) => {
        with_words!($needed, $words => $body; 1 2 4 16 171)
    };
    ($needed:expr, $words:ident => $body:expr; $($width:literal)*) => {
        match $needed {
            $(needed if needed <= $width => {
                const $words: usize = $width;
                $body
            })*
            _ => unreachable!("no board holds so many pieces"),
        }
    };
}
pub(super) use with_words;
