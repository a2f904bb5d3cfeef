//! The guide that steers boxes onto given squares, in no set order, keeping the board open.

use std::sync::Arc;

use super::guide::{Candidate, DISTANCE, Demand, Guide, Score, View, advise, by_box};
use super::macros::MacroGenerator;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::Distance;
use crate::sokoban::fast::params::Ranking;
use crate::sokoban::heuristic::assignment::Price;
use crate::sokoban::heuristic::matching::{Distances, Matching};

const CONNECTIVITY: usize = 0;
const PROGRESS: usize = 1;

/// With [`Ranking::Near`], this many steps of distance make one cell.
const DISTANCE_PER_CELL: usize = 4;

/// The distance of a box that cannot reach its square of the waypoint, and the regions that it
/// counts as. Such a position may still meet the other search, or be mended, so it only comes last.
const STRANDED: Distance = 60_000;
const REGIONS_PER_STRANDED: usize = 256;

/// The squares to aim at, and the distance to each.
#[derive(Clone)]
pub struct Waypoint<const N: usize> {
    way: Way,
    squares: Bits<N>,
    /// The square of each column of `distances`.
    columns: Vec<Cell>,
    distances: Arc<Distances>,
}

impl<const N: usize> Waypoint<N> {
    pub fn new(
        board: &Board<N>,
        way: Way,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let columns = squares.to_vec();
        let column = &|square| distances_to(board, way, square);
        let distances = Arc::new(Distances::tabulate(&board.push_graph, &columns, column, meter)?);
        Ok(Self { way, squares, columns, distances })
    }

    /// Another waypoint, for the price of the squares that differ.
    pub fn moved_to(
        &self,
        board: &Board<N>,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut columns, mut distances) = (self.columns.clone(), self.distances.copy(meter)?);
        let left = columns.iter_mut().enumerate().filter(|(_, square)| !squares.has(**square));
        for ((column, square), new) in left.zip((squares - self.squares).iter()) {
            meter.spend(board.push_graph.work() / 2)?;
            distances.set_column(column, &distances_to(board, self.way, new));
            *square = new;
        }
        Ok(Self { way: self.way, squares, columns, distances: Arc::new(distances) })
    }
}

fn distances_to<const N: usize>(board: &Board<N>, way: Way, square: Cell) -> Vec<Distance> {
    let mut distances = board.push_graph.distances(way, &[square], None);
    distances.iter_mut().for_each(|distance| *distance = STRANDED.min(*distance));
    distances
}

pub struct Aim<'a, const N: usize> {
    board: &'a Board<N>,
    waypoint: Bits<N>,
    ranking: Ranking,
    distances: Arc<Distances>,
    matching: Matching<N>,
    by_walls: Bits<N>,
    /// Of the position last scored.
    distance: Price,
    /// What a box on each cell adds to the distance.
    noise: Vec<u16>,
}

impl<'a, const N: usize> Aim<'a, N> {
    pub fn new(board: &'a Board<N>, waypoint: Waypoint<N>, ranking: Ranking) -> Self {
        let Waypoint { squares: waypoint, distances, .. } = waypoint;
        let by_wall = |&cell: &Cell| board.sides_in(cell, &board.floor).size() < 4;
        let by_walls = board.floor.iter().filter(by_wall).collect();
        Self {
            board,
            waypoint,
            ranking,
            distances,
            matching: Matching::new(board),
            by_walls,
            distance: 0,
            noise: vec![0; board.frame.cells()],
        }
    }

    /// Lets `noise` count off the waypoint, so that searches from one position go different ways.
    pub fn with_noise(self, mut noise: Vec<u16>) -> Self {
        self.waypoint.iter().for_each(|cell| noise[cell.index()] = 0);
        Self { noise, ..self }
    }

    fn score_of(&self, regions: usize, astray: Astray, distance: Price) -> Score {
        let (all, stranded) = (distance.max(0) as usize, usize::from(STRANDED));
        let (regions, distance) =
            (regions + REGIONS_PER_STRANDED * (all / stranded), all % stranded);
        let [second, third] = match self.ranking {
            Ranking::Placed | Ranking::Roomy => [astray.all, astray.touching],
            Ranking::Near => [distance / DISTANCE_PER_CELL, astray.all],
        };
        Score::new([regions, second, third, 0, 0, distance])
    }

    /// Counts the `boxes` off the waypoint, and gives those of them that touch nothing.
    fn astray(&self, boxes: &Bits<N>) -> (Astray, Bits<N>) {
        let astray = *boxes - self.waypoint;
        let all = astray.len();
        if self.ranking != Ranking::Roomy {
            return (Astray { all, touching: 0 }, Bits::EMPTY);
        }
        let alone = astray - self.by_walls - self.board.frame.beside(boxes);
        (Astray { all, touching: all - alone.len() }, alone)
    }

    /// The counts once a box on `to` joins the `others`.
    #[inline]
    fn astray_with(
        &self,
        others: &Bits<N>,
        (astray, alone): &(Astray, Bits<N>),
        to: Cell,
    ) -> Astray {
        let (is_astray, mut touching) = (!self.waypoint.has(to), astray.touching);
        if self.ranking == Ranking::Roomy {
            let around = self.board.frame.neighbours(to);
            let touches = self.by_walls.has(to) || around.iter().any(|&it| others.has(it));
            touching += usize::from(is_astray && touches);
            touching += around.iter().filter(|&&it| alone.has(it)).count();
        }
        Astray { all: astray.all + usize::from(is_astray), touching }
    }

    /// What a box adds to the distance.
    #[inline]
    fn share(&mut self, cell: Cell, player: Cell) -> Price {
        self.matching.share(&self.distances, self.board.push_graph.state(cell, player))
            + Price::from(self.noise[cell.index()])
    }
}

/// How many boxes are off the waypoint, and how many of those touch a wall or a box.
#[derive(Clone, Copy)]
struct Astray {
    all: usize,
    touching: usize,
}

impl<const N: usize> Guide<N> for Aim<'_, N> {
    fn score(&mut self, view: &View<N>, meter: &mut Meter) -> Result<Score, Stop> {
        let position = Position::within(view.boxes, &view.reach);
        let distance = self.matching.update(self.board, &self.distances, &position, meter)?;
        let noise = |cell: Cell| Price::from(self.noise[cell.index()]);
        let noise: Price = (view.boxes - self.waypoint).iter().map(noise).sum();
        self.distance = distance.expect("no box is barred from any square") as Price + noise;
        Ok(self.score_of(view.regions, self.astray(&view.boxes).0, self.distance))
    }

    fn rate(
        &mut self,
        view: &View<N>,
        own: Score,
        candidates: &mut Vec<Candidate>,
        _: &mut MacroGenerator<N>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let player = view.reach.first().expect("a region holds the player");
        let each = 30 + self.board.goals.len() as u64 / 8;
        for (others, run) in by_box(&view.boxes, candidates) {
            meter.spend(6 * N as u64 + each * run.len() as u64)?;
            let rest = self.distance - self.share(run[0].motion.from, player);
            let astray = self.astray(&others);
            for Candidate { motion, score, .. } in run {
                let distance = rest + self.share(motion.to, motion.player);
                let astray = self.astray_with(&others, &astray, motion.to);
                *score = self.score_of(motion.regions.into(), astray, distance);
            }
        }
        for feature in [CONNECTIVITY, PROGRESS, DISTANCE] {
            advise(candidates, |it| {
                (it.score.feature(feature) < own.feature(feature)).then_some(it.score)
            });
        }
        Ok(())
    }

    fn feature_names(&self) -> [&'static str; 6] {
        ["connectivity", "remaining", "", "", "", "distance"]
    }

    fn targets(&self) -> Option<Bits<N>> {
        Some(self.waypoint)
    }

    fn demand(&self, view: &View<N>) -> Demand<N> {
        Demand { wanted: self.waypoint - view.boxes, spare: view.boxes - self.waypoint }
    }

    fn cell(&self, score: Score) -> Score {
        score.keeping(&[CONNECTIVITY, PROGRESS])
    }
}
