//! Breadth-first search of small, crowded boards such as Huarong Dao, several times as fast as the
//! general one. It gives a shortest solution, or proves that there is none.
//!
//! Each class on each spot is an *item*, and a position is a set of items in one word. They are
//! numbered so that a reflection swaps two fields:
//!
//! ```text
//! | images of the left items | items that are their own image | left items |
//! ```
//!
//! Where a piece can go depends only on which cells are empty. With few empty cells there are few
//! such *gaps*, so the moves are tabulated for each as it is first met.

use ahash::AHashMap;

use super::atlas::{Masks, Spot};
use super::board::Board;
use super::floor::{BitFloor, Floor};
use super::mover::Mover;
use crate::klotski::bits::ones;
use crate::klotski::rules::Metric;
use crate::search::control::Meter;
use crate::search::engine::{Engine, Verdict};
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

type Items = u64;

const ITEMS: usize = Items::BITS as usize;

pub struct CrowdedBfs<'a> {
    table: MoveTable<'a>,
    /// In order of arrival, so it is also the queue.
    nodes: Arena<Node>,
    /// For each hash, the newest node that has it.
    chains: Arena<u32>,
    /// Where the layer being expanded starts, and the one before it.
    layers: [usize; 2],
    depth: Cost,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Node {
    items: Items,
    parent: u32,
    /// The next older node with the same hash.
    older: u32,
    gap: u16,
    /// An item that need not move, as its parent has tried all its moves, or [`NO_ITEM`].
    spent: u8,
}

const _: () = assert!(size_of::<Node>() == 20);

const NO_ITEM: u8 = u8::MAX;

/// The first node is a dummy that ends every chain and every path.
const ROOT: usize = 1;

impl<'a> CrowdedBfs<'a> {
    /// `None` if the board is too large or too roomy.
    pub fn new(board: &'a Board<'a>, memory: &Memory) -> Result<Option<Self>, Stop> {
        let Some(mut table) = MoveTable::new(board, memory) else {
            return Ok(None);
        };
        let items = table.items_of(board.classes.iter().map(|c| &board.start[c.slots.clone()]));
        let covered = ones(items).fold(0, |covered, item| covered | table.body(item));
        let start = Node { items, parent: 0, older: 0, gap: table.gap(covered)?, spent: NO_ITEM };
        let mut nodes = Arena::filled(memory, ROOT, Node::default())?;
        nodes.push(start)?;
        let (chains, counts) = (Arena::new(memory), Counts::default());
        Ok(Some(Self { table, nodes, chains, layers: [ROOT; 2], depth: 0, counts }))
    }

    /// A position's neighbours are in its own layer or the two beside it. Older nodes are ignored,
    /// so that the chains stay few enough for the processor's cache.
    fn make_room(&mut self) -> Result<(), Stop> {
        let live = self.layers[1]..self.nodes.len();
        if self.chains.len() < 4 * live.len() {
            let len = (8 * live.len()).next_power_of_two().max(4096);
            self.chains = Arena::filled(self.nodes.memory(), len, 0)?;
            for id in live {
                let items = self.nodes[id].items;
                let chain = chain_of(items, self.table.reflect(items), len);
                self.nodes[id].older = std::mem::replace(&mut self.chains[chain], id as u32);
            }
        }
        Ok(())
    }

    /// Adds the new successors of a node.
    #[inline]
    fn expand(&mut self, parent: usize) -> Result<(), Stop> {
        let Node { items, gap, spent, .. } = self.nodes[parent];
        let gap = self.table.tabulated(gap)?;
        let (table, oldest) = (&self.table, self.layers[1]);
        let gap = &table.gaps[gap];
        let spent = 1_u64.checked_shl(spent.into()).unwrap_or(0);
        for item in ones(items & gap.free & !spent) {
            let moves =
                &table.moves[gap.first_move[item] as usize..gap.first_move[item + 1] as usize];
            self.counts.generated += moves.len() as u64;
            for &Move { to, gap, spent } in moves {
                let items = items ^ (1 << item) ^ (1 << to);
                let image = table.reflect(items);
                let chain = chain_of(items, image, self.chains.len());
                let older = self.chains[chain];
                let mut id = older as usize;
                while id >= oldest && { self.nodes[id].items }
                    .max(table.reflect(self.nodes[id].items))
                    != items.max(image)
                {
                    id = self.nodes[id].older as usize;
                }
                if id < oldest {
                    self.chains[chain] = self.nodes.len() as u32;
                    self.nodes.push(Node { items, parent: parent as u32, older, gap, spent })?;
                }
            }
        }
        Ok(())
    }

    fn path_to(&self, goal: usize) -> Vec<Vec<Spot>> {
        let parent = |&id: &usize| (id != ROOT).then(|| self.nodes[id].parent as usize);
        let ids: Vec<_> = std::iter::successors(Some(goal), parent).collect();
        ids.iter().rev().map(|&id| self.table.position(self.nodes[id].items)).collect()
    }
}

#[inline]
fn chain_of(items: Items, image: Items, chains: usize) -> usize {
    (items.max(image).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - chains.trailing_zeros()))
        as usize
}

impl Engine for CrowdedBfs<'_> {
    type State = Vec<Spot>;

    /// Expands one layer.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<Self::State>>, Stop> {
        let (layer, goal) = (self.layers[0]..self.nodes.len(), self.table.goal);
        if layer.is_empty() {
            return Ok(Some(Verdict::Unsolvable));
        }
        if let Some(id) = layer.clone().find(|&id| self.nodes[id].items & goal == goal) {
            return Ok(Some(Verdict::Shortest { path: self.path_to(id), cost: self.depth }));
        }
        self.depth += 1;
        self.make_room()?;
        for parent in layer.clone() {
            self.expand(parent)?;
            self.counts.expanded += 1;
            meter.spend(60)?;
        }
        self.layers = [layer.end, layer.start];
        Ok(None)
    }

    fn lower_bound(&self) -> Cost {
        self.depth
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}

struct MoveTable<'a> {
    board: &'a Board<'a>,
    masks: &'a [Masks],
    mover: Mover<'a>,
    /// The class and the spot of each item.
    items: Vec<(usize, Spot)>,
    /// The item of each class on each spot of its track.
    numbers: Vec<Vec<u8>>,
    left: Items,
    centre: Items,
    /// How far the images of the left items are from them.
    across: u32,
    goal: Items,
    gaps: Arena<Gap>,
    gap_numbers: AHashMap<u64, u16>,
    moves: Arena<Move>,
}

/// The moves that one set of empty cells allows.
struct Gap {
    covered: u64,
    is_tabulated: bool,
    /// The items that can move.
    free: Items,
    first_move: [u32; ITEMS + 1],
}

#[derive(Clone, Copy)]
struct Move {
    to: u8,
    spent: u8,
    gap: u16,
}

impl<'a> MoveTable<'a> {
    /// With more gaps than this, few would be met often enough to repay their tables.
    const MOST_GAPS: u64 = 5000;

    fn new(board: &'a Board<'a>, memory: &Memory) -> Option<Self> {
        let (atlas, masks) = (board.atlas, board.atlas.masks.as_deref()?);
        let spots = |class: usize| atlas.tracks[board.classes[class].track].spots.clone();
        let all =
            (0..board.classes.len()).flat_map(|class| spots(class).map(move |spot| (class, spot)));
        let cells = |spots: &mut dyn Iterator<Item = Spot>| {
            spots.fold(0, |cells, spot| cells | masks[spot as usize].body).count_ones()
        };
        if all.clone().nth(ITEMS).is_some() {
            return None;
        }
        let floor = cells(&mut all.clone().map(|(_, spot)| spot));
        let empty = floor - cells(&mut board.start.iter().copied());
        // The binomial coefficient, given up on as soon as it is too large.
        (1..=u64::from(empty)).try_fold(1, |gaps, i| {
            Some(gaps * (u64::from(floor) + 1 - i) / i).filter(|&gaps| gaps <= Self::MOST_GAPS)
        })?;

        let image = |(class, spot): (usize, Spot)| {
            board.mirror.as_ref().map_or((class, spot), |mirror| {
                let twin = mirror.twin(board.classes[class].slots.start);
                (board.classes.partition_point(|other| other.slots.end <= twin), mirror.image(spot))
            })
        };
        let mut items: Vec<_> = all.clone().filter(|&item| item < image(item)).collect();
        let left = items.len();
        items.extend(all.filter(|&item| item == image(item)));
        let across = items.len();
        items.extend_from_within(..left);
        items[across..].iter_mut().for_each(|item| *item = image(*item));

        let mut numbers: Vec<_> =
            (0..board.classes.len()).map(|c| vec![0; spots(c).len()]).collect();
        for (number, &(class, spot)) in (0..).zip(&items) {
            numbers[class][(spot - spots(class).start) as usize] = number;
        }
        let lowest = |count: usize| ((1_u128 << count) - 1) as Items;
        let mut table = Self {
            board,
            masks,
            mover: Mover::new(atlas, board.metric),
            items,
            numbers,
            left: lowest(left),
            centre: lowest(across) ^ lowest(left),
            across: across as u32 % Items::BITS,
            goal: 0,
            gaps: Arena::new(memory),
            gap_numbers: AHashMap::new(),
            moves: Arena::new(memory),
        };
        table.goal = table.items_of(board.classes.iter().map(|class| &class.goals[..]));
        Some(table)
    }

    #[inline]
    fn reflect(&self, items: Items) -> Items {
        (items & self.left) << self.across
            | (items >> self.across) & self.left
            | items & self.centre
    }

    fn body(&self, item: usize) -> u64 {
        self.masks[self.items[item].1 as usize].body
    }

    fn number(&self, class: usize, spot: Spot) -> u8 {
        let first = self.board.atlas.tracks[self.board.classes[class].track].spots.start;
        self.numbers[class][(spot - first) as usize]
    }

    /// From some spots for each class in turn.
    fn items_of<'s>(&self, spots: impl Iterator<Item = &'s [Spot]>) -> Items {
        let pairs =
            spots.enumerate().flat_map(|(class, spots)| spots.iter().map(move |&s| (class, s)));
        pairs.fold(0, |items, (class, spot)| items | 1 << self.number(class, spot))
    }

    fn position(&self, items: Items) -> Vec<Spot> {
        let mut pieces: Vec<_> = ones(items).map(|item| self.items[item]).collect();
        pieces.sort_unstable();
        pieces.into_iter().map(|(_, spot)| spot).collect()
    }

    fn gap(&mut self, covered: u64) -> Result<u16, Stop> {
        let unused = u16::try_from(self.gaps.len()).map_err(|_| Stop::Memory)?;
        let number = *self.gap_numbers.entry(covered).or_insert(unused);
        if number == unused {
            self.gaps.push(Gap {
                covered,
                is_tabulated: false,
                free: 0,
                first_move: [0; ITEMS + 1],
            })?;
        }
        Ok(number)
    }

    /// The index of a gap, whose moves are then known.
    #[inline]
    fn tabulated(&mut self, gap: u16) -> Result<usize, Stop> {
        if !self.gaps[usize::from(gap)].is_tabulated {
            self.tabulate(gap.into())?;
        }
        Ok(gap.into())
    }

    #[cold]
    fn tabulate(&mut self, gap: usize) -> Result<(), Stop> {
        let covered = self.gaps[gap].covered;
        let mut floor = BitFloor { masks: self.masks, covered };
        for item in 0..self.items.len() {
            self.gaps[gap].first_move[item] = self.moves.len() as u32;
            let ((class, from), body) = (self.items[item], self.body(item));
            if body & !covered != 0 || floor.open_ways(from) == 0 {
                continue;
            }
            self.gaps[gap].free |= 1 << item;
            self.mover.hops.clear();
            self.mover.add_hops(&mut floor, 0, from);
            for hop in 0..self.mover.hops.len() {
                let to = self.number(class, self.mover.hops[hop].to);
                let spent = if self.board.metric == Metric::Moves { to } else { NO_ITEM };
                let gap = self.gap(covered ^ body ^ self.body(to.into()))?;
                self.moves.push(Move { to, spent, gap })?;
            }
        }
        self.gaps[gap].first_move[self.items.len()] = self.moves.len() as u32;
        self.gaps[gap].is_tabulated = true;
        Ok(())
    }
}
