//! Tells whether a breadth-first search would end soon.

use super::tree::{AtomKeys, Tree};
use crate::klotski::blocks::board::BlockBoard;
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::search::store::NodeId;

/// Whether at most `most` positions are as near to the start as the nearest solved one, or within
/// reach at all. Whole layers are counted, so a move towards the goal can only leave fewer.
pub fn has_few_positions_nearby(
    board: &BlockBoard,
    most: usize,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let atoms = AtomKeys::new(board, meter)?;
    let mut tree = Tree::new(board, &atoms, meter)?;
    tree.add_root(&board.start, meter)?;
    let mut layer = 0..1;
    loop {
        let is_solved = |node| {
            tree.visit(NodeId(node));
            tree.is_solved()
        };
        if layer.is_empty() || layer.clone().any(is_solved) {
            return Ok(true);
        }
        for node in layer.clone() {
            tree.visit(NodeId(node));
            tree.expand(|_| true, meter)?;
            if tree.len() > most {
                return Ok(false);
            }
        }
        layer = layer.end..tree.len() as u32;
    }
}
