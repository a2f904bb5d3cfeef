//! Breadth-first search over sets of atoms. It looks for duplicates only in the last three layers.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::atoms::{AtomSet, Atoms};
use super::tables::{BlockerTable, HoleTable, SuccessorBuffer, Transition, TransitionTable};
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::engines::EngineSearch;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::resumable::finish;
use crate::klotski::context::{Answer, Context};
use crate::klotski::metric::Metric;
use crate::klotski::options::Algorithm;
use crate::search::control::{Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// `None` if the board is too large, or suits neither kind of table. Gives up after about `work`.
pub fn search(
    board: &BlockBoard,
    work: Work,
    context: &mut Context,
) -> Option<Result<Answer<Path>, Stop>> {
    let atoms =
        &Atoms::new(board).filter(|it| work > 0 && it.most_transitions < SuccessorBuffer::HALF)?;
    Some(match BlockerTable::new(atoms) {
        Some(table) => run(atoms, table, work, context),
        None => {
            let table = HoleTable::new(atoms, context.meter.memory())?;
            run(atoms, table, work, context)
        }
    })
}

fn run(
    atoms: &Atoms,
    table: impl TransitionTable,
    work: Work,
    context: &mut Context,
) -> Result<Answer<Path>, Stop> {
    let engine = SmallBfs::new(atoms, table, context.meter.memory())?;
    let search = &mut EngineSearch { engine, positions: Box::new(|path| path) };
    finish(search, Algorithm::Bfs.name(), work, context)
}

struct SmallBfs<'a, Table> {
    atoms: &'a Atoms<'a>,
    table: Table,
    /// In order of arrival, so it is also the queue.
    nodes: Arena<Node>,
    /// For each hash, the newest node that has it.
    chains: Arena<u32>,
    /// Where the layer to expand starts, and the one before it. A position's neighbours are in its
    /// own layer or the two beside it, so older nodes are ignored and the chains stay few.
    layer: usize,
    oldest: usize,
    successors: Box<[(AtomSet, Transition); SuccessorBuffer::ROOM]>,
    depth: Cost,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Node {
    position: AtomSet,
    /// The next older node with the same hash.
    older: u32,
    arrival: Transition,
}

const _: () = assert!(size_of::<Node>() == 16);

/// Node 0 is a sentinel that ends every hash chain.
const ROOT: usize = 1;

#[inline]
fn chain_of(key: AtomSet, chains: usize) -> usize {
    ((u128::from(scatter(key)) * chains as u128) >> u64::BITS) as usize
}

impl<'a, Table: TransitionTable> SmallBfs<'a, Table> {
    fn new(atoms: &'a Atoms<'a>, table: Table, memory: &Memory) -> Result<Self, Stop> {
        // Pages that are never touched cost nothing, whereas growing copies what there is.
        const USUAL_NODES: usize = 1 << 15;
        let mut nodes = Arena::with_capacity(memory, USUAL_NODES)?;
        nodes.push(Node::default())?;
        nodes.push(Node { position: atoms.start, ..Node::default() })?;
        let (chains, counts) = (Arena::new(memory), Counts::default());
        let (successors, layer, oldest) = (Box::new([Default::default(); _]), ROOT, ROOT);
        Ok(Self { atoms, table, nodes, chains, layer, oldest, successors, depth: 0, counts })
    }

    /// Grows the hash table, so that most chains have at most one node of the last three layers.
    fn make_room(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let live = self.oldest..self.nodes.len();
        if self.chains.len() < 3 * live.len() {
            let len = (4 * live.len()).next_power_of_two().max(8192);
            self.chains = Arena::filled(meter.memory(), len, 0)?;
            for id in live {
                let position = self.nodes[id].position;
                let chain = chain_of(position.max(self.atoms.reflection.image(position)), len);
                self.nodes[id].older = std::mem::replace(&mut self.chains[chain], id as u32);
                meter.spend(10)?;
            }
        }
        Ok(())
    }

    /// Finds the successors of one parent after another, until there are enough to look up.
    /// Returns how many there are.
    #[inline(never)]
    fn expand(&mut self, parents: &mut Range<usize>) -> Result<usize, Stop> {
        // In moves, the piece that has just moved need not move again: one move could have done
        // both.
        let is_spent = self.atoms.board.metric == Metric::Moves && parents.start != ROOT;
        let spent = if is_spent { AtomSet::MAX } else { 0 };
        let mut waiting = self.nodes[parents.clone()].iter();
        let mut buffer = SuccessorBuffer { room: &mut self.successors, len: 0 };
        while buffer.len < SuccessorBuffer::HALF
            && let Some(&Node { position, arrival, .. }) = waiting.next()
        {
            let movers = position ^ arrival.entered() & spent;
            self.table.moves(position, movers, arrival.holes(), &mut buffer)?;
        }
        parents.start = parents.end - waiting.len();
        Ok(buffer.len)
    }

    /// Makes nodes of those of the `generated` successors that are new.
    #[inline(never)]
    fn admit(&mut self, generated: usize) -> Result<(), Stop> {
        let (reflection, oldest, mut len) =
            (self.atoms.reflection, self.oldest as u32, self.nodes.len());
        self.nodes.resize(len + generated, Node::default())?;
        let (nodes, chains) = (&mut self.nodes[..], &mut self.chains[..]);
        for &(parent, arrival) in &self.successors[..generated] {
            let position = parent ^ arrival.left() ^ arrival.entered();
            let image = reflection.image(position);
            let chain = &mut chains[chain_of(position.max(image), chains.len())];
            let is_same = |other: AtomSet| (other ^ position).min(other ^ image) == 0;
            // Half the successors are new, which is unpredictable, so that case is branch-free. Few
            // chains need walking.
            let newest = *chain;
            let mut node = &nodes[newest as usize];
            while node.older >= oldest && !is_same(node.position) {
                node = &nodes[node.older as usize];
            }
            let is_known = is_same(node.position);
            *chain = select_unpredictable(is_known, newest, len as u32);
            nodes[len] = Node { position, older: newest, arrival };
            len += usize::from(!is_known);
        }
        self.nodes.truncate(len);
        Ok(())
    }

    /// One pass from `goal` back to the root finds each parent, by taking the move back.
    fn path_to(&self, goal: usize) -> Vec<Vec<Placement>> {
        let (mut path, mut wanted) = (Vec::new(), self.nodes[goal].position);
        for Node { position, arrival, .. } in self.nodes[ROOT..=goal].iter().rev() {
            if *position == wanted {
                path.push(self.atoms.position(wanted));
                wanted ^= arrival.left() ^ arrival.entered();
            }
        }
        path.reverse();
        path
    }
}

impl<Table: TransitionTable> Engine for SmallBfs<'_, Table> {
    type State = Vec<Placement>;

    /// Expands one layer.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<Self::State>>, Stop> {
        let (layer, goal) = (self.layer..self.nodes.len(), self.atoms.goal);
        if layer.is_empty() {
            return Ok(Some(Verdict::Unsolvable));
        }
        if let Some(id) = layer.clone().find(|&id| self.nodes[id].position & goal == goal) {
            return Ok(Some(Verdict::Shortest { path: self.path_to(id), cost: self.depth }));
        }
        self.depth += 1;
        self.make_room(meter)?;
        let mut parents = layer.clone();
        while !parents.is_empty() {
            let waiting = parents.len();
            let generated = self.expand(&mut parents)?;
            self.admit(generated)?;
            let expanded = (waiting - parents.len()) as u64;
            self.counts += Counts { expanded, generated: generated as u64 };
            meter.spend(30 * expanded + 10 * generated as Work)?;
        }
        (self.oldest, self.layer) = (layer.start, layer.end);
        Ok(None)
    }

    fn lower_bound(&self) -> Cost {
        self.depth
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}
