//! Counts the plausible pushes that lose, along the shortest solutions.
//!
//! A push is *plausible* unless it leaves a box on a dead square or frozen off a goal, which a player
//! sees at once. It is a *trap* if the level is then lost, or takes more pushes than it did at the
//! start. Only the floor in play counts, so that idle floor changes nothing.

use super::shortest::Shortest;
use super::table::grow_table;
use crate::grid::Point;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::level::{Level, Tile};
use crate::sokoban::metric::Metric;
use crate::sokoban::space::{DepthTable, FloorGraph, GraphPosition, Square, Walker};

pub struct Traps {
    pub count: u64,
    /// How many positions they were counted in; at least 1.
    pub positions: u64,
}

/// `None` if the floor in play is too large for a table.
pub fn count_traps(
    level: &Level,
    whole: &FloorGraph,
    shortest: &Shortest,
    meter: &mut Meter,
) -> Result<Option<Traps>, Stop> {
    if shortest.pushes < 2 {
        return Ok(Some(Traps { count: 0, positions: 1 }));
    }
    meter.spend(300 * whole.squares() as Work)?;
    let (floor, length) =
        (&FloorGraph::new(&in_play(level, whole, shortest)), shortest.pushes as Cost);
    let mut table = DepthTable::from_goals(floor, Metric::Pushes, meter.memory())?;
    let is_deep = |table: &DepthTable| table.depth() >= length;
    grow_table(&mut table, floor, &is_deep, meter)?;
    if !is_deep(&table) && !table.has_ended() {
        return Ok(None);
    }

    let mut traps = Traps { count: 0, positions: 0 };
    let (mut walker, renamed) = (Walker::default(), |square| floor.square(whole.point(square)));
    for GraphPosition { boxes, player } in shortest.positions(&whole.position(level)) {
        let mut position = GraphPosition { boxes: vec![0; floor.words()], player: renamed(player) };
        let boxes = Square::all_in(&boxes).map(renamed).filter(|&it| it != Square::WALL);
        boxes.for_each(|square| square.toggle_in(&mut position.boxes));
        let mut next = position.clone();
        for push in walker.pushes(floor, &position) {
            next.boxes.copy_from_slice(&position.boxes);
            push.play(&mut next);
            let loses = table.depth_of(&next).is_none_or(|depth| depth > length);
            let is_trap =
                loses && !floor.has_dead_box(&next.boxes) && !floor.is_frozen(&mut next.boxes);
            traps.count += u64::from(is_trap);
        }
        traps.positions += 1;
        meter.spend(300 + 20 * floor.squares() as Work + 2 * shortest.pushes)?;
    }
    Ok(Some(traps))
}

/// The solved level with a wall on each square that is not in play, idle boxes included.
fn in_play(level: &Level, floor: &FloorGraph, shortest: &Shortest) -> Level {
    let index = |Point { row, column }| row * level.width() + column;
    let mut tiles = vec![Tile::Wall; level.width() * level.height()];
    for square in shortest.squares() {
        let tile = if square.is_in(&floor.goals) { Tile::BoxOnGoal } else { Tile::Floor };
        tiles[index(floor.point(square))] = tile;
    }
    // The last push takes a box off this square, and so it is no goal.
    let last = shortest.path.last().expect("it has a push");
    tiles[index(floor.point(last.player))] = Tile::Player;
    Level::from_tiles(level.width(), &tiles).expect("the squares in play are connected")
}
