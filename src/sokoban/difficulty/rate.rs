//! Finds the solutions that a level is rated by: all the shortest, or else the best of one search.

use super::regroup::regroup;
use super::shortest::follow;
use super::table::grow_table;
use super::terms::figure;
use super::traps::count_traps;
use crate::search::control::{Control, MILLISECOND, Meter, Work};
use crate::search::difficulty::Difficulty;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::fingerprint::upright;
use crate::sokoban::level::Level;
use crate::sokoban::metric::Metric;
use crate::sokoban::options::Options;
use crate::sokoban::rules::Solution;
use crate::sokoban::solve::search;
use crate::sokoban::space::{DepthTable, FloorGraph, GraphPosition, Move, Walker};

/// What the search of a level that is too large for a table may spend.
const SEARCH_WORK: Work = 600 * MILLISECOND;

pub struct Rating {
    pub difficulty: Difficulty,
    /// It has the fewest pushes, and of those solutions the fewest box changes.
    pub solution: Solution,
}

/// `solution` is used only if the level is too hard for a brief search.
pub fn difficulty(
    level: &Level,
    solution: &Solution,
    control: &Control,
) -> Result<Difficulty, Stop> {
    match rate_exactly(level, &mut control.meter()) {
        Err(Stop::GaveUp | Stop::Memory) => {}
        rated => return rated.map(|it| it.difficulty),
    }
    // In one orientation, this is the same search for every image of the level.
    let brief = control.repeatable().with_work_budget(SEARCH_WORK);
    let (turned, options) = (upright(level), Options::default());
    let found = search(&turned, &Options { optimal: Some(Metric::Pushes), ..options }, &brief);
    control.check()?;
    let (level, solution) = found.solution().map_or((level, solution), |found| (&turned, found));
    rate_by_solution(level, solution, &mut control.meter())
}

/// Rates it by all its shortest solutions. Fails with [`Stop::GaveUp`] if the level is too large
/// for that, or unsolvable.
pub fn rate_exactly(level: &Level, meter: &mut Meter) -> Result<Rating, Stop> {
    let floor = &FloorGraph::new(level);
    let start = floor.position(level);
    let mut table = DepthTable::from_goals(floor, Metric::Pushes, meter.memory())?;
    grow_table(&mut table, floor, &|table| table.depth_of(&start).is_some(), meter)?;
    rate_by_table(level, floor, &table, meter)
}

/// `table` counts pushes from the goals. Fails with [`Stop::GaveUp`] if it does not have the level.
pub fn rate_by_table(
    level: &Level,
    floor: &FloorGraph,
    table: &DepthTable,
    meter: &mut Meter,
) -> Result<Rating, Stop> {
    let start = floor.position(level);
    let length = table.depth_of(&start).ok_or(Stop::GaveUp)?;
    let is_on_the_way = |position: &_, left| table.depth_of(position) == Some(left);
    let shortest = follow(floor, &start, length, &is_on_the_way, meter)?;
    let moves = Walker::default().walk_through(floor, &start, &shortest.path);
    let solution = level.check(&moves).expect("a table has only legal moves");
    let traps = count_traps(level, floor, &shortest, meter)?;
    Ok(Rating { difficulty: figure(level, &shortest, traps, meter)?, solution })
}

fn rate_by_solution(
    level: &Level,
    solution: &Solution,
    meter: &mut Meter,
) -> Result<Difficulty, Stop> {
    let floor = &FloorGraph::new(level);
    let start = floor.position(level);
    let mut pushes = Move::all_of(solution.directions(), floor, &start);
    pushes.retain(|one| one.pushed_to.is_some());
    let mut pushes = regroup(floor, &start, &pushes, meter)?;
    pushes.reverse();
    // Given the position before it, a push is told by the two squares that it changes.
    let is_on_the_way = |position: &GraphPosition, left: Cost| {
        let push = pushes[left as usize];
        position.player == push.player && push.pushed_to.is_some_and(|it| it.is_in(&position.boxes))
    };
    let shortest = follow(floor, &start, pushes.len() as Cost, &is_on_the_way, meter)?;
    figure(level, &shortest, None, meter)
}
