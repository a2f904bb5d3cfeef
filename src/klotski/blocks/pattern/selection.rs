//! Chooses how many pieces a pattern database keeps, from a forecast of what each choice costs.

use super::bound::PatternBound;
use super::forecast::{Forecast, forecasts};
use super::table::{Abstraction, MOST_PIECES, WORDS};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::context::Context;
use crate::search::control::Work;
use crate::search::memory::Memory;
use crate::search::outcome::Stop;

/// The patterns of a board, from the one with no piece to the strongest.
pub struct Patterns<'a> {
    board: &'a BlockBoard,
    memory: &'a Memory,
    all: Vec<Pattern>,
}

/// The first few pieces of a board, with a forecast of their table's size and cost.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub pieces: usize,
    entries: f64,
    pub work: Work,
}

impl<'a> Patterns<'a> {
    pub fn new<'context: 'a>(
        board: &'a BlockBoard,
        context: &mut Context<'context>,
    ) -> Result<Self, Stop> {
        let mut most = (board.slots() - 1).min(MOST_PIECES);
        while board.packing.words(most) > WORDS {
            most -= 1;
        }
        let folding = if board.mirror.is_some() { 2.0 } else { 1.0 };
        // A class with goals is kept whole or not at all.
        let splits_goals =
            |pieces| board.goal_classes().any(|c| c.slots.start < pieces && pieces < c.slots.end);
        let all = (0..)
            .zip(forecasts(board, most, &mut context.meter)?)
            .filter(|&(pieces, _)| !splits_goals(pieces))
            .map(|(pieces, Forecast { positions, actions })| {
                let entries = positions / folding;
                Pattern { pieces, entries, work: (entries * (200.0 + 55.0 * actions)) as Work }
            });
        Ok(Self { board, memory: context.meter.memory(), all: all.collect() })
    }

    /// The strongest abstraction that keeps at most `pieces`.
    pub fn with_pieces(&self, pieces: usize) -> Abstraction {
        let pattern =
            self.all.iter().rfind(|pattern| pattern.pieces <= pieces).unwrap_or(&self.all[0]);
        Abstraction { board: self.board.abstraction(pattern.pieces), most_entries: usize::MAX }
    }

    /// The pattern to start with. The smallest pieces multiply the positions most and block least,
    /// so it drops them all, and more if it would still cost over `work`.
    pub fn first(&self, work: Work) -> Pattern {
        let board = self.board;
        let smallest = board.classes.last().map(|class| board.area(class));
        let is_dropped = |class: &&_| Some(board.area(class)) == smallest;
        let dropped = board.classes.iter().skip(board.goal_classes().count()).find(is_dropped);
        let pieces = dropped.map_or(usize::MAX, |class| class.slots.start);
        self.affordable(work).rfind(|pattern| pattern.pieces <= pieces).unwrap_or(self.all[0])
    }

    /// The patterns forecast to cost at most `work` and to fit in memory, from the weakest.
    pub fn affordable(&self, work: Work) -> impl DoubleEndedIterator<Item = Pattern> {
        let most = self.most_entries();
        self.all
            .iter()
            .copied()
            .filter(move |pattern| pattern.work <= work && pattern.entries <= most)
    }

    /// The bound of `pattern`. If its table turns out too large, that pattern and all above it are
    /// forgotten, and the next one down is tried.
    pub fn build(
        &mut self,
        mut pattern: Pattern,
        context: &mut Context,
    ) -> Result<(PatternBound, Pattern), Stop> {
        loop {
            match PatternBound::new(self.board, self.abstraction(pattern), context) {
                Err(Stop::Memory) if pattern.pieces > 0 => {
                    self.all.retain(|other| other.pieces < pattern.pieces);
                    let lower = self.affordable(pattern.work).next_back();
                    pattern = lower.unwrap_or(self.all[0]);
                }
                bound => return Ok((bound?, pattern)),
            }
        }
    }

    pub fn is_cached(&self, pattern: Pattern, context: &Context) -> bool {
        let abstraction = self.abstraction(pattern);
        context.cache.is_in_memory(&abstraction) || context.cache.is_on_disk(&abstraction)
    }

    fn abstraction(&self, pattern: Pattern) -> Abstraction {
        // A build is abandoned once it is far larger than its forecast.
        let overrun = 1e4 + 4.0 * pattern.entries;
        let most_entries = self.most_entries().min(overrun) as usize;
        Abstraction { most_entries, ..self.with_pieces(pattern.pieces) }
    }

    /// A table has to leave most of the memory to the search.
    fn most_entries(&self) -> f64 {
        const BYTES_PER_ENTRY: f64 = 64.0;
        self.memory.available() as f64 / 3.0 / BYTES_PER_ENTRY
    }
}
