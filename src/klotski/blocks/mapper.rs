//! Maps layouts that have the same board, goal and kinds of piece to positions of one
//! [`BlockBoard`].
//!
//! Here a position has a placement for each piece, in the order of the layout last
//! [mapped](LayoutMapper::place).

use std::fmt::Write;

use super::actions::Action;
use super::board::BlockBoard;
use super::geometry::Placement;
use super::occupancy::{Occupancy, empty_occupancy};
use super::route::actions_from;
use crate::grid::{Direction, Point};
use crate::klotski::bits::ones;
use crate::klotski::layout::Layout;
use crate::klotski::metric::Metric;
use crate::klotski::rules::Solution;
use crate::search::control::Meter;
use crate::search::oracle::MoveList;
use crate::search::outcome::Stop;

pub struct LayoutMapper {
    pub board: BlockBoard,
    /// The domain and the goal that a piece needs to take each slot.
    slots: Vec<Slot>,
    /// The layout last placed, and the slot of each of its pieces.
    layout: Layout,
    slot_of: Vec<usize>,
    sorted: Vec<Placement>,
}

struct Slot {
    domain: usize,
    goal: Option<Point>,
}

impl LayoutMapper {
    pub fn new(layout: &Layout, metric: Metric, meter: &mut Meter) -> Result<Self, Stop> {
        let board = BlockBoard::new(layout, metric, meter)?;
        let slot = |(&placement, &piece)| Slot {
            domain: board.geometry.domain_of(placement),
            goal: own_goal(layout, piece),
        };
        Ok(Self {
            slots: board.start.iter().zip(&board.pieces).map(slot).collect(),
            layout: layout.clone(),
            slot_of: Vec::new(),
            sorted: board.start.clone(),
            board,
        })
    }

    /// A cache key. Layouts with equal keys have the same board, rules and goal. The kinds of piece
    /// are only hashed, so [`place`](Self::place) has to check them.
    pub fn key_of(layout: &Layout, key: &mut Vec<u8>) {
        let (rules, cell) = (layout.rules(), |point| (layout.index(point) as u16).to_le_bytes());
        key.clear();
        key.extend([layout.width() as u8, layout.height() as u8]);
        key.extend([rules.rush_hour, rules.by_shape].map(u8::from));
        // Goals do not overlap, so each cell can name the first cell of the goal that covers it.
        key.extend(layout.terrain.iter().flat_map(|&terrain| [terrain as u8, u8::MAX, u8::MAX]));
        for goal in layout.goals() {
            for &point in &goal.cells {
                key[4 + 3 * layout.index(point) + 1..][..2].copy_from_slice(&cell(goal.cells[0]));
            }
        }
        let kinds = layout.pieces().iter().map(|piece| {
            let (Point { row, column }, (rows, columns)) = (piece.cells[0], piece.size());
            let lane = usize::from(rules.rush_hour) * if rows == 1 { row } else { column };
            xxhash_rust::xxh3::xxh3_64(&[piece.cells.len(), rows, columns, lane].map(|it| it as u8))
        });
        key.extend(kinds.fold(0, u64::wrapping_add).to_le_bytes());
    }

    /// Sets `position` from a layout that has the same key. `None` if its pieces do not fit the
    /// slots.
    pub fn place(&mut self, layout: &Layout, position: &mut Vec<Placement>) -> Option<()> {
        let mut vacant: Vec<_> = (0..self.slots.len()).collect();
        position.clear();
        self.slot_of.clear();
        for (index, piece) in layout.pieces().iter().enumerate() {
            let goal = own_goal(layout, index);
            let fit = |(at, &slot): (usize, &usize)| {
                let Slot { domain, goal: due } = self.slots[slot];
                let has_area = self.board.geometry.domains[domain].shape.len() == piece.cells.len();
                let placement = || self.board.geometry.placement_covering(domain, &piece.cells);
                Some((at, (due == goal && has_area).then(placement)??))
            };
            let (at, placement) = vacant.iter().enumerate().find_map(fit)?;
            self.slot_of.push(vacant.remove(at));
            position.push(placement);
        }
        vacant.is_empty().then(|| self.layout = layout.clone())
    }

    /// The layout last placed, with its pieces at `position`.
    pub fn layout_at(&self, position: &[Placement]) -> Layout {
        let mut layout = self.layout.clone();
        for (piece, &placement) in layout.pieces.iter_mut().zip(position) {
            piece.cells = self.board.geometry.points_of(placement).collect();
        }
        layout
    }

    /// Its size in memory, apart from the geometry, which has a lease of its own.
    pub fn bytes(&self) -> usize {
        let masks = self.board.geometry.masks.as_deref().map_or(0, size_of_val);
        512 + 20 * self.board.geometry.cells
            + 300 * (self.slots.len() + self.board.classes.len())
            + masks
    }

    /// Packs `position` into `state`, and says whether it is solved.
    pub fn pack(&mut self, position: &[Placement], state: &mut [u64]) -> bool {
        self.slot_of.iter().zip(position).for_each(|(&slot, &it)| self.sorted[slot] = it);
        self.board.sort(&mut self.sorted);
        self.board.packing.pack_into(&self.sorted, state);
        self.board.is_solved(|slot| self.sorted[slot])
    }

    /// Names each move by a shortest path: of equal ones the first, in the order L, U, R, D.
    pub fn list_moves(&self, position: &[Placement], moves: &mut MoveList<Action>) {
        let mut occupancy = empty_occupancy(&self.board.geometry);
        position.iter().for_each(|&placement| occupancy.toggle(placement));
        let (mut reached, mut path) = (Vec::new(), Vec::new());
        for (piece, &from) in position.iter().enumerate() {
            if occupancy.open_ways(from) == 0 {
                continue;
            }
            occupancy.toggle(from);
            self.explore(from, &*occupancy, &mut reached);
            occupancy.toggle(from);
            for arrival in &reached[1..] {
                let back = std::iter::successors(Some(arrival), |it| reached.get(it.before));
                path.extend(back.filter_map(|it| Some(it.way?.letter().to_ascii_uppercase())));
                moves.push(Action { slot: piece, to: arrival.placement }, |name| {
                    let label = self.layout.pieces[piece].label;
                    write!(name, "{label}:").expect("a string takes any text");
                    name.extend(path.drain(..).rev());
                });
            }
        }
    }

    /// Splits `solution`, played from `position`, into actions.
    pub fn actions_of(&self, solution: &Solution, position: &[Placement]) -> Vec<Action> {
        actions_from(&self.board.geometry, position, &|piece| piece, solution, self.board.metric)
    }

    /// Breadth-first search for the placements that one action can reach.
    fn explore(&self, from: Placement, occupancy: &dyn Occupancy, reached: &mut Vec<Arrival>) {
        reached.clear();
        reached.push(Arrival { placement: from, way: None, before: usize::MAX });
        let mut before = 0;
        while let Some(&Arrival { placement, way: last, .. }) = reached.get(before) {
            for way in ones(occupancy.open_ways(placement).into()).map(|way| Direction::ALL[way]) {
                let placement =
                    self.board.geometry.placements[placement as usize].next[way as usize];
                let goes_on = last.is_none_or(|last| self.board.metric.joins(last, way));
                // A duplicate is always among the latest entries, so search from the end.
                if goes_on && !reached.iter().rev().any(|it| it.placement == placement) {
                    reached.push(Arrival { placement, way: Some(way), before });
                }
            }
            before += 1;
        }
    }
}

#[derive(Clone, Copy)]
struct Arrival {
    placement: Placement,
    way: Option<Direction>,
    before: usize,
}

/// The first cell of the goal that only this piece can fulfil.
fn own_goal(layout: &Layout, piece: usize) -> Option<Point> {
    let mut goals = layout.goals().iter().filter(|_| !layout.rules().by_shape);
    goals.find(|goal| goal.piece == piece).map(|goal| goal.cells[0])
}
