//! Counts how often each move has been tried, so that a search also tries the others.
//!
//! A level often has an area in which boxes can be shuffled for ever, and much of that shuffling is
//! advised. Every such position is new, but its moves are the same few. Raising a move's *penalty* each
//! time its count doubles leaves the turns to what has not been tried, elsewhere on the board.

use super::guide::{Candidate, DETOUR, Score};
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;

/// The penalty for each doubling of a move's tries.
const PER_DOUBLING: u8 = 3 * DETOUR;

pub struct MoveHistory {
    /// Counts by a hash of the move. A collision only changes a weight.
    tries: Arena<u16>,
    /// A move has a separate count for each value of this many leading features.
    context: usize,
}

impl MoveHistory {
    pub fn new<const N: usize>(
        board: &Board<N>,
        context: usize,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let len = (8 * board.live.len().pow(2)).next_power_of_two().min(1 << 16);
        Ok(Self { tries: Arena::filled(memory, len, 0)?, context })
    }

    pub fn bytes(&self) -> usize {
        self.tries.bytes()
    }

    pub fn note(&mut self, tried: &Candidate) {
        let place = self.place(tried);
        self.tries[place] = self.tries[place].saturating_add(1);
    }

    /// Gives moves their penalties. Advice that leads to a better cell, as
    /// told by its score, is always worth following.
    #[inline]
    pub fn weigh(&self, candidates: &mut [Candidate], is_better: impl Fn(Score) -> bool) {
        for candidate in candidates.iter_mut().filter(|it| it.weight > 0 || !is_better(it.score)) {
            candidate.penalty = Some(self.penalty(candidate));
        }
    }

    #[inline]
    pub fn penalty(&self, candidate: &Candidate) -> u8 {
        PER_DOUBLING * (1 + u32::from(self.tries[self.place(candidate)])).ilog2() as u8
    }

    #[inline]
    fn place(&self, Candidate { motion, score, .. }: &Candidate) -> usize {
        let mix = |key: u64, part: usize| scatter(key ^ part as u64);
        let squares = mix(0, motion.from.index() << 16 | motion.to.index());
        let key = (0..self.context).map(|place| score.feature(place)).fold(squares, mix);
        (key >> 48) as usize & (self.tries.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::board::bits::Cell;
    use crate::sokoban::fast::fess::macros::Macro;

    #[test]
    fn a_penalty_rises_as_its_tries_double_until_its_context_changes() {
        let board = Board::<1>::new(&"9#|#@$----.#|9#".parse().unwrap(), 1);
        let mut history = MoveHistory::new(&board, 1, &Memory::new(usize::MAX)).unwrap();
        let candidate = |to, first, second| {
            let (from, to, player) = (Cell(1), Cell(to), Cell(0));
            let motion =
                Macro { from, to, player, steps: 1, regions: 2, side: crate::grid::Direction::Up };
            let score = Score::new([first, second, 0, 0, 0, 0]);
            Candidate { score, ..Candidate::new(motion) }
        };
        let doublings = [(); 8].map(|()| {
            history.note(&candidate(2, 5, 1));
            history.penalty(&candidate(2, 5, 9)) / PER_DOUBLING
        });
        assert_eq!(doublings, [1, 1, 2, 2, 2, 2, 3, 3]);
        assert_eq!([candidate(3, 5, 1), candidate(2, 4, 1)].map(|it| history.penalty(&it)), [0, 0]);
    }
}
