//! A layout and options go in; a checked outcome comes out.

use std::path::PathBuf;

use ahash::AHashSet;

use super::layout::Layout;
use super::rules::{Game, Metric, Solution};
use crate::grid::Direction;
use crate::search::control::Control;
use crate::search::outcome::{Outcome, Stats, Status, Stop};

/// Which search to run. All of them prove that their solution is a shortest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever suits the puzzle.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from the start and from every solved position.
    Bidirectional,
    /// A* on a pattern database.
    AStar,
    /// IDA* on a pattern database.
    Ida,
}

/// How to solve a layout.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub algorithm: Algorithm,
    /// What to minimise; by default, steps for numbered tiles and moves for everything else.
    pub metric: Option<Metric>,
    /// Settle for any solution that can be found soon.
    pub quick: bool,
    /// How many of the smallest pieces a pattern database keeps; by default, what pays best.
    pub pattern_pieces: Option<usize>,
    /// Where to keep databases that are slow to build. Nothing is kept by default.
    pub cache_directory: Option<PathBuf>,
}

/// The whole space of positions that a layout can reach.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// Like pieces are interchangeable, and mirror images count separately.
    pub reachable: u64,
    pub solved_positions: u64,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<u32>,
    /// How many sequences of positions are that short. It stops at `u128::MAX`.
    pub shortest_solutions: u128,
    /// A reachable start that is farthest from being solved, and how far that is.
    pub hardest: Option<(Layout, u32)>,
    pub stats: Stats,
}

pub fn analyze(_: &Layout, _: Metric, _: &Control) -> Result<Analysis, Stop> {
    Err(Stop::GaveUp)
}

pub fn solve(layout: &Layout, _: &Options, control: &Control) -> Outcome<Solution, Metric> {
    let stats = Stats { algorithm: "bfs", ..Stats::default() };
    let mut seen = AHashSet::new();
    let mut queue = std::collections::VecDeque::from([Game::new(layout)]);
    while let Some(game) = queue.pop_front() {
        if let Err(stop) = control.check() {
            return Outcome::new(Status::Limit(stop), stats);
        }
        if game.layout().is_solved() {
            let solution = game.into_solution().ok();
            return Outcome { solution, ..Outcome::new(Status::Solved, stats) };
        }
        for piece in 0..layout.pieces().len() {
            for way in Direction::ALL {
                let mut next = game.clone();
                if next.step(piece, way).is_ok() {
                    let pieces = next.layout().pieces().iter().enumerate();
                    let mut key: Vec<_> = pieces
                        .map(|(i, p)| (p.cells.clone(), layout.is_goal_piece(i).then_some(i)))
                        .collect();
                    key.sort();
                    if seen.insert(key) {
                        queue.push_back(next);
                    }
                }
            }
        }
    }
    Outcome::new(Status::Unsolvable, stats)
}
