//! The best lower bounds on pushes that a level's tables give: a cheap one and an expensive one.

use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::freeze;
use crate::sokoban::heuristic::conflicts::Lookup;
use crate::sokoban::heuristic::database::WIDEST_BOARD;
use crate::sokoban::heuristic::learner::Learner;
use crate::sokoban::heuristic::matching::Matching;
use crate::sokoban::heuristic::walls::WalledMatching;
use crate::sokoban::tables::Tables;

/// The conflict learner's work, in percent of this search's.
const LEARNING_PERCENT: Work = 25;

pub struct Estimator<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    /// The matching of the node being expanded. Each child's is repaired from it.
    parent: Matching<N>,
    child: Matching<N>,
    walled: WalledMatching<N>,
    lookup: Lookup<N>,
    learner: Option<Learner<'a, N>>,
    /// Work not yet reported to the database, which builds larger tables as the searches spend
    /// more.
    unpaid: Work,
}

impl<'a, const N: usize> Estimator<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, way: Way) -> Self {
        let (parent, child) = (Matching::new(tables.board), Matching::new(tables.board));
        let (walled, lookup, learner, unpaid) = Default::default();
        Self { tables, way, parent, child, walled, lookup, learner, unpaid }
    }

    pub fn focus(&mut self, parent: &Position<N>, meter: &mut Meter) -> Result<(), Stop> {
        if parent.player != Cell::ANYWHERE
            && let Some(distances) = self.tables.distances(self.way, meter)?
        {
            self.parent.update(self.tables.board, distances, parent, meter)?;
        }
        Ok(())
    }

    /// The matching bound. `None` if the position is lost.
    pub fn cheap(
        &mut self,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        let (board, way) = (self.tables.board, self.way);
        if position.player == Cell::ANYWHERE {
            return Ok(Some(0));
        }
        let Some(distances) = self.tables.distances(way, meter)? else {
            meter.spend(10 * position.boxes.len() as u64)?;
            return Ok(board.sum_of_nearest(way, position));
        };
        let began = meter.spent();
        self.child.copy_from(&self.parent);
        let matched = self.child.update(board, distances, position, meter)?;
        self.unpaid += meter.spent() - began + 2 * flood_work(N);
        Ok(matched)
    }

    /// The better of the bounds from conflicts and from frozen boxes. `None` if the position is lost.
    pub fn expensive(
        &mut self,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        let (board, way) = (self.tables.board, self.way);
        if const { N > WIDEST_BOARD } {
            return Ok(Some(0));
        }
        let database = self.tables.database(way, meter)?;
        let Some(database) = database.filter(|_| position.player != Cell::ANYWHERE) else {
            return Ok(Some(0));
        };
        let (work, seed) = (std::mem::take(&mut self.unpaid), meter.control().seed);
        database.invest(board, work, meter)?;
        let learner = self.learner.get_or_insert_with(|| Learner::new(board, database, seed ^ 1));
        learner.keep_pace(position, work * LEARNING_PERCENT / 100, meter)?;
        let (began, potential) = (meter.spent(), &database.potential);
        let conflict_set = database.conflict_set(position, &mut self.lookup, meter)?;
        self.unpaid += meter.spent() - began;
        let Some((conflict_set, height)) =
            conflict_set.zip(potential.height(&board.push_graph, position))
        else {
            return Ok(None);
        };
        let with_conflicts = (height + conflict_set.penalty).saturating_sub(potential.dual_sum());
        let with_conflicts = with_parity(with_conflicts, board.parity(&position.boxes, way));
        if way == Way::Pull {
            return Ok(Some(with_conflicts));
        }
        meter.spend(flood_work(N))?;
        let frozen = freeze::frozen(board, position.boxes);
        if !frozen.is_subset(&board.goals) {
            return Ok(None);
        } else if frozen.is_empty() {
            return Ok(Some(with_conflicts));
        }
        Ok(self
            .walled
            .bound(board, position, &frozen, meter)?
            .map(|walled| walled.max(with_conflicts)))
    }
}

/// The least number from `bound` up that has the same parity as `parity`.
pub fn with_parity(bound: Cost, parity: Cost) -> Cost {
    bound + ((bound ^ parity) & 1)
}
