//! How far a table of distances is grown, for a rating or for the generator.

use crate::search::control::{MILLISECOND, Meter};
use crate::search::outcome::Stop;
use crate::sokoban::space::{DepthTable, FloorGraph};

/// Grows a table from the goals until it `is_enough`, is complete, or is as large as one may be.
pub fn grow_table(
    table: &mut DepthTable,
    floor: &FloorGraph,
    is_enough: &dyn Fn(&DepthTable) -> bool,
    meter: &mut Meter,
) -> Result<(), Stop> {
    const MOST_BYTES: usize = 192 << 20;
    // With many boxes, a table that is not small seldom gets anywhere.
    let boxes: u32 = floor.goals.iter().map(|word| word.count_ones()).sum();
    let most = if boxes <= 8 { 1_000_000 } else { 100_000 };
    while !(is_enough(table) || table.has_ended())
        && table.positions() < most
        && table.bytes() < MOST_BYTES
    {
        table.advance(floor, MILLISECOND, meter)?;
    }
    Ok(())
}
