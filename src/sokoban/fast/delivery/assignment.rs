//! Assigns goals to boxes before they are delivered.

use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::Cell;

/// In a row such as `$.$.$.` a box must not take its neighbour's goal, nor even its own while the
/// player still has to stand there to push the next box.
pub struct GoalAssignment {
    /// For each goal, the box that is to have it.
    owners: Vec<Option<Cell>>,
    /// For each square, a box that is to be pushed from it, and for each box, that square.
    pushed_from: Vec<Option<Cell>>,
    stances: Vec<Option<Cell>>,
}

impl GoalAssignment {
    /// Each box bids for its nearest goals in a straight line. A goal with one bidder goes to it,
    /// which may leave another with one.
    pub fn new<const N: usize>(board: &Board<N>, meter: &mut Meter) -> Result<Self, Stop> {
        let (frame, boxes) = (&board.frame, &board.start.boxes);
        let (mut bids, mut bidders) =
            (vec![Vec::new(); frame.cells()], vec![Vec::new(); frame.cells()]);
        for from in (*boxes - board.goals).iter() {
            meter.spend(200)?;
            let goal_ahead = |direction: Direction| {
                let line = std::iter::successors(Some(from), |&it| Some(frame.next(it, direction)))
                    .skip(1);
                let free = line.take_while(|&it| board.floor.has(it) && !boxes.has(it));
                let (distance, goal) = free.enumerate().find(|&(_, cell)| board.goals.has(cell))?;
                let stance = frame.next(from, direction.opposite());
                board.floor.has(stance).then_some((distance, goal, stance))
            };
            let seen = Direction::ALL.map(goal_ahead);
            let least = seen.iter().flatten().map(|&(distance, ..)| distance).min();
            for &(_, goal, stance) in seen.iter().flatten().filter(|it| Some(it.0) == least) {
                bids[from.index()].push(goal);
                bidders[goal.index()].push((from, stance));
            }
        }

        let none = vec![None; frame.cells()];
        let mut assignment =
            Self { owners: none.clone(), pushed_from: none.clone(), stances: none };
        let mut pending: Vec<Cell> = board.goals.iter().collect();
        while let Some(goal) = pending.pop() {
            if let [(winner, stance)] = bidders[goal.index()][..] {
                assignment.owners[goal.index()] = Some(winner);
                assignment.pushed_from[stance.index()] = Some(winner);
                assignment.stances[winner.index()] = Some(stance);
                for other in std::mem::take(&mut bids[winner.index()]) {
                    bidders[other.index()].retain(|&(bidder, _)| bidder != winner);
                    pending.push(other);
                }
            }
        }
        Ok(assignment)
    }

    /// The start squares of the boxes that need `goal`.
    pub fn on(&self, goal: Cell) -> impl Iterator<Item = Cell> {
        self.owners[goal.index()].into_iter().chain(self.pushed_from[goal.index()])
    }

    /// The box that may have its goal once the one on `start` has gone.
    pub fn waiting_for(&self, start: Cell) -> Option<Cell> {
        self.owners[self.stances[start.index()]?.index()]
    }
}
