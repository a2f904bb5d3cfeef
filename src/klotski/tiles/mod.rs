//! Numbered tiles: a rectangle of singles with one blank, where every tile has a home.
//!
//! A tile can go only into the blank, so moves, slides and steps all count the same.

mod beam;
mod database;
mod flood;
mod ida;
mod partition;
mod position;
mod puzzle;
mod rows;
mod shorten;
mod zones;

pub use puzzle::Puzzle;

use std::sync::Arc;

use super::blocks::atlas::{Atlas, Spot};
use super::blocks::board::Board;
use super::blocks::problem::Bound;
use super::blocks::{self, exact};
use super::job::{Answer, Job};
use super::layout::Layout;
use super::solver::Algorithm;
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use database::{Database, Plan};
use position::Position;

pub fn solve(layout: &Layout, puzzle: &Puzzle, job: &mut Job) -> Result<Answer, Stop> {
    if !puzzle.is_solvable() {
        let why = "the tiles have the wrong parity: two of them would have to be swapped";
        return Ok(Answer::Unsolvable(Some(why.to_owned())));
    }
    job.lower_bound = puzzle.manhattan();
    let path = match job.options.algorithm {
        _ if job.options.quick => quick(puzzle, job)?,
        _ if puzzle.cells() > database::MOST_CELLS => return blocks::solve(layout, job),
        Algorithm::Auto | Algorithm::Ida => shortest(puzzle, job)?,
        Algorithm::AStar => return astar(layout, puzzle, job),
        Algorithm::Bfs | Algorithm::Bidirectional => return blocks::solve(layout, job),
    };
    Ok(Answer::Solved(puzzle.steps(layout, &path)))
}

fn fetch(plan: &Plan, job: &mut Job) -> Result<Arc<Database>, Stop> {
    job.table(plan, Database::entries)
}

/// IDA*. It starts on small groups of tiles, and takes larger ones whenever the searches of
/// the batch have cost half as much as their tables will.
fn shortest(puzzle: &Puzzle, job: &mut Job) -> Result<Vec<Direction>, Stop> {
    const FIRST_TABLES: Work = 5 * MILLISECOND;
    job.stats.algorithm = Algorithm::Ida.name();
    if let Some(size) = job.options.pattern_pieces {
        let database = fetch(&Plan::new(puzzle, size), job)?;
        return ida::search(&database, puzzle, Work::MAX, job);
    }
    let mut plans = Plan::ladder(puzzle);
    let mut rung = plans
        .iter()
        .rposition(|plan| job.cache.is_shelved(plan))
        .unwrap_or_else(|| plans.iter().rposition(|plan| plan.work() <= FIRST_TABLES).unwrap_or(0));
    loop {
        let database = match fetch(&plans[rung], job) {
            Err(Stop::Memory) if rung > 0 => {
                plans.truncate(rung);
                rung -= 1;
                continue;
            }
            database => database?,
        };
        let fits = |&next: &usize| plans[next].bytes() <= job.meter.memory().available();
        let above = (rung + 1..plans.len()).filter(fits);
        // Reading a table costs a small part of building it.
        let filed = above.clone().filter(|&next| job.cache.is_filed(&plans[next]));
        let offers = filed.map(|next| (plans[next].work() / 40, next));
        let offers = offers.chain(above.map(|next| (plans[next].work() / 2, next)));
        let (patience, next) = offers.min().unwrap_or((Work::MAX, rung));
        match ida::search(&database, puzzle, patience, job) {
            Err(Stop::GaveUp) => rung = next,
            path => return path,
        }
    }
}

/// The general A*, on the additive databases.
fn astar(layout: &Layout, puzzle: &Puzzle, job: &mut Job) -> Result<Answer, Stop> {
    let plan = match job.options.pattern_pieces {
        Some(size) => Plan::new(puzzle, size),
        None => Plan::within(puzzle, 1000 * MILLISECOND, job.meter.memory()),
    };
    let database = fetch(&plan, job)?;
    let atlas = Atlas::new(layout, &mut job.meter)?;
    let board = Board::new(&atlas, layout, job.metric);
    let bound = AdditiveBound { database: &database, board: &board, blank: puzzle.blank_home };
    let proof = exact::run(&board, Algorithm::AStar, Some(&bound), Work::MAX, job)?;
    Ok(blocks::answer(&board, proof))
}

struct AdditiveBound<'a> {
    database: &'a Database,
    board: &'a Board<'a>,
    blank: usize,
}

impl Bound for AdditiveBound<'_> {
    fn at_least(&self, position: &[Spot]) -> Option<Cost> {
        let Board { atlas, classes, .. } = self.board;
        let cell = |spot: Spot| atlas.spots[spot as usize].anchor;
        let mut tiles = [self.blank as u16; database::MOST_CELLS];
        for (class, &spot) in classes.iter().zip(position) {
            tiles[usize::from(cell(spot))] = cell(class.goals[0]);
        }
        Some(Position::new(self.database, &tiles[..atlas.cells]).bound())
    }

    fn slots(&self) -> usize {
        self.board.slots()
    }

    fn work(&self) -> Work {
        30 * self.board.slots() as Work
    }
}

/// Row by row until the rest is small, then a beam search if that does better, then shortened.
fn quick(puzzle: &Puzzle, job: &mut Job) -> Result<Vec<Direction>, Stop> {
    const BEAM_CELLS: usize = 25;
    job.stats.algorithm = "rows";
    let mut builder = rows::Builder::new(puzzle);
    builder.reduce_to(BEAM_CELLS, job)?;
    let (mut path, rest) = (builder.path.clone(), builder.rest());
    builder.reduce_to(0, job)?;

    // From here on there is a solution, which a limit only stops from improving.
    let by_rows = builder.path.len() - path.len();
    let plan = Plan::within(&rest, 100 * MILLISECOND, job.meter.memory());
    match fetch(&plan, job).and_then(|database| beam::search(&database, &rest, by_rows, job)) {
        Ok(ending) => {
            job.stats.algorithm = if path.is_empty() { "beam" } else { "rows" };
            path.extend(ending);
        }
        Err(_) => path = builder.path,
    }
    Ok(shorten::shorten(puzzle, path, &mut job.meter))
}
