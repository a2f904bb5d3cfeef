//! The 8 by 8 squares around one, in a single word, so that a local question costs the same on a
//! board of any size.
//!
//! ```text
//! rrrrrrrr      `c` is the centre, and `r` the rim.
//! r......r      Bit 0 is at the top left.
//! r......r
//! r..c...r
//! r......r
//! r......r
//! r......r
//! rrrrrrrr
//! ```

use super::bits::{Bits, Cell};
use super::frame::Frame;
use crate::grid::Direction;

pub type Patch = u64;

pub const CENTRE: Patch = 1 << 27;
/// All but the rim. A step from one of these squares stays in the patch.
pub const INNER: Patch = 0x007e_7e7e_7e7e_7e00;

/// The members of `set` around `centre`.
#[inline]
pub fn around<const N: usize>(frame: &Frame, set: &Bits<N>, centre: Cell) -> Patch {
    let stride = frame.stride() as isize;
    let corner = centre.index() as isize - 3 * stride - 3;
    (0..8).fold(0, |patch, row| patch | (set.word_at(corner + row * stride) & 0xff) << (8 * row))
}

#[inline]
pub fn shift(patch: Patch, direction: Direction) -> Patch {
    match direction {
        Direction::Left => patch >> 1,
        Direction::Up => patch >> 8,
        Direction::Right => patch << 1,
        Direction::Down => patch << 8,
    }
}

/// The squares of `free` that can be walked to from the inner square `from`, going no further than
/// the rim.
#[inline]
pub fn region(from: Patch, free: Patch) -> Patch {
    let mut reached = from;
    loop {
        let inner = reached & INNER;
        let grown = reached | (inner >> 1 | inner << 1 | inner >> 8 | inner << 8) & free;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

/// Whether the free sides of the centre are joined within the patch, so that a box there cuts
/// nothing off.
#[inline]
pub fn is_bypassed(free: Patch) -> bool {
    let sides = free & (CENTRE >> 1 | CENTRE << 1 | CENTRE >> 8 | CENTRE << 8);
    sides != 0 && sides & !region(sides & sides.wrapping_neg(), free & !CENTRE) == 0
}
