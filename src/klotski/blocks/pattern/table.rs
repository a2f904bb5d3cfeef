//! Builds, writes and reads the table of one abstraction.

use std::io::{self, Read, Write};

use crate::cache::Recipe;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::packing::Packed;
use crate::klotski::blocks::problem::Blocks;
use crate::search::control::Meter;
use crate::search::hash::hash_words;
use crate::search::outcome::Stop;
use crate::search::pdb::DistanceTable;
use crate::search::problem::{Cost, Successor};

/// An abstraction with more pieces, or a wider state, would be too large to solve.
pub const MOST_PIECES: usize = 32;
pub const WORDS: usize = 2;

pub type Table = DistanceTable<Packed<WORDS>>;

pub struct Abstraction {
    pub board: BlockBoard,
    /// The build is abandoned beyond this many entries.
    pub most_entries: usize,
}

/// A state and its distance, little-endian.
const RECORD_BYTES: usize = size_of::<Packed<WORDS>>() + size_of::<Cost>();

impl Recipe for Abstraction {
    type Table = Table;

    fn description(&self) -> String {
        let BlockBoard { geometry, metric, classes, mirror, .. } = &self.board;
        let mut text =
            format!("blocks 1, {metric}, width {}, {}", geometry.width, mirror.is_some());
        for class in classes {
            let domain = &geometry.domains[class.domain];
            let anchor = |placement| geometry.placements[placement as usize].anchor;
            let placements: Vec<_> = domain.placements.clone().map(anchor).collect();
            let goals: Vec<_> = class.goals.iter().copied().map(anchor).collect();
            let (count, shape) = (class.slots.len(), &domain.shape);
            text += &format!("; {count} of {shape:?} on {placements:?} to {goals:?}");
        }
        text
    }

    fn build(&self, meter: &mut Meter) -> Result<Table, Stop> {
        Table::build(&Blocks::<WORDS>::new(&self.board, None), self.most_entries, meter)
    }

    fn entries(table: &Table) -> usize {
        table.len()
    }

    fn bytes(table: &Table) -> usize {
        table.bytes()
    }

    fn write(table: &Table, file: &mut dyn Write) -> io::Result<()> {
        table.entries().try_for_each(|(packed, distance)| {
            file.write_all(packed.map(u64::to_le_bytes).as_flattened())?;
            file.write_all(&distance.to_le_bytes())
        })
    }

    fn read(&self, file: &mut dyn Read, len: u64, meter: &mut Meter) -> Option<Table> {
        const RECORDS_AT_ONCE: usize = 4096;
        let mut table = Table::empty(meter).ok()?;
        let mut buffer = vec![[0; RECORD_BYTES]; RECORDS_AT_ONCE];
        let mut left = usize::try_from(len).ok()? / RECORD_BYTES;
        while left > 0 {
            let records = &mut buffer[..left.min(RECORDS_AT_ONCE)];
            file.read_exact(records.as_flattened_mut()).ok()?;
            let entries = records.iter().map(|record| {
                let (words, distance) = record.as_chunks();
                let state = std::array::from_fn(|word| u64::from_le_bytes(words[word]));
                let cost = Cost::from_le_bytes(distance.try_into().ok()?);
                Some(Successor { state, hash: hash_words(&state), cost })
            });
            table.extend(&entries.collect::<Option<Vec<_>>>()?, meter).ok()?;
            left -= records.len();
        }
        Some(table)
    }
}
