//! What a caller may ask of a Sokoban search.

use std::borrow::Cow;
use std::sync::Arc;

use crate::api::known::cost;
use crate::search::control::Control;
use crate::sokoban::options::OnSolution;
use crate::sokoban::{Algorithm, Known, Metric, Options, Params, Solution};

/// How to solve a level. By default: any good solution, as soon as possible.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SokobanOptions {
    pub(super) search: Options,
    is_single_threaded: bool,
    share: Option<f64>,
}

impl SokobanOptions {
    /// Asks for a solution that is proved shortest in `metric`.
    pub fn shortest(mut self, metric: Metric) -> Self {
        self.search.optimal = Some(metric);
        self
    }

    /// Chooses the engine. The four exact ones always prove their solution shortest, in pushes
    /// unless told otherwise. `Fess` proves nothing, so where a proof is asked for it means `Auto`.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.search.algorithm = algorithm;
        self
    }

    /// Starts from what an earlier search of the same position found, and gives back nothing worse.
    ///
    /// The solution is replayed, and ignored if it fails. The bound is taken on trust, so it has
    /// to have been proved in the same metric; with none, give 0. If a shorter solution is known or
    /// found, the search runs without the bound, and the report has an [`error`](crate::Report::error).
    pub fn known(mut self, solution: Option<Solution>, lower_bound: usize) -> Self {
        self.search.known = Known { solution, lower_bound: cost(lower_bound) };
        self
    }

    /// Lets [`optimize`](crate::Sokoban::optimize) use the best parts of more solutions of the
    /// same level. Any that does not solve it is ignored.
    pub fn combining(mut self, solutions: Vec<Solution>) -> Self {
        self.search.others = solutions;
        self
    }

    /// Calls `listen`, from any thread, with each better solution as it is found, and with the last.
    /// Others may come between them.
    pub fn on_solution(mut self, listen: impl Fn(&Solution) + Send + Sync + 'static) -> Self {
        self.search.on_solution = Some(OnSolution(Arc::new(listen)));
        self
    }

    /// Uses no thread but the caller's, so that the search is the same in every run.
    pub fn single_threaded(self) -> Self {
        Self { is_single_threaded: true, ..self }
    }

    /// Lets solving, optimising or a hint use only this `share`, from 0 to 1, of the time and the
    /// work that its attempt has left. The rest remains for later calls.
    pub fn share_of_limits(self, share: f64) -> Self {
        Self { share: Some(share), ..self }
    }

    /// Not part of the stable API.
    #[doc(hidden)]
    pub fn params(mut self, params: Params) -> Self {
        self.search.params = Arc::new(params);
        self
    }

    /// The limits of `control`, narrowed as these options ask.
    pub(super) fn narrow<'a>(&self, control: &'a Control) -> Cow<'a, Control> {
        let mut control =
            self.share.map_or(Cow::Borrowed(control), |it| Cow::Owned(control.portion(it)));
        if self.is_single_threaded {
            control.to_mut().resources = control.resources.with_idle_threads(0);
        }
        control
    }
}
