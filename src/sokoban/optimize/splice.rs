//! Combines the best stretches of several solutions.
//!
//! Wherever two have the same boxes, one can go on as the other, if the player can walk to its next
//! push. So the best combination is a shortest path over all their pushes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::incumbent::{Incumbent, Length, Pass};
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Step};

/// One push from one layout of the boxes.
#[derive(Clone, Copy)]
struct Edge {
    push: Step,
    to: NodeId,
    /// The next edge from the same layout.
    next: Option<usize>,
    /// Set when Dijkstra's search closes this edge: the edge before it on the path, if any.
    before: Option<Option<usize>>,
}

pub fn search<const N: usize>(
    incumbent: &mut Incumbent<N>,
    others: &[Vec<Step>],
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    if others.is_empty() {
        return Ok(Pass::Complete);
    }
    let (board, metric, own) = (incumbent.board, incumbent.metric, incumbent.pushes());
    // Each layout has the head of a linked list of edges.
    let mut layouts = Store::<Bits<N>, Option<usize>>::new(meter.memory())?;
    let mut edges = Arena::<Edge>::new(meter.memory());
    for pushes in others.iter().chain([&own]) {
        let (mut boxes, mut last) = (board.start.boxes, None);
        for onward in pushes.iter().copied().map(Some).chain([None]) {
            meter.spend(60 + 3 * boxes.len() as Work)?;
            let (Entry::New(to) | Entry::Known(to)) =
                layouts.insert(boxes, board.boxes_hash(&boxes), None, meter)?;
            if let Some((from, push)) = last {
                let next = layouts[from];
                let mut known = std::iter::successors(next, |&edge: &usize| edges[edge].next);
                if known.all(|edge| edges[edge].to != to) {
                    layouts[from] = Some(edges.len());
                    edges.push(Edge { push, to, next, before: None })?;
                }
            }
            last = onward.map(|push| (to, push));
            boxes = onward.map_or(boxes, |push| boxes.moved(push.from, board.destination(push)));
        }
    }

    let _queue = meter.memory().lease(128 * edges.len())?;
    let mut queue = BinaryHeap::new();
    let (mut last, mut length, mut layout) = (None, Length::default(), NodeId(0));
    while *layouts.state(layout) != board.goals {
        let player = last.map_or(board.start.player, |last: usize| edges[last].push.from);
        let position = Position { boxes: *layouts.state(layout), player };
        for edge in std::iter::successors(layouts[layout], |&edge| edges[edge].next) {
            if let Some(walk) =
                incumbent.walk(&position, incumbent.behind(edges[edge].push), meter)?
            {
                let after = length + Length { pushes: 1, moves: walk + 1 };
                queue.push(Reverse((after.by(metric), after.pushes, after.moves, edge, last)));
            }
        }
        let mut open = std::iter::from_fn(|| queue.pop());
        let next = open.find(|Reverse((.., edge, _))| edges[*edge].before.is_none());
        let Reverse((_, pushes, moves, edge, before)) = next.expect("each solution is a path");
        edges[edge].before = Some(before);
        (last, length, layout) = (Some(edge), Length { pushes, moves }, edges[edge].to);
    }
    let path = std::iter::successors(last, |&edge| edges[edge].before.flatten());
    let mut pushes: Vec<_> = path.map(|edge| edges[edge].push).collect();
    pushes.reverse();
    incumbent.replace(0..own.len(), &pushes, meter)?;
    Ok(Pass::Complete)
}
