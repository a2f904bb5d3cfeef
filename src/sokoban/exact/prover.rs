//! Runs one exact engine on a level, and turns its path into moves.

use super::problem::SokobanProblem;
use super::symmetry::Symmetry;
use crate::grid::Direction;
use crate::search::astar::AStar;
use crate::search::bfs::Bfs;
use crate::search::bidirectional::Bidirectional;
use crate::search::control::{Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::idastar::IdaStar;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::metric::Metric;
use crate::sokoban::tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExactEngine {
    Bfs,
    Bidirectional,
    AStar,
    Ida,
}

impl ExactEngine {
    /// Its name in results and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::AStar => "astar",
            Self::Ida => "ida",
        }
    }
}

/// What an exact search proved.
pub enum Proof {
    Shortest { moves: Vec<Direction>, cost: Cost },
    Unsolvable,
}

/// One resumable exact search of a board.
pub struct Prover<'a, const N: usize> {
    board: &'a Board<N>,
    algorithm: ExactEngine,
    way: Way,
    metric: Metric,
    engine: Box<dyn Engine<State = Position<N>> + Send + 'a>,
}

impl<'a, const N: usize> Prover<'a, N> {
    /// Only pushes can be counted with `Way::Pull`.
    pub fn new(
        tables: &'a Tables<'a, N>,
        algorithm: ExactEngine,
        metric: Metric,
        way: Way,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let problem = SokobanProblem::new(tables, metric, way, meter.memory());
        let engine: Box<dyn Engine<State = _> + Send> = match algorithm {
            ExactEngine::Bfs => Box::new(Bfs::new(problem, meter)?),
            ExactEngine::Bidirectional => Box::new(Bidirectional::new(problem, meter)?),
            ExactEngine::AStar => Box::new(AStar::new(problem, meter)?),
            ExactEngine::Ida => Box::new(IdaStar::new(problem, meter)?),
        };
        Ok(Self { board: tables.board, algorithm, way, metric, engine })
    }

    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Proof>, Stop> {
        Ok(match self.engine.advance(work, meter)? {
            None => None,
            Some(Verdict::Unsolvable) => Some(Proof::Unsolvable),
            Some(Verdict::Shortest { mut path, cost }) => {
                if self.way == Way::Pull {
                    path.reverse();
                }
                Symmetry::new(self.board, self.metric).make_playable(&mut path);
                Some(Proof::Shortest { moves: Router::new(self.board).follow(&path, meter)?, cost })
            }
        })
    }

    pub fn name(&self) -> &'static str {
        self.algorithm.name()
    }

    pub fn lower_bound(&self) -> Cost {
        self.engine.lower_bound()
    }

    pub fn counts(&self) -> Counts {
        self.engine.counts()
    }
}
