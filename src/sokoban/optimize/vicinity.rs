//! The layouts of boxes that lie near a stretch of a solution (Gouezel's vicinity search).
//!
//! They are the layouts on the stretch itself, with one box shifted to one of its nearest squares,
//! and perhaps a second and a third. Only their hashes are kept, in a Bloom filter: a false match
//! merely gives the search a little more room.

use std::ops::Range;

use super::incumbent::Incumbent;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::Bits;

pub struct Vicinity {
    words: Arena<u64>,
}

impl Vicinity {
    /// About how many layouts lie near one with `boxes` that may move.
    pub fn size(boxes: usize, widths: &[usize]) -> usize {
        let choices = widths.iter().enumerate();
        choices.fold(1, |size, (used, width)| size * (boxes.saturating_sub(used) * width).max(1))
    }

    /// Only the boxes that move in `stretch` are shifted. `widths` is in falling order, and says to
    /// how many squares the first box may be shifted, the second, and so on.
    pub fn new<const N: usize>(
        incumbent: &mut Incumbent<N>,
        stretch: Range<usize>,
        widths: &[usize],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let board = incumbent.board;
        let mut moving = Bits::<N>::EMPTY;
        for leg in incumbent.legs()[stretch.clone()].iter().rev() {
            moving.remove(board.destination(leg.push));
            moving.insert(leg.push.from);
        }
        let floor = board.floor - (incumbent.position_after(stretch.start).boxes - moving);
        let layouts = Self::size(moving.len(), widths) * (stretch.len() + 1);
        let words = Arena::filled(meter.memory(), (layouts / 8 + 1).next_power_of_two(), 0)?;
        let mut vicinity = Self { words };

        let mut legs = incumbent.legs()[stretch].iter();
        loop {
            // For each box, what shifting it does to the hash, nearest square first.
            let shifts = moving.iter().map(|from| {
                let rings = board.frame.rings(Bits::only(from), floor);
                let near = rings.flat_map(|ring| ((ring & board.live) - moving).iter());
                near.take(widths[0]).map(|to| board.box_key(from) ^ board.box_key(to)).collect()
            });
            let mut shifts: Vec<Vec<u64>> = shifts.collect();
            let searched = shifts.len() * widths[0] * (4 + N);
            meter.spend((searched + 4 * Self::size(shifts.len(), widths)) as Work)?;
            vicinity.spread(board.boxes_hash(&moving), &mut shifts, widths);
            let Some(leg) = legs.next() else {
                return Ok(vicinity);
            };
            moving = moving.moved(leg.push.from, board.destination(leg.push));
        }
    }

    fn spread(&mut self, hash: u64, shifts: &mut [Vec<u64>], widths: &[usize]) {
        self.insert(hash);
        let Some((&width, narrower)) = widths.split_first() else { return };
        for chosen in 0..shifts.len() {
            shifts.swap(0, chosen);
            let (first, others) = shifts.split_at_mut(1);
            for shift in first[0].iter().take(width) {
                match narrower {
                    [] => self.insert(hash ^ shift),
                    _ => self.spread(hash ^ shift, others, narrower),
                }
            }
            shifts.swap(0, chosen);
        }
    }

    /// The filter's word for `hash`, and its three bits in that word.
    #[inline]
    fn place(&self, hash: u64) -> (usize, u64) {
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63);
        (hash as usize & (self.words.len() - 1), bits)
    }

    #[inline]
    fn insert(&mut self, hash: u64) {
        let (word, bits) = self.place(hash);
        self.words[word] |= bits;
    }

    #[inline]
    pub fn may_hold(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.words[word] & bits == bits
    }
}
