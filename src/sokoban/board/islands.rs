//! Tells in constant time that a box on some square would not split the player's region.
//!
//! Walls and boxes that touch, even at a corner, form an *island*. A new box splits a region exactly
//! where it joins an island to itself, so only the eight squares around it need be looked at:
//!
//! ```text
//! #####      #####
//! # x #      # x #      A box on `x` joins the outer wall to itself on the left,
//! # # #      # # #      and to another island on the right.
//! #####      #   #
//! ```

use super::bits::{Bits, Cell};
use super::frame::Frame;
use super::position::Sides;
use crate::grid::Direction;

/// Which of the eight squares around one are free: a bit each, clockwise from the left.
type Ring = u8;

/// The free sides of a square, and an obstacle after each run of free squares that holds one.
#[derive(Clone, Copy)]
struct Arcs {
    open: Sides,
    count: u8,
    obstacles: [u8; 4],
}

static ARCS: [Arcs; 256] = {
    let mut table = [Arcs { open: Sides::NONE, count: 0, obstacles: [0; 4] }; 256];
    let mut case = 0;
    while case < 4 * 256 {
        let (ring, side) = (case / 4, case % 4);
        let arcs = &mut table[ring];
        // The side, the corner after it, and the next side.
        let ahead = (ring as Ring).rotate_right(2 * side as u32) & 0b111;
        if ahead & 1 != 0 {
            arcs.open = arcs.open.with(Direction::ALL[side]);
        }
        if ahead & 1 != 0 && ahead != 0b111 {
            arcs.obstacles[arcs.count as usize] = (2 * side as u8 + 1 + (ahead >> 1 & 1)) % 8;
            arcs.count += 1;
        }
        case += 1;
    }
    table
};

/// Tables here have a margin, so that every square has eight around it.
pub struct Islands {
    margin: usize,
    offsets: [isize; 8],
    rings: Vec<Ring>,
    /// A union-find forest over the obstacles. Each wall points at the first of its island of walls.
    parents: Vec<u32>,
    wall_parents: Vec<u32>,
    /// How many boxes the forest was built from, and how many have left it since.
    boxes: usize,
    stale: usize,
    lifted: Option<Cell>,
}

impl Islands {
    const BOXES_PER_STALE: usize = 16;

    pub fn new<const N: usize>(frame: &Frame, floor: &Bits<N>) -> Self {
        Self::of_floor(frame, &floor.to_vec())
    }

    fn of_floor(frame: &Frame, floor: &[Cell]) -> Self {
        let stride = frame.stride() as isize;
        let offsets = [-1, -stride - 1, -stride, 1 - stride, 1, stride + 1, stride, stride - 1];
        let margin = stride as usize + 1;
        let len = frame.cells() + 2 * margin;
        let (rings, parents) = (vec![0; len], (0..len as u32).collect());
        let mut islands = Self {
            margin,
            offsets,
            rings,
            parents,
            wall_parents: Vec::new(),
            boxes: 0,
            stale: 0,
            lifted: None,
        };
        let mut is_wall = vec![true; len];
        for &cell in floor {
            islands.toggle(cell);
            is_wall[cell.index() + margin] = false;
        }
        let walls = || (0..len).filter(|&place| is_wall[place]);
        for place in walls() {
            let earlier = offsets[..4].iter().filter_map(|&it| place.checked_add_signed(it));
            earlier.filter(|&it| is_wall[it]).for_each(|other| islands.join(place, other));
        }
        walls().for_each(|place| islands.parents[place] = islands.root(place) as u32);
        islands.wall_parents = islands.parents.clone();
        islands
    }

    /// Answers from now on are about a position with these boxes.
    ///
    /// Union-find cannot take a box out of an island. An island that is wrongly taken to hold
    /// together only makes [`Self::may_split`] more cautious, so a few are left that way.
    pub fn set_boxes<const N: usize>(&mut self, before: &Bits<N>, boxes: &Bits<N>) {
        self.put_back();
        let (arrived, left) = (*boxes - *before, *before - *boxes);
        for cell in (arrived | left).iter() {
            self.toggle(cell);
            self.stale += usize::from(left.has(cell));
        }
        if self.stale * Self::BOXES_PER_STALE < self.boxes {
            return arrived.iter().for_each(|cell| self.join_to_neighbours(cell));
        }
        (self.stale, self.boxes) = (0, 0);
        self.parents.copy_from_slice(&self.wall_parents);
        for cell in boxes.iter() {
            self.boxes += 1;
            self.join_to_neighbours(cell);
        }
    }

    fn join_to_neighbours(&mut self, cell: Cell) {
        let place = cell.index() + self.margin;
        let mut obstacles = !self.rings[place];
        // A corner touches the sides beside it, so where one of those is an obstacle it will do.
        obstacles &= 0b0101_0101 | !(obstacles.rotate_left(1) | obstacles.rotate_right(1));
        while obstacles != 0 {
            let offset = self.offsets[obstacles.trailing_zeros() as usize];
            self.join(place, place.wrapping_add_signed(offset));
            obstacles &= obstacles - 1;
        }
    }

    /// Takes one box off the board until the next is lifted. Its island is taken to hold together.
    pub fn lift(&mut self, cell: Cell) {
        self.put_back();
        self.toggle(cell);
        self.lifted = Some(cell);
    }

    fn put_back(&mut self) {
        self.lifted.take().into_iter().for_each(|cell| self.toggle(cell));
    }

    /// The sides of `cell` that are free.
    #[inline]
    pub fn open(&self, cell: Cell) -> Sides {
        self.arcs(cell).open
    }

    /// `false` if a box on the free `cell` is sure to leave its region in one piece.
    #[inline]
    pub fn may_split(&self, cell: Cell) -> bool {
        let (arcs, place) = (self.arcs(cell), cell.index() + self.margin);
        let island = |arc: usize| {
            self.root(place.wrapping_add_signed(self.offsets[usize::from(arcs.obstacles[arc])]))
        };
        match arcs.count {
            0 | 1 => false,
            2 => island(0) == island(1),
            count => {
                (1..usize::from(count)).any(|arc| (0..arc).any(|it| island(it) == island(arc)))
            }
        }
    }

    #[inline]
    fn root(&self, mut place: usize) -> usize {
        while self.parents[place] as usize != place {
            place = self.parents[place] as usize;
        }
        place
    }

    /// The earlier root stays one, so most paths lead straight to the outer wall.
    #[inline]
    fn join(&mut self, one: usize, other: usize) {
        let roots = (self.root(one), self.root(other));
        for place in [one, other, roots.0, roots.1] {
            self.parents[place] = roots.0.min(roots.1) as u32;
        }
    }

    #[inline]
    fn arcs(&self, cell: Cell) -> &'static Arcs {
        &ARCS[usize::from(self.rings[cell.index() + self.margin])]
    }

    /// A square has become free, or has ceased to be.
    fn toggle(&mut self, cell: Cell) {
        for (bit, offset) in self.offsets.into_iter().enumerate() {
            self.rings[(cell.index() + self.margin).wrapping_add_signed(-offset)] ^= 1 << bit;
        }
    }
}
