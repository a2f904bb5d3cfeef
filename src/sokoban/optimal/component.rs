//! The components of the [anytime search](super::anytime), behind one interface.

use std::sync::Mutex;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::afresh::AfreshSearch;
use super::bounds::Bounds;
use super::packing::PackingSearch;
use super::params::{Params, Role};
use super::relaxed_bound::RelaxedBoundSearch;
use super::repriced::RepricedSearch;
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Status, Stop};
use crate::search::problem::Cost;
use crate::search::worker_pool::{self, lock};
use crate::sokoban::board::position::Way;
use crate::sokoban::exact::{ExactEngine, Proof, Prover};
use crate::sokoban::fast::{FastSearch, LaneTables, Lineup};
use crate::sokoban::findings::Findings;
use crate::sokoban::heuristic::database::WIDEST_BOARD;
use crate::sokoban::heuristic::learner::Learner;
use crate::sokoban::heuristic::relaxed::Relaxation;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, Listener, Optimizer};
use crate::sokoban::rules::Solution;
use crate::sokoban::tables::Tables;

/// All that components are made from.
#[derive(Clone, Copy)]
pub struct Toolkit<'a, const N: usize> {
    pub tables: &'a Tables<'a, N>,
    /// The default search has tables of its own, so that it finds what it would have found alone.
    pub lanes: &'a LaneTables<'a, N>,
    pub metric: Metric,
    pub params: &'a Params,
    /// Solutions whose stretches the optimiser may use.
    pub others: &'a [Solution],
    pub listener: Listener<'a>,
}

/// What a slice of work came to.
#[derive(Clone, Copy, Default)]
pub struct Report {
    pub counts: Counts,
    /// The component's own lower bound, if it has one.
    pub bound: Option<Cost>,
    /// It has nothing more to try. One that shortens will again, given a better solution.
    pub finished: bool,
    /// The exact engine that has settled the bounds, if one has.
    pub proved_by: Option<&'static str>,
}

pub trait Component: Send {
    /// Works for about `work`, and writes what it finds in `bounds`.
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop>;
}

impl<'a, const N: usize> Toolkit<'a, N> {
    /// `None` where the level has no use for the role.
    pub fn start(
        self,
        role: Role,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Option<Box<dyn Component + 'a>>, Stop> {
        let (tables, board) = (self.tables, self.tables.board);
        let is_backward = matches!(role, Role::AstarBackward | Role::RelaxedBackward);
        let way = if is_backward { Way::Pull } else { Way::Push };
        let engine = match role {
            Role::Bfs => ExactEngine::Bfs,
            Role::Bidirectional => ExactEngine::Bidirectional,
            Role::Astar | Role::AstarBackward => ExactEngine::AStar,
            Role::Ida => ExactEngine::Ida,
            Role::Fast => {
                let search = FastSearch::new(self.lanes, Lineup::All);
                return Ok(Some(Box::new(Finding(self, search, Findings::default()))));
            }
            Role::Afresh | Role::Study | Role::Repriced if const { N > WIDEST_BOARD } => {
                return Ok(None);
            }
            Role::Study => {
                return Ok(Some(Box::new(Study(tables, ChaCha8Rng::seed_from_u64(seed)))));
            }
            Role::Repriced => {
                return Ok(Some(Box::new(RepricedSearch::new(tables, &self.params.pricing, seed))));
            }
            Role::Afresh => {
                let search = AfreshSearch::new(self.lanes, &self.params.afresh, seed);
                return Ok(Some(Box::new(Afresh(self, search))));
            }
            Role::Optimize => return Ok(Some(Box::new(Shortening(self, None)))),
            // A lone box has no conflicts to learn, and so few positions that they can be searched.
            Role::Relaxed if board.goals.len() == 1 => ExactEngine::Bidirectional,
            Role::Relaxed | Role::RelaxedBackward | Role::Packing => {
                if const { N > WIDEST_BOARD } {
                    return Ok(None);
                }
                let Some(database) = tables.database(way, meter)? else { return Ok(None) };
                return Ok(Some(if role == Role::Packing {
                    let attempt = self.params.shortest_packing_attempt;
                    Box::new(Packing(
                        self,
                        PackingSearch::new(board, database, attempt, seed, meter)?,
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

impl<const N: usize> Component for Prover<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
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
        Ok(Report { counts, bound, finished, proved_by: finished.then_some(self.name()) })
    }
}

impl<const N: usize> Component for RelaxedBoundSearch<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let rising = self.advance(work, meter);
        lock(bounds).raise(self.lower_bound());
        let (counts, bound) = (self.counts(), self.lower_bound());
        Ok(Report { counts, bound, finished: !rising?, proved_by: None })
    }
}

impl<const N: usize> Component for RepricedSearch<'_, N> {
    fn run(&mut self, _: Work, bounds: &Mutex<Bounds>, meter: &mut Meter) -> Result<Report, Stop> {
        let finished = !self.attempt(bounds, meter)?;
        Ok(Report { counts: self.counts, finished, ..Report::default() })
    }
}

struct Packing<'a, const N: usize>(Toolkit<'a, N>, PackingSearch<'a, N>);

impl<const N: usize> Component for Packing<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(toolkit, search) = self;
        let to_beat = lock(bounds).upper_bound().unwrap_or(Cost::MAX);
        if let Some(moves) = search.advance(work, to_beat, meter)? {
            toolkit.offer(moves, bounds);
        }
        Ok(Report { counts: search.counts, ..Report::default() })
    }
}

struct Study<'a, const N: usize>(&'a Tables<'a, N>, ChaCha8Rng);

impl<const N: usize> Component for Study<'_, N> {
    fn run(&mut self, work: Work, _: &Mutex<Bounds>, meter: &mut Meter) -> Result<Report, Stop> {
        let (Self(tables, random), until) = (self, meter.spent() + work);
        let [pushes, pulls] =
            [tables.database(Way::Push, meter)?, tables.database(Way::Pull, meter)?];
        while meter.spent() < until {
            let began = meter.spent();
            for database in pushes.iter().chain(&pulls).flat_map(|first| first.stages()) {
                if let Some(position) = database.take_sample() {
                    Learner::new(tables.board, database, random.random()).grow(&position, meter)?;
                }
            }
            if meter.spent() == began {
                worker_pool::wait(meter)?;
                break;
            }
        }
        Ok(Report { finished: pushes.is_none(), ..Report::default() })
    }
}

struct Afresh<'a, const N: usize>(Toolkit<'a, N>, AfreshSearch<'a, N>);

impl<const N: usize> Component for Afresh<'_, N> {
    fn run(&mut self, _: Work, bounds: &Mutex<Bounds>, meter: &mut Meter) -> Result<Report, Stop> {
        let (Self(toolkit, search), best) = (self, lock(bounds).best.clone());
        let Some((_, moves)) = best else {
            return Ok(Report { finished: true, ..Report::default() });
        };
        let mut best = Incumbent::new(toolkit.tables.board, toolkit.metric, moves);
        search.attempt(&mut best, &|| lock(bounds).is_settled(), meter)?;
        toolkit.offer(best.moves().to_vec(), bounds);
        Ok(Report { counts: search.counts, finished: search.has_given_up(), ..Report::default() })
    }
}

struct Finding<'a, const N: usize>(Toolkit<'a, N>, FastSearch<'a, N>, Findings);

impl<const N: usize> Component for Finding<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(toolkit, search, findings) = self;
        let status = search.advance(work, findings, meter);
        // No solution has fewer moves than pushes, so the bound holds in both metrics.
        lock(bounds)
            .raise((status != Ok(Some(Status::Unsolvable))).then_some(findings.lower_bound));
        if let Some(moves) = findings.best.take() {
            toolkit.offer(moves, bounds);
        }
        let (finished, algorithm) = (status?.is_some(), findings.stats.algorithm);
        let proved = algorithm == ExactEngine::Bidirectional.name() && lock(bounds).is_settled();
        let (counts, proved_by) = (findings.stats.counts, proved.then_some(algorithm));
        Ok(Report { counts, bound: None, finished, proved_by })
    }
}

struct Shortening<'a, const N: usize>(Toolkit<'a, N>, Option<Optimizer<'a, N>>);

impl<const N: usize> Component for Shortening<'_, N> {
    fn run(
        &mut self,
        work: Work,
        bounds: &Mutex<Bounds>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(ref toolkit @ Toolkit { ref metric, .. }, ref mut optimizer) = *self;
        if let Some((length, moves)) = &lock(bounds).best
            && optimizer.as_ref().is_none_or(|own| *length < own.length().by(*metric).0)
        {
            *optimizer = Some(toolkit.optimizer(moves.clone()));
        }
        let Some(optimizer) = optimizer else {
            return Ok(Report { finished: true, ..Report::default() });
        };
        // A technique cannot be paused, so the last one may run over.
        let (until, mut more) = (meter.spent() + work, Ok(true));
        while more == Ok(true) && meter.spent() < until {
            more = optimizer.run_technique(Work::MAX, meter);
        }
        lock(bounds).offer(optimizer.length().by(*metric).0, optimizer.moves());
        Ok(Report { finished: !more?, ..Report::default() })
    }
}
