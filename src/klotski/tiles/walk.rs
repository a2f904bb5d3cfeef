//! One thread's part in an iteration of IDA*: a depth-first walk that expands a batch at a time.
//!
//! Nearly every lookup misses the cache. A plain walk waits for each in turn, whereas those of a
//! batch are independent, and so overlap.

use std::cmp::Reverse;

use super::database::Database;
use super::history::History;
use super::position::{Change, Probe, TilePosition};
use crate::grid::Direction;
use crate::search::outcome::Counts;
use crate::search::problem::Cost;

pub const BATCH: usize = 32;

/// A path takes two bits a step.
const STEPS_PER_WORD: usize = 32;

pub struct Walk<'a> {
    database: &'a Database,
    threshold: Cost,
    nodes: Vec<Node>,
    /// The path to each node, in `words` words.
    paths: Vec<u64>,
    words: usize,
    /// The nodes that are to be expanded, the next last, and those that can be used again.
    open: Vec<usize>,
    spare: Vec<usize>,
    children: Vec<Child>,
    probes: Vec<Probe<'a>>,
    pub counts: Counts,
}

#[derive(Clone, Copy)]
struct Node {
    position: TilePosition,
    /// The steps that the threshold leaves. The bound is no more than that.
    left: Cost,
    history: History,
}

#[derive(Clone, Copy)]
struct Child {
    parent: usize,
    direction: Direction,
    change: Change,
}

impl<'a> Walk<'a> {
    pub fn new(database: &'a Database, threshold: Cost) -> Self {
        let (nodes, paths, open, spare, children, probes, counts) = Default::default();
        let words = (threshold as usize).div_ceil(STEPS_PER_WORD);
        Self { database, threshold, nodes, paths, words, open, spare, children, probes, counts }
    }

    pub fn waiting(&self) -> usize {
        self.open.len()
    }

    /// Adds the paths from `start` that begin with `prefix`, which is shorter than the threshold.
    pub fn add(&mut self, start: &TilePosition, prefix: &[(Direction, u8)]) {
        let mut root = Node { position: *start, left: self.threshold, history: History::default() };
        let id = self.allocate(start);
        for &(direction, to) in prefix {
            root.position.make(&root.position.peek(self.database, direction, to));
            self.record(id, root.left, direction);
            (root.left, root.history) = (root.left - 1, root.history.then(direction));
        }
        self.nodes[id] = root;
        if root.position.bound() <= root.left { self.open.push(id) } else { self.spare.push(id) }
    }

    /// Expands the newest nodes, and gives a solution if one of them is the end of it.
    pub fn expand(&mut self) -> Option<Vec<Direction>> {
        let database = self.database;
        let rest = self.open.len().saturating_sub(BATCH);
        self.children.clear();
        for &parent in &self.open[rest..] {
            let Node { position, left, history } = &self.nodes[parent];
            if *left == 0 {
                if position.is_solved(database) {
                    return Some(self.path_to(parent));
                }
                continue;
            }
            for &(direction, to) in &database.neighbours[usize::from(position.blank)] {
                self.children.push(Child { parent, direction, change: Change::to(to) });
                self.children
                    .truncate(self.children.len() - usize::from(history.rules_out(direction)));
            }
        }
        let (expanded, generated) = ((self.open.len() - rest) as u64, self.children.len() as u64);
        self.counts += Counts { expanded, generated };

        self.sift::<0>();
        if database.transposed.is_some() {
            self.sift::<1>();
        }

        let batch = rest..self.open.len();
        for index in 0..self.children.len() {
            self.open_child(index);
        }
        self.spare.extend(self.open.drain(batch));
        // In the last iteration, the more promising nodes tend to lead to a solution sooner.
        let promise = |&id: &usize| Reverse(self.nodes[id].position.sum_of_bounds());
        self.open[rest..].sort_unstable_by_key(promise);
        None
    }

    #[inline]
    fn open_child(&mut self, index: usize) {
        let Child { parent, direction, .. } = self.children[index];
        let id =
            self.spare.pop().unwrap_or_else(|| self.allocate(&self.nodes[parent].position.clone()));
        let [node, from] = self.nodes.get_disjoint_mut([id, parent]).expect("a parent is in use");
        node.position.copy_from(&from.position, self.database);
        node.position.make(&self.children[index].change);
        (node.left, node.history) = (from.left - 1, from.history.then(direction));
        let left = from.left;
        for word in 0..self.words {
            self.paths[id * self.words + word] = self.paths[parent * self.words + word];
        }
        self.record(id, left, direction);
        self.open.push(id);
    }

    /// Looks the children up in one view, and drops those whose bound exceeds the threshold.
    #[inline(never)]
    fn sift<const VIEW: usize>(&mut self) {
        let Self { database, nodes, children, probes, .. } = self;
        probes.clear();
        probes.extend(children.iter_mut().map(|Child { parent, direction, change }| {
            nodes[*parent].position.probe::<VIEW>(database, *direction, change)
        }));
        probes.iter_mut().for_each(Probe::find_zone);
        probes.iter_mut().for_each(Probe::find_order);
        for (child, probe) in children.iter_mut().zip(probes) {
            child.change.read::<VIEW>(probe);
        }
        let mut kept = 0;
        for index in 0..children.len() {
            let child = children[index];
            children[kept] = child;
            kept += usize::from(child.change.bound() < nodes[child.parent].left);
        }
        children.truncate(kept);
    }

    #[cold]
    fn allocate(&mut self, position: &TilePosition) -> usize {
        self.spare.pop().unwrap_or_else(|| {
            self.nodes.push(Node { position: *position, left: 0, history: History::default() });
            self.paths.resize(self.nodes.len() * self.words, 0);
            self.nodes.len() - 1
        })
    }

    /// The word and the shift of the step that a node's path takes with `left` to go.
    #[inline]
    fn place(&self, id: usize, left: Cost) -> (usize, usize) {
        let step = left as usize - 1;
        (id * self.words + step / STEPS_PER_WORD, 2 * (step % STEPS_PER_WORD))
    }

    #[inline]
    fn record(&mut self, id: usize, left: Cost, direction: Direction) {
        let (word, shift) = self.place(id, left);
        self.paths[word] = self.paths[word] & !(3 << shift) | (direction as u64) << shift;
    }

    fn path_to(&self, id: usize) -> Vec<Direction> {
        let places = (1..=self.threshold).rev().map(|left| self.place(id, left));
        places
            .map(|(word, shift)| Direction::ALL[(self.paths[word] >> shift & 3) as usize])
            .collect()
    }
}
