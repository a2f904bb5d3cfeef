//! Joins Sokoban to the exact engines, for solutions that are proved shortest.

pub mod estimator;
pub mod moves;
pub mod pushes;

use self::moves::MoveProblem;
use self::pushes::PushProblem;
use super::board::Board;
use super::position::{Position, Way};
use super::route::Router;
use super::tables::Tables;
use super::{Algorithm, Metric};
use crate::grid::Direction;
use crate::search::astar::AStar;
use crate::search::bfs::Bfs;
use crate::search::bidirectional::Bidirectional;
use crate::search::control::{Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::idastar::IdaStar;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::{Bounded, Cost, Reversible};

/// What an exact search proved.
pub enum Proof {
    Shortest { moves: Vec<Direction>, cost: Cost },
    Unsolvable,
}

/// One resumable exact search of a board.
pub struct Prover<'a, const N: usize> {
    pub algorithm: Algorithm,
    board: &'a Board<N>,
    way: Way,
    engine: Box<dyn Engine<State = Position<N>> + Send + 'a>,
}

impl<'a, const N: usize> Prover<'a, N> {
    /// `algorithm` is one of the four exact ones. Only pushes can be counted with `Way::Pull`.
    pub fn new(
        tables: &'a Tables<'a, N>,
        algorithm: Algorithm,
        metric: Metric,
        way: Way,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let engine = match metric {
            Metric::Pushes => {
                let prune_corrals = way == Way::Push && algorithm != Algorithm::Bidirectional;
                engine(algorithm, PushProblem::new(tables, way, prune_corrals), meter)?
            }
            Metric::Moves => engine(algorithm, MoveProblem::new(tables), meter)?,
        };
        Ok(Self { algorithm, board: tables.board, way, engine })
    }

    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Proof>, Stop> {
        Ok(match self.engine.advance(work, meter)? {
            None => None,
            Some(Verdict::Unsolvable) => Some(Proof::Unsolvable),
            Some(Verdict::Shortest { mut path, cost }) => {
                if self.way == Way::Pull {
                    path.reverse();
                }
                Some(Proof::Shortest { moves: Router::new(self.board).follow(&path, meter)?, cost })
            }
        })
    }

    pub fn lower_bound(&self) -> Cost {
        self.engine.lower_bound()
    }

    pub fn counts(&self) -> Counts {
        self.engine.counts()
    }
}

fn engine<'a, P>(
    algorithm: Algorithm,
    problem: P,
    meter: &mut Meter,
) -> Result<Box<dyn Engine<State = P::State> + Send + 'a>, Stop>
where
    P: Bounded<State: Send> + Reversible + Send + 'a,
{
    Ok(match algorithm {
        Algorithm::Bfs => Box::new(Bfs::new(problem, meter)?),
        Algorithm::Bidirectional => Box::new(Bidirectional::new(problem, meter)?),
        Algorithm::AStar => Box::new(AStar::new(problem, meter)?),
        Algorithm::Ida => Box::new(IdaStar::new(problem, meter)?),
        Algorithm::Auto | Algorithm::Fess => unreachable!("not an exact engine"),
    })
}
