//! The guide that steers boxes onto given squares, in no set order, keeping the board open.

use super::guide::{Candidate, Guide, Score, View, advise, by_box};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::bits::{Bits, Cell};
use crate::sokoban::board::Board;
use crate::sokoban::bound::assignment::Price;
use crate::sokoban::bound::matching::{Distances, Matching};
use crate::sokoban::lone_box::UNREACHABLE;
use crate::sokoban::position::{Position, Way};

const REGIONS: usize = 0;
const PROGRESS: usize = 1;
const DISTANCE: usize = 5;

/// What counts as progress, after having few regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ranking {
    /// More boxes on the mark, then less distance.
    Placed,
    /// More boxes on the mark, then fewer of the rest against a wall or a box.
    Roomy,
    /// Less distance.
    Near,
}

pub struct Aim<'a, const N: usize> {
    board: &'a Board<N>,
    mark: Bits<N>,
    ranking: Ranking,
    /// If no move weighs anything, each cell is a greedy search.
    weighted: bool,
    distances: Distances,
    matching: Matching<N>,
    by_walls: Bits<N>,
}

impl<'a, const N: usize> Aim<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        way: Way,
        mark: Bits<N>,
        variant: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let ranking = [Ranking::Placed, Ranking::Near, Ranking::Roomy][variant as usize % 3];
        let ends = |cell| board.lone_box.stands_at(cell);
        let distances = Distances::between(&board.lone_box, way, &mark, ends, meter)?;
        let by_wall = |&cell: &Cell| board.sides_in(cell, &board.floor).size() < 4;
        let by_walls = board.floor.iter().filter(by_wall).collect();
        Ok(Self {
            board,
            mark,
            ranking,
            weighted: variant % 2 == 1,
            distances,
            matching: Matching::new(board),
            by_walls,
        })
    }

    /// A position that cannot reach the mark may still meet the other search, so it only comes last.
    fn score(&self, boxes: &Bits<N>, regions: usize, distance: Option<Price>) -> Score {
        let Some(distance) = distance.filter(|&it| it < Price::from(UNREACHABLE / 2)) else {
            return Score::new([usize::MAX, 0, 0, 0, 0, regions]);
        };
        let (astray, distance) = (*boxes - self.mark, distance.max(0) as usize);
        let [second, third] = match self.ranking {
            Ranking::Placed => [astray.len(), 0],
            Ranking::Roomy => {
                [astray.len(), (astray & (self.by_walls | self.board.frame.beside(boxes))).len()]
            }
            Ranking::Near => [distance / 4, astray.len()],
        };
        Score::new([regions, second, third, 0, 0, distance])
    }
}

impl<const N: usize> Guide<N> for Aim<'_, N> {
    fn rate(
        &mut self,
        view: &View<N>,
        candidates: &mut Vec<Candidate>,
        meter: &mut Meter,
    ) -> Result<Score, Stop> {
        let (board, position) = (self.board, Position::within(view.boxes, &view.reach));
        let distance = self.matching.update(board, &self.distances, &position, meter)?;
        let distance = distance.map(|it| it as Price);
        let share =
            |cell, player| self.matching.share(&self.distances, board.lone_box.stand(cell, player));
        for (others, run) in by_box(&view.boxes, candidates) {
            let rest = distance.map(|all| all - share(run[0].motion.from, position.player));
            for Candidate { motion, score, weight, .. } in run {
                meter.spend(40 + 8 * N as u64)?;
                let distance = rest.map(|rest| rest + share(motion.to, motion.player));
                *score = self.score(&others.with(motion.to), motion.regions.into(), distance);
                *weight = u8::from(self.weighted);
            }
        }

        let own = self.score(&view.boxes, view.regions, distance);
        for feature in [REGIONS, PROGRESS, DISTANCE] {
            advise(candidates, |it| {
                (it.score.feature(feature) < own.feature(feature)).then_some(it.score)
            });
        }
        Ok(own)
    }

    fn cell(&self, score: Score) -> Score {
        score.keeping(&[REGIONS, PROGRESS])
    }
}
