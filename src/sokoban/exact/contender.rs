//! The searches that take part in a [race](super::race), behind one interface.

use std::sync::Mutex;

use super::lifter::Lifter;
use super::packer::Packer;
use super::record::Record;
use super::{Proof, Prover};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::relay::lock;
use crate::sokoban::bound::database::WIDEST_BOARD;
use crate::sokoban::optimize::Optimiser;
use crate::sokoban::portfolio::{Answer, Portfolio};
use crate::sokoban::position::Way;
use crate::sokoban::tables::Tables;
use crate::sokoban::{Algorithm, Metric};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An exact engine, which raises the lower bound until it finds a solution.
    Prove(Algorithm, Way),
    /// Only raises the lower bound.
    Lift(Way),
    /// Finds a first solution.
    Find,
    /// Finds solutions close to the lower bound.
    Pack,
    /// Shortens the best solution.
    Shorten,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Prove(algorithm, _) => algorithm.name(),
            Self::Lift(_) | Self::Find | Self::Pack | Self::Shorten => "auto",
        }
    }
}

/// What a turn of work came to.
#[derive(Clone, Copy, Default)]
pub struct Report {
    pub counts: Counts,
    /// The contender's own lower bound, if it has one.
    pub bound: Option<Cost>,
    /// It has nothing more to try. A [`Role::Shorten`] will again, given a better solution.
    pub finished: bool,
}

pub trait Contender: Send {
    /// Works for about `work`, and writes what it finds in `record`.
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop>;
}

/// `None` where the level has no use for the role.
pub fn enter<'a, const N: usize>(
    role: Role,
    tables: &'a Tables<'a, N>,
    metric: Metric,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Contender + 'a>>, Stop> {
    let board = tables.board;
    Ok(Some(match role {
        Role::Prove(algorithm, way) => {
            Box::new(Prover::new(tables, algorithm, metric, way, meter)?)
        }
        Role::Lift(_) | Role::Pack => {
            if const { N > WIDEST_BOARD } {
                return Ok(None);
            }
            let way = if let Role::Lift(way) = role { way } else { Way::Push };
            match tables.database(way, meter)? {
                None => return Ok(None),
                Some(database) if role == Role::Pack => {
                    Box::new(Packing(tables, Packer::new(board, database, meter)?))
                }
                Some(database) => Box::new(Lifter::new(board, database, meter)?),
            }
        }
        Role::Find => Box::new(Finding(tables, metric, Portfolio::new(tables))),
        Role::Shorten => Box::new(Shortening(tables, metric, None)),
    }))
}

fn offer<const N: usize>(
    tables: &Tables<N>,
    metric: Metric,
    moves: Vec<Direction>,
    record: &Mutex<Record>,
) {
    let counted = Optimiser::new(tables.board, metric, moves);
    lock(record).offer(counted.length().by(metric).0, counted.moves());
}

impl<const N: usize> Contender for Prover<'_, N> {
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let proof = self.advance(work, meter);
        let mut record = lock(record);
        record.raise(Some(self.lower_bound()));
        match proof? {
            Some(Proof::Shortest { moves, cost }) => {
                record.offer(cost, &moves);
                record.raise(Some(cost));
            }
            Some(Proof::Unsolvable) => record.raise(None),
            None => {}
        }
        Ok(Report {
            counts: self.counts(),
            bound: Some(self.lower_bound()),
            finished: record.is_settled(),
        })
    }
}

impl<const N: usize> Contender for Lifter<'_, N> {
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let rising = self.advance(work, meter);
        lock(record).raise(self.lower_bound());
        Ok(Report { counts: self.counts(), bound: self.lower_bound(), finished: !rising? })
    }
}

struct Packing<'a, const N: usize>(&'a Tables<'a, N>, Packer<'a, N>);

impl<const N: usize> Contender for Packing<'_, N> {
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(tables, packer) = self;
        let to_beat = lock(record).upper_bound().unwrap_or(Cost::MAX);
        if let Some(moves) = packer.advance(work, to_beat, meter)? {
            offer(tables, Metric::Pushes, moves, record);
        }
        Ok(Report { counts: packer.counts, ..Report::default() })
    }
}

struct Finding<'a, const N: usize>(&'a Tables<'a, N>, Metric, Portfolio<'a, N>);

impl<const N: usize> Contender for Finding<'_, N> {
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(tables, metric, portfolio) = self;
        match portfolio.advance(work, meter)? {
            Some(Answer::Solved(moves)) => offer(tables, *metric, moves, record),
            Some(Answer::Unsolvable) => lock(record).raise(None),
            None => {}
        }
        Ok(Report {
            counts: portfolio.counts(),
            bound: None,
            finished: lock(record).best.is_some(),
        })
    }
}

struct Shortening<'a, const N: usize>(&'a Tables<'a, N>, Metric, Option<Optimiser<'a, N>>);

impl<const N: usize> Contender for Shortening<'_, N> {
    fn take_turn(
        &mut self,
        work: Work,
        record: &Mutex<Record>,
        meter: &mut Meter,
    ) -> Result<Report, Stop> {
        let Self(tables, metric, optimiser) = self;
        if let Some((length, moves)) = &lock(record).best
            && optimiser.as_ref().is_none_or(|own| *length < own.length().by(*metric).0)
        {
            *optimiser = Some(Optimiser::new(tables.board, *metric, moves.clone()));
        }
        let Some(optimiser) = optimiser else {
            return Ok(Report { finished: true, ..Report::default() });
        };
        // A technique cannot be paused, so the last one may run over.
        let (until, mut more) = (meter.spent() + work, Ok(true));
        while more == Ok(true) && meter.spent() < until {
            more = optimiser.take_turn(Work::MAX, meter);
        }
        lock(record).offer(optimiser.length().by(*metric).0, optimiser.moves());
        Ok(Report { finished: !more?, ..Report::default() })
    }
}
