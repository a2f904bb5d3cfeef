//! Counts the positions that a level can reach, by one wave outwards from the start and one back.

use super::floor::{FloorGraph, GraphPosition, Square};
use super::moves::Walker;
use super::wave::{Scope, Wave};
use crate::search::control::{Control, MILLISECOND, Meter, Progress, Work};
use crate::search::memory::Arena;
use crate::search::oracle::MoveList;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::rows::RowSet;
use crate::search::store::NodeId;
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
    let mut wave = Wave::from_start(floor, &start, metric, Scope::All, control.memory())?;
    let mut finish = |wave: &mut Wave| {
        while !wave.has_ended() && wave.positions() <= most {
            wave.advance(floor, MILLISECOND, meter)?;
            control.report(Progress { expanded: wave.positions(), ..Progress::default() });
        }
        Some(wave.positions()).filter(|&count| count <= most).ok_or(Stop::GaveUp)
    };
    let reachable = finish(&mut wave)?;
    wave.turn_round(floor)?;
    let solved_positions = wave.positions();
    let lost_positions = reachable - finish(&mut wave)?;
    let shortest = wave.depth_of(&start);
    let count = |length| count_solutions(floor, &wave, start, length, metric, meter);
    Ok(Census {
        reachable,
        solved_positions,
        lost_positions,
        shortest: shortest.map(|length| length as usize),
        shortest_solutions: shortest.map_or(Ok(0), count)?,
    })
}

/// Goes downhill through the `distances` a layer at a time, with the number of ways to each position.
fn count_solutions(
    floor: &FloorGraph,
    distances: &Wave,
    mut position: GraphPosition,
    length: Cost,
    metric: Metric,
    meter: &mut Meter,
) -> Result<u128, Stop> {
    let (memory, words) = (meter.memory(), floor.words());
    let (mut walker, mut moves, mut next) =
        (Walker::default(), MoveList::default(), position.clone());
    let mut key = [&position.boxes[..], &[position.player.0.into()]].concat();
    let (mut layer, mut ways) = (RowSet::new(memory, words + 1), Arena::filled(memory, 1, 1_u128)?);
    layer.add(&key)?;
    let walk_work = if metric == Metric::Moves { 30 } else { 8 * floor.squares() as Work };
    for left in (0..length).rev() {
        let (mut next_layer, mut next_ways) = (RowSet::new(memory, words + 1), Arena::new(memory));
        for (id, &count) in (0..).map(NodeId).zip(ways.iter()) {
            position.boxes.copy_from_slice(&layer[id][..words]);
            position.player = Square(layer[id][words] as u16);
            moves.clear();
            walker.list_moves(floor, &position, metric, &mut moves);
            for one in moves.moves() {
                meter.spend(walk_work)?;
                next.boxes.copy_from_slice(&position.boxes);
                one.play(&mut next);
                if distances.depth_of(&next) != Some(left) {
                    continue;
                }
                // A position may be here once for each square of its region: the sums are the same.
                key[..words].copy_from_slice(&next.boxes);
                key[words] = next.player.0.into();
                match next_layer.find(&key) {
                    Some(id) => next_ways[id.index()] = count.saturating_add(next_ways[id.index()]),
                    None => next_layer.add(&key).and_then(|_| next_ways.push(count))?,
                }
            }
        }
        (layer, ways) = (next_layer, next_ways);
    }
    Ok(ways.iter().fold(0, |total, &count| total.saturating_add(count)))
}
