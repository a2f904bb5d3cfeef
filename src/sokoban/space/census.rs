//! Counts the positions that a level can reach, by one search from the start and one back from the
//! goals.

use super::floor::{FloorGraph, GraphPosition, Square};
use super::moves::Walker;
use super::table::{DepthTable, Scope};
use crate::search::control::{Control, MILLISECOND, Meter, Work};
use crate::search::layers::count_shortest_paths;
use crate::search::oracle::MoveList;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::level::Level;
use crate::sokoban::metric::Metric;

/// The whole space of positions that a level can reach, by every legal move.
///
/// A position is the boxes and the player's square or, where only pushes count, his region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many there are. Mirror images count separately.
    pub reachable: u64,
    /// How many of them are solved.
    pub solved_positions: u64,
    /// How many of them have no solution.
    pub lost_positions: u64,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<usize>,
    /// How many sequences of positions are that short. It stops at `u128::MAX`.
    pub shortest_solutions: u128,
}

/// Fails with [`Stop::GaveUp`] if there are more than `most` positions, or they lie too deep.
pub fn census(level: &Level, metric: Metric, most: u64, control: &Control) -> Result<Census, Stop> {
    let (floor, meter) = (&FloorGraph::new(level), &mut control.meter());
    let start = floor.position(level);
    let mut table = DepthTable::from_start(floor, &start, metric, Scope::All, control.memory())?;
    let mut finish = |table: &mut DepthTable| {
        while !table.has_ended() && table.positions() <= most {
            table.advance(floor, MILLISECOND, meter)?;
            control.report(table.positions(), None, None);
        }
        Some(table.positions()).filter(|&count| count <= most).ok_or(Stop::GaveUp)
    };
    let reachable = finish(&mut table)?;
    table.reverse(floor)?;
    let solved_positions = table.positions();
    let lost_positions = reachable - finish(&mut table)?;
    let shortest = table.depth_of(&start);
    let count = |length| count_solutions(floor, &table, start, length, metric, meter);
    Ok(Census {
        reachable,
        solved_positions,
        lost_positions,
        shortest: shortest.map(|length| length as usize),
        shortest_solutions: shortest.map_or(Ok(0), count)?,
    })
}

/// The number of shortest solutions from `position`, whose distance is `length`.
fn count_solutions(
    floor: &FloorGraph,
    distances: &DepthTable,
    mut position: GraphPosition,
    length: Cost,
    metric: Metric,
    meter: &mut Meter,
) -> Result<u128, Stop> {
    let (mut walker, mut moves, mut next) =
        (Walker::default(), MoveList::default(), position.clone());
    let start = [&position.boxes[..], &[position.player.0.into()]].concat();
    let walk_work = if metric == Metric::Moves { 30 } else { 8 * floor.squares() as Work };
    // In pushes, a position may be listed once for each square of its region. The total is the same.
    count_shortest_paths(&start, length, meter, |state, distance, out| {
        position.boxes.copy_from_slice(&state[..floor.words()]);
        position.player = Square(state[floor.words()] as u16);
        moves.clear();
        walker.list_moves(floor, &position, metric, &mut moves);
        for one in moves.moves() {
            next.boxes.copy_from_slice(&position.boxes);
            one.play(&mut next);
            if distances.depth_of(&next) == Some(distance) {
                out.extend(&next.boxes);
                out.push(next.player.0.into());
            }
        }
        walk_work * moves.moves().len() as Work
    })
}
