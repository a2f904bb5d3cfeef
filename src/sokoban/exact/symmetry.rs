//! Lets a search treat a position and its mirror images as one.
//!
//! Only turns and reflections that keep the whole level count: its floor, goals and boxes, and the
//! player's region at the start. An image is then as far from the start, in pushes, and as far from
//! the end as the original, so every table and every pruning rule holds for it too.

use crate::grid::Point;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Successor;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::metric::Metric;

pub struct Symmetry<'a, const N: usize> {
    board: &'a Board<N>,
    metric: Metric,
    /// Where each turn or reflection takes each floor square.
    maps: Vec<Vec<Cell>>,
}

impl<'a, const N: usize> Symmetry<'a, N> {
    pub fn new(board: &'a Board<N>, metric: Metric) -> Self {
        let frame = &board.frame;
        let points: Vec<_> = board.floor.iter().map(|cell| frame.point(cell)).collect();
        let kept = [board.floor, board.goals, board.start.boxes, board.reach(&board.start)];
        let map = |images: Vec<Point>| {
            let mut map = vec![Cell(0); frame.cells()];
            for (cell, image) in board.floor.iter().zip(images) {
                map[cell.index()] = frame.cell(image);
                if kept.iter().any(|set| set.has(cell) != set.has(map[cell.index()])) {
                    return None;
                }
            }
            Some(map)
        };
        Self { board, metric, maps: symmetries(&points).filter_map(map).collect() }
    }

    /// The least of a position's images.
    #[inline]
    pub fn canonical(&self, position: Position<N>) -> Position<N> {
        let mut least = position;
        for map in self.maps.iter().filter(|_| position.player != Cell::ANYWHERE) {
            let mut image = Self::image(map, &position);
            if image.boxes.0 <= least.boxes.0 {
                if self.metric == Metric::Pushes {
                    image = self.board.normalised(&image);
                }
                if (image.boxes.0, image.player) < (least.boxes.0, least.player) {
                    least = image;
                }
            }
        }
        least
    }

    /// Replaces each successor with its canonical image.
    #[inline]
    pub fn canonicalise(
        &self,
        successors: &mut [Successor<Position<N>>],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for next in successors.iter_mut().filter(|_| !self.maps.is_empty()) {
            meter.spend(flood_work(N) + (3 * self.maps.len() * self.board.goals.len()) as Work)?;
            next.state = self.canonical(next.state);
            next.hash = self.board.hash(&next.state);
        }
        Ok(())
    }

    /// Turns a path of canonical positions into one that can be played from the start, at no more
    /// cost.
    pub fn make_playable(&self, path: &mut [Position<N>]) {
        let (board, mut here) = (self.board, self.board.start);
        for next in path.iter_mut().skip(1).filter(|_| !self.maps.is_empty()) {
            let images = self.maps.iter().map(|map| Self::image(map, next)).chain([*next]);
            let images: Vec<_> = images.map(|image| self.as_searched(image)).collect();
            let rings = board.frame.rings(Bits::only(here.player), board.floor - here.boxes);
            let mut nearest_first = rings.flat_map(|ring| {
                let pushes = board.steps(Way::Push, &here.boxes, &ring);
                pushes
                    .iter()
                    .map(|push| board.after(Way::Push, &here.boxes, push))
                    .collect::<Vec<_>>()
            });
            // A search that pulled began with the player anywhere.
            let fits = |pushed: &Position<N>| match next.player {
                Cell::ANYWHERE => pushed.boxes == next.boxes,
                _ => images.contains(&self.as_searched(*pushed)),
            };
            let pushed = nearest_first.find(fits);
            here = pushed.expect("some image of the next position is one push away");
            *next = here;
        }
    }

    fn as_searched(&self, position: Position<N>) -> Position<N> {
        if self.metric == Metric::Pushes { self.board.normalised(&position) } else { position }
    }

    #[inline]
    fn image(map: &[Cell], position: &Position<N>) -> Position<N> {
        let boxes = position.boxes.iter().map(|cell| map[cell.index()]).collect();
        Position { boxes, player: *map.get(position.player.index()).unwrap_or(&position.player) }
    }
}

/// `points` after each turn or reflection that keeps the rectangle around them.
fn symmetries(points: &[Point]) -> impl Iterator<Item = Vec<Point>> {
    let span = |of: fn(&Point) -> usize| {
        let first = points.iter().map(of).min().unwrap_or(0);
        (first, points.iter().map(of).max().unwrap_or(0) - first)
    };
    let ((top, height), (left, width)) = (span(|point| point.row), span(|point| point.column));
    (1..if height == width { 8 } else { 4 }).map(move |turn| {
        let image = |point: &Point| {
            let (row, column) = (point.row - top, point.column - left);
            let row = if turn & 1 == 0 { row } else { height - row };
            let column = if turn & 2 == 0 { column } else { width - column };
            let (row, column) = if turn & 4 == 0 { (row, column) } else { (column, row) };
            Point { row: top + row, column: left + column }
        };
        points.iter().map(image).collect()
    })
}
