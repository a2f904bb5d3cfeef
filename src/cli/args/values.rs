//! The values that options take. Those that other front ends share are in the library.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

pub use sokoban_klotski::task::values::{
    Span, TimeLimit, bytes, counts, encoding, figures, positions, size, threads, work,
};

/// Places in a file, from 1: `1-10,15`, or `90-` for all from the 90th on.
#[derive(Clone, Debug)]
pub struct Levels(Vec<RangeInclusive<usize>>);

impl Levels {
    pub fn contains(&self, level: usize) -> bool {
        self.0.iter().any(|range| range.contains(&level))
    }

    pub fn last(&self) -> usize {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// A level that is asked for by number, of which a file of `count` has none.
    pub fn beyond(&self, count: usize) -> Option<usize> {
        self.0.iter().map(|range| *range.start()).find(|&start| start > count)
    }
}

impl FromStr for Levels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let first: usize = first.trim().parse().ok()?;
            let last =
                if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("levels count from 1, and are chosen as 3, 1-10,15 or 90-")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    first: usize,
    every: usize,
}

impl Shard {
    /// `index` counts the chosen levels from 0.
    pub fn contains(self, index: usize) -> bool {
        index % self.every + 1 == self.first
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { first: i.parse().ok()?, every: n.parse().ok()? }))
            .filter(|shard| (1..=shard.every).contains(&shard.first))
            .ok_or("write I/N, with I from 1 to N, as in 2/8")
    }
}

/// A file for `--render` to write.
#[derive(Clone, Debug)]
pub struct Picture {
    pub path: PathBuf,
    pub kind: PictureKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Html,
    Gif,
}

impl FromStr for Picture {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => PictureKind::Html,
            Some("gif") => PictureKind::Gif,
            _ => return Err("the name has to end in .html or .gif"),
        };
        Ok(Self { path, kind })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_and_shards_count_from_one() {
        let levels: Levels = "2-3, 5,9-".parse().unwrap();
        assert_eq!((1..=10).filter(|&n| levels.contains(n)).collect::<Vec<_>>(), [2, 3, 5, 9, 10]);
        assert!(["0", "3-2", "", "1,,2"].iter().all(|text| text.parse::<Levels>().is_err()));
        let shard: Shard = "2/3".parse().unwrap();
        assert_eq!((0..7).filter(|&n| shard.contains(n)).collect::<Vec<_>>(), [1, 4]);
        assert!(["0/3", "4/3", "1/0", "1"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
