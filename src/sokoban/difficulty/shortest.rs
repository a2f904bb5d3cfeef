//! Follows all the shortest solutions at once, a layer for each push.
//!
//! What it counts holds for the whole set of them. So it does not depend on which one a search
//! happens to find, on how the board is turned, or on floor that none of them uses.

use crate::search::control::{Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::rows::RowSet;
use crate::search::store::NodeId;
use crate::sokoban::space::{FloorGraph, GraphPosition, Move, Square, Walker};

/// In an open room, the orders in which the pushes can be made are too many to follow.
const MOST_NODES: usize = 200_000;

pub struct Shortest {
    pub pushes: u64,
    /// The fewest times that the player turns to another box. The first box counts.
    pub changes: u64,
    /// A solution with that many changes, and of those the fewest box lines.
    pub path: Vec<Move>,
    is_used: Vec<bool>,
    nodes: Arena<Node>,
    /// Where the nodes of solved positions begin.
    first_solved: usize,
}

impl Shortest {
    /// The floor in play: the squares that a box crosses, or that lie on a shortest walk from one push
    /// to the next.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..).map(Square).zip(&self.is_used).filter(|it| *it.1).map(|it| it.0)
    }

    /// The positions between the first push and the last, once for each push that leads there.
    pub fn positions(&self, start: &GraphPosition) -> impl Iterator<Item = GraphPosition> {
        self.nodes[1..self.first_solved].iter().map(|node| {
            // Pushes only toggle squares, so their order matters only to the player.
            let mut position = start.clone();
            pushes_back(&self.nodes, node).for_each(|push| push.play(&mut position));
            GraphPosition { player: node.last.expect("it is not the start").player, ..position }
        })
    }
}

/// The pushes of the best way to `node`, last first.
fn pushes_back<'a>(nodes: &'a [Node], node: &'a Node) -> impl Iterator<Item = Move> {
    let back = std::iter::successors(Some(node), |node| Some(&nodes[node.parent as usize]));
    back.map_while(|node| node.last)
}

/// A position, with the push that led to it.
#[derive(Clone, Copy)]
struct Node {
    last: Option<Move>,
    /// The box changes and box lines of the best way here, and the node before this on it.
    cost: (u32, u32),
    parent: u32,
}

/// `is_on_the_way(position, left)` says whether `position` is `left` pushes from the end. It fails
/// with [`Stop::GaveUp`] if there are too many such positions.
pub fn follow(
    floor: &FloorGraph,
    start: &GraphPosition,
    length: Cost,
    is_on_the_way: &dyn Fn(&GraphPosition, Cost) -> bool,
    meter: &mut Meter,
) -> Result<Shortest, Stop> {
    let (memory, words) = (meter.memory(), floor.words());
    let mut nodes = Arena::filled(memory, 1, Node { last: None, cost: (0, 0), parent: 0 })?;
    // The boxes of each node of a layer, and one more word for its last push.
    let (mut layer, mut key) = (RowSet::new(memory, words + 1), [&start.boxes[..], &[0]].concat());
    layer.add(&key)?;
    let (mut walker, mut is_used) = (Walker::default(), vec![false; floor.squares()]);
    let (mut position, mut next, mut pushes) = (start.clone(), start.clone(), Vec::new());
    for left in (0..length).rev() {
        let (mut next_layer, end) = (RowSet::new(memory, words + 1), nodes.len());
        for (id, parent) in (0..).map(NodeId).zip(end - layer.len()..end) {
            let Node { last, cost, .. } = nodes[parent];
            position.boxes.copy_from_slice(&layer[id][..words]);
            position.player = last.map_or(start.player, |it| it.player);
            pushes.clear();
            pushes.extend(walker.pushes(floor, &position));
            meter.spend((200 + 15 * floor.squares() + (30 + words) * pushes.len()) as Work)?;
            pushes.retain(|push| {
                next.boxes.copy_from_slice(&position.boxes);
                push.play(&mut next);
                is_on_the_way(&next, left)
            });
            for &push in &pushes {
                let to = push.pushed_to.expect("it is a push");
                for square in [push.behind(floor), push.player, to] {
                    is_used[square.index()] = true;
                }
                let node = Node {
                    last: Some(push),
                    cost: cost_after(floor, cost, last, push),
                    parent: parent as u32,
                };
                key[..words].copy_from_slice(&position.boxes);
                [push.player, to].iter().for_each(|square| square.toggle_in(&mut key));
                key[words] = u64::from(push.player.0) << 16 | u64::from(to.0);
                match next_layer.find(&key).map(|id| end + id.index()) {
                    Some(known) if node.cost < nodes[known].cost => nodes[known] = node,
                    Some(_) => {}
                    None => next_layer.add(&key).and_then(|_| nodes.push(node))?,
                }
            }
            // The first walk is left out, as it depends on where in his region the player starts.
            if last.is_some() {
                walker.mark_walks(floor, pushes.iter().map(|it| it.behind(floor)), &mut is_used);
            }
        }
        if nodes.len() > MOST_NODES + length as usize {
            return Err(Stop::GaveUp);
        }
        layer = next_layer;
    }

    let first_solved = nodes.len() - layer.len();
    let ends = nodes[first_solved..].iter();
    let best = ends.min_by_key(|node| node.cost).expect("the way leads to the end");
    let mut path: Vec<_> = pushes_back(&nodes, best).collect();
    path.reverse();
    let (pushes, changes) = (length.into(), best.cost.0.into());
    Ok(Shortest { pushes, changes, path, is_used, nodes, first_solved })
}

fn cost_after(floor: &FloorGraph, cost: (u32, u32), last: Option<Move>, push: Move) -> (u32, u32) {
    let same_box = last.filter(|last| last.pushed_to == Some(push.player));
    let same_line = same_box.filter(|last| last.player == push.behind(floor));
    (cost.0 + u32::from(same_box.is_none()), cost.1 + u32::from(same_line.is_none()))
}
