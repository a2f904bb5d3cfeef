//! Every legal move from a position, whether or not it loses the level.

use super::floor::{FloorGraph, GraphPosition, Square};
use crate::grid::Direction;
use crate::search::oracle::MoveList;
use crate::sokoban::metric::Metric;

/// What counts as one in a metric: a step of the player, or a walk and a push.
#[derive(Clone, Copy)]
pub struct Move {
    pub player: Square,
    /// Where the box on the player's new square is pushed to, if there is one.
    pub pushed_to: Option<Square>,
}

impl Move {
    /// The step that the player would take from `from`, if it is legal.
    #[inline]
    pub fn step(
        floor: &FloorGraph,
        boxes: &[u64],
        from: Square,
        direction: Direction,
    ) -> Option<Self> {
        let player = floor.next(from, direction);
        let pushed_to = player.is_in(boxes).then(|| floor.next(player, direction));
        let end = pushed_to.unwrap_or(player);
        (end != Square::WALL && !end.is_in(boxes)).then_some(Self { player, pushed_to })
    }

    #[inline]
    pub fn play(self, position: &mut GraphPosition) {
        position.player = self.player;
        if let Some(to) = self.pushed_to {
            self.player.toggle_in(&mut position.boxes);
            to.toggle_in(&mut position.boxes);
        }
    }

    fn letter(self, direction: Direction) -> char {
        let letter = direction.letter();
        if self.pushed_to.is_some() { letter.to_ascii_uppercase() } else { letter }
    }
}

/// Finds where the player can walk.
#[derive(Default)]
pub struct Walker {
    /// The player's region, nearest first.
    region: Vec<Square>,
    /// For each square of the region, the last step of a shortest walk to it.
    arrivals: Vec<Option<Direction>>,
    path: Vec<char>,
}

impl Walker {
    /// Lists the moves, named in LURD. Of equally short walks it takes the first in the order L, U,
    /// R, D.
    pub fn list_moves(
        &mut self,
        floor: &FloorGraph,
        position: &GraphPosition,
        metric: Metric,
        moves: &mut MoveList<Move>,
    ) {
        let steps = |from| {
            let step = move |way| Some((way, Move::step(floor, &position.boxes, from, way)?));
            Direction::ALL.into_iter().filter_map(step)
        };
        if metric == Metric::Moves {
            for (direction, one) in steps(position.player) {
                moves.push(one, |name| name.push(one.letter(direction)));
            }
            return;
        }
        self.explore(floor, position);
        for &from in &self.region {
            for (direction, one) in steps(from).filter(|(_, one)| one.pushed_to.is_some()) {
                self.path.push(one.letter(direction));
                let mut at = from;
                while let Some(way) = self.arrivals[at.index()].filter(|_| at != position.player) {
                    self.path.push(way.letter());
                    at = floor.next(at, way.opposite());
                }
                moves.push(one, |name| name.extend(self.path.drain(..).rev()));
            }
        }
    }

    /// The least square of the player's region, which represents the region.
    pub fn first_of_region(&mut self, floor: &FloorGraph, position: &GraphPosition) -> Square {
        self.explore(floor, position);
        self.region.iter().copied().fold(position.player, Square::min)
    }

    fn explore(&mut self, floor: &FloorGraph, position: &GraphPosition) {
        self.arrivals.clear();
        self.arrivals.resize(floor.squares(), None);
        for taken in [Square::WALL, position.player] {
            self.arrivals[taken.index()] = Some(Direction::Left);
        }
        self.region.clear();
        self.region.push(position.player);
        let mut done = 0;
        while let Some(&from) = self.region.get(done) {
            done += 1;
            for (direction, to) in Direction::ALL.into_iter().zip(floor.neighbours(from)) {
                if self.arrivals[to.index()].is_none() && !to.is_in(&position.boxes) {
                    self.arrivals[to.index()] = Some(direction);
                    self.region.push(to);
                }
            }
        }
    }
}
