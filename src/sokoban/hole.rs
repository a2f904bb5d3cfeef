//! Finds the hole in the wall of a level that is not enclosed. `web/play/editor/hole.js` does the
//! same while a level is drawn.

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use crate::grid::{Direction, Point};

/// A gap no wider than this is taken as soon as the way widens again.
const MAX_NARROW: usize = 3;

/// The first narrow place on the shortest way from the edge of the board to the player.
/// `is_wall` gives nothing for a square that is off the board.
pub fn hole(player: Point, is_wall: impl Fn(Point) -> Option<bool>) -> Option<Point> {
    let (mut parents, mut frontier) = (HashMap::from([(player, None)]), VecDeque::from([player]));
    let edge = loop {
        let point = frontier.pop_front()?;
        let around = Direction::ALL.map(|direction| point.step(direction));
        if around.iter().any(|&next| is_wall(next).is_none()) {
            break point;
        }
        for next in around.into_iter().filter(|&next| is_wall(next) == Some(false)) {
            parents.entry(next).or_insert_with(|| {
                frontier.push_back(next);
                Some(point)
            });
        }
    };

    let to_wall = |point: Point, direction| {
        let ray = successors(Some(point), |it| Some(it.step(direction)));
        ray.map_while(&is_wall).position(|is_wall| is_wall)
    };
    let gap = |point| {
        let across = |it: Direction| Some(to_wall(point, it)? + to_wall(point, it.opposite())? - 1);
        [Direction::Left, Direction::Up].into_iter().filter_map(across).min()
    };
    let (mut hole, mut narrowest) = (edge, usize::MAX);
    for point in successors(Some(edge), |point| parents[point]) {
        match gap(point).unwrap_or(usize::MAX) {
            width if width < narrowest => (hole, narrowest) = (point, width),
            width if width > narrowest && narrowest <= MAX_NARROW => break,
            _ => {}
        }
    }
    Some(hole)
}
