//! The cheapest one-to-one assignment of rows to columns, repaired as rows change.
//!
//! This is the shortest augmenting path method (Jonker and Volgenant, 1987). Every column has a
//! price, its dual value, and an assigned row always holds a column where its cost less the price
//! is least. So a changed row needs only one search for an augmenting path, in O(n^2) and usually
//! far less.

use crate::sokoban::board::push_graph::{Distance, UNREACHABLE};

pub type Price = i32;

const NONE: u32 = u32::MAX;
const FAR: Price = Price::MAX / 2;

#[derive(Default)]
pub struct Assignment {
    prices: Vec<Price>,
    column_of: Vec<u32>,
    row_of: Vec<u32>,
    /// Scratch: for each column, the length of the shortest path to it, and the last row on that
    /// path.
    paths: Vec<(Price, u32)>,
    /// Scratch: the columns, the closed ones first.
    order: Vec<u32>,
}

impl Assignment {
    pub fn new(size: usize) -> Self {
        Self {
            prices: vec![0; size],
            column_of: vec![NONE; size],
            row_of: vec![NONE; size],
            paths: vec![(FAR, NONE); size],
            order: (0..size as u32).collect(),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.prices.copy_from_slice(&other.prices);
        self.column_of.copy_from_slice(&other.column_of);
        self.row_of.copy_from_slice(&other.row_of);
    }

    pub fn prices(&self) -> &[Price] {
        &self.prices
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
    #[inline]
    pub fn net_cost(&self, costs: &[Distance]) -> Price {
        let net = |(&cost, price)| Price::from(cost) - price;
        costs.iter().zip(&self.prices).map(net).min().unwrap_or(0)
    }

    /// Assigns every released row, and adds the columns that it scans to `scanned`. Returns false
    /// if there is no complete assignment.
    pub fn complete<'a>(
        &mut self,
        costs: &dyn Fn(usize) -> &'a [Distance],
        scanned: &mut u64,
    ) -> bool {
        // Prices only fall, so after very many repairs they are started afresh.
        if self.prices.iter().fold(0, |least, &price| price.min(least)) < -FAR / 2 {
            *self = Self::new(self.prices.len());
        }
        (0..self.prices.len())
            .all(|row| self.column_of[row] != NONE || self.assign(row, costs, scanned))
    }

    /// Dijkstra's algorithm over columns, from a released row to the nearest vacant column.
    fn assign<'a>(
        &mut self,
        released: usize,
        costs: &dyn Fn(usize) -> &'a [Distance],
        scanned: &mut u64,
    ) -> bool {
        let Self { prices, column_of, row_of, paths, order } = self;
        paths.fill((FAR, NONE));
        let (mut row, mut row_offset, mut settled) = (released as u32, 0, 0);
        let (mut column, length) = loop {
            let row_costs = costs(row as usize);
            // Among equal paths a vacant column is best, since it ends the search.
            let mut nearest = (i64::MAX, 0);
            for (place, &column) in order.iter().enumerate().skip(settled) {
                let (cost, path) = (row_costs[column as usize], &mut paths[column as usize]);
                let length = row_offset + Price::from(cost) - prices[column as usize];
                if cost != UNREACHABLE && length < path.0 {
                    *path = (length, row);
                }
                let key = 2 * i64::from(path.0) + i64::from(row_of[column as usize] != NONE);
                if key < nearest.0 {
                    nearest = (key, place);
                }
            }
            *scanned += (order.len() - settled) as u64;
            order.swap(settled, nearest.1);
            let column = order[settled] as usize;
            let length = paths[column].0;
            if length == FAR {
                return false;
            }
            if row_of[column] == NONE {
                break (column, length);
            }
            settled += 1;
            row = row_of[column];
            row_offset = length - (Price::from(costs(row as usize)[column]) - prices[column]);
        };

        for &passed in &order[..settled] {
            prices[passed as usize] -= length - paths[passed as usize].0;
        }
        while column != NONE as usize {
            let row = paths[column].1;
            row_of[column] = row;
            column = std::mem::replace(&mut column_of[row as usize], column as u32) as usize;
        }
        true
    }
}
