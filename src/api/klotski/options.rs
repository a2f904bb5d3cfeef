//! What a caller may ask of a sliding-block search.

use std::path::PathBuf;
use std::sync::Arc;

use crate::api::known::cost;
use crate::api::solver::Attempt;
use crate::klotski::{Algorithm, Known, Metric, Options, Params, Solution};

/// How to solve a layout. By default: a solution that is proved shortest in the layout's
/// [default metric](crate::Klotski::default_metric). Numbered tiles of more than 16 cells get the
/// shortest that a few seconds find, which need not be proved.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct KlotskiOptions(Options);

impl KlotskiOptions {
    /// Chooses what the length of a solution counts.
    pub fn metric(self, metric: Metric) -> Self {
        Self(Options { metric: Some(metric), ..self.0 })
    }

    /// Accepts any solution that can be found soon.
    pub fn quick(self) -> Self {
        Self(Options { quick: true, ..self.0 })
    }

    /// Insists on a proof for numbered tiles of any size. At a limit the outcome is
    /// [`Outcome::Limit`](crate::Outcome::Limit), with the best solution that was found.
    pub fn optimal(self) -> Self {
        Self(Options { optimal: true, ..self.0 })
    }

    /// Goes on shortening a solution until it is proved shortest or a limit is reached, where the
    /// search of numbered tiles, or [`optimize`](crate::Klotski::optimize), would otherwise stop sooner.
    /// With no limit on time or work, that may be never.
    pub fn until_limit(self) -> Self {
        Self(Options { until_limit: true, ..self.0 })
    }

    /// Chooses the engine that proves a solution shortest.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self(Options { algorithm, ..self.0 })
    }

    /// Fixes how many pieces a pattern database keeps: goal pieces first, and then the largest. By
    /// default it starts with few, and takes more when the search proves hard.
    pub fn pattern_pieces(self, pieces: usize) -> Self {
        Self(Options { pattern_pieces: Some(pieces), ..self.0 })
    }

    /// Keeps pattern databases that are slow to build in `directory`, for later runs.
    pub fn cache_directory(self, directory: impl Into<PathBuf>) -> Self {
        Self(Options { cache_directory: Some(directory.into()), ..self.0 })
    }

    /// As [`SokobanOptions::known`](crate::SokobanOptions::known).
    pub fn known(self, solution: Option<Solution>, lower_bound: usize) -> Self {
        Self(Options { known: Known { solution, lower_bound: cost(lower_bound) }, ..self.0 })
    }

    /// Not part of the stable API.
    #[doc(hidden)]
    pub fn params(self, params: Params) -> Self {
        Self(Options { params: Arc::new(params), ..self.0 })
    }

    /// Calls `listen` with each better solution that solving or a hint finds on its way.
    #[cfg(feature = "page")]
    pub(crate) fn on_solution(self, listen: impl Fn(&Solution) + Send + Sync + 'static) -> Self {
        Self(Options { on_solution: Some(crate::klotski::OnSolution(Arc::new(listen))), ..self.0 })
    }

    /// These options, with the table cache of the attempt's solver.
    pub(crate) fn within(&self, attempt: &Attempt) -> Options {
        Options { tables: attempt.tables.clone(), ..self.0.clone() }
    }
}
