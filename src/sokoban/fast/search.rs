//! The default search: a short try at a proof, then the portfolio, then a little shortening.

use super::compartments::Compartments;
use super::lane::LaneTables;
use super::lineup::Lineup;
use super::portfolio::{Answer, Portfolio};
use super::remainder::Remainder;
use super::scouted::WIDEST_PLAN;
use super::sideline::Sideline;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Status, Stop};
use crate::search::scheduler::Share;
use crate::sokoban::board::position::Way;
use crate::sokoban::exact::{ExactEngine, Proof, Prover};
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, Optimizer, polish};

/// It can be paused, and finds the same solution wherever that happens.
pub struct FastSearch<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    lineup: Lineup,
    portfolio: Option<Portfolio<'a, N>>,
    sidelines: Vec<Beside<'a, N>>,
    proof_counts: Counts,
    spent: Work,
}

struct Beside<'a, const N: usize> {
    sideline: Box<dyn Sideline<'a, N> + 'a>,
    /// Its work, relative to that of all the lanes.
    share: Share,
    /// The work that the lanes have to do before its next step.
    lead: Work,
}

impl<'a, const N: usize> FastSearch<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>, lineup: Lineup) -> Self {
        Self {
            shared,
            lineup,
            portfolio: None,
            sidelines: Vec::new(),
            proof_counts: Counts::default(),
            spent: 0,
        }
    }

    pub fn finish(mut self, findings: &mut Findings, meter: &mut Meter) -> Result<Status, Stop> {
        self.advance(Work::MAX, findings, meter)?.ok_or(Stop::GaveUp)
    }

    /// Searches for about `work`. After a status or an error it must not be called again.
    pub fn advance(
        &mut self,
        work: Work,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<Option<Status>, Stop> {
        let (board, params, began) = (self.shared.tables.board, self.shared.params, meter.spent());
        if self.portfolio.is_none() && self.lineup == Lineup::All {
            match self.prove_if_small(findings, meter) {
                Ok(None) | Err(Stop::Memory) => self.proof_counts = findings.stats.counts,
                ended => return ended,
            }
            if const { N <= WIDEST_PLAN } {
                self.add_sidelines(meter.control().seed);
            }
        }
        let until = began.saturating_add(work);
        let mut answer = self.search(until, findings, meter);
        while matches!(answer, Ok(None)) && meter.spent() < until {
            answer = self.search(until, findings, meter);
        }
        self.spent += meter.spent() - began;
        let moves = match answer? {
            None => return Ok(None),
            Some(Answer::Unsolvable) => return Ok(Some(Status::Unsolvable)),
            Some(Answer::Solved(moves)) => moves,
        };

        self.portfolio = None;
        let found = Incumbent::new(board, Metric::Pushes, moves);
        let work = params.least_polish.max(self.spent / params.polish_divisor);
        findings.best = Some(polish(found, work, self.shared.optimize_params, meter));
        Ok(Some(Status::Solved))
    }

    fn add_sidelines(&mut self, seed: u64) {
        let (shared, params) = (self.shared, self.shared.params);
        let mut add = |sideline, share, lead| {
            if share > 0.0 {
                self.sidelines.push(Beside { sideline, share, lead });
            }
        };
        if let Some(compartments) = Compartments::new(shared) {
            add(Box::new(compartments), params.compartments.share, params.compartments.delay);
        }
        add(Box::new(Remainder::new(shared, seed)), params.remainder.share, params.remainder.delay);
    }

    /// Runs the portfolio until a sideline is due, or else a step of that.
    fn search(
        &mut self,
        until: Work,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let (board, params, began) = (self.shared.tables.board, self.shared.params, meter.spent());
        let portfolio = self.portfolio.get_or_insert_with(|| {
            Portfolio::new(self.shared, self.lineup.entrants(board, params))
        });
        let (answer, winner) = match self.sidelines.iter_mut().min_by_key(|it| it.lead) {
            Some(Beside { sideline, share, lead: lead @ 0 }) => {
                let answer = sideline.step(portfolio, meter).map(|moves| moves.map(Answer::Solved));
                *lead = ((meter.spent() - began) as f64 / *share) as Work;
                (answer, Some(sideline.name()))
            }
            next => {
                let due = next.map_or(Work::MAX, |it| it.lead);
                let answer = portfolio.advance(due.min(until.saturating_sub(began)), meter);
                let spent = meter.spent() - began;
                self.sidelines.iter_mut().for_each(|it| it.lead = it.lead.saturating_sub(spent));
                (answer, portfolio.winner())
            }
        };
        let counts = self.proof_counts + portfolio.counts();
        findings.stats.counts =
            self.sidelines.iter().fold(counts, |all, it| all + it.sideline.counts());
        if let (Ok(Some(_)), Some(winner)) = (&answer, winner) {
            findings.stats.algorithm = winner;
        }
        answer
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
        let has_few = tables.board.goals.len() <= params.few_boxes;
        let work = if has_few { params.proof_work_for_few } else { params.proof_work };
        let proof = prover.advance(work, meter);
        (findings.stats.counts, findings.lower_bound) = (prover.counts(), prover.lower_bound());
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
