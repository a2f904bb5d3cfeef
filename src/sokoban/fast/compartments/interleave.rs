//! Finds an order in which the pushes of several parts can be made, each part's in its own order.

use ahash::HashSet;

use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};

/// How far an order gets.
#[derive(Clone)]
pub struct Order<const N: usize> {
    pub pushes: Vec<Step>,
    /// For each part, how many of its pushes are among them.
    pub done: Vec<usize>,
    pub position: Position<N>,
}

/// The longest order that a depth-first search of `most_nodes` finds. It stays with a part while it can.
pub fn interleave<const N: usize>(
    board: &Board<N>,
    plans: &[&[Step]],
    most_nodes: usize,
    meter: &mut Meter,
) -> Result<Order<N>, Stop> {
    let total: usize = plans.iter().map(|plan| plan.len()).sum();
    let mut order = Order { pushes: Vec::new(), done: vec![0; plans.len()], position: board.start };
    let (mut longest, mut seen) = (order.clone(), HashSet::default());
    // For each push made: the position before it, its part, and the parts tried there so far.
    let (mut stack, mut tried) = (Vec::new(), 0);
    while order.pushes.len() < total && seen.len() < most_nodes {
        meter.spend(2 * flood_work(N) + 50)?;
        let last = stack.last().map_or(0, |&(_, part, _)| part);
        if tried == plans.len() {
            if order.pushes.len() > longest.pushes.len() {
                longest = order.clone();
            }
            let Some((before, part, tried_before)) = stack.pop() else { break };
            (order.position, tried) = (before, tried_before);
            order.done[part] -= 1;
            order.pushes.pop();
            continue;
        }
        let part = (last + tried) % plans.len();
        tried += 1;
        let Some(&push) = plans[part].get(order.done[part]) else { continue };
        let Position { boxes, .. } = order.position;
        if board
            .movers(Way::Push, &boxes, &board.reach(&order.position), push.direction)
            .has(push.from)
        {
            let next = board.after(Way::Push, &boxes, push);
            order.done[part] += 1;
            if seen.insert((order.done.clone(), board.normalised(&next).player)) {
                stack.push((order.position, part, std::mem::take(&mut tried)));
                order.position = next;
                order.pushes.push(push);
            } else {
                order.done[part] -= 1;
            }
        }
    }
    Ok(if order.pushes.len() >= longest.pushes.len() { order } else { longest })
}
