//! What the deadlock tests may spend.

use crate::search::control::Work;
use crate::search::params::params;

params! {
    #[derive(Copy)]
    pub struct Params {
        /// A table of dead groups is built once the searches have spent this many times its price.
        payback: Work = 2,
        /// The most boxes in a group.
        largest_group: usize = 4,
        /// A guided search expands few of its children, so it looks up larger groups only for those.
        largest_guided_group: usize = 3,
        /// A guided search strays into fewer deadlocks, so its work counts this many times less.
        guided_discount: Work = 4,
        /// A corral proof gets this many expansions for each time that its question has come up.
        corral_nodes: u32 = 4,
        /// The most expansions of a corral proof, on a board of one word.
        most_corral_nodes: u32 = 1 << 16,
    }
}
