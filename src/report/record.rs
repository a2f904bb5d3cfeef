//! One result. Its fields, in this order, are the JSON that scripts read.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::figures::{Bests, Figures};
use super::subject::Subject;
use crate::api::Attempt;
use crate::language::{Message, ToMessage, message};
use crate::outcome::{Outcome, Report};
use crate::reason::Reason;
use crate::render::Scene;
use crate::search::outcome::Stop;

/// The version of the JSON, which changes only if a key is removed or means something else.
pub const SCHEMA: u32 = 1;

/// One result, with the keys that `docs/command-line.md` describes.
#[derive(Serialize)]
#[allow(missing_docs, reason = "a field is the JSON key of its name")]
pub struct Record<'a> {
    pub schema: u32,
    pub id: String,
    pub file: Option<&'a str>,
    pub level: usize,
    pub title: Option<&'a str>,
    #[serde(flatten)]
    pub answer: &'a Answer,
    /// Whether a signal cut the work short, so that `--resume` takes it up again.
    pub interrupted: bool,
    pub version: &'static str,
    pub seed: u64,
    /// What the reader assumed where the text of the puzzle did not say.
    pub assumed: Vec<Message>,
    /// The stored solution that was checked or shortened.
    pub solution_number: Option<usize>,
    pub solution_title: Option<&'a str>,
}

impl<'a> Record<'a> {
    /// `id` identifies the puzzle and the options, and `seed` is that of the search.
    pub fn new(id: u64, subject: &Subject<'a>, answer: &'a Answer, seed: u64) -> Self {
        Self {
            schema: SCHEMA,
            id: format!("{id:016x}"),
            file: subject.file,
            level: subject.level,
            title: subject.title,
            answer,
            interrupted: answer.stop == Some(Stop::Cancelled),
            version: env!("CARGO_PKG_VERSION"),
            seed,
            assumed: subject.assumed.clone(),
            solution_number: subject.solution.map(|name| name.number),
            solution_title: subject.solution.and_then(|name| name.title.as_deref()),
        }
    }
}

/// How the work on a puzzle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution, as short as was asked for.
    Solved,
    /// It is proved that there is none.
    Unsolvable,
    /// The search gave up.
    Limit,
    /// The puzzle or its moves cannot be read.
    Invalid,
    /// The given moves are no solution.
    Rejected,
    /// There were no moves to check.
    Missing,
    /// A level that was only read.
    Valid,
}

impl Status {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["solved", "unsolvable", "limit", "invalid", "rejected", "missing", "valid"][self as usize]
    }
}

/// One word for it, which in English is its name.
impl ToMessage for Status {
    fn to_message(&self) -> Message {
        match self {
            Self::Limit => message!("short-limit"),
            Self::Missing => message!("short-missing"),
            _ => message!(format!("status-{}", self.name())),
        }
    }
}

/// What a task found out about one puzzle.
#[derive(Serialize)]
#[allow(missing_docs, reason = "a field is the JSON key of its name")]
pub struct Answer {
    pub status: Status,
    pub solution: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
    pub optimal: Option<String>,
    pub lower_bound: Option<u32>,
    pub message: Option<Message>,
    #[serde(flatten)]
    pub hint: Option<Hint>,
    #[serde(flatten)]
    pub certification: Option<Certification>,
    pub stats: Stats,

    /// What `lower_bound` counts.
    #[serde(skip)]
    pub metric: String,
    /// Why the work ended early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// Whether the task gave no answer, as after a panic, so that it lacks what was found earlier.
    #[serde(skip)]
    pub is_aborted: bool,
    /// The solution from the level's own start, where that is not `solution`.
    #[serde(skip)]
    pub whole_solution: Option<String>,
    /// Whether it is about the position that `--after` leads to.
    #[serde(skip)]
    pub is_rest: bool,
    /// Whether `solution` is in a notation that `--moves-as` chose.
    #[serde(skip)]
    pub is_notated: bool,
    /// Why a Sokoban level is lost.
    #[serde(skip)]
    pub reason: Option<Reason>,
    /// The puzzle and the moves to draw.
    #[serde(skip)]
    pub scene: Option<Scene>,
}

impl Answer {
    /// An answer with no solution and no message.
    pub fn new(status: Status, figures: Figures) -> Self {
        Self {
            status,
            solution: None,
            figures,
            optimal: None,
            lower_bound: None,
            message: None,
            hint: None,
            certification: None,
            stats: Stats::default(),
            metric: String::new(),
            stop: None,
            is_aborted: false,
            whole_solution: None,
            is_rest: false,
            is_notated: false,
            reason: None,
            scene: None,
        }
    }

    /// The same, with the cause of its status.
    pub fn because(status: Status, figures: Figures, cause: impl ToMessage) -> Self {
        Self { message: Some(cause.into_message()), ..Self::new(status, figures) }
    }

    /// What any search reported, with nothing to draw. `metric` is the one that was asked for.
    pub fn of_search<Solution: Display, Metric: Display>(
        report: &Report<Solution, Metric>,
        figures: Figures,
        metric: Metric,
    ) -> Self {
        let (status, stop) = match report.outcome {
            Outcome::Solved(_) => (Status::Solved, None),
            Outcome::Unsolvable => (Status::Unsolvable, None),
            Outcome::Limit { stop, .. } => (Status::Limit, Some(stop)),
        };
        let mut answer = Self {
            solution: report.solution().map(Solution::to_string),
            optimal: report.optimal.as_ref().map(Metric::to_string),
            lower_bound: report.lower_bound.map(|bound| bound as u32),
            message: stop.map(|stop| stop.to_message()),
            stats: report.stats.into(),
            metric: metric.to_string(),
            reason: report.reason.clone(),
            stop,
            ..Self::new(status, figures)
        };
        report.message.iter().for_each(|note| answer.add_note(note));
        answer
    }

    /// Records that a limit or a signal ended the shortening of a solution. The status stays
    /// `solved`, and after a signal `interrupted` tells `--resume` that there was more to try.
    pub fn note_early_end(&mut self, attempt: &Attempt) {
        match attempt.check().err().filter(|_| self.solution.is_some()) {
            Some(stop @ Stop::Cancelled) => {
                (self.message, self.stop) = (Some(stop.to_message()), Some(stop))
            }
            stop if self.optimal.is_none() => self.stop = self.stop.or(stop),
            _ => {}
        }
    }

    /// Notes that a proof depends on a `stored` bound, which `--resume` does not check.
    pub fn note_stored_bound(&mut self, stored: u32) {
        // A search may round the bound up to the parity of all solutions.
        let is_needed = self.lower_bound.is_some_and(|bound| bound <= stored.saturating_add(1));
        if self.optimal.is_some() && stored > 0 && is_needed {
            self.add_note(message!("note-stored-bound", bound = stored));
        }
    }

    /// The best solutions by each metric, if several were combined.
    pub fn bests(&self) -> Option<&Bests> {
        let Figures::Shortened { bests, .. } = &self.figures else { return None };
        bests.as_deref()
    }

    /// Adds to its message.
    pub fn add_note(&mut self, note: impl ToMessage) {
        self.message = Some(match self.message.take() {
            Some(message) => message.then("semicolon", note),
            None => note.into_message(),
        });
    }
}

/// What `--certificate` gives.
#[derive(Serialize)]
pub struct Certification {
    /// The pushes that the certificate shows to be needed.
    pub certified_bound: Option<usize>,
    /// The certificate itself.
    #[serde(skip)]
    pub text: Option<String>,
}

/// What to do next.
#[derive(Serialize)]
pub struct Hint {
    /// In words.
    #[serde(rename = "hint")]
    pub words: Message,
    /// As the start of a solution.
    #[serde(rename = "hint_moves")]
    pub moves: String,
}

/// What the searches did and used.
#[derive(Default, Serialize)]
#[allow(missing_docs, reason = "a field is the JSON key of its name")]
pub struct Stats {
    pub algorithm: Option<&'static str>,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    pub peak_memory_bytes: usize,
    pub table_entries: u64,
    pub table_seconds: f64,
    pub work: u64,
}

impl From<crate::Stats> for Stats {
    fn from(stats: crate::Stats) -> Self {
        Self {
            algorithm: Some(stats.algorithm).filter(|name| !name.is_empty()),
            expanded: stats.expanded,
            generated: stats.generated,
            table_entries: stats.table_entries,
            table_seconds: stats.table_time.as_secs_f64(),
            ..Self::default()
        }
    }
}
