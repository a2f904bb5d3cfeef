//! Solves the level afresh, or a long stretch of its best solution, by one lane at a time.
//!
//! The optimiser changes a few boxes at once, so it cannot send all of them by another route, or
//! fill the goals in another order. A new solution can, once it has been polished in its turn.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::params::AfreshParams;
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter};
use crate::search::outcome::{Counts, Stop};
use crate::search::scheduler::attempt_work;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::position::Position;
use crate::sokoban::fast::{FastSearch, LaneTables, Lineup};
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, polish};

pub struct AfreshSearch<'a, const N: usize> {
    lanes: &'a LaneTables<'a, N>,
    params: &'a AfreshParams,
    random: ChaCha8Rng,
    attempts: u64,
    /// The pushes of the solution that it last worked on, and how many attempts that has had.
    stall: (usize, u32),
    pub counts: Counts,
}

impl<'a, const N: usize> AfreshSearch<'a, N> {
    pub fn new(lanes: &'a LaneTables<'a, N>, params: &'a AfreshParams, seed: u64) -> Self {
        Self {
            lanes,
            params,
            random: ChaCha8Rng::seed_from_u64(seed),
            attempts: 0,
            stall: (0, 0),
            counts: Counts::default(),
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.stall.1 >= self.params.most_attempts
    }

    /// Makes one attempt on `best`, which cannot be paused but ends once it `is_unwanted`.
    pub fn attempt(
        &mut self,
        best: &mut Incumbent<N>,
        is_unwanted: &dyn Fn() -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, params, count) = (best.board, self.params, best.legs().len());
        self.stall = (count, if self.stall.0 == count { self.stall.1 + 1 } else { 1 });
        let length =
            (count as f64 * params.stretches.choose(&mut self.random).unwrap_or(&1.0)) as usize;
        let length = length.min(count);
        // A stretch that would stick out is moved in, so the two ends get their share.
        let first =
            self.random.random_range(0..=count).saturating_sub(length / 2).min(count - length);
        let (start, end) = (best.position_after(first), best.position_after(first + length));
        if start.boxes == end.boxes {
            return Ok(());
        }
        let player = if first + length == count { Cell::ANYWHERE } else { end.player };
        meter.spend(4 * board.push_graph.work())?;
        let part = Board::of_parts(
            board.frame,
            board.floor,
            start,
            Position { player, ..end },
            self.random.random(),
        );
        let lanes = self.lanes.for_part(&part);

        let Some(moves) = self.solve(&lanes, is_unwanted, meter)? else { return Ok(()) };
        let counted = |moves| Incumbent::new(&part, Metric::Pushes, moves);
        let (mut found, mut work) = (counted(moves), params.shortest_attempt / 4);
        for slack in &params.slacks {
            if found.legs().len() as f64 > (1.0 + slack) * length as f64 || is_unwanted() {
                break;
            }
            found = counted(polish(found, work, lanes.optimize_params, meter));
            work *= 4;
        }
        best.replace(first..first + length, &found.pushes(), meter)?;
        Ok(())
    }

    fn solve<'b>(
        &mut self,
        lanes: &'b LaneTables<'b, N>,
        is_unwanted: &dyn Fn() -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let Some(&kind) = self.params.lanes.choose(&mut self.random) else {
            return Err(Stop::GaveUp);
        };
        let variant = self.random.random::<u16>().into();
        let (mut search, mut findings) =
            (FastSearch::new(lanes, Lineup::One(kind, variant)), Findings::default());
        self.attempts += 1;
        let until = meter.spent() + attempt_work(self.params.shortest_attempt, self.attempts);
        let mut ended = Ok(None);
        while ended == Ok(None) && meter.spent() < until && !is_unwanted() {
            ended = search.advance(MILLISECOND, &mut findings, meter);
        }
        self.counts += findings.stats.counts;
        match ended {
            Ok(_) | Err(Stop::GaveUp) => Ok(findings.best),
            Err(stop) => Err(stop),
        }
    }
}
