//! What a caller may ask of a Sokoban search.

use std::sync::Arc;

use crate::api::known::cost;
use crate::sokoban::options::OnSolution;
use crate::sokoban::{Algorithm, Known, Metric, Options, Params, Solution};

/// How to solve a level. By default: any good solution, as soon as possible.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SokobanOptions(pub(super) Options);

impl SokobanOptions {
    /// Asks for a solution that is proved shortest in `metric`.
    pub fn shortest(mut self, metric: Metric) -> Self {
        self.0.optimal = Some(metric);
        self
    }

    /// Chooses the engine. The four exact ones always prove their solution shortest, in pushes
    /// unless told otherwise. `Fess` proves nothing, so where a proof is asked for it means `Auto`.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.0.algorithm = algorithm;
        self
    }

    /// Starts from what an earlier search of the same position found, and gives back nothing worse.
    ///
    /// The solution is replayed, and ignored if it fails. The bound is taken on trust, so it has
    /// to have been proved in the same metric; with none, give 0. If a shorter solution is known or
    /// found, the search runs without the bound, and the report has an [`error`](crate::Report::error).
    pub fn known(mut self, solution: Option<Solution>, lower_bound: usize) -> Self {
        self.0.known = Known { solution, lower_bound: cost(lower_bound) };
        self
    }

    /// Lets [`optimize`](crate::Sokoban::optimize) use the best stretches of more solutions of the
    /// same level. Any that does not solve it is passed over.
    pub fn combining(mut self, solutions: Vec<Solution>) -> Self {
        self.0.others = solutions;
        self
    }

    /// Calls `listen`, from any thread, with each better solution as it is found, and with the last.
    /// Others may come between them.
    pub fn on_solution(mut self, listen: impl Fn(&Solution) + Send + Sync + 'static) -> Self {
        self.0.on_solution = Some(OnSolution(Arc::new(listen)));
        self
    }

    /// Not part of the stable API.
    #[doc(hidden)]
    pub fn params(mut self, params: Params) -> Self {
        self.0.params = Arc::new(params);
        self
    }
}
