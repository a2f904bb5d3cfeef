//! What the page is told of a search.

use serde::Serialize;

use super::puzzle::Kind;
use crate::report::Translations;

/// One line of the answer.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "`web/play/types.d.ts` describes the fields")]
pub enum Event {
    /// The first, with the number by which the search can be stopped. The caller sends it.
    Started { id: u64 },
    /// How far the search has come.
    Progress { expanded: u64, lower_bound: Option<usize>, best: Option<usize> },
    /// The best solution so far, for a caller that can stop a search only by ending its thread.
    Found { solution: String, length: usize },
    /// It is the shortest, if that was asked for.
    Solved { solution: String },
    /// A new puzzle, with a shortest solution.
    Generated { kind: Kind, text: String, solution: String },
    /// `faults` are the squares that `cause` speaks of, as column and row.
    Unsolvable { verdict: Translations, cause: Translations, faults: Vec<[usize; 2]> },
    /// The search gave up.
    Limit { verdict: Translations, solution: Option<String>, lower_bound: usize },
    /// It follows `Unsolvable`, for a level that has been played. Both numbers count moves.
    TurningPoint {
        verdict: Translations,
        finding: Option<Translations>,
        solvable_after: Option<usize>,
        lost_after: Option<usize>,
    },
    /// The question cannot be answered.
    Refused { cause: Translations },
}
