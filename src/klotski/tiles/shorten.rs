//! Shortens a path by solving each short stretch of it again, exactly.

use super::puzzle::Puzzle;
use crate::grid::Direction;
use crate::search::control::{Meter, Work};

const WORK_PER_NODE: Work = 40;
/// The lengths of the stretches that are solved again. Longer ones save more and cost far more.
const STRETCHES: [usize; 4] = [8, 16, 24, 32];
/// The nodes spent on one stretch.
const MOST_NODES: Work = 5000;

/// It stops early when its work is done or a limit is reached, and the path is still a solution.
pub fn shorten(
    puzzle: &Puzzle,
    mut path: Vec<Direction>,
    work: Work,
    meter: &mut Meter,
) -> Vec<Direction> {
    let end = meter.spent().saturating_add(work);
    for stretch in STRETCHES {
        let identity = (0..puzzle.cells() as u16).collect();
        let mut search = Shortcut { board: Puzzle { tiles: identity, ..puzzle.clone() }, nodes: 0 };
        // Shortcuts are written over the end of their stretch, which leaves a gap before it.
        let (mut shorter, mut at) = (Vec::new(), 0);
        while at < path.len() && meter.spent() < end {
            let until = path.len().min(at + stretch);
            if let Some(shortcut) = search.find(&path[at..until]) {
                at = until - shortcut.len();
                path[at..until].copy_from_slice(&shortcut);
            } else {
                for &direction in &path[at..until.min(at + stretch / 4)] {
                    search.board.blank = search
                        .board
                        .neighbour(search.board.blank, direction)
                        .expect("the blank stays on the board");
                    shorter.push(direction);
                    at += 1;
                }
            }
            if meter.spend(WORK_PER_NODE * (stretch as Work + search.nodes)).is_err() {
                break;
            }
        }
        shorter.extend(&path[at..]);
        path = shorter;
    }
    path
}

/// Between calls every tile is on the cell that it is named after, wherever the blank is.
struct Shortcut {
    board: Puzzle,
    nodes: Work,
}

impl Shortcut {
    /// Plays the stretch, and looks for a shorter way back by the Manhattan distance.
    fn find(&mut self, stretch: &[Direction]) -> Option<Vec<Direction>> {
        let distance = stretch.iter().fold(0, |distance, &way| self.step(distance, way));
        self.nodes = 0;
        let mut shortcut = Vec::new();
        let found =
            stretch.len() >= 2 && self.descend(distance, stretch.len() - 2, None, &mut shortcut);
        stretch.iter().rev().for_each(|way| self.board.move_blank(way.opposite()));
        found.then_some(shortcut)
    }

    /// Moves the blank, and gives the new Manhattan distance.
    fn step(&mut self, distance: usize, direction: Direction) -> usize {
        let to = self.board.blank;
        self.board.move_blank(direction);
        let home = self.board.tiles[to].into();
        distance + self.board.distance(to, home) - self.board.distance(self.board.blank, home)
    }

    /// Depth-first search back to the start of the stretch. As the recursion unwinds, it writes the
    /// path reversed, which is the shortcut.
    fn descend(
        &mut self,
        distance: usize,
        left: usize,
        back: Option<Direction>,
        shortcut: &mut Vec<Direction>,
    ) -> bool {
        self.nodes += 1;
        if distance == 0 || distance > left || self.nodes > MOST_NODES {
            return distance == 0;
        }
        Direction::ALL.into_iter().any(|way| {
            if Some(way) == back || self.board.neighbour(self.board.blank, way).is_none() {
                return false;
            }
            let distance = self.step(distance, way);
            let found = self.descend(distance, left - 1, Some(way.opposite()), shortcut);
            self.board.move_blank(way.opposite());
            shortcut.extend(found.then_some(way.opposite()));
            found
        })
    }
}
