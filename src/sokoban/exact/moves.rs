//! Sokoban where every move counts: a search move is a shortest walk and then one push.
//!
//! A state is the start, or a position just after a push, with the player on his own square.

use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::search::problem::{Cost, Successor, Successors};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::deadlock::detector::DeadlockDetector;
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::heuristic::database::WIDEST_BOARD;
use crate::sokoban::heuristic::matching::Distances;
use crate::sokoban::heuristic::walking::WalkingBound;
use crate::sokoban::tables::Tables;

pub struct MoveMetric<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    walking: Option<WalkingBound<N>>,
    detector: DeadlockDetector<'a, N>,
}

impl<'a, const N: usize> MoveMetric<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, memory: &Memory) -> Self {
        let detector = DeadlockDetector::new(&tables.deadlocks, memory);
        Self { tables, walking: None, detector }
    }

    pub fn successors(
        &mut self,
        position: &Position<N>,
        out: &mut Successors<Position<N>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.detector.is_newly_walled_off(position, meter)? {
            return Ok(());
        }
        let (board, filter) = (self.tables.board, self.tables.deadlocks.filter(Way::Push));
        let (boxes, free) = (&position.boxes, board.floor - position.boxes);
        let (boxes_hash, began) = (board.boxes_hash(boxes), meter.spent());
        let mut ahead = pushing_squares(board, boxes);
        let (mut walked, mut viable, earlier) = (Bits::EMPTY, Bits::EMPTY, out.len());
        for (cost, ring) in (1..).zip(board.frame.rings(Bits::only(position.player), free)) {
            meter.spend(flood_work(N) / 2)?;
            walked |= ring;
            if ahead.is_empty() {
                break;
            }
            if !ring.meets(&ahead) {
                continue;
            }
            ahead -= ring;
            for step in board.steps(Way::Push, boxes, &ring).iter() {
                meter.spend(filter.work() + 40)?;
                if let Some(state) = filter.after(boxes, step) {
                    let to = board.destination(step);
                    let hash = board.hash_after(boxes_hash, step.from, to, state.player);
                    debug_assert_eq!(hash, board.hash(&state));
                    out.push(Successor { state, hash, cost })?;
                    viable.insert(step.from);
                }
            }
        }
        meter.spend(flood_work(N))?;
        if pi_corral::is_deadlock(board, boxes, &board.frame.flood(walked, &free), &viable, meter)?
        {
            out.truncate(earlier);
        }
        self.tables.deadlocks.invest(Way::Push, meter.spent() - began, meter)
    }

    /// Undoes the last push, then walks back to wherever the one before could have ended.
    pub fn predecessors(
        &self,
        position: &Position<N>,
        out: &mut Successors<Position<N>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, filter) = (self.tables.board, self.tables.deadlocks.filter(Way::Pull));
        let (boxes_hash, began) = (board.boxes_hash(&position.boxes), meter.spent());
        let pulls = board.steps(Way::Pull, &position.boxes, &Bits::only(position.player));
        for pull @ Step { from, .. } in pulls.iter() {
            let Some(Position { boxes, player }) = filter.after(&position.boxes, pull) else {
                continue;
            };
            let squares = player_squares(board, &boxes);
            let rings = board.frame.rings(Bits::only(player), board.floor - boxes);
            for (cost, ring) in (1..).zip(rings) {
                meter.spend(flood_work(N) / 2)?;
                for player in (ring & squares).iter() {
                    meter.spend(40)?;
                    let hash = board.hash_after(boxes_hash, from, position.player, player);
                    out.push(Successor { state: Position { boxes, player }, hash, cost })?;
                }
            }
        }
        self.tables.deadlocks.invest(Way::Pull, meter.spent() - began, meter)
    }

    /// The better of the walking bound and a bound on `pushes` with its walk.
    pub fn bound(
        &mut self,
        position: &Position<N>,
        pushes: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        let (board, moves) = (self.tables.board, self.with_walk(position, pushes, meter)?);
        if const { N > WIDEST_BOARD } || moves.is_none() || !Distances::suit(board) {
            return Ok(moves);
        }
        let walking = match &mut self.walking {
            Some(walking) => walking,
            none => none.insert(WalkingBound::new(board, meter)?),
        };
        Ok(walking.of(board, position, meter)?.max(moves))
    }

    /// Adds to a bound on pushes the walk to the nearest square from which a push can be made.
    pub fn with_walk(
        &self,
        position: &Position<N>,
        pushes: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        let (board, boxes) = (self.tables.board, &position.boxes);
        let Some(pushes @ 1..) = pushes else { return Ok(pushes) };
        meter.spend(flood_work(N))?;
        let walk = board
            .frame
            .rings(Bits::only(position.player), board.floor - *boxes)
            .position(|ring| !board.steps(Way::Push, boxes, &ring).movable().is_empty());
        Ok(walk.map(|walk| walk as Cost + pushes))
    }
}

/// Appends the solved position, once for each square that the last push could end on.
pub fn goals<const N: usize>(
    board: &Board<N>,
    out: &mut Successors<Position<N>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let boxes_hash = board.boxes_hash(&board.goals);
    for player in player_squares(board, &board.goals).iter() {
        meter.spend(10 * N as u64)?;
        let state = Position { boxes: board.goals, player };
        out.push(Successor { state, hash: boxes_hash ^ board.player_key(player), cost: 0 })?;
    }
    Ok(())
}

/// The squares from which a box could be pushed, whether or not the player can get there.
#[inline]
fn pushing_squares<const N: usize>(board: &Board<N>, boxes: &Bits<N>) -> Bits<N> {
    let (free, mut squares) = (board.floor - *boxes, Bits::EMPTY);
    for direction in Direction::ALL {
        let movers = board.movers(Way::Push, boxes, &free, direction);
        squares |= board.frame.shift(&movers, direction.opposite());
    }
    squares
}

/// The squares on which the player stands in some state with these boxes.
#[inline]
fn player_squares<const N: usize>(board: &Board<N>, boxes: &Bits<N>) -> Bits<N> {
    let (frame, free) = (&board.frame, board.floor - *boxes);
    let mut squares = Bits::EMPTY;
    for pushed in Direction::ALL {
        squares |= frame.shift(boxes, pushed.opposite()) & frame.shift(&free, pushed);
    }
    squares = squares & free & board.live;
    // The start may be searched as one of its mirror images, so its whole region is let in.
    if *boxes == board.start.boxes { squares | board.reach(&board.start) } else { squares }
}
