//! A level as a search problem, in either metric. Each state stands for all its
//! symmetric images (`symmetry.rs`).

use super::estimator::Estimator;
use super::moves::{self, MoveMetric};
use super::pushes;
use super::symmetry::Symmetry;
use crate::search::control::Meter;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;
use crate::search::problem::{Bounded, Cost, Estimate, Problem, Reversible, Successors};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::metric::Metric;
use crate::sokoban::tables::Tables;

pub struct SokobanProblem<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    /// `None` where only pushes count.
    moves: Option<MoveMetric<'a, N>>,
    estimator: Estimator<'a, N>,
    symmetry: Symmetry<'a, N>,
}

impl<'a, const N: usize> SokobanProblem<'a, N> {
    /// Only pushes can be counted with `Way::Pull`.
    pub fn new(tables: &'a Tables<'a, N>, metric: Metric, way: Way, memory: &Memory) -> Self {
        let moves = (metric == Metric::Moves).then(|| MoveMetric::new(tables, memory));
        let symmetry = Symmetry::new(tables.board, metric);
        Self { tables, way, moves, estimator: Estimator::new(tables, way), symmetry }
    }
}

impl<const N: usize> Problem for SokobanProblem<'_, N> {
    type State = Position<N>;

    fn unit_cost(&self) -> bool {
        self.moves.is_none()
    }

    fn start(&self) -> Position<N> {
        let board = self.tables.board;
        self.symmetry.canonical(if self.moves.is_some() {
            board.start
        } else {
            board.root(self.way)
        })
    }

    #[inline]
    fn is_goal(&self, position: &Position<N>) -> bool {
        self.tables.board.is_finished(self.way, position)
    }

    fn hash(&self, position: &Position<N>) -> u64 {
        self.tables.board.hash(position)
    }

    fn successors(
        &mut self,
        position: &Position<N>,
        out: &mut Successors<Position<N>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match &mut self.moves {
            Some(moves) => moves.successors(position, out, meter)?,
            None => pushes::expand(self.tables, self.way, position, out, meter)?,
        }
        self.symmetry.canonicalise(out, meter)
    }
}

impl<const N: usize> Reversible for SokobanProblem<'_, N> {
    fn goals(&mut self, out: &mut Successors<Position<N>>, meter: &mut Meter) -> Result<(), Stop> {
        debug_assert!(self.way == Way::Push);
        let goals = if self.moves.is_some() { moves::goals } else { pushes::goals };
        goals(self.tables.board, out, meter)?;
        self.symmetry.canonicalise(out, meter)
    }

    fn predecessors(
        &mut self,
        position: &Position<N>,
        out: &mut Successors<Position<N>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match &self.moves {
            Some(moves) => moves.predecessors(position, out, meter)?,
            None => pushes::expand(self.tables, Way::Pull, position, out, meter)?,
        }
        self.symmetry.canonicalise(out, meter)
    }
}

impl<const N: usize> Bounded for SokobanProblem<'_, N> {
    fn focus(&mut self, parent: &Position<N>, meter: &mut Meter) -> Result<(), Stop> {
        self.estimator.focus(parent, meter)
    }

    fn estimate(
        &mut self,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<Option<Estimate>, Stop> {
        let pushes = self.estimator.cheap(position, meter)?;
        let bound =
            self.moves.as_mut().map_or(Ok(pushes), |it| it.bound(position, pushes, meter))?;
        Ok(bound.map(Estimate::of))
    }

    fn refine(&mut self, position: &Position<N>, meter: &mut Meter) -> Result<Option<Cost>, Stop> {
        let pushes = self.estimator.expensive(position, meter)?;
        self.moves.as_ref().map_or(Ok(pushes), |it| it.with_walk(position, pushes, meter))
    }
}
