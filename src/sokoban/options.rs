//! What a caller can ask of the Sokoban solver.

use std::fmt;
use std::sync::Arc;

use super::exact::ExactEngine;
use super::findings::Findings;
use super::level::Level;
use super::metric::Metric;
use super::rules::Solution;
use super::{deadlock, fast, optimal, optimize};
use crate::search::control::{MILLISECOND, Work};
use crate::search::oracle;
use crate::search::params::params;
use crate::search::problem::Cost;

/// Which search to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Several searches side by side; whichever suits the level wins.
    #[default]
    Auto,
    /// Breadth-first search from the start.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A* on a matching bound and pattern databases.
    AStar,
    /// Iterative-deepening A* on the same bounds.
    Ida,
    /// Feature-space search, which is fast but proves no optimum.
    Fess,
}

impl Algorithm {
    /// The name that the command line and results use.
    pub fn name(self) -> &'static str {
        let inexact = if self == Self::Fess { "fess" } else { "auto" };
        self.exact_engine().map_or(inexact, ExactEngine::name)
    }

    pub(super) fn exact_engine(self) -> Option<ExactEngine> {
        match self {
            Self::Bfs => Some(ExactEngine::Bfs),
            Self::Bidirectional => Some(ExactEngine::Bidirectional),
            Self::AStar => Some(ExactEngine::AStar),
            Self::Ida => Some(ExactEngine::Ida),
            Self::Auto | Self::Fess => None,
        }
    }
}

/// How to solve a level. By default, any good solution as soon as possible.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The four exact searches always prove their solution shortest, in pushes unless told otherwise.
    pub algorithm: Algorithm,
    /// Asks for a solution that is proved shortest in this metric.
    pub optimal: Option<Metric>,
    pub known: Known,
    /// More solutions, whose stretches the optimiser may use.
    pub others: Vec<Solution>,
    pub on_solution: Option<OnSolution>,
    pub params: Arc<Params>,
}

#[derive(Clone)]
pub struct OnSolution(pub Arc<dyn Fn(&Solution) + Send + Sync>);

impl fmt::Debug for OnSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnSolution")
    }
}

impl Options {
    /// Tells whoever listens of a solution that has been replayed.
    pub fn announce(&self, solution: &Solution) {
        self.on_solution.iter().for_each(|listener| listener.0(solution));
    }

    pub(super) fn for_any_solution(&self) -> Self {
        Self { params: self.params.clone(), ..Self::default() }
    }
}

/// What an earlier search of the level established. A search for a shortest solution starts from it.
#[derive(Clone, Debug, Default)]
pub struct Known {
    pub solution: Option<Solution>,
    /// It is taken on trust, so it has to have been proved, in the metric that is asked for.
    pub lower_bound: Cost,
}

impl Known {
    pub(super) fn with(&self, other: &Solution, metric: Metric) -> Self {
        let both = self.solution.iter().chain([other]);
        let solution = both.min_by_key(|it| (metric.length(it), it.moves(), it.pushes())).cloned();
        Self { solution, ..*self }
    }

    /// A solution of another level is left out, and so is a bound that the solution refutes.
    pub(super) fn findings(&self, level: &Level, metric: Metric) -> Findings {
        let solution = self.solution.as_ref().and_then(|it| level.check(it.directions()).ok());
        let is_refuted = |it: &Solution| metric.length(it) < self.lower_bound as usize;
        Findings {
            lower_bound: if solution.iter().any(is_refuted) { 0 } else { self.lower_bound },
            best: solution.map(|it| it.directions().to_vec()),
            ..Findings::default()
        }
    }
}

params! {
    /// Every value that tunes a search. None of them can make an answer wrong.
    pub struct Params {
        fast: fast::Params = Default::default(),
        optimal: optimal::Params = Default::default(),
        optimize: optimize::Params = Default::default(),
        deadlock: deadlock::Params = Default::default(),
        evaluate: oracle::Params = Default::default(),
        /// What a hint may spend on working out the hints before it.
        hint_work: Work = 30_000 * MILLISECOND,
    }
}
