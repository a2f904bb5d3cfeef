//! A pattern database of exact costs for pairs of boxes, with a price on every target.
//!
//! Plain pair costs are weak, because every pair heads for the same nearest targets. So each pair
//! is charged its steps *less the prices of the targets that it ends on*. A solution fills each
//! target once, so for any prices and any split into pairs, the charges plus all the prices are a
//! lower bound. With the prices of the best matching, it starts as high as the matching bound, and
//! rises wherever two boxes get in each other's way.

use super::assignment::Price;
use super::matching::Distances;
use crate::search::control::Meter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::queue::BucketQueue;
use crate::sokoban::bits::{Bits, Cell};
use crate::sokoban::board::Board;
use crate::sokoban::frame::flood_work;
use crate::sokoban::lone_box::UNREACHABLE;
use crate::sokoban::position::{Position, Way};

const END: u32 = u32::MAX;

pub struct Pairs<const N: usize> {
    /// Prices are turned into tolls, which are never negative: a toll is the top price less a price.
    all_tolls: Cost,
    /// For each stand, the least steps plus toll of a box alone.
    singles: Vec<Cost>,
    cells: usize,
    /// For each two cells, the first of a chain of entries, one for each region of the player.
    chains: Arena<u32>,
    entries: Arena<Entry<N>>,
}

struct Entry<const N: usize> {
    reach: Bits<N>,
    charge: Cost,
    next: u32,
}

impl<const N: usize> Pairs<N> {
    /// Dijkstra's algorithm, backwards from every pair of targets.
    pub fn new(
        board: &Board<N>,
        way: Way,
        distances: &Distances,
        prices: &[Price],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let top = prices.iter().copied().max().unwrap_or(0);
        let tolls: Vec<Cost> = prices.iter().map(|price| (top - price) as Cost).collect();
        let mut singles = vec![Cost::from(UNREACHABLE); board.lone_box.stand_count()];
        for stand in board.live.iter().flat_map(|cell| board.lone_box.stands_at(cell)) {
            let charges = distances.from(stand).iter().zip(&tolls);
            let least = charges.map(|(&steps, toll)| Cost::from(steps) + toll).min();
            singles[stand.index()] = least.unwrap_or(0);
        }
        let (cells, memory) = (board.frame.cells(), meter.memory());
        let (chains, entries) = (Arena::filled(memory, cells * cells, END)?, Arena::new(memory));
        let mut table = Self { all_tolls: tolls.iter().sum(), singles, cells, chains, entries };

        let mut queue = BucketQueue::new(memory);
        let targets: Vec<_> = board.targets(way).iter().zip(tolls).collect();
        let player = if way == Way::Push { Cell::ANYWHERE } else { board.start.player };
        for (count, &(second, second_toll)) in targets.iter().enumerate() {
            for &(first, first_toll) in &targets[..count] {
                meter.spend(flood_work(N))?;
                let boxes = Bits::only(first).with(second);
                for region in board.frame.regions(board.reach(&Position { boxes, player })) {
                    let player = Position::within(boxes, &region).player;
                    queue.push(first_toll + second_toll, 0, [first, second, player])?;
                }
            }
        }
        while let Some((charge, [first, second, player])) = queue.pop() {
            if table.charge(first, second, player).is_some() {
                continue;
            }
            meter.spend(flood_work(N) + 150)?;
            let boxes = Bits::only(first).with(second);
            let reach = board.reach(&Position { boxes, player });
            let (chain, place) = (table.chain(first, second), table.entries.len() as u32);
            let next = std::mem::replace(&mut table.chains[chain], place);
            table.entries.push(Entry { reach, charge, next })?;
            for step in board.steps(way.reversed(), &boxes, &reach).iter() {
                let other = if step.from == first { second } else { first };
                let player = board.after(way.reversed(), &boxes, step).player;
                queue.push(charge + 1, 0, [other, board.destination(step), player])?;
            }
        }
        Ok(table)
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn chain(&self, first: Cell, second: Cell) -> usize {
        first.min(second).index() * self.cells + first.max(second).index()
    }

    #[inline]
    fn charge(&self, first: Cell, second: Cell, player: Cell) -> Option<Cost> {
        let mut entry = self.entries.get(self.chains[self.chain(first, second)] as usize)?;
        while !entry.reach.has(player) {
            entry = self.entries.get(entry.next as usize)?;
        }
        Some(entry.charge)
    }

    /// The bound for `position`, or `None` if some pair is lost. Each box in turn is paired with
    /// the free one that costs it most. `scratch` only saves an allocation.
    pub fn bound(
        &self,
        board: &Board<N>,
        position: &Position<N>,
        scratch: &mut Vec<(Cell, Cost)>,
    ) -> Option<Cost> {
        let single = |cell| self.singles[board.lone_box.stand(cell, position.player).index()];
        scratch.clear();
        scratch.extend(position.boxes.iter().map(|cell| (cell, single(cell))));
        let mut total = 0;
        while let Some((cell, alone)) = scratch.pop() {
            let mut worst = (0, 0);
            for (place, &(other, other_alone)) in scratch.iter().enumerate() {
                let together = self.charge(cell, other, position.player)?;
                worst = worst.max((together.saturating_sub(alone + other_alone), place));
            }
            total += alone;
            if let (conflict @ 1.., partner) = worst {
                total += conflict + scratch.swap_remove(partner).1;
            }
        }
        Some(total.saturating_sub(self.all_tolls))
    }
}
