//! The cheapest one-to-one assignment of rows to columns, repaired as rows change.
//!
//! This is the shortest augmenting path method (Jonker and Volgenant, 1987). Every column has a
//! price, its dual value, and an assigned row always holds a column where its cost less the price
//! is least. So a changed row needs only one search for an augmenting path, in O(n^2) and usually
//! far less.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

use crate::sokoban::board::push_graph::{Distance, UNREACHABLE};

pub type Price = i32;

/// Columns are taken this many at a time, so a row of costs has to be padded to a multiple of it.
/// What the padding holds does not matter.
pub const COLUMNS_PER_VECTOR: usize = 8;

const NONE: u32 = u32::MAX;
const FAR: Price = 1 << 28;

/// What is added to twice the length of a path, to choose the next column. Among equal paths a
/// vacant column is best, since it ends the search.
const VACANT: Price = 0;
const TAKEN: Price = 1;
const SETTLED: Price = 1 << 30;

pub struct Assignment {
    prices: Vec<Price>,
    column_of: Vec<u32>,
    row_of: Vec<u32>,
    /// Scratch: for each column, the length of the shortest path to it, the row that the path
    /// comes from, and its status.
    paths: Vec<Price>,
    sources: Vec<i32>,
    statuses: Vec<Price>,
    settled: Vec<usize>,
    simd: Level,
}

impl Assignment {
    pub fn new(size: usize) -> Self {
        let padded = size.next_multiple_of(COLUMNS_PER_VECTOR);
        let mut prices = vec![0; size];
        prices.resize(padded, -FAR);
        Self {
            prices,
            column_of: vec![NONE; size],
            row_of: vec![NONE; size],
            paths: vec![FAR; padded],
            sources: vec![0; padded],
            statuses: vec![SETTLED; padded],
            settled: Vec::new(),
            simd: Level::new(),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.prices.copy_from_slice(&other.prices);
        self.column_of.copy_from_slice(&other.column_of);
        self.row_of.copy_from_slice(&other.row_of);
    }

    pub fn prices(&self) -> &[Price] {
        &self.prices[..self.row_of.len()]
    }

    #[inline]
    pub fn column_of(&self, row: usize) -> Option<usize> {
        Some(self.column_of[row]).filter(|&column| column != NONE).map(|column| column as usize)
    }

    /// Unassigns a row whose costs have changed.
    #[inline]
    pub fn release(&mut self, row: usize) {
        if let Some(column) = self.column_of(row) {
            (self.row_of[column], self.column_of[row]) = (NONE, NONE);
        }
    }

    /// The least that a row with these costs pays, net of prices.
    pub fn net_cost(&self, costs: &[Distance]) -> Price {
        dispatch!(self.simd, simd => least_net_cost(simd, costs, &self.prices))
    }

    /// Assigns every released row, and adds the vectors of columns that it scans to `scanned`.
    /// Returns false if there is no complete assignment.
    pub fn complete<'a>(
        &mut self,
        costs: &dyn Fn(usize) -> &'a [Distance],
        scanned: &mut u64,
    ) -> bool {
        // Prices only fall, so after very many repairs they are started afresh.
        if self.prices().iter().fold(false, |any, &price| any | (price < -FAR / 4)) {
            *self = Self::new(self.row_of.len());
        }
        (0..self.row_of.len()).all(|row| {
            self.column_of[row] != NONE
                || dispatch!(self.simd, simd => self.assign(simd, row, costs, scanned))
        })
    }

    /// Dijkstra's algorithm over columns, from a released row to the nearest vacant column.
    #[inline(always)]
    fn assign<'a, S: Simd>(
        &mut self,
        simd: S,
        released: usize,
        costs: &dyn Fn(usize) -> &'a [Distance],
        scanned: &mut u64,
    ) -> bool {
        self.paths.fill(FAR);
        self.settled.clear();
        for (status, &row) in self.statuses.iter_mut().zip(&self.row_of) {
            *status = if row == NONE { VACANT } else { TAKEN };
        }
        let (mut row, mut row_costs, mut offset) = (released, costs(released), 0);
        let (mut column, length) = loop {
            *scanned += 2 + (self.paths.len() / COLUMNS_PER_VECTOR) as u64;
            let column = self.relax(simd, row, row_costs, offset);
            let length = self.paths[column];
            if length == FAR {
                return false;
            }
            if self.row_of[column] == NONE {
                break (column, length);
            }
            self.settled.push(column);
            self.statuses[column] = SETTLED;
            row = self.row_of[column] as usize;
            row_costs = costs(row);
            offset = length - (Price::from(row_costs[column]) - self.prices[column]);
        };

        for &passed in &self.settled {
            self.prices[passed] -= length - self.paths[passed];
        }
        while column != NONE as usize {
            let row = self.sources[column] as usize;
            self.row_of[column] = row as u32;
            column = std::mem::replace(&mut self.column_of[row], column as u32) as usize;
        }
        true
    }

    /// Extends the paths by way of `row`, and gives the nearest column that is not settled.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, row: usize, costs: &[Distance], offset: Price) -> usize {
        let all = |value| i32x8::splat(simd, value);
        let mut columns = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let (mut least, mut nearest) = (all(Price::MAX), columns);
        let given = costs.as_chunks().0.iter().zip(self.prices.as_chunks().0);
        let found = self.paths.as_chunks_mut().0.iter_mut().zip(self.sources.as_chunks_mut().0);
        for (((costs, prices), (paths, sources)), statuses) in
            given.zip(found).zip(self.statuses.as_chunks().0)
        {
            let (costs, old) = (widened(simd, costs), i32x8::load_array_ref(simd, paths));
            let length = costs + offset - i32x8::load_array_ref(simd, prices);
            let is_shorter = length.simd_lt(old) & costs.simd_lt(Price::from(UNREACHABLE));
            let length = is_shorter.select(length, old);
            length.store_array(paths);
            let source = is_shorter.select(all(row as i32), i32x8::load_array_ref(simd, sources));
            source.store_array(sources);
            let key = length + length + i32x8::load_array_ref(simd, statuses);
            nearest = key.simd_lt(least).select(columns, nearest);
            (least, columns) = (least.min(key), columns + COLUMNS_PER_VECTOR as i32);
        }
        least.simd_eq(least.reduce_min()).select(nearest, all(i32::MAX)).reduce_min() as usize
    }
}

#[inline(always)]
fn least_net_cost<S: Simd>(simd: S, costs: &[Distance], prices: &[Price]) -> Price {
    let mut least = i32x8::splat(simd, Price::MAX);
    for (costs, prices) in costs.as_chunks().0.iter().zip(prices.as_chunks().0) {
        least = least.min(widened(simd, costs) - i32x8::load_array_ref(simd, prices));
    }
    least.reduce_min()
}

#[inline(always)]
fn widened<S: Simd>(simd: S, costs: &[Distance; COLUMNS_PER_VECTOR]) -> i32x8<S> {
    let mut wide = [0; COLUMNS_PER_VECTOR];
    for (wide, &cost) in wide.iter_mut().zip(costs) {
        *wide = cost.into();
    }
    i32x8::load_array(simd, wide)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::hash::zobrist_keys;

    #[test]
    fn the_portable_path_gives_the_same_optimal_assignment_and_prices() {
        for size in 1..40 {
            let keys = zobrist_keys(size as u64, size * size + COLUMNS_PER_VECTOR);
            let table: Vec<_> = keys.iter().map(|key| (key % 20) as Distance).collect();
            let costs =
                |row: usize| &table[row * size..][..size.next_multiple_of(COLUMNS_PER_VECTOR)];
            let [portable, best] = [Level::baseline(), Level::new()].map(|simd| {
                let mut assignment = Assignment { simd, ..Assignment::new(size) };
                assert!(assignment.complete(&costs, &mut 0));
                assignment
            });
            assert_eq!((&portable.column_of, portable.prices()), (&best.column_of, best.prices()));
            // An assignment is optimal if every row has a column that is cheapest at the prices.
            for (row, &column) in best.column_of.iter().enumerate() {
                let net = |column: usize| Price::from(costs(row)[column]) - best.prices[column];
                assert_eq!(Some(net(column as usize)), (0..size).map(net).min());
                assert_eq!(net(column as usize), best.net_cost(costs(row)));
                assert_eq!(best.row_of[column as usize] as usize, row);
            }
        }
    }
}
