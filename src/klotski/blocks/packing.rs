//! Positions packed into words. A slot takes just enough bits to index the placements of its
//! domain.
//!
//! ```text
//! 横刀立马:  | single x4: 5 bits each | tall x4: 4 bits each | wide: 4 | 2x2: 4 |     44 bits
//! ```

use std::ops::Range;

use super::class::Class;
use super::geometry::{Geometry, Placement};

pub type Packed<const WORDS: usize> = [u64; WORDS];

pub struct Packing {
    fields: Vec<Field>,
}

/// Where one slot is kept. It never straddles two words.
struct Field {
    word: usize,
    shift: u32,
    mask: u32,
    first_placement: Placement,
    /// The slots of its class.
    class: Range<usize>,
}

impl Field {
    #[inline]
    fn read<const WORDS: usize>(&self, packed: &Packed<WORDS>) -> Placement {
        self.first_placement + ((packed[self.word % WORDS] >> self.shift) as u32 & self.mask)
    }

    #[inline]
    fn change<const WORDS: usize>(
        &self,
        packed: &mut Packed<WORDS>,
        old: Placement,
        new: Placement,
    ) {
        packed[self.word % WORDS] ^= self.difference(old, new);
    }

    #[inline]
    fn difference(&self, old: Placement, new: Placement) -> u64 {
        u64::from((old - self.first_placement) ^ (new - self.first_placement)) << self.shift
    }
}

impl Packing {
    pub fn new(geometry: &Geometry, classes: &[Class]) -> Self {
        let (mut fields, mut word, mut used) = (Vec::new(), 0, 0);
        for class in classes {
            let placements = &geometry.domains[class.domain].placements;
            let bits = placements.len().next_power_of_two().ilog2();
            for _ in class.slots.clone() {
                if used + bits > u64::BITS {
                    (word, used) = (word + 1, 0);
                }
                let (shift, mask, class) = (used % u64::BITS, (1 << bits) - 1, class.slots.clone());
                fields.push(Field { word, shift, mask, first_placement: placements.start, class });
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
    pub fn mask<const WORDS: usize>(&self, slots: usize) -> Packed<WORDS> {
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
    pub fn pack<const WORDS: usize>(&self, position: &[Placement]) -> Packed<WORDS> {
        let mut packed = [0; WORDS];
        for (field, &placement) in self.fields.iter().zip(position) {
            field.change(&mut packed, field.first_placement, placement);
        }
        packed
    }

    #[inline]
    pub fn unpack<const WORDS: usize>(&self, packed: &Packed<WORDS>, position: &mut [Placement]) {
        for (field, placement) in self.fields.iter().zip(position) {
            *placement = field.read(packed);
        }
    }

    /// [`pack`](Self::pack) for a width that is known only at run time, as are the next two.
    #[inline]
    pub fn pack_into(&self, position: &[Placement], state: &mut [u64]) {
        state.fill(0);
        for (field, &placement) in self.fields.iter().zip(position) {
            state[field.word] ^= field.difference(field.first_placement, placement);
        }
    }

    #[inline]
    pub fn unpack_from(&self, state: &[u64], position: &mut [Placement]) {
        for (field, placement) in self.fields.iter().zip(position) {
            *placement = field.read(&[state[field.word]]);
        }
    }

    #[inline(always)]
    pub fn move_in(&self, state: &mut [u64], position: &[Placement], slot: usize, to: Placement) {
        self.for_each_change(position, slot, to, |field, old, new| {
            state[field.word] ^= field.difference(old, new);
        });
    }

    /// The positions of states that are `words` wide, and lie end to end.
    pub fn unpack_all(&self, states: &[u64], words: usize) -> Vec<Vec<Placement>> {
        let read = |state: &[u64], field: &Field| field.read(&[state[field.word]]);
        states
            .chunks(words)
            .map(|state| self.fields.iter().map(|it| read(state, it)).collect())
            .collect()
    }

    #[inline]
    pub fn placement_in<const WORDS: usize>(
        &self,
        packed: &Packed<WORDS>,
        slot: usize,
    ) -> Placement {
        self.fields[slot].read(packed)
    }

    /// The packed position after the piece in `slot` has moved `to` a placement. `packed` and
    /// `position` are the two forms of the position before.
    #[inline(always)]
    pub fn moved<const WORDS: usize>(
        &self,
        mut packed: Packed<WORDS>,
        position: &[Placement],
        slot: usize,
        to: Placement,
    ) -> Packed<WORDS> {
        self.for_each_change(position, slot, to, |field, old, new| {
            field.change(&mut packed, old, new)
        });
        packed
    }

    #[inline(always)]
    fn for_each_change(
        &self,
        position: &[Placement],
        mut slot: usize,
        to: Placement,
        mut change: impl FnMut(&Field, Placement, Placement),
    ) {
        // Like pieces that it has passed each shift by one slot, to stay in order.
        let Range { start, end } = self.fields[slot].class;
        while slot + 1 < end && position[slot + 1] < to {
            change(&self.fields[slot], position[slot], position[slot + 1]);
            slot += 1;
        }
        while slot > start && position[slot - 1] > to {
            change(&self.fields[slot], position[slot], position[slot - 1]);
            slot -= 1;
        }
        change(&self.fields[slot], position[slot], to);
    }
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
