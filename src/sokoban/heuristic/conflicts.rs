//! Groups of boxes that cost more together than apart, and the bound that they add up to.
//!
//! ```text
//! #######
//! @ $$  .     to let the other by, one box has to be pushed the wrong way and back
//! #    ##
//! ```
//!
//! A group's *penalty* is the least that it pays in steps and dual values with the board to itself, less
//! the [potentials](super::potential) of its boxes. Each step of a solution moves one box, so the
//! penalties of groups that share no box can all be added to the potential bound.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use crate::search::control::Work;
use crate::search::memory::{Lease, Memory};
use crate::search::problem::Cost;
use crate::search::queue::insertion_sort;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::position::Position;

/// The penalty of a group that can never get to targets.
pub const DEADLOCK: Cost = Cost::MAX;

/// A trie over the groups' squares, least first. One AND finds the branches that a position has.
///
/// The trie is persistent, so that a lookup takes no lock. Each reader keeps a snapshot of the root,
/// and an insertion copies those nodes on its path that some snapshot still shares.
pub struct Conflicts<const N: usize> {
    newest: RwLock<(Branch<N>, Lease)>,
    /// Changes with every insertion. No two tries have the same version, unless both are empty.
    version: AtomicU64,
}

#[derive(Clone)]
struct Branch<const N: usize> {
    onward: Bits<N>,
    /// A branch for each of `onward`.
    children: Option<Arc<[Self]>>,
    /// The entries for the group that ends here, the newest first.
    entry: Option<Arc<Entry<N>>>,
}

struct Entry<const N: usize> {
    /// The player's region, with only the group on the board.
    reach: Bits<N>,
    penalty: Cost,
    next: Option<Arc<Self>>,
}

/// Conflicts in one position that share no box.
#[derive(Clone, Copy)]
pub struct ConflictSet<const N: usize> {
    pub boxes: Bits<N>,
    pub penalty: Cost,
}

/// One reader's snapshot of a trie, with the results of its last lookup and what that cost.
#[derive(Default)]
pub struct Lookup<const N: usize> {
    root: Branch<N>,
    version: u64,
    found: Vec<(u32, ConflictSet<N>)>,
    pub work: Work,
}

impl<const N: usize> Lookup<N> {
    /// Drops the snapshot, so that an insertion need not copy nodes for it.
    pub fn release(&mut self) {
        (self.root, self.version) = Default::default();
    }

    /// Disjoint conflicts of the last lookup, which gave `best`, whose penalties add up to `due`.
    pub fn fewest_worth(
        &self,
        due: Cost,
        best: Option<ConflictSet<N>>,
    ) -> Option<Vec<ConflictSet<N>>> {
        let found = self.found.iter().map(|&(_, conflict)| conflict);
        let single = found.filter(|it| it.penalty >= due).min_by_key(|it| it.boxes.len());
        let several = || among(&self.found, best.filter(|it| it.penalty >= due)?.boxes, due);
        single.map(|it| vec![it]).or_else(several)
    }
}

fn among<const N: usize>(
    choices: &[(u32, ConflictSet<N>)],
    boxes: Bits<N>,
    due: Cost,
) -> Option<Vec<ConflictSet<N>>> {
    let mut fitting = choices.iter().enumerate().filter(|(_, (_, it))| it.boxes.is_subset(&boxes));
    fitting.find_map(|(place, &(_, choice))| {
        let mut chosen = match due.saturating_sub(choice.penalty) {
            0 => Vec::new(),
            left => among(&choices[place + 1..], boxes - choice.boxes, left)?,
        };
        chosen.push(choice);
        Some(chosen)
    })
}

impl<const N: usize> Conflicts<N> {
    pub fn new(memory: &Memory) -> Self {
        Self { newest: RwLock::new((Branch::default(), memory.empty_lease())), version: 0.into() }
    }

    /// Records that `group` has at least `penalty` with the player in `reach`, if the trie can do
    /// so within `most_bytes`.
    pub fn insert(&self, group: &Bits<N>, reach: Bits<N>, penalty: Cost, most_bytes: usize) {
        static VERSIONS: AtomicU64 = AtomicU64::new(1);
        // The counts of an `Arc`, and the allocator's header.
        const OVERHEAD: usize = 32;
        let (root, lease) = &mut *self.newest.write().unwrap_or_else(PoisonError::into_inner);
        let mut pay = |bytes: usize| {
            let bytes = lease.bytes() + bytes + OVERHEAD;
            bytes <= most_bytes && lease.resize(bytes).is_ok()
        };
        let mut branch = root;
        for cell in group.iter() {
            let rank = rank(&branch.onward, cell);
            if !branch.onward.has(cell) {
                if !pay(size_of::<Branch<N>>()) {
                    return;
                }
                branch.add_child(cell, rank);
            }
            branch = &mut Arc::make_mut(branch.children.as_mut().expect("it has a child"))[rank];
        }
        if pay(size_of::<Entry<N>>()) {
            branch.entry = Some(Arc::new(Entry { reach, penalty, next: branch.entry.take() }));
            self.version.store(VERSIONS.fetch_add(1, Relaxed), Relaxed);
        }
    }

    /// The disjoint conflicts of most penalty that a short search finds. `None` for a deadlock.
    pub fn conflict_set(
        &self,
        position: &Position<N>,
        lookup: &mut Lookup<N>,
    ) -> Option<ConflictSet<N>> {
        const MOST_TRIES: u32 = 200;
        lookup.found.clear();
        lookup.work = 10;
        let version = self.version.load(Relaxed);
        if std::mem::replace(&mut lookup.version, version) != version {
            lookup.root = self.newest.read().unwrap_or_else(PoisonError::into_inner).0.clone();
        }
        lookup.root.gather(Bits::EMPTY, position, &mut lookup.found, &mut lookup.work)?;
        let none = ConflictSet { boxes: Bits::EMPTY, penalty: 0 };
        let (mut best, mut tries) = (none, MOST_TRIES);
        insertion_sort(&mut lookup.found, |&(density, _)| std::cmp::Reverse(density));
        pack(&lookup.found, none, &mut best, &mut tries);
        lookup.work += (lookup.found.len() * (30 + (MOST_TRIES - tries) as usize / 2)) as Work;
        Some(best)
    }
}

impl<const N: usize> Default for Branch<N> {
    fn default() -> Self {
        Self { onward: Bits::EMPTY, children: None, entry: None }
    }
}

impl<const N: usize> Branch<N> {
    fn add_child(&mut self, cell: Cell, rank: usize) {
        let mut old = self.children.take();
        let (before, after) = old.as_mut().map_or(&mut [][..], Arc::make_mut).split_at_mut(rank);
        let [before, after] = [before, after].map(|part| part.iter_mut().map(std::mem::take));
        self.children = Some(before.chain([Self::default()]).chain(after).collect());
        self.onward.insert(cell);
    }

    /// Adds to `found` the conflicts of `position` that begin with `group`. `None` for a deadlock.
    fn gather(
        &self,
        group: Bits<N>,
        position: &Position<N>,
        found: &mut Vec<(u32, ConflictSet<N>)>,
        work: &mut Work,
    ) -> Option<()> {
        let children = self.children.as_deref().unwrap_or_default();
        for cell in (self.onward & position.boxes).iter() {
            *work += 8 + 2 * N as Work;
            let (next, boxes) = (&children[rank(&self.onward, cell)], group.with(cell));
            let mut entries = std::iter::successors(next.entry.as_deref(), |it| it.next.as_deref());
            if let Some(&Entry { penalty, .. }) = entries.find(|it| it.reach.has(position.player)) {
                if penalty == DEADLOCK {
                    found.clear();
                    found.push((0, ConflictSet { boxes, penalty }));
                    return None;
                }
                found.push((penalty * 64 / boxes.len() as Cost, ConflictSet { boxes, penalty }));
            }
            if next.onward.meets(&position.boxes) {
                next.gather(boxes, position, found, work)?;
            }
        }
        Some(())
    }
}

/// Depth-first search over the choices. Its first descent is the greedy one.
fn pack<const N: usize>(
    choices: &[(u32, ConflictSet<N>)],
    taken: ConflictSet<N>,
    best: &mut ConflictSet<N>,
    tries: &mut u32,
) {
    if taken.penalty > best.penalty {
        *best = taken;
    }
    for (place, (_, choice)) in choices.iter().enumerate() {
        if *tries == 0 {
            return;
        }
        if !choice.boxes.meets(&taken.boxes) {
            *tries -= 1;
            let (boxes, penalty) = (taken.boxes | choice.boxes, taken.penalty + choice.penalty);
            pack(&choices[place + 1..], ConflictSet { boxes, penalty }, best, tries);
        }
    }
}

/// How many members of `set` come before `cell`.
#[inline]
fn rank<const N: usize>(set: &Bits<N>, cell: Cell) -> usize {
    let (word, bit) = (cell.index() / 64, cell.index() % 64);
    let whole: u32 = set.0[..word].iter().map(|word| word.count_ones()).sum();
    (whole + (set.0[word] & !(!0 << bit)).count_ones()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_sees_later_insertions_and_nothing_of_another_trie() {
        let memory = Memory::new(usize::MAX);
        let [trie, other] = [(); 2].map(|()| Conflicts::<1>::new(&memory));
        let (position, lookup) =
            (Position { boxes: Bits([0b11110]), player: Cell(0) }, &mut Lookup::default());
        let mut penalty = |trie: &Conflicts<1>| Some(trie.conflict_set(&position, lookup)?.penalty);
        trie.insert(&Bits([0b11000]), Bits([1]), 2, usize::MAX);
        other.insert(&Bits([0b00110]), Bits([1]), DEADLOCK, usize::MAX);
        assert_eq!([penalty(&trie), penalty(&other), penalty(&trie)], [Some(2), None, Some(2)]);
        trie.insert(&Bits([0b00110]), Bits([1]), 4, usize::MAX);
        trie.insert(&Bits([0b01010]), Bits([1]), DEADLOCK, 0);
        assert_eq!(penalty(&trie), Some(6));
    }
}
