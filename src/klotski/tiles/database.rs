//! Additive disjoint pattern databases (Korf and Felner, 2002). Each table counts only the steps of
//! its own group of tiles, so the sum over the groups is a lower bound.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::fill::fill;
use super::group::Group;
use super::partition;
use super::puzzle::Puzzle;
use super::zones::{Cells, LARGEST_GROUP, Zones};
use crate::cache::Recipe;
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

/// Larger boards are left to the general engines.
pub const MOST_CELLS: usize = 36;
const SMALLEST_GROUP: usize = 3;
pub const MOST_GROUPS: usize = MOST_CELLS / SMALLEST_GROUP;

pub struct Database {
    pub groups: Vec<Group>,
    /// The group of each tile.
    pub group_of: [u8; MOST_CELLS],
    /// Where the blank can go from each cell.
    pub neighbours: Vec<Vec<(Direction, u8)>>,
    pub blank_home: usize,
    /// Each cell's image in the diagonal, if that maps the solved board onto itself.
    pub transposed: Option<[u8; MOST_CELLS]>,
    /// The nodes that all searches on it have expanded.
    pub nodes: AtomicU64,
}

/// A division of the tiles into groups, which says what database to make.
pub struct Partition<'a> {
    puzzle: &'a Puzzle,
    groups: Vec<Vec<u8>>,
}

impl<'a> Partition<'a> {
    /// With groups of `size` tiles, or as near to that as is possible.
    pub fn new(puzzle: &'a Puzzle, size: usize) -> Self {
        Self {
            puzzle,
            groups: partition::groups(puzzle, size.clamp(SMALLEST_GROUP, LARGEST_GROUP)),
        }
    }

    /// From the weakest to the strongest.
    pub fn all_sizes(puzzle: &'a Puzzle) -> Vec<Self> {
        let largest = (puzzle.cells() / 2).clamp(SMALLEST_GROUP, LARGEST_GROUP);
        (SMALLEST_GROUP..=largest).map(|size| Self::new(puzzle, size)).collect()
    }

    /// A forecast of the cost of building it.
    pub fn work(&self) -> Work {
        const PER_ENTRY: f64 = 15.0;
        const PER_ZONE: f64 = 2000.0;
        self.sizes().map(|(zones, orders)| zones * (PER_ZONE + PER_ENTRY * orders)).sum::<f64>()
            as Work
    }

    /// A forecast of the memory that building it takes.
    pub fn bytes(&self) -> usize {
        self.sizes().map(|(zones, orders)| zones * (150.0 + 0.5 * orders)).sum::<f64>() as usize
    }

    /// About how many zones each table has, and how many orders.
    fn sizes(&self) -> impl Iterator<Item = (f64, f64)> {
        const ZONES_PER_SET: f64 = 1.5;
        self.groups.iter().map(|group| {
            let orders: f64 = (1..=group.len()).map(|i| i as f64).product();
            let layings: f64 = (0..group.len()).map(|i| (self.puzzle.cells() - i) as f64).product();
            (ZONES_PER_SET * layings / orders, orders)
        })
    }

    /// Builds a database, and calls `fill` to fill each group's table.
    fn assemble(
        &self,
        meter: &mut Meter,
        mut fill: impl FnMut(&mut Group, &mut Meter) -> Result<(), Stop>,
    ) -> Result<Database, Stop> {
        let (puzzle, cells) = (self.puzzle, self.puzzle.cells());
        let (mut groups, mut group_of) = (Vec::<Group>::new(), [u8::MAX; MOST_CELLS]);
        for tiles in &self.groups {
            let zones = match groups.last().filter(|last| last.zones.size == tiles.len()) {
                Some(last) => last.zones.clone(),
                None => Arc::new(Zones::new(puzzle.width, cells, tiles.len(), meter)?),
            };
            let homes: Cells = tiles.iter().map(|tile| 1 << tile).sum();
            let mut group = Group::new(zones, homes, puzzle.blank_home, meter.memory())?;
            fill(&mut group, meter)?;
            tiles.iter().for_each(|&tile| group_of[usize::from(tile)] = groups.len() as u8);
            groups.push(group);
        }
        let ways_from = |cell| {
            let reach = |way| Some((way, puzzle.neighbour(cell, way)? as u8));
            Direction::ALL.into_iter().filter_map(reach).collect()
        };
        let transpose = |cell: usize| cell % puzzle.width * puzzle.width + cell / puzzle.width;
        let is_symmetric =
            puzzle.width == puzzle.height() && transpose(puzzle.blank_home) == puzzle.blank_home;
        Ok(Database {
            groups,
            group_of,
            nodes: AtomicU64::new(0),
            neighbours: (0..cells).map(ways_from).collect(),
            blank_home: puzzle.blank_home,
            transposed: is_symmetric.then(|| std::array::from_fn(|cell| transpose(cell) as u8)),
        })
    }
}

impl Recipe for Partition<'_> {
    type Table = Database;

    fn description(&self) -> String {
        format!("tiles 2, {} by {}, {:?}", self.puzzle.width, self.puzzle.height(), self.groups)
    }

    fn build(&self, meter: &mut Meter) -> Result<Database, Stop> {
        self.assemble(meter, |group, meter| fill(&group.zones, group.goal, &mut group.bits, meter))
    }

    fn entries(database: &Database) -> usize {
        database.groups.iter().map(Group::entries).sum()
    }

    fn bytes(database: &Database) -> usize {
        database.groups.iter().map(|group| group.bits.len()).sum::<usize>()
            + database.groups[0].zones.bytes()
    }

    fn write(database: &Database, file: &mut dyn Write) -> io::Result<()> {
        database.groups.iter().try_for_each(|group| file.write_all(&group.bits))
    }

    fn read(&self, file: &mut dyn Read, _len: u64, meter: &mut Meter) -> Option<Database> {
        let read = |group: &mut Group, _: &mut Meter| {
            file.read_exact(&mut group.bits).map_err(|_| Stop::GaveUp)
        };
        self.assemble(meter, read).ok()
    }
}
