//! The facts about a level that no move changes, and the rules of pushing and pulling on it.

use super::bits::{Bits, Cell};
use super::frame::{Frame, floor_of};
use super::position::{Position, Sides, Step, Way};
use super::push_graph::{BoxState, Distance, PushGraph, UNREACHABLE};
use crate::grid::{Direction, Point};
use crate::search::hash::{scatter, zobrist_keys};
use crate::search::params::Variant;
use crate::search::problem::Cost;
use crate::sokoban::level::Level;

pub struct Board<const N: usize> {
    pub frame: Frame,
    /// Where the player may need to walk.
    pub floor: Bits<N>,
    /// Where a box can be on its way from a start square to a goal, and those squares themselves.
    pub live: Bits<N>,
    pub goals: Bits<N>,
    /// The start, with the player on his own square.
    pub start: Position<N>,
    /// A square that the player has to be able to end on. In a level, that is anywhere.
    last_square: Cell,
    /// Start squares from which no goal can be reached, and goals that no box can reach.
    pub hopeless: Bits<N>,
    pub push_graph: PushGraph,
    /// The floor squares of one colour, were it chequered.
    dark: Bits<N>,
    /// For each way, the distance from a box state to the nearest target.
    nearest: [Vec<Distance>; 2],
    /// For each cell, the key of a box on it and of the player on it.
    keys: Vec<[u64; 2]>,
}

impl<const N: usize> Board<N> {
    pub fn new(level: &Level, seed: u64) -> Self {
        let frame = Frame::of(level);
        let cells = |points: &[_]| points.iter().map(|&point| frame.cell(point)).collect();
        let (boxes, goals): (Bits<N>, Bits<N>) = (cells(level.boxes()), cells(level.goals()));
        let player = frame.cell(level.player());
        let floor = floor_of(level).map(|point| frame.cell(point)).collect();
        let end = Position { boxes: goals, player: Cell::ANYWHERE };
        Self::of_parts(frame, floor, Position { boxes, player }, end, seed)
    }

    /// A board on which the player has to get from `start` to `end`, or with [`Cell::ANYWHERE`] only
    /// to its boxes.
    pub fn of_parts(
        frame: Frame,
        floor: Bits<N>,
        start: Position<N>,
        end: Position<N>,
        seed: u64,
    ) -> Self {
        let kept = (start.boxes | end.boxes).with(start.player);
        let floor = without_dead_ends(&frame, floor, &kept);
        let is_dark = |point: Point| (point.row + point.column).is_multiple_of(2);
        let keys = zobrist_keys(seed, 2 * frame.cells()).as_chunks().0.to_vec();
        let mut board = Self {
            frame,
            floor,
            live: floor,
            goals: end.boxes,
            start,
            last_square: end.player,
            hopeless: Bits::EMPTY,
            push_graph: PushGraph::new(frame, &floor, &floor),
            dark: floor.iter().filter(|&cell| is_dark(frame.point(cell))).collect(),
            nearest: Default::default(),
            keys,
        };
        board.find_live_squares();
        board
    }

    fn find_live_squares(&mut self) {
        self.nearest = Way::BOTH.map(|way| {
            self.push_graph.distances(way, &self.targets(way).to_vec(), self.last_square(way))
        });
        let on_the_way =
            |state| Way::BOTH.iter().all(|&way| self.nearest(way, state) != UNREACHABLE);
        let live =
            self.floor.iter().filter(|&cell| self.push_graph.states_at(cell).any(on_the_way));
        let (live, given): (Bits<N>, _) = (live.collect(), self.start.boxes | self.goals);
        (self.hopeless, self.live) = (given - live, live | given);
    }

    /// Where the boxes of a search in `way` have to end.
    #[inline]
    pub fn targets(&self, way: Way) -> &Bits<N> {
        match way {
            Way::Push => &self.goals,
            Way::Pull => &self.start.boxes,
        }
    }

    /// The square that the player has to be able to end a search in `way` on.
    pub fn last_square(&self, way: Way) -> Option<Cell> {
        Some(if way == Way::Pull { self.start.player } else { self.last_square })
            .filter(|&it| it != Cell::ANYWHERE)
    }

    /// For each cell, the fewest steps in `way` that take a lone box from it to `squares`.
    pub fn distances_to(&self, way: Way, squares: &Bits<N>) -> Vec<Distance> {
        self.push_graph.cell_distances(way, &squares.to_vec())
    }

    /// The fewest steps from `state` to any target, were there no other box.
    #[inline]
    pub fn nearest(&self, way: Way, state: BoxState) -> Distance {
        self.nearest[way as usize][state.index()]
    }

    /// A weak bound that needs no table: every box to its nearest target. `None` if one has none.
    pub fn sum_of_nearest(&self, way: Way, position: &Position<N>) -> Option<Cost> {
        let nearest = |cell| self.nearest(way, self.push_graph.state(cell, position.player));
        position
            .boxes
            .iter()
            .map(nearest)
            .map(|it| (it != UNREACHABLE).then_some(Cost::from(it)))
            .sum()
    }

    /// Where a search in `way` begins.
    pub fn root(&self, way: Way) -> Position<N> {
        match way {
            Way::Push => self.normalised(&self.start),
            Way::Pull => Position { boxes: self.goals, player: self.last_square },
        }
    }

    /// The same as [`Self::root`], but with a position for each region that the player can be in.
    pub fn roots(&self, way: Way) -> Vec<Position<N>> {
        let root = self.root(way);
        let regions = self.frame.regions(self.reach(&root));
        regions.map(|region| Position::within(root.boxes, &region)).collect()
    }

    /// The regions in which the player can end a search in `way`, were `boxes` the only ones.
    pub fn end_regions(&self, way: Way, boxes: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        let player = self.last_square(way).unwrap_or(Cell::ANYWHERE);
        self.frame.regions(self.reach(&Position { boxes, player }))
    }

    /// Whether a search in `way` is over.
    #[inline]
    pub fn is_finished(&self, way: Way, position: &Position<N>) -> bool {
        position.boxes == *self.targets(way)
            && self.last_square(way).is_none_or(|last| self.reach(position).has(last))
    }

    /// The parity of every way from `boxes` to the targets, since on a chequered floor each step
    /// changes the colour under one box.
    pub fn parity(&self, boxes: &Bits<N>, way: Way) -> Cost {
        (((*boxes & self.dark).len() + (*self.targets(way) & self.dark).len()) % 2) as Cost
    }

    /// The squares that the player can walk to.
    #[inline]
    pub fn reach(&self, position: &Position<N>) -> Bits<N> {
        let free = self.floor - position.boxes;
        match position.player {
            Cell::ANYWHERE => free,
            player => self.frame.region(player, &free),
        }
    }

    #[inline]
    pub fn normalised(&self, position: &Position<N>) -> Position<N> {
        Position::within(position.boxes, &self.reach(position))
    }

    /// The boxes that a player who can walk over `reach` can move to a live square in `direction`.
    #[inline]
    pub fn movers(
        &self,
        way: Way,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        direction: Direction,
    ) -> Bits<N> {
        let back = |set: Bits<N>| self.frame.shift(&set, direction.opposite());
        match way {
            Way::Push => *boxes & self.frame.shift(reach, direction) & back(self.live - *boxes),
            Way::Pull => *boxes & back(*reach & self.live & back(self.floor - *boxes)),
        }
    }

    /// Whether a player on `side` of the box on `cell` could move it to a live square.
    #[inline]
    pub fn can_move(&self, way: Way, boxes: &Bits<N>, cell: Cell, side: Direction) -> bool {
        let is_free = |cell| self.floor.has(cell) && !boxes.has(cell);
        let (player, to) = (self.frame.next(cell, side), self.frame.next(cell, way.side(side)));
        let beyond = if way == Way::Push { to } else { self.frame.next(to, side) };
        is_free(player) && self.live.has(to) && is_free(beyond)
    }

    /// The squares that a lone box reaches from `from` in 0, 1, 2... steps over `free`, were the
    /// player able to get to any side of it. Its last step may also end on one of `ends`.
    pub fn box_rings(
        &self,
        way: Way,
        from: Bits<N>,
        free: Bits<N>,
        ends: Bits<N>,
    ) -> impl Iterator<Item = Bits<N>> {
        let mut unseen = ((self.live & free) | ends) - from;
        std::iter::successors(Some(from), move |ring| {
            let next = self.one_step(way, &(*ring & free), &free) & unseen;
            unseen -= next;
            (!next.is_empty()).then_some(next)
        })
    }

    /// Where one step takes lone boxes on `from`, with the player anywhere on `free`.
    pub fn one_step(&self, way: Way, from: &Bits<N>, free: &Bits<N>) -> Bits<N> {
        let step = |direction: Direction| {
            let on = |set: Bits<N>| self.frame.shift(&set, direction);
            match way {
                Way::Push => on(*from & on(*free)),
                Way::Pull => on(*from) & self.frame.shift(free, direction.opposite()),
            }
        };
        let [left, up, right, down] = Direction::ALL;
        step(left) | step(up) | step(right) | step(down)
    }

    /// [`Self::movers`] for each direction.
    #[inline]
    pub fn steps(&self, way: Way, boxes: &Bits<N>, reach: &Bits<N>) -> Steps<N> {
        let movers = |direction| self.movers(way, boxes, reach, direction);
        let [left, up, right, down] = Direction::ALL;
        Steps([movers(left), movers(up), movers(right), movers(down)])
    }

    #[inline]
    pub fn destination(&self, step: Step) -> Cell {
        self.frame.next(step.from, step.direction)
    }

    /// The position after a legal step, with the player on his own square.
    #[inline]
    pub fn after(&self, way: Way, boxes: &Bits<N>, step: Step) -> Position<N> {
        let to = self.destination(step);
        let player = self.frame.next(to, way.side(step.direction));
        Position { boxes: boxes.moved(step.from, to), player }
    }

    /// Prepares to find the player's region after each of a position's steps.
    #[inline]
    pub fn reach_after(&self, reach: &Bits<N>) -> impl Fn(&Position<N>, Cell) -> Bits<N> {
        // Unless the box lands where it may split the region, the flood starts nearly finished.
        let (reach, may_split) = (*reach, *reach - self.frame.bypassed(reach));
        move |next, moved| {
            let known =
                if may_split.has(moved) { Bits::only(next.player) } else { reach.without(moved) };
            self.frame.flood(known, &(self.floor - next.boxes))
        }
    }

    /// The sides of `cell` that lie in `set`.
    #[inline]
    pub fn sides_in(&self, cell: Cell, set: &Bits<N>) -> Sides {
        Sides::matching(|side| set.has(self.frame.next(cell, side)))
    }

    /// A number below `range` for each cell, fixed by the seed and `variant`. Variant 0 has none.
    pub fn noise(&self, Variant(variant): Variant, range: u16) -> Vec<u16> {
        let odd = scatter(variant) | u64::from(variant != 0);
        let below =
            |[key, _]: &[u64; 2]| (((key.wrapping_mul(odd) >> 32) * u64::from(range)) >> 32) as u16;
        self.keys.iter().map(below).collect()
    }

    /// A position as rows of XSB, with all that is not floor as wall.
    pub fn rows(&self, position: &Position<N>) -> Vec<String> {
        let symbol = |cell: Cell| {
            let [plain, on_goal] = match cell {
                _ if !self.floor.has(cell) => ['#', '#'],
                _ if position.boxes.has(cell) => ['$', '*'],
                _ if cell == position.player => ['@', '+'],
                _ => [' ', '.'],
            };
            if self.goals.has(cell) { on_goal } else { plain }
        };
        self.frame.rows(&symbol)
    }

    #[inline]
    pub fn box_key(&self, cell: Cell) -> u64 {
        self.keys[cell.index()][0]
    }

    #[inline]
    pub fn player_key(&self, cell: Cell) -> u64 {
        self.keys.get(cell.index()).map_or(0, |keys| keys[1])
    }

    #[inline]
    pub fn boxes_hash(&self, boxes: &Bits<N>) -> u64 {
        boxes.iter().fold(0, |hash, cell| hash ^ self.box_key(cell))
    }

    #[inline]
    pub fn hash(&self, position: &Position<N>) -> u64 {
        self.boxes_hash(&position.boxes) ^ self.player_key(position.player)
    }

    /// The hash of a position, from [`Self::boxes_hash`] of the one before a box moved.
    #[inline]
    pub fn hash_after(&self, boxes_hash: u64, from: Cell, to: Cell, player: Cell) -> u64 {
        boxes_hash ^ self.box_key(from) ^ self.box_key(to) ^ self.player_key(player)
    }
}

/// The boxes that can be moved in each direction.
#[derive(Clone, Copy)]
pub struct Steps<const N: usize>(pub [Bits<N>; 4]);

impl<const N: usize> Steps<N> {
    /// The boxes that can be moved at all.
    #[inline]
    pub fn movable(&self) -> Bits<N> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    pub fn of(&self, boxes: &Bits<N>) -> Self {
        Self([self.0[0] & *boxes, self.0[1] & *boxes, self.0[2] & *boxes, self.0[3] & *boxes])
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(Bits::len).sum()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Step> {
        let steps = |(direction, movers): (Direction, &Bits<N>)| {
            movers.iter().map(move |from| Step { from, direction })
        };
        Direction::ALL.into_iter().zip(&self.0).flat_map(steps)
    }
}

/// An empty dead end is no use even to push from: the box would have to arrive behind the player.
fn without_dead_ends<const N: usize>(frame: &Frame, mut floor: Bits<N>, kept: &Bits<N>) -> Bits<N> {
    for mut cell in floor.iter() {
        while floor.has(cell) && !kept.has(cell) {
            let mut exits = Sides::matching(|side| floor.has(frame.next(cell, side)));
            let (Some(exit), None) = (exits.next(), exits.next()) else {
                break;
            };
            floor.remove(cell);
            cell = frame.next(cell, exit);
        }
    }
    floor
}
