//! Chooses how many pieces a pattern database keeps, from a forecast of what each choice costs.

use super::bound::PatternBound;
use super::forecast::{Forecast, forecasts};
use super::table::Abstraction;
use super::{MOST_PIECES, WORDS};
use crate::klotski::blocks::board::Board;
use crate::klotski::job::Job;
use crate::search::control::{Meter, Work};
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

/// The abstractions of a board, from the one with no piece to the strongest.
pub struct Ladder<'a> {
    board: &'a Board<'a>,
    rungs: Vec<Rung>,
}

#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub pieces: usize,
    /// A forecast of the size of the table.
    entries: f64,
    work: Work,
}

impl Rung {
    const BYTES_PER_ENTRY: f64 = 64.0;

    pub fn work(self) -> Work {
        self.work
    }

    /// A table has to leave most of the memory to the search.
    fn most_entries(memory: &Memory) -> f64 {
        memory.available() as f64 / 3.0 / Self::BYTES_PER_ENTRY
    }
}

impl<'a> Ladder<'a> {
    pub fn new(board: &'a Board<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut most = (board.slots() - 1).min(MOST_PIECES);
        while board.packing.words(most) > WORDS {
            most -= 1;
        }
        let folding = if board.mirror.is_some() { 2.0 } else { 1.0 };
        // A class with goals is kept whole or not at all.
        let splits_goals =
            |pieces| board.goal_classes().any(|c| c.slots.start < pieces && pieces < c.slots.end);
        let rungs = (0..)
            .zip(forecasts(board, most, meter)?)
            .filter(|&(pieces, _)| !splits_goals(pieces))
            .map(|(pieces, Forecast { positions, hops })| {
                let entries = positions / folding;
                Rung { pieces, entries, work: (entries * (200.0 + 55.0 * hops)) as Work }
            });
        Ok(Self { board, rungs: rungs.collect() })
    }

    /// The strongest that keeps no more than `pieces`.
    pub fn with_pieces(&self, pieces: usize) -> Abstraction<'a> {
        let rung = self.rungs.iter().rfind(|rung| rung.pieces <= pieces).unwrap_or(&self.rungs[0]);
        Abstraction { board: self.board.abstraction(rung.pieces), most_entries: usize::MAX }
    }

    /// The one to start with. The smallest pieces multiply the positions most and hinder least, so
    /// it drops them all, and more if it would still cost over `work`.
    pub fn first(&self, work: Work, memory: &Memory) -> Rung {
        let board = self.board;
        let smallest = board.classes.last().map(|class| board.area(class));
        let is_dropped = |class: &&_| Some(board.area(class)) == smallest;
        let dropped = board.classes.iter().skip(board.goal_classes().count()).find(is_dropped);
        let pieces = dropped.map_or(usize::MAX, |class| class.slots.start);
        self.affordable(work, memory).rfind(|rung| rung.pieces <= pieces).unwrap_or(self.rungs[0])
    }

    /// Those forecast to cost no more than `work`, and to fit, from the weakest.
    pub fn affordable(&self, work: Work, memory: &Memory) -> impl DoubleEndedIterator<Item = Rung> {
        let most = Rung::most_entries(memory);
        self.rungs.iter().copied().filter(move |rung| rung.work() <= work && rung.entries <= most)
    }

    /// The bound of `rung`. If its table turns out too large, that rung and all above it are
    /// forgotten, and the next one down is tried.
    pub fn build(
        &mut self,
        mut rung: Rung,
        job: &mut Job,
    ) -> Result<(PatternBound<'a>, Rung), Stop> {
        loop {
            match PatternBound::new(self.board, self.abstraction(rung, job.meter.memory()), job) {
                Err(Stop::Memory) if rung.pieces > 0 => {
                    self.rungs.retain(|other| other.pieces < rung.pieces);
                    let lower = self.affordable(rung.work, job.meter.memory()).next_back();
                    rung = lower.unwrap_or(self.rungs[0]);
                }
                bound => return Ok((bound?, rung)),
            }
        }
    }

    pub fn abstraction(&self, rung: Rung, memory: &Memory) -> Abstraction<'a> {
        let most_entries = Rung::most_entries(memory).min(1e4 + 4.0 * rung.entries) as usize;
        Abstraction { most_entries, ..self.with_pieces(rung.pieces) }
    }
}
