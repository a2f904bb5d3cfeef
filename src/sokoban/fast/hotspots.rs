//! Boxes that stand in the way of other boxes.
//!
//! One square *blocks* another if a wall on it would leave a box on the other fewer goals to go to.

use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, NARROW_WORDS};
use crate::sokoban::board::destinations::Destinations;
use crate::sokoban::board::position::Way;
use crate::sokoban::board::push_graph::PushGraph;

const MOST_SQUARES: usize = 250;

pub struct Hotspots<const N: usize> {
    blocks: Vec<Bits<N>>,
    blocked_by: Vec<Bits<N>>,
}

impl<const N: usize> Hotspots<N> {
    pub fn new(board: &Board<N>, meter: &mut Meter) -> Result<Self, Stop> {
        let squares = board.live - board.goals;
        // The work is quadratic in the squares, and a large board is better off without the feature.
        if N > NARROW_WORDS || squares.len() > MOST_SQUARES {
            return Ok(Self { blocks: Vec::new(), blocked_by: Vec::new() });
        }
        let open = |walls: Bits<N>, meter: &mut Meter| {
            let push_graph = PushGraph::new(board.frame, &(board.floor - walls), &board.live);
            meter.spend(4 * push_graph.work())?;
            let destinations =
                Destinations::new(&push_graph, Way::Push, &board.goals, meter.memory())?;
            let all_from = |cell| {
                push_graph
                    .states_at(cell)
                    .fold(Bits::EMPTY, |all, state| all | *destinations.of(state))
            };
            Ok(squares.iter().map(all_from).collect::<Vec<_>>())
        };
        let unblocked = open(Bits::EMPTY, meter)?;
        let mut blocks = vec![Bits::EMPTY; board.frame.cells()];
        let mut blocked_by = blocks.clone();
        for blocker in squares.iter() {
            let left = open(Bits::only(blocker), meter)?;
            for (place, cell) in squares.iter().enumerate() {
                if cell != blocker && left[place] != unblocked[place] {
                    blocks[blocker.index()].insert(cell);
                    blocked_by[cell.index()].insert(blocker);
                }
            }
        }
        Ok(Self { blocks, blocked_by })
    }

    /// The boxes that block another.
    #[inline]
    pub fn among(&self, boxes: &Bits<N>) -> Bits<N> {
        if self.blocks.is_empty() {
            return Bits::EMPTY;
        }
        boxes.iter().filter(|cell| self.blocks[cell.index()].meets(boxes)).collect()
    }

    /// How many there are once a box on `to` joins `others`, of which `hot` are hotspots already.
    #[inline]
    pub fn count_with(&self, others: &Bits<N>, hot: &Bits<N>, to: Cell) -> usize {
        if self.blocks.is_empty() {
            return 0;
        }
        (*hot | (self.blocked_by[to.index()] & *others)).len()
            + usize::from(self.blocks[to.index()].meets(others))
    }
}
