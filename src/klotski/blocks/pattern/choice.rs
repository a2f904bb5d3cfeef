//! Chooses how many pieces a pattern database keeps, from a forecast of what each choice costs.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::table::Abstraction;
use super::{MOST_PIECES, WORDS};
use crate::klotski::blocks::board::Board;
use crate::klotski::blocks::floor::empty_floor;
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
}

impl Rung {
    const WORK_PER_ENTRY: f64 = 700.0;
    const BYTES_PER_ENTRY: f64 = 64.0;

    pub fn work(self) -> Work {
        (self.entries * Self::WORK_PER_ENTRY) as Work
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
            .zip(arrangements(board, most, meter)?)
            .filter(|&(pieces, _)| !splits_goals(pieces))
            .map(|(pieces, count)| Rung { pieces, entries: count / folding });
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

    /// Forgets a rung whose table did not fit, and all those above it.
    pub fn cut_at(&mut self, rung: Rung) {
        self.rungs.retain(|other| other.pieces < rung.pieces.max(1));
    }

    pub fn abstraction(&self, rung: Rung, memory: &Memory) -> Abstraction<'a> {
        let most_entries = Rung::most_entries(memory).min(1e4 + 10.0 * rung.entries) as usize;
        Abstraction { most_entries, ..self.with_pieces(rung.pieces) }
    }
}

/// About how many ways there are to lay the first 0, 1, ... `slots` pieces. This is Knuth's
/// estimate (1975): lay them at random, and average the product of the numbers of choices.
fn arrangements(board: &Board, slots: usize, meter: &mut Meter) -> Result<Vec<f64>, Stop> {
    const SAMPLES: u32 = 200;
    let mut random = ChaCha8Rng::seed_from_u64(meter.control().seed);
    let mut means = vec![0.0; slots + 1];
    means[0] = 1.0;
    let mut clear = Vec::new();
    for _ in 0..SAMPLES {
        let (mut floor, mut product) = (empty_floor(board.atlas), 1.0);
        let pieces =
            board.classes.iter().flat_map(|class| (1..=class.slots.len()).map(move |n| (class, n)));
        for (mean, (class, nth)) in means[1..].iter_mut().zip(pieces) {
            let spots = board.atlas.tracks[class.track].spots.clone();
            meter.spend(3 * spots.len() as Work)?;
            clear.clear();
            clear.extend(spots.filter(|&spot| floor.is_clear(spot)));
            if clear.is_empty() {
                break;
            }
            floor.toggle(clear[random.random_range(..clear.len())]);
            product *= clear.len() as f64 / nth as f64;
            *mean += product / f64::from(SAMPLES);
        }
    }
    // Where no sample got that far, nothing is known.
    Ok(means.into_iter().map(|mean| if mean > 0.0 { mean } else { f64::INFINITY }).collect())
}
