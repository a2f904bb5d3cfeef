//! Every place where a piece could ever stand, worked out once so that searches need no geometry.

use std::ops::Range;

use crate::grid::{Direction, Point};
use crate::klotski::layout::{Layout, Terrain};
use crate::search::control::Meter;
use crate::search::memory::Lease;
use crate::search::outcome::Stop;

/// A shape in a place: an index into [`Geometry::placements`].
pub type Placement = u32;

/// No placement at all.
pub const NOWHERE: Placement = Placement::MAX;

/// The placements that one piece could reach if it were alone on the board, in reading order.
/// Like pieces that could take each other's places share a domain.
pub struct Domain {
    pub placements: Range<Placement>,
    /// The offset of each cell from the first, in reading order.
    pub shape: Vec<u16>,
    /// For each direction, the offsets of the cells that cover new ground after a step that way.
    pub fronts: [Vec<u16>; 4],
    passes_gates: bool,
}

pub struct PlacementInfo {
    /// The first cell that it covers.
    pub anchor: u16,
    pub domain: u16,
    /// The placement one step away in each direction, or [`NOWHERE`].
    pub next: [Placement; 4],
}

/// A placement as bit sets over the cells that more than one piece can reach.
#[derive(Clone, Copy)]
pub struct Masks {
    pub body: u64,
    /// What has to be empty for a step in each direction.
    pub entered: [u64; 4],
    /// A bit for each direction in which there is a placement.
    pub ways: u8,
}

pub struct Geometry {
    pub width: usize,
    pub cells: usize,
    /// Whether every domain is a straight line, as in Rush Hour.
    pub is_rush_hour: bool,
    pub domains: Vec<Domain>,
    pub placements: Vec<PlacementInfo>,
    /// For each placement, unless more than 64 cells are within reach of two pieces.
    pub masks: Option<Vec<Masks>>,
    /// Where each piece of the layout starts.
    pub starts: Vec<Placement>,
    lease: Lease,
}

impl Geometry {
    pub fn new(layout: &Layout, meter: &mut Meter) -> Result<Self, Stop> {
        let mut geometry = Self {
            width: layout.width(),
            cells: layout.width() * layout.height(),
            is_rush_hour: layout.rules().rush_hour,
            domains: Vec::new(),
            placements: Vec::new(),
            masks: None,
            starts: Vec::new(),
            lease: meter.memory().empty_lease(),
        };
        // Without gates, goal pieces go where any other does.
        let has_gates = layout.terrain.contains(&Terrain::Gate);
        for (index, piece) in layout.pieces().iter().enumerate() {
            let passes_gates = has_gates && layout.is_goal_piece(index);
            let known = (0..geometry.domains.len())
                .filter(|&domain| geometry.domains[domain].passes_gates == passes_gates)
                .find_map(|domain| geometry.placement_covering(domain, &piece.cells));
            let start = known.unwrap_or_else(|| geometry.add_domain(layout, index, passes_gates));
            geometry.starts.push(start);
            geometry.lease.resize(geometry.placements.len() * 2 * size_of::<PlacementInfo>())?;
            meter.spend((geometry.cells * piece.cells.len()) as u64)?;
        }
        geometry.masks = geometry.draw_masks();
        Ok(geometry)
    }

    pub fn domain_of(&self, placement: Placement) -> usize {
        self.placements[placement as usize].domain.into()
    }

    pub fn first_of_domain(&self, placement: Placement) -> Placement {
        self.domains[self.domain_of(placement)].placements.start
    }

    /// The steps between two placements of one shape, if nothing were in the way.
    pub fn distance(&self, from: Placement, to: Placement) -> usize {
        let (from, to) = (self.anchor(from), self.anchor(to));
        from.manhattan_distance(to)
    }

    /// The indices of the cells that `placement` covers, in reading order.
    pub fn cells_of(&self, placement: Placement) -> impl ExactSizeIterator<Item = usize> + Clone {
        let anchor = self.placements[placement as usize].anchor;
        self.domains[self.domain_of(placement)]
            .shape
            .iter()
            .map(move |offset| usize::from(anchor + offset))
    }

    pub fn points_of(&self, placement: Placement) -> impl Iterator<Item = Point> {
        self.cells_of(placement)
            .map(|cell| Point { row: cell / self.width, column: cell % self.width })
    }

    pub fn anchor(&self, placement: Placement) -> Point {
        let cell = usize::from(self.placements[placement as usize].anchor);
        Point { row: cell / self.width, column: cell % self.width }
    }

    /// The placement of `domain` that covers exactly `cells`, which are in reading order.
    pub fn placement_covering(&self, domain: usize, cells: &[Point]) -> Option<Placement> {
        let Range { start, end } = self.domains[domain].placements;
        let anchor = (cells[0].row * self.width + cells[0].column) as u16;
        let placements = &self.placements[start as usize..end as usize];
        let placement = start
            + placements.binary_search_by_key(&anchor, |placement| placement.anchor).ok()?
                as Placement;
        self.points_of(placement).eq(cells.iter().copied()).then_some(placement)
    }

    /// Adds the domain of a piece, and returns the placement where the piece starts.
    fn add_domain(&mut self, layout: &Layout, piece: usize, passes_gates: bool) -> Placement {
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

        let first = self.placements.len() as Placement;
        let placement_at =
            |anchor| first + anchors.partition_point(|&other| other < anchor) as Placement;
        self.placements.extend(anchors.iter().map(|&anchor| PlacementInfo {
            anchor: layout.index(anchor) as u16,
            domain: self.domains.len() as u16,
            next: Direction::ALL.map(|way| step(anchor, way).map_or(NOWHERE, placement_at)),
        }));
        let offset = |&cell: &Point| (layout.index(cell) - layout.index(home)) as u16;
        let front = |way| {
            let leads = |cell: &&Point| piece.cells.binary_search(&cell.step(way)).is_err();
            piece.cells.iter().filter(leads).map(offset).collect()
        };
        self.domains.push(Domain {
            placements: first..self.placements.len() as Placement,
            shape: piece.cells.iter().map(offset).collect(),
            fronts: Direction::ALL.map(front),
            passes_gates,
        });
        placement_at(home)
    }

    /// A cell that only one piece can reach, such as one beyond a gate, needs no bit.
    fn draw_masks(&self) -> Option<Vec<Masks>> {
        let mut visitors = vec![0; self.cells];
        for (index, domain) in self.domains.iter().enumerate() {
            let pieces =
                self.starts.iter().filter(|&&placement| self.domain_of(placement) == index).count();
            let mut reached = vec![false; self.cells];
            for cell in domain.placements.clone().flat_map(|placement| self.cells_of(placement)) {
                if !std::mem::replace(&mut reached[cell], true) {
                    visitors[cell] += pieces;
                }
            }
        }
        let mut spare_bits = (0..u64::BITS).map(|bit| 1 << bit);
        let bit = |&visitors: &usize| if visitors > 1 { spare_bits.next() } else { Some(0_u64) };
        let bits: Vec<_> = visitors.iter().map(bit).collect::<Option<_>>()?;

        let body = |placement| self.cells_of(placement).fold(0, |body, cell| body | bits[cell]);
        let masks =
            (0..).zip(&self.placements).map(|(placement, PlacementInfo { next, .. })| Masks {
                body: body(placement),
                entered: next.map(|to| if to == NOWHERE { 0 } else { body(to) & !body(placement) }),
                ways: (0..4).map(|way| u8::from(next[way] != NOWHERE) << way).sum(),
            });
        Some(masks.collect())
    }
}
