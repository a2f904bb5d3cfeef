//! Turns a line or a grid straight into a position, if an earlier one had the same walls and goals.
//!
//! ```text
//! 7#|#@-$-.#|7#
//! #######|#----.#|#######      its outline: counts expanded, and the player and boxes taken off
//! ```
//!
//! This skips the checks that make a `Level`, so any line that might fail them is a cache miss.

use lru::LruCache;

use crate::grid::Point;
use crate::search::memory::{Lease, Memory};
use crate::sokoban::format::xsb::{self, Symbol};
use crate::sokoban::level::{Level, Tile};
use crate::sokoban::space::{FloorGraph, GraphPosition, Square};

// The bytes of an outline, and the flags for what stands on a square until it is taken off.
const ROW_END: u8 = 0;
const WALL: u8 = 1;
const FLOOR: u8 = 2;
const GOAL: u8 = 3;
const BOX: u8 = 4;
const PLAYER: u8 = 8;

const fn code(symbol: Symbol) -> u8 {
    match symbol {
        None => ROW_END,
        Some(Tile::Wall) => WALL,
        Some(Tile::Floor) => FLOOR,
        Some(Tile::Goal) => GOAL,
        Some(Tile::Box) => FLOOR | BOX,
        Some(Tile::BoxOnGoal) => GOAL | BOX,
        Some(Tile::Player) => FLOOR | PLAYER,
        Some(Tile::PlayerOnGoal) => GOAL | PLAYER,
    }
}

/// The same by a tile's discriminant, which needs no branch.
const TILE_CODES: [u8; 7] = {
    use Tile::*;
    let (tiles, mut codes, mut index) =
        ([Wall, Floor, Goal, Box, BoxOnGoal, Player, PlayerOnGoal], [0; 7], 0);
    while index < tiles.len() {
        codes[tiles[index] as usize] = code(Some(tiles[index]));
        index += 1;
    }
    codes
};

/// A position as a caller has written it.
#[derive(Clone, Copy)]
pub enum Written<'a> {
    /// In XSB.
    Line(&'a str),
    /// As rows of this width, end to end.
    Grid(usize, &'a [Tile]),
}

/// The square that each place in an outline stands for.
struct SquareMap {
    space_key: Box<[u8]>,
    /// For each byte of the outline. All but the floor inside is wall.
    squares: Box<[Square]>,
    boxes: usize,
    words: usize,
    _lease: Lease,
}

pub struct OutlineCache {
    known: LruCache<Box<[u8]>, SquareMap, ahash::RandomState>,
    /// The part of the budget that is set aside for this cache, and the lease that pays for it.
    allowance: Option<(Memory, Lease)>,
    /// Buffers for the last line: its outline, and where the boxes and players stood.
    outline: Vec<u8>,
    boxes: Vec<usize>,
    players: Vec<usize>,
}

impl OutlineCache {
    pub fn new() -> Self {
        let (allowance, outline, boxes, players) = Default::default();
        Self {
            known: LruCache::unbounded_with_hasher(ahash::RandomState::new()),
            allowance,
            outline,
            boxes,
            players,
        }
    }

    /// Sets `position` to that which is written, and gives the key of its state space.
    pub fn read(&mut self, written: Written, position: &mut GraphPosition) -> Option<&[u8]> {
        let player = self.split(written)?;
        let map = self.known.get(&self.outline[..]).filter(|it| it.boxes == self.boxes.len())?;
        let square = |at: usize| Some(map.squares[at]).filter(|&it| it != Square::WALL);
        position.player = square(player)?;
        position.boxes.clear();
        position.boxes.resize(map.words, 0);
        for &at in &self.boxes {
            square(at)?.toggle_in(&mut position.boxes);
        }
        Some(&map.space_key)
    }

    /// Notes that `written` is `level`, which has this `floor` and this `space_key`.
    pub fn learn(
        &mut self,
        written: Written,
        level: &Level,
        floor: &FloorGraph,
        space_key: &[u8],
        memory: &Memory,
    ) {
        // An outline cannot tell a box that is decoration from a goal that is out of reach.
        let Some(player) = self.split(written).filter(|_| self.boxes.len() == level.boxes().len())
        else {
            return;
        };
        let Some(lease) = self.lease(3 * self.outline.len() + space_key.len(), memory) else {
            return;
        };
        let rows = self.outline.split_inclusive(|&byte| byte == ROW_END).enumerate();
        let points =
            rows.flat_map(|(row, it)| (0..it.len()).map(move |column| Point { row, column }));
        // The level has lost its margins, which the player's two places measure.
        let (written, own) =
            (points.clone().nth(player).expect("the outline has the player"), level.player());
        let square = |Point { row, column }| {
            let row = (row + own.row).wrapping_sub(written.row);
            floor.square(Point { row, column: (column + own.column).wrapping_sub(written.column) })
        };
        let (squares, boxes, words) =
            (points.map(square).collect(), self.boxes.len(), floor.words());
        let map = SquareMap { space_key: space_key.into(), squares, boxes, words, _lease: lease };
        self.known.put(self.outline[..].into(), map);
    }

    fn lease(&mut self, bytes: usize, memory: &Memory) -> Option<Lease> {
        let (own, _) = match &mut self.allowance {
            Some(allowance) => allowance,
            none => {
                let lease = memory.lease(memory.limit() / 16).ok()?;
                none.insert((Memory::new(lease.bytes()), lease))
            }
        };
        loop {
            match own.lease(160 + size_of::<SquareMap>() + bytes) {
                Err(_) if self.known.pop_lru().is_some() => {}
                lease => return lease.ok(),
            }
        }
    }

    /// Fills the buffers, and gives the place of the one player.
    fn split(&mut self, written: Written) -> Option<usize> {
        let Self { outline, boxes, players, .. } = self;
        outline.clear();
        boxes.clear();
        players.clear();
        match written {
            Written::Line(line) => xsb::expand(line, |symbol, _, _| code(symbol), outline).ok()?,
            Written::Grid(width, tiles) => {
                outline.resize(tiles.len() / width * (width + 1), ROW_END);
                for (codes, row) in outline.chunks_mut(width + 1).zip(tiles.chunks(width)) {
                    codes
                        .iter_mut()
                        .zip(row)
                        .for_each(|(it, &tile)| *it = TILE_CODES[tile as usize]);
                }
            }
        }
        for (at, byte) in outline.iter_mut().enumerate() {
            if *byte >= BOX {
                if *byte >= PLAYER {
                    players.push(at)
                } else {
                    boxes.push(at)
                }
                *byte &= !(BOX | PLAYER);
            }
        }
        // Blanks at the start may be indentation or floor, so they are part of the key.
        if let Written::Line(line) = written {
            outline.extend(line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')));
        }
        if let [player] = players[..] { Some(player) } else { None }
    }
}
