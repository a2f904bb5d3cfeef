//! Two ways to tabulate moves, so that finding those of a position takes few unpredictable branches.

use ahash::HashMap;

use super::atoms::{AtomSet, Atoms, MOST_ATOMS};
use crate::klotski::bits::ones;
use crate::klotski::blocks::actions::ActionGenerator;
use crate::klotski::blocks::geometry::Masks;
use crate::klotski::blocks::occupancy::{BitOccupancy, Occupancy};
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;

/// With more sets of empty cells than this, too few recur to repay listing their moves.
const MOST_HOLE_SETS: u32 = 5000;

/// One atom becomes another. It is one word, so that it is copied as one.
#[derive(Clone, Copy, Default)]
pub struct Transition(u32);

impl Transition {
    fn new(from: usize, to: u8, holes: u16) -> Self {
        Self(from as u32 | u32::from(to) << 8 | u32::from(holes) << 16)
    }

    #[inline]
    pub fn left(self) -> AtomSet {
        1 << (self.0 % AtomSet::BITS)
    }

    #[inline]
    pub fn entered(self) -> AtomSet {
        1 << ((self.0 >> 8) % AtomSet::BITS)
    }

    /// The number of the set of holes after this move, for a [`HoleTable`].
    #[inline]
    pub fn holes(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

/// Successors that are waiting to be looked up, each as its parent and the move from there.
pub struct SuccessorBuffer<'a> {
    pub room: &'a mut [(AtomSet, Transition); SuccessorBuffer::ROOM],
    pub len: usize,
}

impl SuccessorBuffer<'_> {
    /// No position has this many moves, so there is room for one more while it holds fewer.
    pub const HALF: usize = 256;
    pub const ROOM: usize = 2 * Self::HALF;

    /// Always writes the successor, and keeps it only if it `counts`. That avoids a mispredicted
    /// branch.
    #[inline]
    fn offer(&mut self, position: AtomSet, one: Transition, counts: bool) {
        self.room[self.len % Self::ROOM] = (position, one);
        self.len += usize::from(counts);
    }
}

pub trait TransitionTable {
    /// Adds the moves that the `movers` of `position` can make.
    fn moves(
        &mut self,
        position: AtomSet,
        movers: AtomSet,
        holes: u16,
        out: &mut SuccessorBuffer,
    ) -> Result<(), Stop>;
}

/// For crowded boards such as Huarong Dao. Where a piece can go depends only on which cells are
/// empty, and there are few such sets of *holes*. The moves of each are listed when it is first met.
pub struct HoleTable<'a> {
    atoms: &'a Atoms<'a>,
    generator: ActionGenerator<'a>,
    floor: u64,
    /// For each cell, the atoms that cover it, and those that might move if it were empty.
    near: Vec<(AtomSet, AtomSet)>,
    /// Set 0 is that of the start.
    hole_sets: Vec<Holes>,
    numbers: HashMap<u64, u16>,
    moves: Arena<Transition>,
}

struct Holes {
    covered: u64,
    /// The atoms that can move, once they are listed.
    free: Option<AtomSet>,
    /// The index in `moves` of this set's first move. Relative to that, the moves of atom `i` are
    /// `ends[i]..ends[i + 1]`.
    first: usize,
    ends: [u16; MOST_ATOMS + 1],
}

impl<'a> HoleTable<'a> {
    /// `None` if there could be more than [`MOST_HOLE_SETS`] sets of holes.
    pub fn new(atoms: &'a Atoms<'a>, memory: &Memory) -> Option<Self> {
        let (floor, covered) = (atoms.cells(atoms.select(|_| true)), atoms.cells(atoms.start));
        // The binomial coefficient, given up on as soon as it is too large.
        let count = (1..=(floor ^ covered).count_ones()).try_fold(1, |hole_sets, i| {
            Some(hole_sets * (floor.count_ones() + 1 - i) / i)
                .filter(|&hole_sets| hole_sets <= MOST_HOLE_SETS)
        })?;
        let might_enter = |atom: usize, cell: u64| {
            let Masks { entered, ways, .. } = atoms.masks[atoms.all[atom].1 as usize];
            // A step into cells that no other piece can reach is always open.
            ones(ways.into()).any(|way| entered[way] & cell != 0 || entered[way] == 0)
        };
        let near = (0..u64::BITS - floor.leading_zeros()).map(|bit| 1 << bit).map(|cell| {
            (
                atoms.select(|atom| atoms.body(atom) & cell != 0),
                atoms.select(|atom| might_enter(atom, cell)),
            )
        });
        if floor == covered {
            return None;
        }
        let mut table = Self {
            atoms,
            floor,
            near: near.collect(),
            generator: ActionGenerator::new(&atoms.board.geometry, atoms.board.metric),
            hole_sets: Vec::with_capacity(count as usize),
            numbers: HashMap::with_capacity_and_hasher(count as usize, Default::default()),
            moves: Arena::new(memory),
        };
        table.number(covered).ok().map(|_| table)
    }

    fn number(&mut self, covered: u64) -> Result<u16, Stop> {
        let unused = u16::try_from(self.hole_sets.len()).map_err(|_| Stop::Memory)?;
        let number = *self.numbers.entry(covered).or_insert(unused);
        if number == unused {
            self.hole_sets.push(Holes { covered, free: None, first: 0, ends: [0; _] });
        }
        Ok(number)
    }

    #[inline(never)]
    fn list(&mut self, holes: usize) -> Result<AtomSet, Stop> {
        let (atoms, covered, first) = (self.atoms, self.hole_sets[holes].covered, self.moves.len());
        let mut occupancy = BitOccupancy { masks: atoms.masks, covered };
        let empty = ones(self.floor & !covered);
        let (on, beside) = empty
            .map(|cell| self.near[cell])
            .fold((0, 0), |all, one| (all.0 | one.0, all.1 | one.1));
        let mut free = 0;
        for from in ones(beside & !on) {
            if occupancy.open_ways(atoms.all[from].1) == 0 {
                continue;
            }
            free |= 1 << from;
            self.hole_sets[holes].ends[from] = (self.moves.len() - first) as u16;
            self.generator.actions.clear();
            self.generator.add_actions(&mut occupancy, 0, atoms.all[from].1);
            for action in 0..self.generator.actions.len() {
                let to = atoms.moved(from, self.generator.actions[action].to);
                let holes = self.number(covered ^ atoms.body(from) ^ atoms.body(to.into()))?;
                self.moves.push(Transition::new(from, to, holes))?;
            }
            self.hole_sets[holes].ends[from + 1] = (self.moves.len() - first) as u16;
        }
        // Readers look one move past the last.
        self.moves.push(Transition::default())?;
        self.hole_sets[holes].first = first;
        Ok(*self.hole_sets[holes].free.insert(free))
    }
}

impl TransitionTable for HoleTable<'_> {
    #[inline]
    fn moves(
        &mut self,
        position: AtomSet,
        movers: AtomSet,
        holes: u16,
        out: &mut SuccessorBuffer,
    ) -> Result<(), Stop> {
        let holes = usize::from(holes);
        let free = self.hole_sets[holes].free.map_or_else(|| self.list(holes), Ok)?;
        let Holes { first, ends, .. } = &self.hole_sets[holes];
        let moves = &self.moves[*first..];
        for from in ones(movers & free) {
            let (start, end) = (usize::from(ends[from]), usize::from(ends[from + 1]));
            // Nearly every piece has one move or two.
            out.offer(position, moves[start], true);
            out.offer(position, moves[start + 1], start + 1 < end);
            (start + 2..end).for_each(|index| out.offer(position, moves[index], true));
        }
        Ok(())
    }
}

/// For Rush Hour, where each move has only one path, and so a fixed set of atoms that block it.
pub struct BlockerTable {
    /// For each atom, its moves and what blocks them.
    moves: Vec<Vec<(Transition, AtomSet)>>,
}

impl BlockerTable {
    pub fn new(atoms: &Atoms) -> Option<Self> {
        let geometry = &atoms.board.geometry;
        let mut generator = ActionGenerator::new(geometry, atoms.board.metric);
        let moves_of = |from: usize| {
            let placement = atoms.all[from].1;
            generator.find_actions(&[placement]);
            let moves = generator.actions.iter().map(|action| {
                let way = placement.min(action.to)..=placement.max(action.to);
                let swept =
                    way.fold(0, |cells, placement| cells | atoms.masks[placement as usize].body);
                let blockers = atoms.select(|atom| atom != from && atoms.body(atom) & swept != 0);
                (Transition::new(from, atoms.moved(from, action.to), 0), blockers)
            });
            moves.collect()
        };
        geometry.is_rush_hour.then(|| Self { moves: (0..atoms.all.len()).map(moves_of).collect() })
    }
}

impl TransitionTable for BlockerTable {
    #[inline]
    fn moves(
        &mut self,
        position: AtomSet,
        movers: AtomSet,
        _: u16,
        out: &mut SuccessorBuffer,
    ) -> Result<(), Stop> {
        for from in ones(movers) {
            for &(one, blockers) in &self.moves[from] {
                out.offer(position, one, position & blockers == 0);
            }
        }
        Ok(())
    }
}
