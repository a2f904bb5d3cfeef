//! The terms of the figure, and the formula that joins them.

use super::shortest::Shortest;
use super::traps::Traps;
use crate::search::control::{Meter, Work};
use crate::search::difficulty::Difficulty;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::sokoban::board::position::Way;
use crate::sokoban::heuristic::assignment::{Assignment, COLUMNS_PER_VECTOR};
use crate::sokoban::level::Level;
use crate::sokoban::space::lone_box_graph;

/// One detour or return is taken to involve the boxes on this many squares.
const SQUARES_PER_TANGLE: u64 = 30;

/// `traps` is `None` where the level is too large to count them.
pub fn figure(
    level: &Level,
    shortest: &Shortest,
    traps: Option<Traps>,
    meter: &mut Meter,
) -> Result<Difficulty, Stop> {
    let is_astray = |point: &&_| level.goals().binary_search(point).is_err();
    let astray = level.boxes().iter().filter(is_astray).count() as u64;
    // A push away from the goals takes one more to undo.
    let detours = (shortest.pushes - fewest_pushes_alone(level, meter)?) / 2;
    let returns = shortest.changes - astray;
    // Boxes that never move are as good as walls. There are at least as many changes as moved boxes.
    let (tangles, boxes) =
        (detours + returns, shortest.changes.clamp(1, level.boxes().len() as u64));
    // A level with no tangle decomposes, and is no harder than two of its boxes with their floor.
    let in_play = shortest.squares().count() as u64;
    let involved = boxes.min(2 + SQUARES_PER_TANGLE * tangles * boxes / in_play.max(1));
    let squares = (in_play * involved / boxes).max(1);
    // Where they can be counted, a level that does not decompose has about one in each position.
    let Traps { count, positions } =
        traps.unwrap_or(Traps { count: u64::from(involved > 2), positions: 1 });
    let shape = [(100, squares), (75, involved), (25, 1 + tangles)];
    Ok(Difficulty::of_terms(&[&shape[..], &[(50, positions + count), (-50, positions)]].concat()))
}

/// The pushes that the boxes would need if none were in another's way: the matching bound.
fn fewest_pushes_alone(level: &Level, meter: &mut Meter) -> Result<u64, Stop> {
    let ((frame, graph), count) = (lone_box_graph(level), level.boxes().len());
    let state = |&point| graph.state(frame.cell(point), frame.cell(level.player()));
    let states: Vec<_> = level.boxes().iter().map(state).collect();
    // A row for each goal, and a column for each box.
    let width = count.next_multiple_of(COLUMNS_PER_VECTOR);
    let mut costs = Arena::filled(meter.memory(), count * width, 0)?;
    for (row, &goal) in costs.chunks_mut(width).zip(level.goals()) {
        meter.spend(graph.work() / 2)?;
        let distances = graph.distances(Way::Push, &[frame.cell(goal)], None);
        row.iter_mut().zip(&states).for_each(|(cost, state)| *cost = distances[state.index()]);
    }
    let (mut assignment, mut scanned) = (Assignment::new(count), 0);
    let is_matched = assignment.complete(&|row| &costs[row * width..][..width], &mut scanned);
    assert!(is_matched, "a solution matches the boxes with the goals");
    meter.spend(2 * scanned as Work)?;
    let cost = |row| Some(u64::from(costs[row * width + assignment.column_of(row)?]));
    Ok((0..count).filter_map(cost).sum())
}
