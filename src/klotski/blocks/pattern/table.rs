//! Builds, writes and reads the table of one abstraction.

use std::io::{self, Read, Write};

use super::WORDS;
use crate::cache::Recipe;
use crate::klotski::blocks::board::Board;
use crate::klotski::blocks::packing::{Code, hash};
use crate::klotski::blocks::problem::Blocks;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::pdb::DistanceTable;
use crate::search::problem::{Cost, Successor};

pub type Table = DistanceTable<Code<WORDS>>;

pub struct Abstraction<'a> {
    pub board: Board<'a>,
    /// The build is abandoned beyond this many entries.
    pub most_entries: usize,
}

/// A code and its distance, little-endian.
const RECORD_BYTES: usize = size_of::<Code<WORDS>>() + size_of::<Cost>();

impl Recipe for Abstraction<'_> {
    type Table = Table;

    fn description(&self) -> String {
        let Board { atlas, metric, classes, mirror, .. } = &self.board;
        let mut text = format!("blocks 1, {metric}, width {}, {}", atlas.width, mirror.is_some());
        for class in classes {
            let track = &atlas.tracks[class.track];
            let anchor = |spot| atlas.spots[spot as usize].anchor;
            let spots: Vec<_> = track.spots.clone().map(anchor).collect();
            let goals: Vec<_> = class.goals.iter().copied().map(anchor).collect();
            let (count, shape) = (class.slots.len(), &track.shape);
            text += &format!("; {count} of {shape:?} on {spots:?} to {goals:?}");
        }
        text
    }

    fn build(&self, meter: &mut Meter) -> Result<Table, Stop> {
        Table::build(&Blocks::<WORDS>::new(&self.board, None), self.most_entries, meter)
    }

    fn bytes(table: &Table) -> usize {
        table.bytes()
    }

    fn write(table: &Table, file: &mut dyn Write) -> io::Result<()> {
        table.entries().try_for_each(|(code, distance)| {
            file.write_all(code.map(u64::to_le_bytes).as_flattened())?;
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
                Some(Successor { state, hash: hash(&state), cost })
            });
            table.extend(&entries.collect::<Option<Vec<_>>>()?, meter).ok()?;
            left -= records.len();
        }
        Some(table)
    }
}
