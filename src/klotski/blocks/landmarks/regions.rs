//! Over-approximates where each piece can go if only some pieces move, however often.

use super::piece::{Cells, FLOOD, PieceBits};
use crate::klotski::bits::ones;
use crate::search::control::Meter;
use crate::search::outcome::Stop;

/// For each piece, a set of placements that it cannot leave while only the `movers` move.
///
/// A piece that stays in its region always covers the core of that region. The regions grow from
/// the start, around each other's cores, to a fixed point. The first step out of a region would
/// then have to enter another's core, which is impossible.
pub fn regions(pieces: &[PieceBits], movers: u64, meter: &mut Meter) -> Result<Vec<Cells>, Stop> {
    let mut regions: Vec<_> = pieces.iter().map(|piece| piece.start).collect();
    let mut walls = pieces.iter().fold(0, |walls, piece| walls | piece.core(piece.start));
    loop {
        let before = walls;
        for slot in ones(movers) {
            let piece = &pieces[slot];
            walls &= !piece.core(regions[slot]);
            regions[slot] = piece.flood(regions[slot], piece.clear_of(walls));
            walls |= piece.core(regions[slot]);
        }
        meter.spend(FLOOD / 2 * (2 + u64::from(movers.count_ones())))?;
        if walls == before {
            return Ok(regions);
        }
    }
}
