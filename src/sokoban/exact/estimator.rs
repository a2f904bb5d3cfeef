//! The best lower bounds on pushes that a level's tables give: a quick one and a dear one.

use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::bits::Cell;
use crate::sokoban::bound::conflicts::Lookup;
use crate::sokoban::bound::database::WIDEST_BOARD;
use crate::sokoban::bound::learner::Learner;
use crate::sokoban::bound::matching::Matching;
use crate::sokoban::bound::walls::WalledMatching;
use crate::sokoban::deadlock::freeze;
use crate::sokoban::frame::flood_work;
use crate::sokoban::position::{Position, Way};
use crate::sokoban::tables::Tables;

pub struct Estimator<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    /// The matching of the node being expanded, from which each child's is one repair away.
    parent: Matching<N>,
    child: Matching<N>,
    walled: WalledMatching<N>,
    lookup: Lookup<N>,
    learner: Option<Learner<'a, N>>,
    /// The work of quick bounds that has yet to be credited towards larger tables.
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
    pub fn quick(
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
    pub fn dear(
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
        learner.keep_pace(position, work / 4, meter)?;
        let (began, potential) = (meter.spent(), &database.potential);
        let tangle = database.tangle(position, &mut self.lookup, meter)?;
        self.unpaid += meter.spent() - began;
        let Some((tangle, height)) = tangle.zip(potential.height(&board.lone_box, position)) else {
            return Ok(None);
        };
        let tangled = (height + tangle.excess).saturating_sub(potential.floor());
        let tangled = with_parity(tangled, board.parity(&position.boxes, way));
        if way == Way::Pull {
            return Ok(Some(tangled));
        }
        meter.spend(flood_work(N))?;
        let frozen = freeze::frozen(board, position.boxes);
        if !frozen.is_subset(&board.goals) {
            return Ok(None);
        } else if frozen.is_empty() {
            return Ok(Some(tangled));
        }
        Ok(self.walled.bound(board, position, &frozen, meter)?.map(|walled| walled.max(tangled)))
    }
}

/// The least number from `bound` up that has the same parity as `parity`.
pub fn with_parity(bound: Cost, parity: Cost) -> Cost {
    bound + ((bound ^ parity) & 1)
}
