//! The matching bound again, once frozen boxes have become walls that the others must go round.

use ahash::HashMap;

use super::assignment::Assignment;
use super::matching::Distances;
use crate::search::control::{Meter, Work};
use crate::search::memory::Lease;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::{BoxState, PushGraph};

/// Caches the distances for each set of frozen boxes.
pub struct WalledMatching<const N: usize> {
    floors: HashMap<Bits<N>, WalledFloor>,
    bytes: usize,
}

struct WalledFloor {
    push_graph: PushGraph,
    distances: Distances,
    /// The last matching on this floor, from which the next is repaired.
    assignment: Assignment,
    states: Vec<Option<BoxState>>,
    _lease: Lease,
}

impl<const N: usize> Default for WalledMatching<N> {
    fn default() -> Self {
        Self { floors: HashMap::default(), bytes: 0 }
    }
}

impl<const N: usize> WalledMatching<N> {
    const MOST_BYTES: usize = 32 << 20;

    /// The pushes still needed when `frozen`, all on goals, can never move. `None` if it is lost.
    pub fn bound(
        &mut self,
        board: &Board<N>,
        position: &Position<N>,
        frozen: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        if !self.floors.contains_key(frozen) {
            if self.bytes > Self::MOST_BYTES.min(meter.memory().limit() / 32) {
                *self = Self::default();
            }
            let (goals, floor) = (board.goals - *frozen, board.floor - *frozen);
            let push_graph = PushGraph::new(board.frame, &floor, &board.live);
            meter.spend(2 * push_graph.work())?;
            let distances =
                Distances::between(&push_graph, Way::Push, &goals.to_vec(), None, meter)?;
            let _lease = meter.memory().lease(push_graph.bytes())?;
            self.bytes += push_graph.bytes() + 2 * push_graph.state_count() * goals.len();
            let (assignment, states) = (Assignment::new(goals.len()), vec![None; goals.len()]);
            self.floors
                .insert(*frozen, WalledFloor { push_graph, distances, assignment, states, _lease });
        }
        let WalledFloor { push_graph, distances, assignment, states, .. } =
            self.floors.get_mut(frozen).expect("added above");
        for (row, cell) in (position.boxes - *frozen).iter().enumerate() {
            let state = Some(push_graph.state(cell, position.player));
            if std::mem::replace(&mut states[row], state) != state {
                assignment.release(row);
            }
        }
        let (costs, mut scanned) =
            (|row: usize| distances.padded(states[row].expect("set above")), 0);
        let matched = assignment.complete(&costs, &mut scanned);
        meter.spend(4 * scanned + 10 * states.len() as Work + 40)?;
        let cost = |row| assignment.column_of(row).map(|column| Cost::from(costs(row)[column]));
        Ok(if matched { (0..states.len()).map(cost).sum() } else { None })
    }
}
