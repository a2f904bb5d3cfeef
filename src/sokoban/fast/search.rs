//! The default search: a short try at a proof, then the portfolio, then a little shortening.

use super::compartments::Compartments;
use super::lane::{LaneTables, SublevelLane};
use super::lane_config::LaneSet;
use super::portfolio::{Answer, FastPortfolio};
use super::remainder::Remainder;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Status, Stop};
use crate::sokoban::board::position::Way;
use crate::sokoban::exact::{ExactEngine, Proof, Prover};
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, Optimizer, polish};

/// With this few boxes a proof of the fewest pushes nearly always ends, so it gets more work.
const FEW_BOXES: usize = 4;
const PROOF_WORK_FOR_FEW: Work = 24 * MILLISECOND;

/// It can be paused, and finds the same solution wherever that happens.
pub struct FastSearch<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    lanes: LaneSet,
    portfolio: Option<FastPortfolio<'a, N>>,
    proof_counts: Counts,
    spent: Work,
}

impl<'a, const N: usize> FastSearch<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>, lanes: LaneSet) -> Self {
        Self { shared, lanes, portfolio: None, proof_counts: Counts::default(), spent: 0 }
    }

    /// Searches to the end, on all idle threads.
    pub fn finish(mut self, findings: &mut Findings, meter: &mut Meter) -> Result<Status, Stop> {
        self.search(None, findings, meter)?.ok_or(Stop::GaveUp)
    }

    /// Searches on this thread for about `work`. After a status or an error it must not be called again.
    pub fn advance(
        &mut self,
        work: Work,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<Option<Status>, Stop> {
        self.search(Some(work), findings, meter)
    }

    fn search(
        &mut self,
        work: Option<Work>,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<Option<Status>, Stop> {
        let (board, params, began) = (self.shared.tables.board, self.shared.params, meter.spent());
        if self.portfolio.is_none() && self.lanes == LaneSet::All {
            match self.prove_if_small(findings, meter) {
                Ok(None) | Err(Stop::Memory) => self.proof_counts = findings.stats.counts(),
                ended => return ended,
            }
        }
        let portfolio = self.portfolio.take().unwrap_or_else(|| self.start(meter.control().seed));
        let win = portfolio.advance(work.map(|it| it.saturating_sub(meter.spent() - began)), meter);
        findings.stats.set_counts(self.proof_counts + portfolio.counts());
        self.spent += meter.spent() - began;
        let Some((answer, winner)) = win? else {
            self.portfolio = Some(portfolio);
            return Ok(None);
        };
        findings.stats.algorithm = winner;
        let Answer::Solved(moves) = answer else { return Ok(Some(Status::Unsolvable)) };

        drop(portfolio);
        let found = Incumbent::new(board, Metric::Pushes, moves);
        let work = params.least_polish.max(self.spent / params.polish_divisor);
        findings.best = Some(polish(found, work, self.shared.optimize_params, meter));
        Ok(Some(Status::Solved))
    }

    fn start(&self, seed: u64) -> FastPortfolio<'a, N> {
        let shared = self.shared;
        let mut sublevel_lanes: Vec<Box<dyn SublevelLane<N>>> = Vec::new();
        if self.lanes == LaneSet::All {
            sublevel_lanes.extend(Compartments::new(shared).map(|it| Box::new(it) as _));
            sublevel_lanes.push(Box::new(Remainder::new(shared, seed)));
            sublevel_lanes.retain(|lane| lane.share_and_delay().0 > 0.0);
        }
        let direct_lanes = self.lanes.configs(shared.tables.board, shared.params);
        FastPortfolio::new(shared, direct_lanes, sublevel_lanes)
    }

    fn prove_if_small(
        &self,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<Option<Status>, Stop> {
        let LaneTables { tables, params, optimize_params, .. } = self.shared;
        if N * tables.board.goals.len() > params.largest_proof {
            return Ok(None);
        }
        let (engine, began) = (ExactEngine::Bidirectional, meter.spent());
        let mut prover = Prover::new(tables, engine, Metric::Pushes, Way::Push, meter)?;
        let has_few = tables.board.goals.len() <= FEW_BOXES;
        let work = if has_few { PROOF_WORK_FOR_FEW } else { params.proof_work };
        let proof = prover.advance(work, meter);
        findings.stats.set_counts(prover.counts());
        findings.lower_bound = prover.lower_bound();
        let (spent, bound) = (meter.spent() - began, findings.lower_bound);
        meter.control().trace(|| format!("{}: work {spent}, bound {bound}", engine.name()));
        let Some(proof) = proof? else {
            return Ok(None);
        };
        findings.stats.algorithm = engine.name();
        let Proof::Shortest { moves, cost } = proof else {
            return Ok(Some(Status::Unsolvable));
        };
        findings.lower_bound = cost;
        let proved = Incumbent::new(tables.board, Metric::Pushes, moves);
        let optimizer = Optimizer::new(proved, optimize_params);
        findings.best = Some(optimizer.polish_proved(Some(spent), meter));
        Ok(Some(Status::Solved))
    }
}
