//! The default way to solve a level: any good solution, as soon as possible.

use super::exact::{Proof, Prover};
use super::optimize::polish;
use super::portfolio::{Answer, Lineup, Portfolio};
use super::position::Way;
use super::solve::Findings;
use super::tables::Tables;
use super::{Algorithm, Metric};
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Status, Stop};

/// What a proof of the fewest pushes may cost when nobody asked for one.
const PROOF_WORK: Work = 4 * MILLISECOND;
const LEAST_POLISH: Work = 20 * MILLISECOND;

pub fn find<'a, const N: usize>(
    tables: &'a Tables<'a, N>,
    lineup: Lineup,
    findings: &mut Findings,
    meter: &mut Meter,
) -> Result<Status, Stop> {
    if lineup == Lineup::All {
        match prove_if_small(tables, findings, meter) {
            Ok(None) | Err(Stop::Memory) => {}
            Ok(Some(status)) => return Ok(status),
            Err(stop) => return Err(stop),
        }
    }

    let mut portfolio = Portfolio::with_entrants(tables, lineup.entrants(tables.board));
    let answer = portfolio.finish(meter);
    findings.stats.counts += portfolio.counts();
    findings.stats.algorithm = portfolio.winner().unwrap_or(findings.stats.algorithm);
    drop(portfolio);
    let Answer::Solved(moves) = answer? else {
        return Ok(Status::Unsolvable);
    };
    let work = LEAST_POLISH.max(meter.spent() / 8);
    findings.best = Some(polish(tables.board, moves, work, meter));
    Ok(Status::Solved)
}

fn prove_if_small<'a, const N: usize>(
    tables: &'a Tables<'a, N>,
    findings: &mut Findings,
    meter: &mut Meter,
) -> Result<Option<Status>, Stop> {
    // Beyond this, a single expansion could cost more than the whole allowance.
    if N * tables.board.goals.len() > 4096 {
        return Ok(None);
    }
    let mut prover =
        Prover::new(tables, Algorithm::Bidirectional, Metric::Pushes, Way::Push, meter)?;
    let proof = prover.advance(PROOF_WORK, meter);
    (findings.stats.counts, findings.lower_bound) = (prover.counts(), prover.lower_bound());
    let Some(proof) = proof? else {
        return Ok(None);
    };
    findings.stats.algorithm = Algorithm::Bidirectional.name();
    let Proof::Shortest { moves, cost } = proof else {
        return Ok(Some(Status::Unsolvable));
    };
    findings.lower_bound = cost;
    findings.best = Some(polish(tables.board, moves, meter.spent().min(PROOF_WORK), meter));
    Ok(Some(Status::Solved))
}
