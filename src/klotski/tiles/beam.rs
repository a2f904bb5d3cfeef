//! Beam search: a breadth-first search that keeps only the most promising positions of each layer.
//! Its solutions are short, but it proves nothing, so positions are told apart by hash alone.

use ahash::HashSet;

use super::database::{Database, MOST_CELLS};
use super::position::TilePosition;
use super::puzzle::Puzzle;
use crate::grid::Direction;
use crate::klotski::context::Context;
use crate::search::hash::zobrist_keys;
use crate::search::outcome::{Counts, Stop};

/// How a position came from one of the layer before.
#[derive(Clone, Copy)]
struct Link {
    parent: u16,
    direction: Direction,
}

/// Finds a path of fewer than `limit` steps, or fails with [`Stop::GaveUp`].
pub fn search(
    database: &Database,
    puzzle: &Puzzle,
    width: u16,
    limit: usize,
    context: &mut Context,
) -> Result<Vec<Direction>, Stop> {
    const BYTES_PER_NODE: usize = 32;
    let width = usize::from(width);
    let _lease = context
        .meter
        .memory()
        .lease(width * (3 * size_of::<TilePosition>() + limit * BYTES_PER_NODE))?;
    let keys = zobrist_keys(context.meter.control().seed, MOST_CELLS * MOST_CELLS);
    let key = |tile: u8, cell: u8| keys[usize::from(tile) * MOST_CELLS + usize::from(cell)];
    // Hashes are relative to that of the start.
    let mut layer = vec![(TilePosition::new(database, &puzzle.tiles), 0)];
    let mut seen = HashSet::from_iter([0]);
    let mut links: Vec<Vec<Link>> = Vec::new();

    while links.len() < limit {
        if let Some(mut node) = layer.iter().position(|(position, _)| position.is_solved(database))
        {
            let back = links.iter().rev().map(|links| {
                let link = links[node];
                node = link.parent.into();
                link.direction
            });
            return Ok(back.collect::<Vec<_>>().into_iter().rev().collect());
        }
        let mut children = Vec::new();
        for (parent, (position, hash)) in (0..).zip(&layer) {
            for &(direction, to) in &database.neighbours[usize::from(position.blank)] {
                let tile = position.tiles[usize::from(to)];
                let hash = hash ^ key(tile, to) ^ key(tile, position.blank);
                if !seen.contains(&hash) {
                    children.push((
                        position.peek(database, direction, to),
                        hash,
                        Link { parent, direction },
                    ));
                }
            }
        }
        context
            .stats
            .add_counts(Counts { expanded: layer.len() as u64, generated: children.len() as u64 });
        context.meter.spend(300 * children.len() as u64)?;

        children.sort_unstable_by_key(|(change, hash, _)| (change.sum_of_bounds(), *hash));
        children.dedup_by_key(|(_, hash, _)| *hash);
        children.truncate(width);
        seen.extend(children.iter().map(|(_, hash, _)| hash));
        links.push(children.iter().map(|(.., link)| *link).collect());
        let grow = |(change, hash, link): (_, _, Link)| {
            let mut position = layer[usize::from(link.parent)].0;
            position.make(&change);
            (position, hash)
        };
        layer = children.into_iter().map(grow).collect();
    }
    Err(Stop::GaveUp)
}
