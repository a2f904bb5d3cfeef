//! Starts again from the best position that some lane has pushed to, with a whole new portfolio.
//!
//! What remains is a smaller level, in which frozen boxes are walls. So its tables are sharper, and
//! the lanes that work from the far end have something nearer to aim at. They also tend to prove at
//! once that a position is lost, where the lane that found it would go on trying.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lane::{BestTrails, LaneTables, SublevelLane};
use super::sublevel::{Sublevel, Subsolver, Verdict};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::scheduler::Share;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::deadlock::freeze;

/// From a lost position, the search goes back by a sixth of the trail.
const RETREAT_DIVISOR: usize = 6;

pub struct Remainder<'a, const N: usize> {
    solver: Subsolver<'a, N>,
    random: ChaCha8Rng,
}

impl<'a, const N: usize> Remainder<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>, seed: u64) -> Self {
        Self { solver: Subsolver::new(shared), random: ChaCha8Rng::seed_from_u64(seed) }
    }
}

impl<const N: usize> SublevelLane<N> for Remainder<'_, N> {
    fn name(&self) -> &'static str {
        "remainder"
    }

    fn share_and_delay(&self) -> (Share, Work) {
        let params = &self.solver.shared.params.remainder;
        (params.share, params.delay)
    }

    /// Goes further back along a lane's trail for as long as the remainder proves lost.
    fn step(
        &mut self,
        best_trails: BestTrails<N>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let (shared, began) = (self.solver.shared, meter.spent());
        let (board, params) = (shared.tables.board, &shared.params.remainder);
        meter.spend(board.push_graph.work())?;
        let Some(mut trail) = best_trails().choose(&mut self.random).cloned() else {
            return Ok(None);
        };
        let budget = began / params.divisor;
        let mut retreat = (self.random.random::<f64>().powi(3) * trail.len() as f64) as usize;
        while retreat + 1 < trail.len() && meter.spent() < began + budget {
            trail.truncate(trail.len() - retreat);
            let remainder = remainder_of(board, trail[trail.len() - 1]);
            match self.solver.solve(remainder, budget, meter)? {
                Verdict::Solved(pushes) => {
                    for push in pushes {
                        trail.push(board.after(Way::Push, &trail[trail.len() - 1].boxes, push));
                    }
                    return Router::new(board).try_follow(&trail, meter);
                }
                Verdict::Unsolvable => retreat = trail.len().div_ceil(RETREAT_DIVISOR),
                Verdict::Open => break,
            }
        }
        Ok(None)
    }

    fn counts(&self) -> Counts {
        self.solver.counts
    }
}

fn remainder_of<const N: usize>(board: &Board<N>, position: Position<N>) -> Sublevel<N> {
    let walls = freeze::frozen(board, position.boxes) & board.goals;
    Sublevel {
        floor: board.floor - walls,
        start: Position { boxes: position.boxes - walls, ..position },
        end: Position { boxes: board.goals - walls, player: Cell::ANYWHERE },
    }
}
