//! Squares, and sets of squares packed one to a bit.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// A square's place in a [`Bits`]. A step off the board wraps to a place that is never floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

impl Cell {
    /// Where the player is when a search from the solved position has yet to choose a region.
    pub const ANYWHERE: Self = Self(u16::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of squares in `N` words. Each size is compiled apart, so small boards stay in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

/// Up to this many words, a set can stay in registers.
pub const UNROLLED_WORDS: usize = 8;
/// Up to this many words, rows are narrower than a word, and loops over words are in line.
pub const NARROW_WORDS: usize = 16;
/// Enough words for the largest level.
pub const MOST_WORDS: usize = 1008;

/// Runs a loop over `N` words: in line if it is short, and otherwise as a call, since a copy of it
/// at every use would double the time that the crate takes to compile.
#[inline(always)]
fn over_words<const N: usize, T>(run: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn apart<T>(run: impl FnOnce() -> T) -> T {
        run()
    }
    if N > NARROW_WORDS { apart(run) } else { run() }
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        over_words::<N, _>(|| {
            let mut bits = Self::EMPTY;
            for i in 0..N {
                bits.0[i] = word(i);
            }
            bits
        })
    }

    #[inline]
    pub fn only(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.0.get(cell.index() / 64).is_some_and(|word| word >> (cell.0 % 64) & 1 != 0)
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.change(cell, |word, bit| word | bit);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.change(cell, |word, bit| word & !bit);
    }

    #[inline]
    fn change(&mut self, cell: Cell, apply: impl Fn(u64, u64) -> u64) {
        let (place, bit) = (cell.index() / 64, 1 << (cell.0 % 64));
        if N <= UNROLLED_WORDS {
            // Touching every word is faster than an index, which would force the set into memory.
            for (index, word) in self.0.iter_mut().enumerate() {
                *word = apply(*word, if index == place { bit } else { 0 });
            }
        } else {
            self.0[place] = apply(self.0[place], bit);
        }
    }

    #[inline]
    pub fn with(mut self, cell: Cell) -> Self {
        self.insert(cell);
        self
    }

    #[inline]
    pub fn without(mut self, cell: Cell) -> Self {
        self.remove(cell);
        self
    }

    /// The same set with one member moved.
    #[inline]
    pub fn moved(self, from: Cell, to: Cell) -> Self {
        self.without(from).with(to)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        over_words::<N, _>(|| self.0.iter().fold(0, |all, word| all | word) == 0)
    }

    #[inline]
    pub fn len(&self) -> usize {
        over_words::<N, _>(|| self.0.iter().map(|word| word.count_ones() as usize).sum())
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        over_words::<N, _>(|| (0..N).fold(0, |all, i| all | self.0[i] & other.0[i]) != 0)
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        over_words::<N, _>(|| (0..N).fold(0, |all, i| all | self.0[i] & !other.0[i]) == 0)
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        let place = over_words::<N, _>(|| self.0.iter().position(|&word| word != 0))?;
        Some(Cell(place as u16 * 64 + self.0[place].trailing_zeros() as u16))
    }

    /// The members, least first.
    #[inline]
    pub fn iter(self) -> Cells<N> {
        Cells { word: self.0[0], place: 0, bits: self }
    }

    /// The members as a list, for code that is compiled once for every width.
    #[inline(never)]
    pub fn to_vec(self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.len());
        self.iter().for_each(|cell| cells.push(cell));
        cells
    }

    /// Every member moved up by `distance` places.
    #[inline]
    pub fn raised(&self, distance: u32) -> Self {
        if N > NARROW_WORDS {
            let mut raised = Self::EMPTY;
            raise(&self.0, &mut raised.0[distance as usize / 64..], distance % 64);
            return raised;
        }
        let below = |i: usize| if i == 0 { 0 } else { self.0[i - 1] >> (64 - distance) };
        Self::from_words(|i| self.0[i] << distance | below(i))
    }

    /// Every member moved down by `distance` places.
    #[inline]
    pub fn lowered(&self, distance: u32) -> Self {
        if N > NARROW_WORDS {
            let mut lowered = Self::EMPTY;
            lower(&self.0[distance as usize / 64..], &mut lowered.0, distance % 64);
            return lowered;
        }
        let above = |i: usize| if i + 1 == N { 0 } else { self.0[i + 1] << (64 - distance) };
        Self::from_words(|i| self.0[i] >> distance | above(i))
    }

    /// The 64 places from `first` on, which may lie outside the set.
    #[inline]
    pub fn word_at(&self, first: isize) -> u64 {
        let read = |word: isize| u128::from(self.0.get(word as usize).copied().unwrap_or(0));
        ((read((first >> 6) + 1) << 64 | read(first >> 6)) >> (first & 63)) as u64
    }
}

/// Fills `to` with `from` moved up by less than a word.
fn raise(from: &[u64], to: &mut [u64], distance: u32) {
    to[0] = from[0] << distance;
    for ((to, below), word) in to[1..].iter_mut().zip(from).zip(&from[1..]) {
        *to = word << distance | below >> 1 >> (63 - distance);
    }
}

/// Fills `to` with `from` moved down by less than a word.
fn lower(from: &[u64], to: &mut [u64], distance: u32) {
    to[from.len() - 1] = from[from.len() - 1] >> distance;
    for ((to, word), above) in to.iter_mut().zip(from).zip(&from[1..]) {
        *to = word >> distance | above << 1 << (63 - distance);
    }
}

#[derive(Clone)]
pub struct Cells<const N: usize> {
    bits: Bits<N>,
    place: usize,
    word: u64,
}

impl<const N: usize> Iterator for Cells<N> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.place += 1;
            self.word = *self.bits.0.get(self.place)?;
        }
        let bit = self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(Cell(self.place as u16 * 64 + bit as u16))
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> FromIterator<Cell> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut bits = Self::EMPTY;
        cells.into_iter().for_each(|cell| bits.insert(cell));
        bits
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|i| self.0[i] & other.0[i])
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|i| self.0[i] | other.0[i])
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_words(|i| self.0[i] & !other.0[i])
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
