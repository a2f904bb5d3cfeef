//! Finds conflicts too large for any table, among the positions that a search is spending time on.
//!
//! It picks some boxes that seem to be in each other's way, and gives them the board to themselves
//! in a short [relaxed](super::relaxed) search. If that proves more penalty than is known, it drops
//! every box that the proof can do without, so that the conflict recurs as often as possible.
//! The idea is that of Rolling Stone's pattern searches (Junghanns and Schaeffer, 1998).

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::conflicts::{DEADLOCK, Lookup};
use super::database::Database;
use super::relaxed::{Advance, Relaxation, Relaxed};
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::Position;

/// The least work of one probe, and how often that may be doubled.
const LEAST_PROBE: Work = MILLISECOND / 5;
const MOST_PROBE_DOUBLINGS: u32 = 6;

pub struct Learner<'a, const N: usize> {
    board: &'a Board<N>,
    database: &'a Database<N>,
    random: ChaCha8Rng,
    lookup: Lookup<N>,
    debt: Work,
}

/// What a short search showed.
#[derive(Clone, Copy)]
pub struct Probe {
    pub penalty: Cost,
    /// A longer search would show no more.
    ended: bool,
    work: Work,
}

impl<'a, const N: usize> Learner<'a, N> {
    pub fn new(board: &'a Board<N>, database: &'a Database<N>, seed: u64) -> Self {
        let (random, lookup) = (ChaCha8Rng::seed_from_u64(seed), Lookup::default());
        Self { board, database, random, lookup, debt: 0 }
    }

    /// Grants the learner more `work`. Once that covers its last attempt, it looks for a conflict in
    /// `position`, so the positions that it tries are a fair sample of those that it is shown.
    pub fn keep_pace(
        &mut self,
        position: &Position<N>,
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.database.offer_sample(position);
        self.debt = self.debt.saturating_sub(work);
        if self.debt == 0 {
            let began = meter.spent();
            self.grow(position, meter)?;
            self.debt = meter.spent() - began;
        }
        Ok(())
    }

    /// Adds the nearest boxes to a suspect group until it shows a conflict or is too hard to search.
    pub fn grow(&mut self, position: &Position<N>, meter: &mut Meter) -> Result<(), Stop> {
        let (board, boxes) = (self.board, position.boxes);
        meter.spend(8 * flood_work(N))?;
        let corrals = board.frame.regions(board.floor - boxes - board.reach(position));
        let corral = corrals.choose(&mut self.random).filter(|_| self.random.random_bool(0.5));
        let mut group = match corral {
            Some(corral) => board.frame.beside(&corral) & boxes,
            None => boxes.iter().choose(&mut self.random).into_iter().collect(),
        };
        // Each doubling of the effort is half as likely, so all scales get the same share.
        let doublings = self.random.random::<u32>().trailing_zeros().min(MOST_PROBE_DOUBLINGS);
        let work = LEAST_PROBE << doublings;
        let near = board.frame.rings(group, board.floor).skip(1);
        let mut near = near.flat_map(|ring| (ring & boxes).iter());
        loop {
            if group.len() > 3 {
                let suspects = Position { boxes: group, ..*position };
                let Some(known) = self.known(&suspects, meter)? else { return Ok(()) };
                let probe = self.probe(&suspects, known + 1, work, meter)?;
                if probe.penalty > known {
                    return self.shrink(suspects, probe.work, work, meter);
                } else if !probe.ended {
                    return Ok(());
                }
            }
            let before = group;
            near.by_ref().take(1 + group.len() / 4).for_each(|cell| group.insert(cell));
            if group == before {
                return Ok(());
            }
        }
    }

    /// Drops boxes while the rest still have more penalty than is known, and records what is left.
    fn shrink(
        &mut self,
        mut group: Position<N>,
        proof: Work,
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for cell in group.boxes.iter() {
            let fewer = Position { boxes: group.boxes.without(cell), ..group };
            if let Some(known) = self.known(&fewer, meter)?
                && self.probe(&fewer, known + 1, 2 * proof + work / 4, meter)?.penalty > known
            {
                group = fewer;
            }
        }
        let penalty = self.probe(&group, DEADLOCK, 4 * proof + work, meter)?.penalty;
        if self.known(&group, meter)?.is_some_and(|known| penalty > known) {
            self.lookup.release();
            self.database.record(&group.boxes, self.board.reach(&group), penalty, meter);
        }
        Ok(())
    }

    fn known(&mut self, group: &Position<N>, meter: &mut Meter) -> Result<Option<Cost>, Stop> {
        Ok(self
            .database
            .conflict_set(group, &mut self.lookup, meter)?
            .map(|conflict_set| conflict_set.penalty))
    }

    /// Searches until the penalty is proved to be `enough`, or `work` is spent.
    pub fn probe(
        &self,
        group: &Position<N>,
        enough: Cost,
        work: Work,
        meter: &mut Meter,
    ) -> Result<Probe, Stop> {
        let began = meter.spent();
        meter.spend(1000)?;
        let mut search =
            Relaxed::new(self.board, self.database, Relaxation::RemoveBoxes, meter.memory())?;
        search.begin(group, 0, meter)?;
        loop {
            let (penalty, spent) = (search.penalty(), meter.spent() - began);
            if penalty >= enough || spent > work {
                return Ok(Probe { penalty, ended: false, work: spent });
            }
            if let Advance::Ended(penalty) = search.step(meter)? {
                return Ok(Probe { penalty, ended: true, work: spent });
            }
        }
    }
}
