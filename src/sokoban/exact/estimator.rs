//! The best lower bound on pushes that a level's tables give.

use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::bits::Cell;
use crate::sokoban::bound::matching::Matching;
use crate::sokoban::lone_box::UNREACHABLE;
use crate::sokoban::position::{Position, Way};
use crate::sokoban::tables::Tables;

pub struct Estimator<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    /// The matching of the node being expanded, from which each child's is one repair away.
    parent: Matching<N>,
    child: Matching<N>,
    scratch: Vec<(Cell, Cost)>,
}

impl<'a, const N: usize> Estimator<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, way: Way) -> Self {
        let (parent, child) = (Matching::new(tables.board), Matching::new(tables.board));
        Self { tables, way, parent, child, scratch: Vec::new() }
    }

    pub fn focus(&mut self, parent: &Position<N>, meter: &mut Meter) -> Result<(), Stop> {
        if parent.player != Cell::ANYWHERE
            && let Some(distances) = self.tables.distances(self.way, meter)?
        {
            self.parent.update(self.tables.board, distances, parent, meter)?;
        }
        Ok(())
    }

    /// `None` if the position is lost.
    pub fn pushes(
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
            let nearest =
                |cell| match board.nearest(way, board.lone_box.stand(cell, position.player)) {
                    UNREACHABLE => None,
                    distance => Some(Cost::from(distance)),
                };
            return Ok(position.boxes.iter().map(nearest).sum());
        };
        self.child.copy_from(&self.parent);
        let Some(matched) = self.child.update(board, distances, position, meter)? else {
            return Ok(None);
        };
        let Some(pairs) = self.tables.pairs(way, meter)? else {
            return Ok(Some(matched));
        };
        meter.spend(3 * position.boxes.len().pow(2) as u64)?;
        // Each step changes a box's colour, so all solutions have the parity of the matching.
        let raised = |paired: Cost| matched + paired.saturating_sub(matched).next_multiple_of(2);
        Ok(pairs.bound(board, position, &mut self.scratch).map(raised))
    }
}
