//! The matching bound again, once frozen boxes have become walls that the others must go round.

use ahash::AHashMap;

use super::assignment::Assignment;
use super::matching::Distances;
use crate::search::control::{Meter, Work};
use crate::search::memory::Lease;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::bits::Bits;
use crate::sokoban::board::Board;
use crate::sokoban::lone_box::{LoneBox, Stand};
use crate::sokoban::position::{Position, Way};

/// Distances for the sets of frozen boxes met lately.
pub struct WalledMatching<const N: usize> {
    floors: AHashMap<Bits<N>, Floor>,
    bytes: usize,
}

struct Floor {
    lone_box: LoneBox,
    distances: Distances,
    /// The last matching on this floor, from which the next is repaired.
    assignment: Assignment,
    stands: Vec<Option<Stand>>,
    _lease: Lease,
}

impl<const N: usize> Default for WalledMatching<N> {
    fn default() -> Self {
        Self { floors: AHashMap::new(), bytes: 0 }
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
            let lone_box = LoneBox::new(board.frame, &floor, &board.live);
            meter.spend(2 * lone_box.work())?;
            let ends = |goal| lone_box.stands_at(goal);
            let distances = Distances::between(&lone_box, Way::Push, &goals, ends, meter)?;
            let _lease = meter.memory().lease(lone_box.bytes())?;
            self.bytes += lone_box.bytes() + 2 * lone_box.stand_count() * goals.len();
            let (assignment, stands) = (Assignment::new(goals.len()), vec![None; goals.len()]);
            self.floors.insert(*frozen, Floor { lone_box, distances, assignment, stands, _lease });
        }
        let Floor { lone_box, distances, assignment, stands, .. } =
            self.floors.get_mut(frozen).expect("added above");
        for (row, cell) in (position.boxes - *frozen).iter().enumerate() {
            let stand = Some(lone_box.stand(cell, position.player));
            if std::mem::replace(&mut stands[row], stand) != stand {
                assignment.release(row);
            }
        }
        let (costs, mut looks) = (|row: usize| distances.from(stands[row].expect("set above")), 0);
        let matched = assignment.complete(costs, &mut looks);
        meter.spend(3 * looks + 10 * stands.len() as Work + 40)?;
        let cost = |row| assignment.column_of(row).map(|column| Cost::from(costs(row)[column]));
        Ok(if matched { (0..stands.len()).map(cost).sum() } else { None })
    }
}
