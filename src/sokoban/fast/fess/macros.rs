//! Macro moves: one box taken anywhere that it can go while the others stay put.

use super::splits::{Region, Split, Splits};
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::islands::Islands;
use crate::sokoban::board::position::{Position, Sides, Way};
use crate::sokoban::deadlock::filter::DeadlockFilter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Macro {
    pub from: Cell,
    /// It may be `from`, if the box comes back with the player on another side.
    pub to: Cell,
    /// The least square of the player's region afterwards.
    pub player: Cell,
    pub steps: u16,
    /// How many regions the free floor has afterwards.
    pub regions: u16,
    /// The side of the box that the player ends on.
    pub side: Direction,
}

impl Macro {
    #[inline]
    pub fn applied_to<const N: usize>(&self, boxes: &Bits<N>) -> Position<N> {
        Position { boxes: boxes.moved(self.from, self.to), player: self.player }
    }
}

/// A box's square, what it leaves to the player, his side of it, and the steps taken.
type Visit = (Cell, Split, Direction, u16);

/// Which of a box's moves are wanted.
#[derive(Clone, Copy)]
pub struct Range<'a, const N: usize> {
    /// About this many of the shortest.
    pub shortest: usize,
    /// And any that end on one of these squares.
    pub wanted: Option<&'a Bits<N>>,
}

impl<const N: usize> Range<'_, N> {
    pub const ALL: Self = Self { shortest: usize::MAX, wanted: None };
}

pub struct MacroGenerator<'a, const N: usize> {
    board: &'a Board<N>,
    islands: Islands,
    /// The boxes of the position last asked about, and how many regions it has.
    boxes: Bits<N>,
    region_count: u16,
    /// The player's region, and those others that some box has needed.
    regions: Vec<Region<N>>,
    /// The places in `regions` of those beside the box last explored.
    touching: Vec<usize>,
    /// For each square, the sides from which the box last explored has been seen there.
    seen: Vec<Sides>,
    visits: Vec<Visit>,
    splits: Splits<N>,
}

impl<'a, const N: usize> MacroGenerator<'a, N> {
    pub fn new(board: &'a Board<N>) -> Self {
        Self {
            board,
            islands: Islands::new(&board.frame, &board.floor),
            boxes: Bits::EMPTY,
            region_count: 0,
            regions: Vec::new(),
            touching: Vec::new(),
            seen: vec![Sides::NONE; board.frame.cells()],
            visits: Vec::new(),
            splits: Splits::new(board),
        }
    }

    /// Sets the position whose moves are generated. Its free floor has this many `regions`.
    pub fn set_position(&mut self, boxes: &Bits<N>, reach: &Bits<N>, regions: u16) {
        self.islands.set_boxes(&self.boxes, boxes);
        (self.boxes, self.region_count) = (*boxes, regions);
        self.splits.clear();
        self.regions.clear();
        self.regions.push(Region::new(*reach));
    }

    /// Lists the moves of the `movable` boxes that are in `range` and pass `filter`, box by box and
    /// shortest first. Returns `false` if the range left any out.
    pub fn generate(
        &mut self,
        filter: &DeadlockFilter<N>,
        movable: &Bits<N>,
        range: Range<N>,
        mut emit: impl FnMut(Macro),
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut is_complete = true;
        for from in movable.iter() {
            is_complete &= self.explore(filter.way, from, range);
            let (apart, others) =
                (self.region_count - self.touching.len() as u16, self.boxes.without(from));
            let (near, far) = self.visits.split_at(range.shortest.min(self.visits.len()));
            let is_wanted = |visit: &&Visit| range.wanted.is_some_and(|it| it.has(visit.0));
            let mut tests = 0;
            for &(to, split, side, steps) in near.iter().chain(far.iter().filter(is_wanted)) {
                tests += 1;
                if !filter.is_deadlock(&others, to, side) {
                    let (player, regions) = (split.player, apart + split.regions);
                    emit(Macro { from, to, player, steps, regions, side });
                }
            }
            is_complete &= far.is_empty();
            let floods = std::mem::take(&mut self.splits.floods) * flood_work(N);
            let visits = 25 * self.visits.len() as Work + filter.work() * tests;
            meter.spend(90 + 2 * N as Work + visits + floods)?;
        }
        Ok(is_complete)
    }

    /// Tells of each macro move in `way` of the box on `from` whether another can undo it, as far as
    /// the `shortest` of those can.
    pub fn reversible(&mut self, way: Way, from: Cell, shortest: usize) -> impl Fn(&Macro) -> bool {
        self.explore(way.reversed(), from, Range { shortest, wanted: None });
        |motion| self.seen[motion.to.index()].has(motion.side)
    }

    /// How many regions there would be without the box on `from`.
    pub fn regions_without(&mut self, from: Cell) -> u16 {
        self.find_touching(from);
        self.region_count + 1 - self.touching.len() as u16
    }

    fn find_touching(&mut self, from: Cell) {
        let Self { board, boxes, regions, touching, splits, .. } = self;
        touching.clear();
        for cell in board.frame.neighbours(from) {
            if board.floor.has(cell) && !boxes.has(cell) {
                let place =
                    regions.iter().position(|it| it.squares.has(cell)).unwrap_or_else(|| {
                        splits.floods += 1;
                        regions
                            .push(Region::new(board.frame.region(cell, &(board.floor - *boxes))));
                        regions.len() - 1
                    });
                touching.extend((!touching.contains(&place)).then_some(place));
            }
        }
    }

    /// Breadth-first search over the square of the box on `from` and the player's side of it, as far as
    /// `range` needs. Returns whether it went everywhere.
    fn explore(&mut self, way: Way, from: Cell, range: Range<N>) -> bool {
        self.find_touching(from);
        let Self { board, islands, regions, touching, seen, visits, splits, .. } = self;
        let touching = touching.iter().map(|&place| &regions[place]);
        let least = touching.clone().map(|it| it.least).fold(from, Cell::min);
        islands.lift(from);
        visits.drain(..).for_each(|visit| seen[visit.0.index()] = Sides::NONE);

        let start = board.sides_in(from, &regions[0].squares);
        let (mut cell, mut sides, mut steps) = (from, start, 0);
        seen[from.index()] = start;
        let (mut done, mut unreached) = (0, range.wanted.map_or(0, Bits::len));
        loop {
            for side in sides {
                let (ahead, is_free) = (
                    board.frame.next(cell, way.side(side)),
                    islands.open(cell).has(way.side(side)),
                );
                if !is_free || !board.live.has(ahead) {
                    continue;
                }
                let open = islands.open(ahead);
                if open.except(seen[ahead.index()]).has(side) {
                    let split = if ahead == from {
                        let player = board.frame.next(from, side);
                        let own = touching.clone().find(|it| it.squares.has(player));
                        let Region { squares, least } = own.expect("he is beside it");
                        let sides = board.sides_in(from, squares);
                        Split { sides, player: *least, regions: touching.len() as u16 }
                    } else if islands.may_split(ahead) || ahead == least {
                        splits.of(board, (from, touching.clone()), (ahead, open), side)
                    } else {
                        Split { sides: open, player: least, regions: 1 }
                    };
                    seen[ahead.index()] = seen[ahead.index()].union(split.sides);
                    visits.push((ahead, split, side, steps + 1));
                }
            }
            let next = visits.get(done).filter(|_| visits.len() <= range.shortest || unreached > 0);
            let Some(&(next, split, _, further)) = next else { break };
            (cell, sides, steps, done) = (next, split.sides, further, done + 1);
            // Where the box splits the floor, it may yet arrive from a better side.
            if unreached > 0 && split.regions == 1 && range.wanted.is_some_and(|it| it.has(cell)) {
                unreached -= 1;
            }
        }
        seen[from.index()] = seen[from.index()].except(start);
        done == visits.len()
    }
}
