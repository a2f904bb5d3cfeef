//! Finds the plainest reason why a position is lost.

use super::board::Board;
use super::board::bits::Bits;
use super::board::frame::{with_few_words, with_words};
use super::board::position::{Position, Way};
use super::board::push_graph::{PushGraph, UNREACHABLE};
use super::deadlock::freeze;
use super::heuristic::conflicts::DEADLOCK;
use super::heuristic::database::{Database, WIDEST_BOARD};
use super::heuristic::learner::Learner;
use super::level::Level;
use super::tables::Tables;
use crate::grid::Direction;
use crate::reason::Reason;
use crate::search::control::{Control, MILLISECOND, Meter};
use crate::search::outcome::Stop;

/// Why `level`, which has been proved unsolvable, is so.
pub fn explain(level: &Level, control: &Control) -> Reason {
    let searched = || {
        let meter = &mut control.meter();
        with_words!(level, N => searched_reason::<N>(&Board::new(level, control.seed), meter))
    };
    with_few_words!(level, N => plain_reason::<N>(&Board::new(level, control.seed)))
        .or_else(|| searched().ok().flatten())
        .unwrap_or(Reason::Exhausted)
}

/// A reason that takes no search, the plainest first.
fn plain_reason<const N: usize>(board: &Board<N>) -> Option<Reason> {
    let (Position { boxes, player }, frame) = (board.start, board.frame);
    let stray = |set: Bits<N>| (set - board.goals).first().map(|cell| frame.point(cell));
    let stranded =
        |&cell: &_| board.nearest(Way::Push, board.push_graph.state(cell, player)) == UNREACHABLE;
    if let Some(cell) = boxes.iter().find(stranded) {
        let walled = |side: Direction| {
            [side, side.opposite()].iter().any(|&side| !board.floor.has(frame.next(cell, side)))
        };
        let reason = if walled(Direction::Left) && walled(Direction::Up) {
            Reason::Cornered
        } else {
            Reason::Stranded
        };
        return Some(reason(frame.point(cell)));
    }
    let frozen = freeze::frozen(board, boxes);
    if let Some(point) = stray(frozen) {
        return Some(Reason::Frozen(point));
    }
    for (walls, for_frozen_boxes) in [(Bits::EMPTY, false), (frozen, true)] {
        let push_graph = PushGraph::new(frame, &(board.floor - walls), &board.floor);
        let states = || (boxes - walls).iter().map(|cell| push_graph.state(cell, player));
        let from_boxes = push_graph.distances(Way::Pull, &(boxes - walls).to_vec(), Some(player));
        let unreached =
            |&goal: &_| push_graph.states_at(goal).all(|it| from_boxes[it.index()] == UNREACHABLE);
        if let Some(goal) = (board.goals - walls).iter().find(unreached) {
            return Some(Reason::Unfillable { goal: frame.point(goal), for_frozen_boxes });
        }
        let to_goals = push_graph.distances(Way::Push, &(board.goals - walls).to_vec(), None);
        if let Some(state) = states().find(|state| to_goals[state.index()] == UNREACHABLE) {
            return Some(Reason::CutOff(frame.point(push_graph.cell(state))));
        }
    }
    stray(freeze::stuck(board, Way::Push, boxes, &Bits::EMPTY, board.reach(&board.start)))
        .map(Reason::Immovable)
}

/// Boxes that cannot all be matched to goals, or a few that are deadlocked on their own.
fn searched_reason<const N: usize>(
    board: &Board<N>,
    meter: &mut Meter,
) -> Result<Option<Reason>, Stop> {
    if const { N > WIDEST_BOARD } {
        return Ok(None);
    }
    let (Position { boxes, player }, tables) = (board.start, Tables::untuned(board));
    let Some(database) = tables.database(Way::Push, meter)? else {
        let unmatched = tables.distances(Way::Push, meter)?.is_some() && Database::suits(board);
        return Ok(unmatched.then_some(Reason::Unmatched));
    };
    let learner = Learner::new(board, database, meter.control().seed);
    let (mut group, mut allowance) = (board.start, 40 * MILLISECOND);
    if learner.probe(&group, DEADLOCK, allowance, meter)?.penalty != DEADLOCK {
        return Ok(None);
    }
    allowance /= boxes.len() as u64;
    for cell in boxes.iter() {
        let fewer = Position { boxes: group.boxes.without(cell), player };
        if learner.probe(&fewer, DEADLOCK, allowance, meter)?.penalty == DEADLOCK {
            group = fewer;
        }
    }
    let points = group.boxes.iter().map(|cell| board.frame.point(cell));
    Ok((group.boxes.len() <= 6).then(|| Reason::Together(points.collect())))
}
