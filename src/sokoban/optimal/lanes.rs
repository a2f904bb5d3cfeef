//! The lanes of the [anytime search](super::anytime), behind one interface.

use std::sync::Mutex;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::afresh::AfreshSearch;
use super::bounds::Bounds;
use super::packing::PackingSearch;
use super::params::{LaneKind, Params};
use super::relaxed_bound::RelaxedBoundSearch;
use super::repriced::RepricedSearch;
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Status, Stop};
use crate::search::problem::Cost;
use crate::search::sync::lock;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::exact::{ExactEngine, Proof, Prover};
use crate::sokoban::fast::{FastSearch, LaneSet, LaneTables};
use crate::sokoban::findings::Findings;
use crate::sokoban::heuristic::database::{Database, WIDEST_BOARD};
use crate::sokoban::heuristic::learner::Learner;
use crate::sokoban::heuristic::relaxed::Relaxation;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, Listener, Optimizer};
use crate::sokoban::rules::Solution;
use crate::sokoban::tables::Tables;

const SHORTEST_PACKING_ATTEMPT: Work = 20 * MILLISECOND;

/// All that lanes are made from.
#[derive(Clone, Copy)]
pub struct LaneFactory<'a, const N: usize> {
    pub tables: &'a Tables<'a, N>,
    /// The default search has tables of its own, so that it finds what it would have found alone.
    pub lanes: &'a LaneTables<'a, N>,
    pub metric: Metric,
    pub params: &'a Params,
    /// Solutions whose stretches the optimiser may use.
    pub others: &'a [Solution],
    pub listener: Listener<'a>,
}

/// The state of a lane after a slice.
#[derive(Clone, Copy, Default)]
pub struct SliceResult {
    pub counts: Counts,
    /// The lane's own lower bound, if it has one.
    pub bound: Option<Cost>,
    /// Exhausted. A lane that shortens resumes when there is a better solution.
    pub finished: bool,
    /// The exact engine that has settled the bounds, if one has.
    pub proved_by: Option<&'static str>,
}

pub trait Lane: Send {
    /// Works for about `work`, and writes what it finds in `bounds`.
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop>;
}

impl<'a, const N: usize> LaneFactory<'a, N> {
    /// `None` where the level has no use for that kind.
    pub fn start(
        self,
        kind: LaneKind,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Option<Box<dyn Lane + 'a>>, Stop> {
        let (tables, board) = (self.tables, self.tables.board);
        let is_backward = matches!(kind, LaneKind::AstarBackward | LaneKind::RelaxedBackward);
        let way = if is_backward { Way::Pull } else { Way::Push };
        let engine = match kind {
            LaneKind::Bfs => ExactEngine::Bfs,
            LaneKind::Bidirectional => ExactEngine::Bidirectional,
            LaneKind::Astar | LaneKind::AstarBackward => ExactEngine::AStar,
            LaneKind::Ida => ExactEngine::Ida,
            LaneKind::Fast => {
                let search = FastSearch::new(self.lanes, LaneSet::All);
                return Ok(Some(Box::new(FirstSolution(self, search, Findings::default()))));
            }
            LaneKind::Afresh | LaneKind::Study | LaneKind::Repriced if const { N > WIDEST_BOARD } =>
            {
                return Ok(None);
            }
            LaneKind::Study => {
                let random = ChaCha8Rng::seed_from_u64(seed);
                return Ok(Some(Box::new(Study { tables, random, last_sample: None })));
            }
            LaneKind::Repriced => {
                return Ok(Some(Box::new(RepricedSearch::new(tables, &self.params.pricing, seed))));
            }
            LaneKind::Afresh => {
                let search = AfreshSearch::new(self.lanes, seed);
                return Ok(Some(Box::new(Afresh(self, search))));
            }
            LaneKind::Optimize => return Ok(Some(Box::new(Shortening(self, None)))),
            // A lone box has no conflicts to learn, and so few positions that they can be searched.
            LaneKind::Relaxed if board.goals.len() == 1 => ExactEngine::Bidirectional,
            LaneKind::Relaxed | LaneKind::RelaxedBackward | LaneKind::Packing => {
                if const { N > WIDEST_BOARD } {
                    return Ok(None);
                }
                let Some(database) = tables.database(way, meter)? else { return Ok(None) };
                return Ok(Some(if kind == LaneKind::Packing {
                    Box::new(Packing(
                        self,
                        PackingSearch::new(board, database, SHORTEST_PACKING_ATTEMPT, seed, meter)?,
                    ))
                } else {
                    Box::new(RelaxedBoundSearch::new(
                        board,
                        database,
                        Relaxation::RemoveBoxes,
                        meter,
                    )?)
                }));
            }
        };
        Ok(Some(Box::new(Prover::new(tables, engine, self.metric, way, meter)?)))
    }

    pub fn offer(&self, moves: Vec<Direction>, bounds: &Mutex<Bounds>) {
        let counted = Incumbent::new(self.tables.board, self.metric, moves);
        lock(bounds).offer(counted.length().by(self.metric).0, counted.moves());
        (self.listener)(counted.moves());
    }

    pub fn optimizer(&self, moves: Vec<Direction>) -> Optimizer<'a, N> {
        let incumbent = |moves| Incumbent::new(self.tables.board, self.metric, moves);
        let mut optimizer = Optimizer::new(incumbent(moves), self.lanes.optimize_params);
        let pushes = |other: &Solution| incumbent(other.directions().to_vec()).pushes();
        (optimizer.others, optimizer.listener) =
            (self.others.iter().map(pushes).collect(), self.listener);
        optimizer
    }
}

impl<const N: usize> Lane for Prover<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let proof = self.advance(work, meter);
        let mut bounds = lock(bounds);
        bounds.raise(Some(self.lower_bound()));
        match proof? {
            Some(Proof::Shortest { moves, cost }) => {
                bounds.offer(cost, &moves);
                bounds.raise(Some(cost));
            }
            Some(Proof::Unsolvable) => bounds.raise(None),
            None => {}
        }
        let (counts, bound, finished) =
            (self.counts(), Some(self.lower_bound()), bounds.is_settled());
        Ok(SliceResult { counts, bound, finished, proved_by: finished.then_some(self.name()) })
    }
}

impl<const N: usize> Lane for RelaxedBoundSearch<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let rising = self.advance(work, meter);
        lock(bounds).raise(self.lower_bound());
        let (counts, bound) = (self.counts(), self.lower_bound());
        Ok(SliceResult { counts, bound, finished: !rising?, proved_by: None })
    }
}

impl<const N: usize> Lane for RepricedSearch<'_, N> {
    fn run(
        &mut self,
        _: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let finished = !self.attempt(bounds, meter)?;
        Ok(SliceResult { counts: self.counts, finished, ..SliceResult::default() })
    }
}

struct Packing<'a, const N: usize>(LaneFactory<'a, N>, PackingSearch<'a, N>);

impl<const N: usize> Lane for Packing<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let Self(factory, search) = self;
        let to_beat = lock(bounds).upper_bound().unwrap_or(Cost::MAX);
        if let Some(moves) = search.advance(work, to_beat, meter)? {
            factory.offer(moves, bounds);
        }
        Ok(SliceResult { counts: search.counts, ..SliceResult::default() })
    }
}

/// Learns conflicts among positions that other lanes are expanding.
struct Study<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    random: ChaCha8Rng,
    /// It goes on with this while no lane offers another, since every attempt takes other boxes.
    last_sample: Option<(&'a Database<N>, Position<N>)>,
}

impl<const N: usize> Lane for Study<'_, N> {
    fn run(
        &mut self,
        work: Work,
        _: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let (tables, until) = (self.tables, meter.spent() + work);
        let Some(pushes) = tables.database(Way::Push, meter)? else {
            return Ok(SliceResult { finished: true, ..SliceResult::default() });
        };
        let stages = tables.database(Way::Pull, meter)?.into_iter().flat_map(Database::stages);
        let databases: Vec<_> = pushes.stages().chain(stages).collect();
        while meter.spent() < until {
            let first = self.random.random_range(0..databases.len());
            let mut in_turn = databases[first..].iter().chain(&databases[..first]);
            let sample = in_turn.find_map(|&it| Some((it, it.take_sample()?)));
            self.last_sample = sample.or(self.last_sample);
            let (database, position) = self.last_sample.unwrap_or((pushes, tables.board.start));
            Learner::new(tables.board, database, self.random.random()).grow(&position, meter)?;
        }
        Ok(SliceResult::default())
    }
}

struct Afresh<'a, const N: usize>(LaneFactory<'a, N>, AfreshSearch<'a, N>);

impl<const N: usize> Lane for Afresh<'_, N> {
    fn run(
        &mut self,
        _: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let (Self(factory, search), best) = (self, lock(bounds).best.clone());
        let Some((_, moves)) = best else {
            return Ok(SliceResult { finished: true, ..SliceResult::default() });
        };
        let mut best = Incumbent::new(factory.tables.board, factory.metric, moves);
        search.attempt(&mut best, meter)?;
        factory.offer(best.moves().to_vec(), bounds);
        Ok(SliceResult {
            counts: search.counts,
            finished: search.has_given_up(),
            ..SliceResult::default()
        })
    }
}

struct FirstSolution<'a, const N: usize>(LaneFactory<'a, N>, FastSearch<'a, N>, Findings);

impl<const N: usize> Lane for FirstSolution<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let Self(factory, search, findings) = self;
        // It may have to go on after a proof, which it could not if that had interrupted it.
        let status = meter.interrupted_by(None, |meter| search.advance(work, findings, meter));
        // No solution has fewer moves than pushes, so the bound holds in both metrics.
        lock(bounds)
            .raise((status != Ok(Some(Status::Unsolvable))).then_some(findings.lower_bound));
        if let Some(moves) = findings.best.take() {
            factory.offer(moves, bounds);
        }
        let (finished, algorithm) = (status?.is_some(), findings.stats.algorithm);
        let proved = algorithm == ExactEngine::Bidirectional.name() && lock(bounds).is_settled();
        let (counts, proved_by) = (findings.stats.counts(), proved.then_some(algorithm));
        Ok(SliceResult { counts, bound: None, finished, proved_by })
    }
}

struct Shortening<'a, const N: usize>(LaneFactory<'a, N>, Option<Optimizer<'a, N>>);

impl<const N: usize> Lane for Shortening<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<SliceResult, Stop> {
        let Self(ref factory @ LaneFactory { ref metric, .. }, ref mut optimizer) = *self;
        if let Some((length, moves)) = &lock(bounds).best
            && optimizer.as_ref().is_none_or(|own| *length < own.length().by(*metric).0)
        {
            *optimizer = Some(factory.optimizer(moves.clone()));
        }
        let Some(optimizer) = optimizer else {
            return Ok(SliceResult { finished: true, ..SliceResult::default() });
        };
        // A technique cannot be paused, so the last one may run over.
        let (until, mut more) = (meter.spent() + work, Ok(true));
        while more == Ok(true) && meter.spent() < until {
            more = optimizer.run_technique(Work::MAX, meter);
        }
        lock(bounds).offer(optimizer.length().by(*metric).0, optimizer.moves());
        Ok(SliceResult { finished: !more?, ..SliceResult::default() })
    }
}
