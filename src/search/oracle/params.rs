//! How an oracle shares its work between a family's table and searches.

use crate::search::control::{MILLISECOND, Work};
use crate::search::params::params;

params! {
    /// None of these can make an answer wrong.
    #[derive(Copy)]
    pub struct Params {
        /// What a table may spend before any search has run.
        head_start: Work = MILLISECOND / 10,
        /// What a table may spend for each unit that searches have, while it is young and afterwards.
        /// Most spaces that end at all end soon, and from then on every answer is free.
        table_shares: [f64; 2] = [4.0, 0.5],
        /// The allowance of a position's first search, unless those before it have needed more.
        first_allowance: Work = MILLISECOND / 20,
        /// Up to this allowance the search for the table runs alone, as the puzzle's own is slow to start.
        meeting_alone: Work = MILLISECOND,
        /// Beyond it, its share beside the puzzle's own.
        meeting_share: f64 = 0.5,
    }
}
