//! Rooms, and how many of the links between them the boxes have broken.
//!
//! A room is two or more 2x2 blocks of floor that overlap by an edge; other floor is corridor. Two
//! rooms are linked if the player can get from one to the other without entering a third. A box in
//! a corridor can break a link without making a new region, which is why this is a feature.

use crate::grid::Direction::{Down, Left, Right, Up};
use crate::search::control::Work;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::frame::{Frame, flood_work};
use crate::sokoban::board::patch;

struct Link<const N: usize> {
    rooms: [Bits<N>; 2],
    /// The two rooms, and the corridors that lead off them.
    area: Bits<N>,
}

pub struct RoomLinks<const N: usize> {
    frame: Frame,
    floor: Bits<N>,
    rooms: Vec<Bits<N>>,
    links: Vec<Link<N>>,
    /// Floods made since the work was last taken.
    floods: u64,
    /// The boxes last asked about, and for some squares the links broken with one more box there.
    boxes: (Bits<N>, Broken),
    known: Bits<N>,
    with_box: Vec<Broken>,
}

/// A set of links, by their places.
#[derive(Clone, Copy)]
pub struct Broken(u64);

impl Broken {
    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// A position with one box lifted off, ready to have it put down anywhere.
pub struct Lifted<const N: usize> {
    boxes: Bits<N>,
    pub broken: Broken,
    /// The squares on which a box changes no link.
    harmless: Bits<N>,
    /// The squares within two steps of where the box stood.
    near: Bits<N>,
}

impl<const N: usize> RoomLinks<N> {
    const MOST_LINKS: usize = 64;

    pub fn new(board: &Board<N>) -> Self {
        let (frame, floor) = (board.frame, board.floor);
        let wide = floor & frame.shift(&floor, Left);
        let rooms: Vec<Bits<N>> = frame
            .regions(wide & frame.shift(&wide, Up))
            .filter(|corners| corners.len() > 1)
            .map(|corners| corners | frame.shift(&corners, Right))
            .map(|tops| tops | frame.shift(&tops, Down))
            .take(Self::MOST_LINKS)
            .collect();
        let corridors = rooms.iter().fold(floor, |rest, &room| rest - room);
        let pairs =
            rooms.iter().enumerate().flat_map(|(i, &a)| rooms[..i].iter().map(move |&b| [a, b]));
        let link = |rooms @ [a, b]: [Bits<N>; 2]| {
            let area = frame.flood(a, &(a | b | corridors));
            area.meets(&b).then_some(Link { rooms, area })
        };
        let links = pairs.filter_map(link).take(Self::MOST_LINKS).collect();
        Self {
            frame,
            floor,
            rooms,
            links,
            floods: 0,
            boxes: (Bits::EMPTY, Broken(0)),
            known: Bits::EMPTY,
            with_box: vec![Broken(0); frame.cells()],
        }
    }

    /// Whether two squares are not set apart by being in different rooms.
    pub fn share_a_room(&self, one: Cell, other: Cell) -> bool {
        let room = |cell| self.rooms.iter().position(|room| room.has(cell));
        room(one).zip(room(other)).is_none_or(|(one, other)| one == other)
    }

    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.floods) * flood_work(N)
    }

    pub fn broken(&mut self, boxes: &Bits<N>) -> Broken {
        let (before, broken) = self.boxes;
        let changed = (*boxes - before) | (before - *boxes);
        self.boxes = (*boxes, self.recheck(broken, boxes, |link| link.area.meets(&changed)));
        self.known = Bits::EMPTY;
        self.boxes.1
    }

    /// Takes the box on `from` out of the position last asked about, leaving `others`.
    pub fn lift(&mut self, others: &Bits<N>, from: Cell) -> Lifted<N> {
        let broken = self.boxes.1;
        if self.links.is_empty() {
            return Lifted { boxes: *others, broken, harmless: self.floor, near: Bits::EMPTY };
        }
        let harmless = self.frame.bypassed(&(self.floor - *others));
        let matters = !harmless.has(from) && !self.is_bypassed(others, from);
        let broken = self.recheck(broken, others, |link| matters && link.area.has(from));
        let beside = self.frame.beside(&Bits::only(from));
        Lifted { boxes: *others, broken, harmless, near: beside | self.frame.beside(&beside) }
    }

    #[inline]
    pub fn put_down(&mut self, lifted: &Lifted<N>, to: Cell) -> Broken {
        if lifted.harmless.has(to) || self.is_bypassed(&lifted.boxes, to) {
            return lifted.broken;
        }
        let (boxes, broken) = self.boxes;
        if lifted.broken.0 != broken.0 || lifted.near.has(to) {
            return self.recheck(lifted.broken, &lifted.boxes.with(to), |link| link.area.has(to));
        }
        // A box that broke no link where it stood seldom matters to what it breaks elsewhere, so
        // the answer for one box serves for the others.
        if !self.known.has(to) {
            self.known.insert(to);
            self.with_box[to.index()] =
                self.recheck(broken, &boxes.with(to), |link| link.area.has(to));
        }
        self.with_box[to.index()]
    }

    /// A wider look for a way round `cell`, which pays where floods are dear.
    #[inline]
    fn is_bypassed(&self, boxes: &Bits<N>, cell: Cell) -> bool {
        let around = |set| patch::around(&self.frame, set, cell);
        N > UNROLLED_WORDS && patch::is_bypassed(around(&self.floor) & !around(boxes))
    }

    /// A link is broken if some free part of either room has no way to the other.
    fn recheck(
        &mut self,
        Broken(mut broken): Broken,
        boxes: &Bits<N>,
        changed: impl Fn(&Link<N>) -> bool,
    ) -> Broken {
        for (place, link) in self.links.iter().enumerate().filter(|(_, link)| changed(link)) {
            let (free, [a, b]) = (link.area - *boxes, link.rooms.map(|room| room - *boxes));
            let whole = b.is_subset(&self.frame.flood(a, &free))
                && a.is_subset(&self.frame.flood(b, &free));
            broken = broken & !(1 << place) | u64::from(!whole) << place;
            self.floods += 2;
        }
        Broken(broken)
    }
}
