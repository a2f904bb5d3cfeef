//! Shortcuts between any two positions of a solution (Nakhost and Müller's plan neighbourhoods).
//!
//! Two breadth-first searches, of pushes and of pulls, start from all the positions of the known
//! solutions at once. The new solution is the shortest path in the graph that they explore. It
//! suits crowded levels, where few steps are legal and so the searches go deep.

use super::incumbent::{Incumbent, Pass};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::store::{Entry, NodeId, Store};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Step, Way};
use crate::sokoban::deadlock::freeze;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The head of a linked list of the pushes that lead out of this position.
    edges: u32,
    /// Whether each of the two searches has reached it.
    reached: [bool; 2],
}

#[derive(Clone, Copy)]
struct Edge {
    to: NodeId,
    next: u32,
}

struct Graph<const N: usize> {
    store: Store<Position<N>, Node>,
    edges: Arena<Edge>,
    queues: [Arena<NodeId>; 2],
}

pub fn search<const N: usize>(
    incumbent: &mut Incumbent<N>,
    others: &[Vec<Step>],
    until: Work,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let (board, count, memory) = (incumbent.board, incumbent.legs().len(), meter.memory());
    if meter.spent() + 8 * count as Work * flood_work(N) >= until {
        return Ok(Pass::Partial);
    }
    let queues = [Arena::new(memory), Arena::new(memory)];
    let mut graph = Graph { store: Store::new(memory)?, edges: Arena::new(memory), queues };
    for pushes in [&incumbent.pushes()].into_iter().chain(others) {
        let (mut position, mut last) = (board.start, None);
        for onward in pushes.iter().map(Some).chain([None]) {
            meter.spend(flood_work(N) + 60)?;
            position = board.normalised(&position);
            graph.reach(Way::Push, position, board.hash(&position), meter)?;
            let id = graph.reach(Way::Pull, position, board.hash(&position), meter)?;
            last.replace(id).map_or(Ok(()), |last| graph.link(last, id))?;
            position =
                onward.map_or(position, |&push| board.after(Way::Push, &position.boxes, push));
        }
    }

    // A search that is exhausted has seen every solution.
    let mut done = 0;
    while graph.queues.iter().all(|queue| done < queue.len()) && meter.spent() < until {
        for way in Way::BOTH {
            let id = graph.queues[way as usize][done];
            let position = *graph.store.state(id);
            let (boxes, hash) = (&position.boxes, board.boxes_hash(&position.boxes));
            meter.spend(flood_work(N) + 20)?;
            for step in board.steps(way, boxes, &board.reach(&position)).iter() {
                let (next, to) = (board.after(way, boxes, step), board.destination(step));
                if way == Way::Push && freeze::is_deadlock(board, &next.boxes, to) {
                    continue;
                }
                meter.spend(flood_work(N) + 60)?;
                let next = board.normalised(&next);
                let hash = board.hash_after(hash, step.from, to, next.player);
                let next = graph.reach(way, next, hash, meter)?;
                if way == Way::Push { graph.link(id, next)? } else { graph.link(next, id)? }
            }
        }
        done += 1;
    }

    let path = graph.shortest_path(|position| position.boxes == board.goals, meter)?;
    if path.len() <= count {
        let push = |pair: &[NodeId]| {
            let (before, after) = (graph.store.state(pair[0]), graph.store.state(pair[1]));
            let from = (before.boxes - after.boxes).first()?;
            let to = (after.boxes - before.boxes).first()?;
            let direction =
                Direction::ALL.into_iter().find(|&to_| board.frame.next(from, to_) == to);
            Some(Step { from, direction: direction? })
        };
        let pushes: Option<Vec<_>> = path.windows(2).map(push).collect();
        incumbent.replace(0..count, &pushes.expect("each exit is one push"), meter)?;
    }
    Ok(if graph.queues[0].len() == done { Pass::Complete } else { Pass::Partial })
}

impl<const N: usize> Graph<N> {
    #[inline]
    fn reach(
        &mut self,
        way: Way,
        position: Position<N>,
        hash: u64,
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        let node = Node { edges: END, reached: [false; 2] };
        let (Entry::New(id) | Entry::Known(id)) = self.store.insert(position, hash, node, meter)?;
        if !std::mem::replace(&mut self.store[id].reached[way as usize], true) {
            self.queues[way as usize].push(id)?;
        }
        Ok(id)
    }

    #[inline]
    fn link(&mut self, from: NodeId, to: NodeId) -> Result<(), Stop> {
        let next = std::mem::replace(&mut self.store[from].edges, self.edges.len() as u32);
        self.edges.push(Edge { to, next })
    }

    /// Breadth-first search from the start, which is the first node.
    fn shortest_path(
        &self,
        is_goal: impl Fn(&Position<N>) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<NodeId>, Stop> {
        let mut parents = Arena::filled(meter.memory(), self.store.len(), NodeId::NONE)?;
        let (mut queue, start, mut done) = (Arena::new(meter.memory()), NodeId(0), 0);
        queue.push(start)?;
        while !is_goal(self.store.state(queue[done])) {
            meter.spend(15)?;
            let mut link = self.store[queue[done]].edges;
            while let Some(&Edge { to, next }) = self.edges.get(link as usize) {
                if parents[to.index()] == NodeId::NONE && to != start {
                    parents[to.index()] = queue[done];
                    queue.push(to)?;
                }
                link = next;
            }
            done += 1;
        }
        let parent = |id: &NodeId| (*id != start).then(|| parents[id.index()]);
        let mut path: Vec<_> = std::iter::successors(Some(queue[done]), parent).collect();
        path.reverse();
        Ok(path)
    }
}
