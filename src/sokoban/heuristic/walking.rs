//! A lower bound on moves that counts the player's walks back from the goals to the next boxes.
//!
//! Give every floor square an *altitude*, with neighbours at most 1 apart. Whatever altitude the
//! player loses in pushing, he has to regain by walking, less what he may end up lower than he is
//! now. So each push can be charged 1 and the altitude that it loses, which is 0, 1 or 2 in all,
//! and the least matching at those costs is a lower bound for any altitudes. They are best where
//! most pushes go downhill, so a few are tried.

use super::costs::StepCosts;
use super::matching::{Distances, Matching};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};

/// How many single goals are tried as the lowest square, and how many box starts as the highest.
const SAMPLES: usize = 4;

pub struct WalkingBound<const N: usize> {
    altitudes: Vec<i32>,
    /// The lowest that the player can be after the last push.
    lowest_end: i32,
    distances: Distances,
    matching: Matching<N>,
}

impl<const N: usize> WalkingBound<N> {
    /// With the altitudes that give the start the highest bound.
    pub fn new(board: &Board<N>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut best: Option<(Option<Cost>, Self)> = None;
        for (squares, slope) in [(board.goals, 1), (board.start.boxes, -1)] {
            let singles = squares.iter().step_by(squares.len().div_ceil(SAMPLES).max(1));
            for centre in singles.map(Bits::only).chain([squares]) {
                let mut tried = Self::sloping_from(board, centre, slope, meter)?;
                let bound = tried.of(board, &board.start, meter)?;
                if best.as_ref().is_none_or(|(highest, _)| bound > *highest) {
                    best = Some((bound, tried));
                }
            }
        }
        Ok(best.expect("some altitudes were tried").1)
    }

    fn sloping_from(
        board: &Board<N>,
        centre: Bits<N>,
        slope: i32,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut altitudes = vec![0; board.frame.cells()];
        for (distance, ring) in (0..).zip(board.frame.rings(centre, board.floor)) {
            ring.iter().for_each(|cell| altitudes[cell.index()] = slope * distance);
        }
        meter.spend(board.push_graph.work())?;
        let (mut costs, mut lowest_end) = (StepCosts::uniform(board.frame, 1), None);
        for push in board.push_graph.all_steps(Way::Push) {
            let behind = board.frame.next(push.from, push.direction.opposite());
            let [before, after] = [behind, push.from].map(|cell| altitudes[cell.index()]);
            costs.set(Way::Push, push, (1 + before - after) as Cost);
            if board.goals.has(board.destination(push)) {
                lowest_end = Some(after.min(lowest_end.unwrap_or(after)));
            }
        }
        let distances = Distances::at_costs(board, Way::Push, &costs, meter)?;
        Ok(Self {
            altitudes,
            lowest_end: lowest_end.unwrap_or(0),
            distances,
            matching: Matching::new(board),
        })
    }

    /// `None` if the position is lost.
    pub fn of(
        &mut self,
        board: &Board<N>,
        position: &Position<N>,
        meter: &mut Meter,
    ) -> Result<Option<Cost>, Stop> {
        if position.boxes == board.goals {
            return Ok(Some(0));
        }
        let climb = self.lowest_end - self.altitudes[position.player.index()];
        let matched = self.matching.update(board, &self.distances, position, meter)?;
        Ok(matched.map(|matched| matched.saturating_add_signed(climb)))
    }
}
