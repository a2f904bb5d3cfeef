//! Every place where a piece could ever stand, worked out once so that searches need no geometry.

use std::ops::Range;

use crate::grid::{Direction, Point};
use crate::klotski::layout::{Layout, Terrain};
use crate::search::control::Meter;
use crate::search::memory::Lease;
use crate::search::outcome::Stop;

/// A shape in a place: an index into [`Atlas::spots`].
pub type Spot = u32;

/// No spot at all.
pub const NOWHERE: Spot = Spot::MAX;

/// The spots that one piece could reach if it were alone on the board, in reading order.
/// Like pieces that could take each other's places share a track.
pub struct Track {
    pub spots: Range<Spot>,
    /// Each cell's distance from the first, in reading order.
    pub shape: Vec<u16>,
    /// The part of the shape that covers new ground when it has stepped in each direction.
    pub fronts: [Vec<u16>; 4],
    passes_gates: bool,
}

pub struct SpotFacts {
    /// The first cell that it covers.
    pub anchor: u16,
    pub track: u16,
    /// The spot one step away in each direction, or [`NOWHERE`].
    pub next: [Spot; 4],
}

/// A spot as sets of the cells that pieces compete for, one bit a cell.
#[derive(Clone, Copy)]
pub struct Masks {
    pub body: u64,
    /// What has to be empty for a step in each direction.
    pub entered: [u64; 4],
    /// A bit for each direction in which there is a spot.
    pub ways: u8,
}

pub struct Atlas {
    pub width: usize,
    pub cells: usize,
    /// Whether every track is a straight line, as in Rush Hour.
    pub has_lanes: bool,
    pub tracks: Vec<Track>,
    pub spots: Vec<SpotFacts>,
    /// For each spot, unless more than 64 cells are within reach of two pieces.
    pub masks: Option<Vec<Masks>>,
    /// Where each piece of the layout starts.
    pub starts: Vec<Spot>,
    lease: Lease,
}

impl Atlas {
    pub fn new(layout: &Layout, meter: &mut Meter) -> Result<Self, Stop> {
        let mut atlas = Self {
            width: layout.width(),
            cells: layout.width() * layout.height(),
            has_lanes: layout.rules().rush_hour,
            tracks: Vec::new(),
            spots: Vec::new(),
            masks: None,
            starts: Vec::new(),
            lease: meter.memory().empty_lease(),
        };
        // Without gates, goal pieces go where any other does.
        let has_gates = layout.terrain.contains(&Terrain::Gate);
        for (index, piece) in layout.pieces().iter().enumerate() {
            let passes_gates = has_gates && layout.is_goal_piece(index);
            let known = (0..atlas.tracks.len())
                .filter(|&track| atlas.tracks[track].passes_gates == passes_gates)
                .find_map(|track| atlas.spot_covering(track, &piece.cells));
            let start = known.unwrap_or_else(|| atlas.add_track(layout, index, passes_gates));
            atlas.starts.push(start);
            atlas.lease.resize(atlas.spots.len() * 2 * size_of::<SpotFacts>())?;
            meter.spend((atlas.cells * piece.cells.len()) as u64)?;
        }
        atlas.masks = atlas.draw_masks();
        Ok(atlas)
    }

    pub fn track_of(&self, spot: Spot) -> usize {
        self.spots[spot as usize].track.into()
    }

    /// The indices of the cells that `spot` covers, in reading order.
    pub fn cells_of(&self, spot: Spot) -> impl ExactSizeIterator<Item = usize> + Clone {
        let anchor = self.spots[spot as usize].anchor;
        self.tracks[self.track_of(spot)]
            .shape
            .iter()
            .map(move |offset| usize::from(anchor + offset))
    }

    pub fn points_of(&self, spot: Spot) -> impl Iterator<Item = Point> {
        self.cells_of(spot).map(|cell| Point { row: cell / self.width, column: cell % self.width })
    }

    pub fn anchor(&self, spot: Spot) -> Point {
        let cell = usize::from(self.spots[spot as usize].anchor);
        Point { row: cell / self.width, column: cell % self.width }
    }

    /// The spot of `track` that covers exactly `cells`, which are in reading order.
    pub fn spot_covering(&self, track: usize, cells: &[Point]) -> Option<Spot> {
        let Range { start, end } = self.tracks[track].spots;
        let anchor = (cells[0].row * self.width + cells[0].column) as u16;
        let spots = &self.spots[start as usize..end as usize];
        let spot = start + spots.binary_search_by_key(&anchor, |spot| spot.anchor).ok()? as Spot;
        self.points_of(spot).eq(cells.iter().copied()).then_some(spot)
    }

    /// Gives the spot where the piece starts.
    fn add_track(&mut self, layout: &Layout, piece: usize, passes_gates: bool) -> Spot {
        let piece = &layout.pieces()[piece];
        let home = piece.cells[0];
        let fits = |anchor: Point| {
            piece.cells.iter().all(|cell| {
                let row = anchor.row.wrapping_add(cell.row - home.row);
                let column = anchor.column.wrapping_add(cell.column).wrapping_sub(home.column);
                let terrain = layout.terrain(Point { row, column });
                terrain == Terrain::Floor || (terrain == Terrain::Gate && passes_gates)
            })
        };
        let lies_across = piece.size().0 == 1;
        let step = |from: Point, way: Direction| {
            let is_across = matches!(way, Direction::Left | Direction::Right);
            let allowed = !layout.rules().rush_hour || is_across == lies_across;
            Some(from.step(way)).filter(|&to| allowed && fits(to))
        };

        let (mut anchors, mut pending) = (Vec::new(), vec![home]);
        let mut reached = vec![false; self.cells];
        while let Some(anchor) = pending.pop() {
            if !std::mem::replace(&mut reached[layout.index(anchor)], true) {
                anchors.push(anchor);
                pending.extend(Direction::ALL.into_iter().filter_map(|way| step(anchor, way)));
            }
        }
        anchors.sort_unstable();

        let first = self.spots.len() as Spot;
        let spot_at = |anchor| first + anchors.partition_point(|&other| other < anchor) as Spot;
        self.spots.extend(anchors.iter().map(|&anchor| SpotFacts {
            anchor: layout.index(anchor) as u16,
            track: self.tracks.len() as u16,
            next: Direction::ALL.map(|way| step(anchor, way).map_or(NOWHERE, spot_at)),
        }));
        let offset = |&cell: &Point| (layout.index(cell) - layout.index(home)) as u16;
        let front = |way| {
            let leads = |cell: &&Point| piece.cells.binary_search(&cell.step(way)).is_err();
            piece.cells.iter().filter(leads).map(offset).collect()
        };
        self.tracks.push(Track {
            spots: first..self.spots.len() as Spot,
            shape: piece.cells.iter().map(offset).collect(),
            fronts: Direction::ALL.map(front),
            passes_gates,
        });
        spot_at(home)
    }

    /// A cell that only one piece can reach, such as one beyond a gate, needs no bit.
    fn draw_masks(&self) -> Option<Vec<Masks>> {
        let mut visitors = vec![0; self.cells];
        for (index, track) in self.tracks.iter().enumerate() {
            let pieces = self.starts.iter().filter(|&&spot| self.track_of(spot) == index).count();
            let mut reached = vec![false; self.cells];
            for cell in track.spots.clone().flat_map(|spot| self.cells_of(spot)) {
                if !std::mem::replace(&mut reached[cell], true) {
                    visitors[cell] += pieces;
                }
            }
        }
        let mut spare_bits = (0..u64::BITS).map(|bit| 1 << bit);
        let bit = |&visitors: &usize| if visitors > 1 { spare_bits.next() } else { Some(0_u64) };
        let bits: Vec<_> = visitors.iter().map(bit).collect::<Option<_>>()?;

        let body = |spot| self.cells_of(spot).fold(0, |body, cell| body | bits[cell]);
        let masks = (0..).zip(&self.spots).map(|(spot, SpotFacts { next, .. })| Masks {
            body: body(spot),
            entered: next.map(|to| if to == NOWHERE { 0 } else { body(to) & !body(spot) }),
            ways: (0..4).map(|way| u8::from(next[way] != NOWHERE) << way).sum(),
        });
        Some(masks.collect())
    }
}
