//! Which box has the best claim to each goal, for the [porter](super::porter).

use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::bits::Cell;
use crate::sokoban::board::Board;

/// In a row such as `$.$.$.` a box must not take its neighbour's goal. Each box bids for its nearest
/// goals in a straight line. A goal with one bidder goes to it, which may leave another with one.
pub fn claims<const N: usize>(
    board: &Board<N>,
    meter: &mut Meter,
) -> Result<Vec<Option<Cell>>, Stop> {
    let (frame, boxes) = (&board.frame, &board.start.boxes);
    let (mut bids, mut bidders) =
        (vec![Vec::new(); frame.cells()], vec![Vec::new(); frame.cells()]);
    for from in (*boxes - board.goals).iter() {
        meter.spend(200)?;
        let goal_ahead = |direction| {
            let line =
                std::iter::successors(Some(from), |&it| Some(frame.next(it, direction))).skip(1);
            let free = line.take_while(|&it| board.floor.has(it) && !boxes.has(it));
            free.enumerate().find(|&(_, cell)| board.goals.has(cell))
        };
        let seen = Direction::ALL.map(goal_ahead);
        let least = seen.iter().flatten().map(|&(distance, _)| distance).min();
        for &(_, goal) in seen.iter().flatten().filter(|it| Some(it.0) == least) {
            bids[from.index()].push(goal);
            bidders[goal.index()].push(from);
        }
    }
    let mut claims = vec![None; frame.cells()];
    let mut pending: Vec<Cell> = board.goals.iter().collect();
    while let Some(goal) = pending.pop() {
        if let [winner] = bidders[goal.index()][..] {
            claims[goal.index()] = Some(winner);
            for other in std::mem::take(&mut bids[winner.index()]) {
                bidders[other.index()].retain(|&it| it != winner);
                pending.push(other);
            }
        }
    }
    Ok(claims)
}
