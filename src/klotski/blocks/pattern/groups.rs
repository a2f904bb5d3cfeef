//! Additive databases (Korf and Felner, 2002) for the goal pieces that a pattern has dropped.
//!
//! A move belongs to one piece. So leaving out of a solution all but the moves of one group solves
//! that group's abstraction, at no more than those moves cost, and the distances of groups that
//! share no piece can be added, in every metric.

use std::ops::Range;
use std::sync::Arc;

use super::table::{Abstraction, MOST_PIECES, Table, WORDS};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::problem::state_of;
use crate::klotski::context::Context;
use crate::search::hash::hash_words;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// Some whole classes of goal pieces, and their distances on an otherwise empty board.
pub struct Group {
    pub slots: Range<usize>,
    abstraction: BlockBoard,
    table: Arc<Table>,
}

impl Group {
    /// Groups the goal pieces from slot `first` on, until their tables would have more than
    /// `entries` in all.
    pub fn all(
        board: &BlockBoard,
        mut first: usize,
        entries: usize,
        context: &mut Context,
    ) -> Result<Vec<Self>, Stop> {
        let (mut groups, mut left) = (Vec::new(), entries);
        while let Some(end) = end_of_group(board, first, left.min(entries / 2)) {
            let recipe = Abstraction { board: board.part(first..end), most_entries: left };
            let table = context.table(&recipe, context.params.worth_a_file)?;
            left -= table.len();
            groups.push(Self { slots: first..end, abstraction: recipe.board, table });
            first = end;
        }
        Ok(groups)
    }

    #[inline]
    pub fn distance(&self, position: &[Placement]) -> Option<Cost> {
        let image = &mut [0; MOST_PIECES][..self.slots.len()];
        let state = state_of::<WORDS>(&self.abstraction, &position[self.slots.clone()], image);
        self.table.distance(&state, hash_words(&state))
    }
}

/// The end of the largest group from slot `first` that has at most `entries` positions. `None` if
/// that is a single piece, which needs no table.
fn end_of_group(board: &BlockBoard, first: usize, entries: usize) -> Option<usize> {
    let mut positions = 1.0;
    let classes = board.goal_classes().skip_while(|class| class.slots.start < first);
    let fitting = classes.take_while(|class| {
        let places = board.geometry.domains[class.domain].placements.len();
        (0..class.slots.len())
            .for_each(|laid| positions *= (places - laid) as f64 / (laid + 1) as f64);
        let slots = first..class.slots.end;
        positions <= entries as f64
            && slots.len() <= MOST_PIECES
            && board.part(slots.clone()).words() <= WORDS
    });
    fitting.last().map(|class| class.slots.end).filter(|&end| end > first + 1)
}
