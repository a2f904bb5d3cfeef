//! Counts the positions that a layout can reach, from the distance table of its component.

use super::board::BlockBoard;
use super::components::{Components, Expander};
use super::geometry::NOWHERE;
use crate::klotski::layout::Layout;
use crate::klotski::metric::Metric;
use crate::search::control::{Control, MILLISECOND};
use crate::search::layers::count_shortest_paths;
use crate::search::oracle::Bounds;
use crate::search::outcome::{Stats, Stop};

/// The whole space of positions that a layout can reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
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

pub fn analyze(layout: &Layout, metric: Metric, control: &Control) -> Result<Analysis, Stop> {
    let meter = &mut control.meter();
    let board = &BlockBoard::new(layout, metric, meter)?;
    let mut start = vec![0; board.words()];
    board.packing.pack_into(&board.start, &mut start);
    let mut table = Components::new(control.memory(), start.len());
    while table.states.is_empty() || !table.is_finished() {
        table.grow(board, &start, MILLISECOND, meter)?;
        control.report(table.counts.expanded, None, None);
    }

    let shortest = table.look_up(&start).filter(|&it| it != Bounds::LOST).map(|it| it.lower);
    let mut expander = Expander::new(board);
    let count = |length| {
        count_shortest_paths(&start, length, meter, |state, distance, out| {
            let work = expander.expand(state, NOWHERE);
            let is_nearer = |next: &&[u64]| table.look_up(next) == Some(Bounds::exactly(distance));
            out.extend(expander.successors.chunks(state.len()).filter(is_nearer).flatten());
            work
        })
    };
    let hardest = table.farthest.map(|(id, distance)| {
        let position = &board.packing.unpack_all(&table.states[id], start.len())[0];
        (board.layout_at(layout, position), distance)
    });
    Ok(Analysis {
        reachable: table.states.len() as u64,
        solved_positions: table.count_solved() as u64,
        shortest,
        shortest_solutions: shortest.map_or(Ok(0), count)?,
        hardest,
        stats: Stats::of("bfs", table.counts),
    })
}
