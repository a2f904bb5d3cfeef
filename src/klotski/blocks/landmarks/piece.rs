//! Bitboards for where one piece can go, computed for all its placements at once.
//!
//! A set of placements is the set of their *anchors*, the first cell that each covers.

use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::{NOWHERE, Placement};
use crate::search::control::Work;

/// One bit a cell, in reading order.
pub type Cells = u128;

pub const MOST_CELLS: usize = Cells::BITS as usize;

/// The work of one flood fill or route, with its overhead.
pub const FLOOD: Work = 110;

pub struct PieceBits {
    pub start: Cells,
    /// Where it may end: on its goal or, if it has none, off those of the others.
    pub ends: Cells,
    pub has_goal: bool,
    /// The cells that it covers when its anchor is the first cell.
    shape: Cells,
    offsets: Vec<u16>,
    anchors: Cells,
    /// The anchors from which the walls let it step in each direction.
    steps: [Cells; 4],
    width: u8,
}

pub fn lowest(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

impl PieceBits {
    /// One for each slot. `None` if the board is too large, or like pieces share their goals.
    pub fn all(board: &BlockBoard) -> Option<Vec<Self>> {
        let geometry = &board.geometry;
        if geometry.cells > MOST_CELLS || board.goal_classes().any(|class| class.slots.len() > 1) {
            return None;
        }
        let info = |placement: Placement| &geometry.placements[placement as usize];
        let anchor = |placement| 1 << info(placement).anchor;
        let goals = board.goal_classes().flat_map(|class| geometry.cells_of(class.goals[0]));
        let goal_cells = goals.fold(0, |cells, cell| cells | 1 << cell);
        let mut pieces = Vec::new();
        for class in &board.classes {
            let domain = &geometry.domains[class.domain];
            let placements = || domain.placements.clone();
            let stepping = |way: usize| {
                placements().filter(|&it| info(it).next[way] != NOWHERE).map(anchor).sum()
            };
            for slot in class.slots.clone() {
                let mut piece = Self {
                    start: anchor(board.start[slot]),
                    ends: 0,
                    has_goal: !class.goals.is_empty(),
                    shape: domain.shape.iter().map(|&offset| 1 << offset).sum(),
                    offsets: domain.shape.clone(),
                    anchors: placements().map(anchor).sum(),
                    steps: std::array::from_fn(stepping),
                    width: geometry.width as u8,
                };
                piece.ends =
                    class.goals.first().map_or(piece.clear_of(goal_cells), |&it| anchor(it));
                pieces.push(piece);
            }
        }
        Some(pieces)
    }

    /// The placements that cover none of `cells`.
    #[inline]
    pub fn clear_of(&self, cells: Cells) -> Cells {
        self.offsets[1..].iter().fold(self.anchors & !cells, |clear, &it| clear & !(cells >> it))
    }

    /// Its *core*: the cells that it covers on every one of `anchors`.
    #[inline]
    pub fn core(&self, mut anchors: Cells) -> Cells {
        let mut core = Cells::MAX;
        while anchors != 0 && core != 0 {
            core &= self.shape << anchors.trailing_zeros();
            anchors &= anchors - 1;
        }
        core
    }

    /// The placements that it can reach `from` some, by way of those that are `clear`.
    pub fn flood(&self, from: Cells, clear: Cells) -> Cells {
        let (mut reached, mut edge) = (0, from & clear);
        while edge != 0 {
            reached |= edge;
            edge = self.neighbours(edge) & clear & !reached;
        }
        reached
    }

    /// The cells that it sweeps on one way between two sets of placements, if there is any.
    pub fn route(&self, from: Cells, to: Cells, clear: Cells) -> Option<Cells> {
        // A step changes the distance by at most 1, so distances modulo 3 are enough to trace the
        // path back.
        let (mut layers, mut depth, mut edge) = ([0; 3], 0, from & clear);
        let mut unreached = if to & clear == 0 { return None } else { clear };
        while edge & to == 0 {
            layers[depth % 3] |= edge;
            unreached &= !edge;
            edge = self.neighbours(edge) & unreached;
            depth += 1;
            if edge == 0 {
                return None;
            }
        }
        let mut at = lowest(edge & to);
        let mut way = at;
        for depth in (0..depth).rev() {
            at = lowest(self.neighbours(at) & layers[depth % 3]);
            way |= at;
        }
        Some(self.offsets.iter().fold(0, |swept, &offset| swept | way << offset))
    }

    #[inline]
    fn neighbours(&self, anchors: Cells) -> Cells {
        let ([left, up, right, down], row) = (self.steps.map(|it| it & anchors), self.width % 64);
        left >> 1 | up >> row | right << 1 | down << row
    }
}
