//! Macro moves: one box taken anywhere that it can go while the others stay put.

use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::bits::{Bits, Cell};
use crate::sokoban::board::Board;
use crate::sokoban::cuts::{Cuts, Piece};
use crate::sokoban::frame::flood_work;
use crate::sokoban::position::{Position, Sides, Way};
use crate::sokoban::tables::Screen;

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
    /// Whether another macro move can undo it.
    pub reversible: bool,
}

impl Macro {
    #[inline]
    pub fn applied_to<const N: usize>(&self, boxes: &Bits<N>) -> Position<N> {
        Position { boxes: boxes.moved(self.from, self.to), player: self.player }
    }
}

/// A box's square, the player's piece of the floor and side of the box, and the steps taken.
type Visit = (Cell, Piece, Direction, u16);

pub struct MacroGenerator<const N: usize> {
    cuts: Cuts,
    /// The regions of the position last asked about.
    pub regions: Vec<Bits<N>>,
    /// For each square, the sides from which the box has been seen there.
    seen: Vec<Sides>,
    /// Where the box can go, and where it can come back from.
    visits: Vec<Visit>,
    returns: Vec<Visit>,
}

impl<const N: usize> MacroGenerator<N> {
    pub fn new(board: &Board<N>) -> Self {
        let (cuts, seen) = (Cuts::new(board.frame), vec![Sides::NONE; board.frame.cells()]);
        Self { cuts, regions: Vec::new(), seen, visits: Vec::new(), returns: Vec::new() }
    }

    /// Lists the moves of the `movable` boxes that pass `screen`, box by box and shortest first.
    pub fn generate(
        &mut self,
        screen: &Screen<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        movable: &Bits<N>,
        mut emit: impl FnMut(Macro),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Screen { board, way, .. } = *screen;
        self.regions.clear();
        self.regions.push(*reach);
        self.regions.extend(board.frame.regions(board.floor - *boxes - *reach));
        meter.spend(self.regions.len() as u64 * flood_work(N) / 2)?;

        for from in movable.iter() {
            // Lifting the box joins the regions that touch it.
            let (mut area, mut apart) = (Bits::only(from), 0);
            let around = board.frame.beside(&area);
            for region in &self.regions {
                if region.meets(&around) { area |= *region } else { apart += 1 }
            }
            self.cuts.survey(&area);
            let start = (from, board.sides_in(from, reach));
            let (mut visits, mut returns) =
                (std::mem::take(&mut self.visits), std::mem::take(&mut self.returns));
            self.explore(board, way, &area, start, &mut visits);
            self.forget(from, &visits);
            self.explore(board, way.reversed(), &area, start, &mut returns);

            let others = boxes.without(from);
            for &(to, piece, side, steps) in &visits {
                if !screen.is_deadlock(&others, to, side) {
                    let regions = apart + self.cuts.pieces(to) as u16;
                    let reversible = self.seen[to.index()].has(side);
                    emit(Macro { from, to, player: piece.least, steps, regions, reversible });
                }
            }
            self.forget(from, &returns);
            let each = 50 + screen.work();
            meter.spend(26 * area.len() as u64 + each * visits.len() as u64)?;
            (self.visits, self.returns) = (visits, returns);
        }
        Ok(())
    }

    /// Breadth-first search over the box's square and the player's piece of `area`.
    fn explore(
        &mut self,
        board: &Board<N>,
        way: Way,
        area: &Bits<N>,
        (mut cell, mut sides): (Cell, Sides),
        visits: &mut Vec<Visit>,
    ) {
        let usable = *area & board.live;
        visits.clear();
        self.seen[cell.index()] = sides;
        let mut steps = 0;
        for done in 0.. {
            for side in sides {
                let ahead = board.frame.next(cell, way.side(side));
                if usable.has(ahead)
                    && self.cuts.open(ahead).except(self.seen[ahead.index()]).has(side)
                {
                    let piece = self.cuts.piece_beside(ahead, side);
                    self.seen[ahead.index()] = self.seen[ahead.index()].union(piece.sides);
                    visits.push((ahead, piece, side, steps + 1));
                }
            }
            let Some(&(next, piece, _, further)) = visits.get(done) else {
                return;
            };
            (cell, sides, steps) = (next, piece.sides, further);
        }
    }

    fn forget(&mut self, from: Cell, visits: &[Visit]) {
        self.seen[from.index()] = Sides::NONE;
        visits.iter().for_each(|visit| self.seen[visit.0.index()] = Sides::NONE);
    }
}
