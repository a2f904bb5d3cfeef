//! Solves the level afresh, or a long stretch of its best solution, by one lane at a time.
//!
//! The optimiser changes a few boxes at once, so it cannot send all of them by another route, or
//! fill the goals in another order. A new solution can, once it has been polished in its turn.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::scheduler::attempt_work;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::position::Position;
use crate::sokoban::fast::{FastSearch, LaneKind, LaneSet, LaneTables};
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;
use crate::sokoban::optimize::{Incumbent, polish};

/// Each attempt runs one of these.
const KINDS: [LaneKind; 4] =
    [LaneKind::Plan, LaneKind::Aim, LaneKind::AimBackward, LaneKind::Converge];
const SHORTEST_ATTEMPT: Work = 120 * MILLISECOND;
/// It gives up after this many attempts on a solution of one length.
const MOST_ATTEMPTS: u32 = 1024;
/// The parts of the best solution that an attempt may replace.
const STRETCHES: [f64; 4] = [1.0, 1.0, 0.6, 0.3];
/// A new solution is optimised for longer while it exceeds the stretch by less than the next of these.
const SLACKS: [f64; 2] = [0.12, 0.04];

pub struct AfreshSearch<'a, const N: usize> {
    lanes: &'a LaneTables<'a, N>,
    random: ChaCha8Rng,
    attempts: u64,
    /// The pushes of the solution that it last worked on, and how many attempts that has had.
    stall: (usize, u32),
    pub counts: Counts,
}

impl<'a, const N: usize> AfreshSearch<'a, N> {
    pub fn new(lanes: &'a LaneTables<'a, N>, seed: u64) -> Self {
        Self {
            lanes,
            random: ChaCha8Rng::seed_from_u64(seed),
            attempts: 0,
            stall: (0, 0),
            counts: Counts::default(),
        }
    }

    pub fn has_given_up(&self) -> bool {
        self.stall.1 >= MOST_ATTEMPTS
    }

    /// Makes one attempt on `best`, which cannot be paused.
    pub fn attempt(&mut self, best: &mut Incumbent<N>, meter: &mut Meter) -> Result<(), Stop> {
        let (board, count) = (best.board, best.legs().len());
        self.stall = (count, if self.stall.0 == count { self.stall.1 + 1 } else { 1 });
        let length = (count as f64 * STRETCHES.choose(&mut self.random).unwrap_or(&1.0)) as usize;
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

        let Some(moves) = self.solve(&lanes, meter)? else { return Ok(()) };
        let counted = |moves| Incumbent::new(&part, Metric::Pushes, moves);
        let (mut found, mut work) = (counted(moves), SHORTEST_ATTEMPT / 4);
        for slack in SLACKS {
            if found.legs().len() as f64 > (1.0 + slack) * length as f64 {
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
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let kind = *KINDS.choose(&mut self.random).expect("there are some");
        let variant = self.random.random::<u16>().into();
        let (mut search, mut findings) =
            (FastSearch::new(lanes, LaneSet::One(kind, variant)), Findings::default());
        self.attempts += 1;
        let until = meter.spent() + attempt_work(SHORTEST_ATTEMPT, self.attempts);
        let mut ended = Ok(None);
        while ended == Ok(None) && meter.spent() < until {
            ended = search.advance(MILLISECOND, &mut findings, meter);
        }
        self.counts += findings.stats.counts();
        match ended {
            Ok(_) | Err(Stop::GaveUp) => Ok(findings.best),
            Err(stop) => Err(stop),
        }
    }
}
