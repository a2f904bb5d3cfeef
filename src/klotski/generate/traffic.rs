//! The unsolved positions that a Rush Hour board can reach, and the moves between them.
//!
//! A climb lists thousands of boards a second. So this knows only the 6 by 6 board, and needs almost
//! no setting up. The general search then proves the board that is chosen.
//!
//! The positions that one vehicle can slide between are all one move from each other. Such a *clique*
//! is looked up once, from the first of them to be expanded, which saves most of the hashing.

use std::hint::select_unpredictable;

use super::extras::{Extras, LaneCells};
use super::vehicle::{SIDE, Vehicle};
use crate::klotski::bits::ones;
use crate::search::control::{Meter, Work};
use crate::search::hash::scatter;
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;

/// Each has three bits of a position, and four bits of a set of moves, one for each other place.
pub const MOST_VEHICLES: usize = 16;
/// No position has more moves: each of the 12 lanes has at most 4.
const MOST_MOVES: usize = 48;
/// A board with more is slow to list, and seldom hard.
const MOST_POSITIONS: usize = 6000;
/// In a set of moves, the bit of the red car's move to the exit.
const EXIT: usize = Vehicle::RED.place as usize - 1;
const SLOT_BITS: u32 = 14;
const EMPTY: u64 = u64::MAX;

/// The number of a position, in the order in which they were found.
pub type PositionId = u16;

/// It is used for board after board, as allocating takes longer than listing a small one.
pub struct Traffic {
    /// The red car is the first, and is not at the exit.
    vehicles: Vec<Vehicle>,
    /// By vehicle, and then by place.
    movers: [[Mover; 8]; MOST_VEHICLES],
    positions: Arena<Position>,
    /// A hash table. A slot has the places of a position above its id.
    slots: Arena<u64>,
    /// The position for each place of the clique's vehicle.
    cliques: Arena<[PositionId; SIDE as usize - 1]>,
    /// The positions from which the red car can reach the exit, and what it then sweeps.
    pub last_moves: Vec<(PositionId, LaneCells)>,
}

#[derive(Clone, Copy, Default)]
struct Position {
    places: u64,
    /// The cells that are covered.
    covered: u64,
    /// All its moves but that to the exit, and those whose cliques are known.
    moves: u64,
    known: u64,
    /// For each vehicle that can move.
    cliques: [u16; MOST_VEHICLES],
}

/// A vehicle on one place, as the search needs it.
#[derive(Clone, Copy, Default)]
struct Mover {
    /// What it covers of the board, and of its transpose. Each lane is six adjacent bits of one.
    covered: [u64; 2],
    /// Each of its other places, and what it sweeps on the way there.
    moves: [(u8, LaneCells); 4],
}

/// For a car and a truck, each place and each set of covered cells in the lane: a bit for each of
/// its other places that it can go to.
static REACH: [[[u8; 64]; 8]; 2] = {
    let (mut table, mut index) = ([[[0; 64]; 8]; 2], 0);
    while index < 2 * 5 * 64 {
        let (length, from, covered) = (2 + index / (5 * 64), index / 64 % 5, index % 64);
        let mut to = 0;
        while to + length <= SIDE as usize {
            let (first, last) = if to < from { (to, from) } else { (from, to) };
            let swept = (1 << (last + length)) - (1 << first);
            let is_free = swept & covered & !(((1 << length) - 1) << from) == 0;
            let other = to - (to > from) as usize;
            table[length - 2][from][covered] |= ((is_free && to != from) as u8) << other;
            to += 1;
        }
        index += 1;
    }
    table
};

impl Traffic {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self {
            vehicles: Vec::new(),
            movers: Default::default(),
            positions: Arena::new(memory),
            slots: Arena::filled(memory, 1 << SLOT_BITS, EMPTY)?,
            cliques: Arena::new(memory),
            last_moves: Vec::new(),
        })
    }

    /// Breadth-first search from the vehicles' places. Returns `false` if there are too many
    /// positions, or the frontier has more than `most_waiting`. That tells a roomy board early, as the
    /// graph of a hard one is long and thin.
    pub fn list(
        &mut self,
        vehicles: &[Vehicle],
        most_waiting: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.begin(vehicles)?;
        let Self { movers, positions, slots, cliques, last_moves, .. } = self;
        let lane_of = |it: &Vehicle| {
            (&REACH[it.length as usize - 2], it.lane >= SIDE, SIDE * (it.lane % SIDE))
        };
        let lanes: Vec<_> = vehicles.iter().map(lane_of).collect();
        let (mut id, mut len, mut clique) = (0, 1, 0);
        while id < len && len < MOST_POSITIONS && len - id <= most_waiting {
            if positions.len() <= len + MOST_MOVES {
                positions.resize(len + 4 * MOST_MOVES, Position::default())?;
            }
            if cliques.len() <= clique + MOST_VEHICLES {
                cliques.resize(clique + 16 * MOST_VEHICLES, [0; _])?;
            }
            let places = positions[id].places;
            let covered = (0..lanes.len()).zip(&*movers).fold([0; 2], |all, (index, movers)| {
                [0, 1].map(|it| all[it] | movers[place_of(places, index)].covered[it])
            });
            let mut moves = lanes.iter().enumerate().rev().fold(0, |all, (index, lane)| {
                let &(reach, is_column, shift) = lane;
                let lane = (covered[usize::from(is_column)] >> shift) as usize % 64;
                all << 4 | u64::from(reach[place_of(places, index)][lane])
            });
            if moves >> EXIT & 1 == 1 {
                last_moves.push((id as PositionId, movers[0][place_of(places, 0)].moves[EXIT].1));
                moves ^= 1 << EXIT;
            }
            (positions[id].covered, positions[id].moves) = (covered[0], moves);

            // Which vehicles can move, and which successors are new, is unpredictable, so neither
            // is a branch.
            let mut last = usize::MAX;
            for bit in ones(moves & !positions[id].known) {
                let (index, from) = (bit / 4, place_of(places, bit / 4));
                let to = usize::from(movers[index][from].moves[bit % 4].0);
                let after = places ^ ((from ^ to) as u64) << (3 * index);
                let next = find_or_add(slots, after, len as PositionId);
                len += usize::from(usize::from(next) == len);
                clique += usize::from(std::mem::replace(&mut last, index) != index);
                (cliques[clique][from], cliques[clique][to]) = (id as PositionId, next);
                positions[id].cliques[index] = clique as u16;
                let next = &mut positions[usize::from(next)];
                (next.places, next.cliques[index]) = (after, clique as u16);
                next.known |= 0b1111 << (4 * index);
            }
            id += 1;
        }
        positions.truncate(len);
        meter.spend((10_000 + 40 * id + 10 * clique) as Work)?;
        Ok(id == len)
    }

    fn begin(&mut self, vehicles: &[Vehicle]) -> Result<(), Stop> {
        vehicles.clone_into(&mut self.vehicles);
        for (movers, &vehicle) in self.movers.iter_mut().zip(vehicles) {
            for (place, mover) in (0..=SIDE - vehicle.length).zip(movers) {
                *mover = Mover::of(Vehicle { place, ..vehicle });
            }
        }
        let places = vehicles.iter().rev().fold(0, |all, it| all << 3 | u64::from(it.place));
        self.slots.fill(EMPTY);
        find_or_add(&mut self.slots, places, 0);
        self.last_moves.clear();
        self.positions.clear();
        self.positions.push(Position { places, ..Position::default() })
    }

    /// The board that was last listed.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// For each position, the extras that no vehicle is in the way of.
    pub fn room(&self) -> impl ExactSizeIterator<Item = Extras> {
        self.positions.iter().map(|position| {
            let avoiding = |row| LaneCells::new(row, position.covered >> (SIDE * row)).avoided_by();
            (0..SIDE).map(avoiding).fold(Extras::MAX, |all, it| all & it)
        })
    }

    /// Where each move leads, and what it sweeps.
    #[inline]
    pub fn moves_from(&self, id: PositionId) -> impl Iterator<Item = (PositionId, LaneCells)> {
        let Position { places, moves, cliques, .. } = &self.positions[usize::from(id)];
        ones(*moves).map(|bit| {
            let (to, swept) = self.movers[bit / 4][place_of(*places, bit / 4)].moves[bit % 4];
            (self.cliques[usize::from(cliques[bit / 4])][usize::from(to)], swept)
        })
    }

    /// The vehicles as they stand in a position.
    pub fn vehicles_at(&self, id: PositionId) -> Vec<Vehicle> {
        let places = self.positions[usize::from(id)].places;
        let placed =
            |(index, it): (_, &_)| Vehicle { place: place_of(places, index) as u32, ..*it };
        self.vehicles.iter().enumerate().map(placed).collect()
    }
}

#[inline]
fn place_of(places: u64, vehicle: usize) -> usize {
    (places >> (3 * vehicle)) as usize % 8
}

/// The id of the position with these `places`, which is `new` if it had none.
#[inline]
fn find_or_add(slots: &mut [u64], places: u64, new: PositionId) -> PositionId {
    let new = places << PositionId::BITS | u64::from(new);
    let mut index = (scatter(places) >> (u64::BITS - SLOT_BITS)) as usize;
    loop {
        let slot = select_unpredictable(slots[index] == EMPTY, new, slots[index]);
        if slot >> PositionId::BITS == places {
            slots[index] = slot;
            return slot as PositionId;
        }
        index = (index + 1) % (1 << SLOT_BITS);
    }
}

impl Mover {
    fn of(vehicle: Vehicle) -> Self {
        let moves = [0, 1, 2, 3].map(|other| {
            let to = other + u32::from(other >= vehicle.place);
            (to as u8, LaneCells::swept(vehicle, to))
        });
        Self { covered: [vehicle.cells(), vehicle.transposed().cells()], moves }
    }
}
