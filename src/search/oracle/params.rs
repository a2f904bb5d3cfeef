//! How an oracle divides its work between a distance table and searches.

use crate::search::control::{MILLISECOND, Work};
use crate::search::params::params;

params! {
    /// None of these can make an answer wrong.
    #[derive(Copy)]
    pub struct Params {
        /// What a table may spend before any search has run.
        head_start: Work = MILLISECOND / 10,
        /// Where many queries are known to be coming, it may spend this much for each, up to a most.
        head_start_per_query: Work = MILLISECOND / 100,
        most_head_start: Work = 20 * MILLISECOND,
        /// What a table may spend for each unit that searches have spent: at first, and once it has
        /// grown large. Most tables that finish at all finish soon, and then every query is a
        /// lookup.
        table_shares: [f64; 2] = [4.0, 0.5],
        /// The allowance of a position's first search, unless those before it have needed more.
        first_allowance: Work = MILLISECOND / 20,
        /// Up to this allowance only the search towards the table, or towards positions that are
        /// known to be solvable, runs. The puzzle's own search is slow to start.
        meeting_alone: Work = MILLISECOND,
        /// Beyond that, that search gets this fraction of the allowance.
        meeting_share: f64 = 0.5,
    }
}
