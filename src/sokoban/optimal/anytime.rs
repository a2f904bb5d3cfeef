//! An anytime search: a portfolio whose lanes raise the lower bound and shorten the best solution
//! until the two meet. When memory runs out, the largest lanes are dropped and the rest go on.

use std::sync::Mutex;

use super::bounds::Bounds;
use super::lanes::{Lane, LaneFactory, SliceResult};
use super::params::{LaneKind, LaneParams, Params};
use crate::search::control::{Control, MILLISECOND, Meter, Work};
use crate::search::outcome::{Status, Stop};
use crate::search::portfolio::{Account, LaneId, Portfolio, Slice};
use crate::search::problem::Cost;
use crate::search::runtime::{self, Driver};
use crate::search::scheduler::Share;
use crate::search::sync::lock;
use crate::sokoban::board::position::Way;
use crate::sokoban::exact::ExactEngine;
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;

const MOST_LANES: usize = 64;
/// The share of a lane that is added for an idle thread.
const SPARE_SHARE: Share = 1.0 / 16.0;
/// The optimiser can be exhausted at once on a small level, which an exact search would soon
/// settle, so shortening goes on for at least this long.
const LEAST_SHORTENING: Work = 50 * MILLISECOND;
/// After a proof the default search may finish, so that the result has no more moves than it would
/// give. It gets as much work as the proof took, and at least this.
const LEAST_FAST_FINISH: Work = 2000 * MILLISECOND;
/// How often a lane that runs out of memory is restarted, and the work that earns it one more restart.
const MOST_RESTARTS: u64 = 8;
const WORK_PER_RESTART: Work = 1000 * MILLISECOND;
/// The lanes that hold the most memory for what they achieve, in the order in which they are dropped.
const LARGE: [LaneKind; 3] = [LaneKind::Bidirectional, LaneKind::AstarBackward, LaneKind::Astar];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A proof, by whichever lanes get there.
    Prove,
    /// A proof by one exact engine alone.
    ProveBy(ExactEngine),
    /// A shorter solution. The search ends soon after the optimiser has nothing left to try.
    Shorten,
}

/// Searches for a shortest solution from what `findings` holds, and leaves there all that it found.
pub fn close_in<const N: usize>(
    factory: LaneFactory<N>,
    purpose: Purpose,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    let (board, metric) = (factory.tables.board, factory.metric);
    let parity = (metric == Metric::Pushes).then(|| board.parity(&board.start.boxes, Way::Push));
    let bounds = Mutex::new(Bounds::new(parity, findings.lower_bound));
    findings.best.take().into_iter().for_each(|moves| factory.offer(moves, &bounds));

    let start = |kind, seed, meter: &mut Meter| factory.start(kind, seed, meter);
    let search = AnytimeSearch::new(purpose, metric, factory.params, &bounds, &start);
    let (ended, last_work) = search.run(control, findings);
    let Bounds { best, lower_bound, unsolvable, .. } =
        bounds.into_inner().expect("no holder panics");
    findings.lower_bound = lower_bound;
    findings.best = best.map(|(length, moves)| match last_work {
        Some(spent) if length == lower_bound => {
            // The other count is worth a little more work, or all that it takes if it was asked for.
            let spent = (purpose != Purpose::Shorten).then_some(spent);
            factory.optimizer(moves).polish_proved(spent, &mut control.meter())
        }
        _ => moves,
    });
    ended.map(|()| if unsolvable { Status::Unsolvable } else { Status::Solved })
}

/// Starts a lane's search, with a seed. It hides the board's width, so this file is compiled once.
type Start<'a, 'b> =
    &'b (dyn Fn(LaneKind, u64, &mut Meter) -> Result<Option<Box<dyn Lane + 'a>>, Stop> + Sync);

struct AnytimeSearch<'a, 'b> {
    purpose: Purpose,
    metric: Metric,
    params: &'b Params,
    /// Threads that find every lane taken start these, in turn.
    spare: &'static [LaneKind],
    start: Start<'a, 'b>,
    bounds: &'b Mutex<Bounds>,
    portfolio: Mutex<Portfolio<LaneState<'a>>>,
}

struct LaneState<'a> {
    kind: LaneKind,
    share: Share,
    /// `None` before its first slice, while a thread runs it, and once it is dropped.
    search: Option<Box<dyn Lane + 'a>>,
    last_result: SliceResult,
    /// The best length when its last slice began.
    last_seen: Option<Cost>,
}

impl LaneState<'_> {
    fn new(kind: LaneKind, share: Share) -> Self {
        Self { kind, share, search: None, last_result: SliceResult::default(), last_seen: None }
    }
}

impl<'a, 'b> AnytimeSearch<'a, 'b> {
    fn new(
        purpose: Purpose,
        metric: Metric,
        params: &'b Params,
        bounds: &'b Mutex<Bounds>,
        start: Start<'a, 'b>,
    ) -> Self {
        use LaneKind::{Afresh, Packing, Study};
        let alone = |name| vec![LaneParams { name, ..LaneParams::default() }];
        let (lanes, spare): (_, &[_]) = match (purpose, metric) {
            (Purpose::Prove, Metric::Pushes) => {
                (&params.prove_pushes, &[Study, Study, Afresh, Packing])
            }
            (Purpose::Prove, Metric::Moves) => (&params.prove_moves, &[Study]),
            (Purpose::Shorten, Metric::Pushes) => (&params.shorten_pushes, &[Afresh]),
            (Purpose::Shorten, Metric::Moves) => (&params.shorten_moves, &[]),
            (Purpose::ProveBy(engine), _) => (&alone(LaneKind::of(engine)), &[]),
        };
        let mut portfolio = Portfolio::new(params.slicing);
        for (place, lane) in lanes.iter().filter(|it| it.share > 0.0).enumerate() {
            let delay = if place == 0 { 0 } else { params.head_start + lane.delay };
            portfolio.add(LaneState::new(lane.name, lane.share), delay);
        }
        Self { purpose, metric, params, spare, start, bounds, portfolio: Mutex::new(portfolio) }
    }

    /// Runs until the bounds meet, or the purpose is otherwise served, or a limit is reached. Also
    /// gives the work that it took, unless the default search did it all and has had its polish.
    fn run(self, control: &Control, findings: &mut Findings) -> (Result<(), Stop>, Option<Work>) {
        let (meter, lanes) = (&mut control.meter(), lock(&self.portfolio).ids().len());
        let threads = if self.spare.is_empty() { lanes } else { MOST_LANES };
        let ended = if self.is_settled() { Ok(()) } else { runtime::run(&self, threads, meter) };
        let ended = match ended {
            _ if self.is_settled() => Ok(()),
            // A lane that can settle the bounds is finished only for want of memory.
            Err(Stop::GaveUp) => Err(Stop::Memory),
            ended => ended,
        };
        let has_optimum = self.is_settled() && !lock(self.bounds).unsolvable;
        let portfolio = self.portfolio.into_inner().expect("no holder panics");
        findings.stats.add_counts(portfolio.counts());
        for account in portfolio.accounts() {
            let proved_by = account.lane.last_result.proved_by;
            findings.stats.algorithm = proved_by.unwrap_or(findings.stats.algorithm);
            control.trace(|| describe(account));
        }

        let (work, mut is_polished) = (portfolio.work(), false);
        let is_fast = |it: &LaneState| it.kind == LaneKind::Fast && self.metric == Metric::Pushes;
        for fast in portfolio.into_lanes().filter(is_fast).collect::<Vec<_>>() {
            is_polished |= fast.last_result.proved_by.is_some();
            if let Some(mut search) = fast.search.filter(|_| has_optimum) {
                let _stopped = search.run(work.max(LEAST_FAST_FINISH), self.bounds, meter);
            }
        }
        (ended, (!is_polished).then_some(work))
    }

    fn is_settled(&self) -> bool {
        lock(self.bounds).is_settled()
    }

    fn lower_and_upper_bound(&self) -> (Cost, Option<Cost>) {
        let bounds = lock(self.bounds);
        (bounds.lower_bound, bounds.upper_bound())
    }

    /// Runs a lane's search, which is started if need be, and settles the lane's account.
    fn run_lane(&self, Slice { lane: id, work }: Slice, meter: &mut Meter) -> Result<(), Stop> {
        let (kind, mut search, restarts) = {
            let account = &mut lock(&self.portfolio)[id];
            (account.lane.kind, account.lane.search.take(), account.tally.restarts)
        };
        let (began, before) = (meter.spent(), self.lower_and_upper_bound());
        let seed = meter.control().seed.wrapping_add((id.0 as u64) << 32);
        let result = (|| {
            if search.is_none() {
                search = (self.start)(kind, seed, meter)?;
            }
            let unneeded = Ok(SliceResult { finished: true, ..SliceResult::default() });
            search.as_mut().map_or(unneeded, |it| it.run(work, self.bounds, meter))
        })();

        let after @ (lower_bound, best) = self.lower_and_upper_bound();
        if after != before {
            let best = || best.map_or("none".to_owned(), |length| length.to_string());
            meter
                .control()
                .trace(|| format!("{}: bound {lower_bound}, best {}", kind.name(), best()));
        }
        let (portfolio, spent) = (&mut *lock(&self.portfolio), meter.spent() - began);
        portfolio[id].lane.last_seen = before.1;
        let is_established = portfolio[id].tally.work + spent > self.params.head_start;
        let own = result.ok().and_then(|result| result.bound);
        let factor = share_factor(kind, own, lower_bound, is_established);
        portfolio.charge(id, spent, portfolio[id].lane.share * factor);
        match result {
            // Another thread has dropped it in the meantime, to free memory.
            Ok(_) if portfolio[id].tally.restarts != restarts => {}
            Ok(result) => {
                let Account { lane, tally, .. } = &mut portfolio[id];
                lane.search = search.take_if(|_| !result.finished || kind.shortens());
                (lane.last_result, tally.run_counts) = (result, result.counts);
                if result.finished {
                    portfolio.finish(id);
                }
            }
            Err(Stop::GaveUp) => portfolio.finish(id),
            Err(Stop::Memory) => free_memory(portfolio, id),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// Finishes and wakes lanes to suit the `best` solution. Says whether shortening is over.
    fn follow_solution(&self, best: Option<Cost>) -> bool {
        let portfolio = &mut *lock(&self.portfolio);
        let may_end = self.purpose == Purpose::Shorten && portfolio.work() >= LEAST_SHORTENING;
        for id in portfolio.ids() {
            let (lane, is_finished) = (&portfolio[id].lane, portfolio[id].is_finished());
            match lane.kind {
                // A limit should leave a solution, but any will do for that.
                LaneKind::Fast if best.is_some() && lane.search.is_some() => portfolio.finish(id),
                kind if kind.shortens() && lane.last_seen != best => portfolio.wake(id),
                LaneKind::Optimize if is_finished && may_end => return true,
                _ => {}
            }
        }
        false
    }
}

impl<'a> Driver for AnytimeSearch<'a, '_> {
    type Lane = LaneState<'a>;
    type Answer = ();

    fn portfolio(&self) -> &Mutex<Portfolio<LaneState<'a>>> {
        &self.portfolio
    }

    fn run_slice(&self, slice: Slice, _: usize, meter: &mut Meter) -> Result<Option<()>, Stop> {
        self.run_lane(slice, meter)?;
        let expanded = lock(&self.portfolio).counts().expanded;
        let (lower_bound, best) = self.lower_and_upper_bound();
        meter.control().report(expanded, Some(lower_bound), best);
        Ok((self.is_settled() || self.follow_solution(best)).then_some(()))
    }

    /// Only once the other lanes have begun. Repricing joins too late to wait for.
    fn add_spare_lane(&self, portfolio: &mut Portfolio<LaneState<'a>>) -> bool {
        let count = portfolio.ids().len();
        let has_begun = |it: &Account<LaneState>| {
            it.tally.work > 0 || it.is_running() || it.lane.kind == LaneKind::Repriced
        };
        let adds =
            !self.spare.is_empty() && count < MOST_LANES && portfolio.accounts().all(has_begun);
        if adds {
            portfolio.add(LaneState::new(self.spare[count % self.spare.len()], SPARE_SHARE), 0);
        }
        adds
    }
}

/// What a lane's share is multiplied by, given how its `own` bound compares with the `best`. One
/// that lags is unlikely to finish the proof. Bidirectional search raises its bound the most
/// steadily, so it is likely to if it does not lag.
fn share_factor(kind: LaneKind, own: Option<Cost>, best: Cost, is_established: bool) -> Share {
    match own.map(|own| f64::from(own) < 0.75 * f64::from(best)) {
        Some(true) if is_established => 0.25,
        Some(false) if kind == LaneKind::Bidirectional => 2.0,
        _ => 1.0,
    }
}

/// Out of memory: drops the `starved` lane if it is a large one, and otherwise restarts it and drops
/// a large one. Forward A* is replaced by IDA*, whose memory is bounded.
fn free_memory(portfolio: &mut Portfolio<LaneState>, starved: LaneId) {
    portfolio.charge(starved, MILLISECOND, 1.0);
    let most_restarts = MOST_RESTARTS + portfolio[starved].tally.work / WORK_PER_RESTART;
    let is_alone = portfolio.ids().len() == 1;
    let holds_memory = |it: &Account<LaneState>| {
        it.lane.search.is_some() || (it.is_running() && !it.is_finished())
    };
    let find = |&kind| {
        portfolio.ids().find(|&id| portfolio[id].lane.kind == kind && holds_memory(&portfolio[id]))
    };
    let large = LARGE.iter().find_map(find);
    let large = large.filter(|_| !LARGE.contains(&portfolio[starved].lane.kind));
    for id in [starved].into_iter().chain(large) {
        let Account { lane, tally, .. } = &mut portfolio[id];
        tally.restart();
        (lane.search, lane.last_result) = Default::default();
        if lane.kind == LaneKind::Astar && !is_alone {
            lane.kind = LaneKind::Ida;
        } else if is_alone || LARGE.contains(&lane.kind) || tally.restarts > most_restarts {
            portfolio.finish(id);
        }
    }
}

fn describe(Account { lane, tally, .. }: &Account<LaneState>) -> String {
    let (name, expanded) = (lane.kind.name(), tally.counts().expanded);
    let bound = lane.last_result.bound.map_or(String::new(), |bound| format!(", bound {bound}"));
    format!("{name}: work {}, expanded {expanded}, restarts {}{bound}", tally.work, tally.restarts)
}
