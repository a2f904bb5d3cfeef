//! Solves a level that is cut from the real one, with a portfolio of its own.

use super::lane::LaneTables;
use super::lane_config::LaneSet;
use super::portfolio::{Answer, FastPortfolio};
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Step};
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::Incumbent;

/// A level cut from the real one: some of its floor, and other positions to begin and end in.
pub struct Sublevel<const N: usize> {
    pub floor: Bits<N>,
    pub start: Position<N>,
    pub end: Position<N>,
}

pub enum Verdict {
    Solved(Vec<Step>),
    Unsolvable,
    Open,
}

/// Gives each sublevel a new portfolio, with a seed of its own.
pub struct Subsolver<'a, const N: usize> {
    pub shared: &'a LaneTables<'a, N>,
    searches: u64,
    pub counts: Counts,
}

impl<'a, const N: usize> Subsolver<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>) -> Self {
        Self { shared, searches: 0, counts: Counts::default() }
    }

    pub fn solve(
        &mut self,
        Sublevel { floor, start, end }: Sublevel<N>,
        budget: Work,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        self.searches += 1;
        let seed = meter.control().seed.wrapping_add(self.searches);
        let board = &Board::of_parts(self.shared.tables.board.frame, floor, start, end, seed);
        meter.spend(6 * board.push_graph.work())?;
        if !board.hopeless.is_empty() {
            return Ok(Verdict::Unsolvable);
        }
        // The trace is of the level's own lanes.
        let mut quiet = meter.control().clone();
        quiet.tracer = None;
        let shared = &self.shared.for_part(board);
        let lanes = LaneSet::All.configs(board, shared.params);
        let portfolio = FastPortfolio::new(shared, lanes, Vec::new());
        let answer = meter.under(&quiet, |meter| portfolio.advance(Some(budget), meter))?;
        self.counts += portfolio.counts();
        match answer {
            Ok(Some((Answer::Solved(moves), _))) => {
                Ok(Verdict::Solved(Incumbent::new(board, Metric::Pushes, moves).pushes()))
            }
            Ok(Some((Answer::Unsolvable, _))) => Ok(Verdict::Unsolvable),
            Ok(None) | Err(Stop::Memory | Stop::GaveUp) => Ok(Verdict::Open),
            Err(stop) => Err(stop),
        }
    }
}
