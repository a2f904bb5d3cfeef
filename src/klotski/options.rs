//! What a caller may ask of a search.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use super::metric::Metric;
use super::params::Params;
use super::rules::Solution;
use crate::cache::MemoryCache;
use crate::search::problem::Cost;

/// Which search to run. Each that is named proves that its solution is a shortest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever suits the puzzle.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from the start and from every solved position.
    Bidirectional,
    /// A* on a pattern database.
    AStar,
    /// IDA* on a pattern database.
    Ida,
}

impl Algorithm {
    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        ["auto", "bfs", "bidirectional", "astar", "ida"][self as usize]
    }
}

/// How to solve a layout. Puzzles solved with the same options, or with clones of them, share their
/// pattern databases.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub algorithm: Algorithm,
    /// What to minimise; by default, steps for numbered tiles and moves for everything else.
    pub metric: Option<Metric>,
    /// Settle for any solution that can be found soon.
    pub quick: bool,
    /// Numbered tiles too have to be proved shortest, as every other puzzle is.
    pub optimal: bool,
    /// Go on shortening a solution until a limit is reached, and not only for a few seconds.
    pub until_limit: bool,
    /// How many pieces a pattern database keeps: goal pieces first, and then the largest. By
    /// default it starts with few, and takes more when the search proves hard.
    pub pattern_pieces: Option<usize>,
    /// Where to keep databases that are slow to build. Nothing is kept by default.
    pub cache_directory: Option<PathBuf>,
    /// What an earlier search of the layout established.
    pub known: Known,
    /// The tuning values.
    pub params: Arc<Params>,
    pub(crate) tables: MemoryCache,
    pub(crate) on_solution: Option<OnSolution>,
}

/// Is called with each better solution that a search finds on its way.
#[derive(Clone)]
pub struct OnSolution(pub Arc<dyn Fn(&Solution) + Send + Sync>);

// Only the page sets one, and a panic leaves nothing in its listener half changed.
impl UnwindSafe for OnSolution {}
impl RefUnwindSafe for OnSolution {}

impl fmt::Debug for OnSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnSolution")
    }
}

impl Options {
    /// Whether a solution of numbered tiles that is not proved shortest falls short of what was asked.
    pub(super) fn wants_proof(&self) -> bool {
        self.optimal || self.algorithm != Algorithm::Auto
    }
}

/// Earlier results. A search starts from them where it can, and returns nothing worse.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// It is replayed, and ignored if it does not solve the layout.
    pub solution: Option<Solution>,
    /// It is taken on trust unless a solution refutes it, so it has to have been proved, in the
    /// metric that is asked for.
    pub lower_bound: Cost,
}
