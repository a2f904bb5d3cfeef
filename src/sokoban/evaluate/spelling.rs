//! Reads a line at a glance, where an earlier line had the same walls and goals in the same places.
//!
//! ```text
//! 7#|#@-$-.#|7#
//! #######|#----.#|#######      its outline: counts expanded, and the player and boxes taken off
//! ```
//!
//! It judges nothing: a line that it has any doubt about is left to the ordinary reader.

use lru::LruCache;

use crate::grid::Point;
use crate::search::memory::{Lease, Memory};
use crate::sokoban::level::Level;
use crate::sokoban::space::{FloorGraph, GraphPosition, Square};

const MAX_OUTLINE: usize = 2 * Level::MAX_SIDE * Level::MAX_SIDE;

/// What a byte leaves in the outline. It is 0 for a count, and for all that has no place in a board.
const GROUND: [u8; 256] = {
    let (written, left, mut ground) = (b"#| -_$@bp.*+BP", b"#|-------.....", [0; 256]);
    let mut index = 0;
    while index < written.len() {
        ground[written[index] as usize] = left[index];
        index += 1;
    }
    ground
};

/// How the lines with one outline are read.
struct Spelling {
    space_key: Box<[u8]>,
    /// For each byte of the outline. All but the floor inside is wall.
    squares: Box<[Square]>,
    boxes: usize,
    words: usize,
    _lease: Lease,
}

pub struct Spellings {
    known: LruCache<Box<[u8]>, Spelling>,
    /// A part of the budget that is theirs alone, and the lease that pays for it.
    allowance: Option<(Memory, Lease)>,
    /// Of the last line, with the places in it where things stood.
    outline: Vec<u8>,
    boxes: Vec<usize>,
    players: Vec<usize>,
}

impl Spellings {
    pub fn new() -> Self {
        let (allowance, outline, boxes, players) = Default::default();
        Self { known: LruCache::unbounded(), allowance, outline, boxes, players }
    }

    /// Sets `position` to that of the line, and gives the key of its state space.
    pub fn read(&mut self, line: &str, position: &mut GraphPosition) -> Option<&[u8]> {
        let player = self.take_apart(line)?;
        let spelling =
            self.known.get(&self.outline[..]).filter(|it| it.boxes == self.boxes.len())?;
        let square = |at: usize| Some(spelling.squares[at]).filter(|&it| it != Square::WALL);
        position.player = square(player)?;
        position.boxes.clear();
        position.boxes.resize(spelling.words, 0);
        for &at in &self.boxes {
            square(at)?.toggle_in(&mut position.boxes);
        }
        Some(&spelling.space_key)
    }

    /// Notes that `line` is `level`, which has this `floor` and this `space_key`.
    pub fn learn(
        &mut self,
        line: &str,
        level: &Level,
        floor: &FloorGraph,
        space_key: &[u8],
        memory: &Memory,
    ) {
        // An outline cannot tell a box that is decoration from a goal that is out of reach.
        let Some(player) =
            self.take_apart(line).filter(|_| self.boxes.len() == level.boxes().len())
        else {
            return;
        };
        let Some(lease) = self.lease(3 * self.outline.len() + space_key.len(), memory) else {
            return;
        };
        let rows = self.outline.split_inclusive(|&byte| byte == b'|').enumerate();
        let points =
            rows.flat_map(|(row, it)| (0..it.len()).map(move |column| Point { row, column }));
        // The level has lost its margins, which the player's two places measure.
        let (written, own) = (points.clone().nth(player).expect("he is in it"), level.player());
        let square = |Point { row, column }| {
            let row = (row + own.row).wrapping_sub(written.row);
            floor.square(Point { row, column: (column + own.column).wrapping_sub(written.column) })
        };
        let (squares, boxes, words) =
            (points.map(square).collect(), self.boxes.len(), floor.words());
        let spelling =
            Spelling { space_key: space_key.into(), squares, boxes, words, _lease: lease };
        self.known.put(self.outline[..].into(), spelling);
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
            match own.lease(160 + size_of::<Spelling>() + bytes) {
                Err(_) if self.known.pop_lru().is_some() => {}
                lease => return lease.ok(),
            }
        }
    }

    /// Gives the place of the one player.
    fn take_apart(&mut self, line: &str) -> Option<usize> {
        let Self { outline, boxes, players, .. } = self;
        let line = line.trim_ascii_end().as_bytes();
        // Blanks at the start may be indentation, so they stay as they are.
        let (indent, line) = line.split_at(line.iter().position(|&byte| byte != b' ')?);
        outline.clear();
        outline.extend(indent);
        boxes.clear();
        players.clear();
        let mut count = 0;
        for &byte in line {
            let ground = GROUND[usize::from(byte)];
            if ground == 0 {
                let digit = char::from(byte).to_digit(10).filter(|&it| it > 0 || count > 0)?;
                count = Some(10 * count + digit as usize)
                    .filter(|count| outline.len() + count <= MAX_OUTLINE)?;
                continue;
            }
            let start = outline.len();
            outline.push(ground);
            if count > 0 {
                outline.resize(start + std::mem::take(&mut count), ground);
            }
            if ground != byte {
                match byte {
                    b'$' | b'*' | b'b' | b'B' => boxes.extend(start..outline.len()),
                    b'@' | b'+' | b'p' | b'P' => players.extend(start..outline.len()),
                    _ => {}
                }
            }
        }
        if let (&[player], 0) = (&players[..], count) { Some(player) } else { None }
    }
}
