//! One result. Its fields, in this order, are the JSON that scripts read.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::subject::{Original, Subject};
use crate::render::Scene;
use crate::{Attempt, Outcome, Point, Reason, Report, Stop};

pub const SCHEMA: u32 = 1;

#[derive(Serialize)]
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
    pub assumed: Vec<String>,
    /// The stored solution that was checked or shortened.
    pub solution_number: Option<usize>,
    pub solution_title: Option<&'a str>,
}

impl<'a> Record<'a> {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Unsolvable,
    Limit,
    Invalid,
    Rejected,
    Missing,
    /// A level that was only read.
    Valid,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["solved", "unsolvable", "limit", "invalid", "rejected", "missing", "valid"][self as usize]
    }
}

/// What a task found out about one puzzle.
#[derive(Serialize)]
pub struct Answer {
    pub status: Status,
    pub solution: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
    pub optimal: Option<String>,
    pub lower_bound: Option<u32>,
    pub message: Option<String>,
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
    /// Why a Sokoban level is lost.
    #[serde(skip)]
    pub reason: Option<Reason>,
    #[serde(skip)]
    pub scene: Option<Scene>,
}

impl Answer {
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
            reason: None,
            scene: None,
        }
    }

    pub fn because(status: Status, figures: Figures, message: impl Display) -> Self {
        Self { message: Some(message.to_string()), ..Self::new(status, figures) }
    }

    /// `metric` is the one that was asked for.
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
            message: stop.map(|stop| stop.to_string()),
            stats: report.stats.into(),
            metric: metric.to_string(),
            reason: report.reason.clone(),
            stop,
            ..Self::new(status, figures)
        };
        report.note.iter().for_each(|note| answer.add_note(note));
        answer
    }

    /// For work that a limit or a signal may have kept from improving a solution. The status stays
    /// `solved`, and after a signal `interrupted` tells `--resume` that there was more to try.
    pub fn note_early_end(&mut self, attempt: &Attempt) {
        match attempt.check().err().filter(|_| self.solution.is_some()) {
            Some(stop @ Stop::Cancelled) => {
                (self.message, self.stop) = (Some(stop.to_string()), Some(stop))
            }
            stop if self.optimal.is_none() => self.stop = self.stop.or(stop),
            _ => {}
        }
    }

    /// `--resume` trusts a stored bound, so a proof that has not got past it is only as good as the file.
    pub fn note_stored_bound(&mut self, stored: u32) {
        // A search may round the bound up to the parity of all solutions.
        let is_needed = self.lower_bound.is_some_and(|bound| bound <= stored.saturating_add(1));
        if self.optimal.is_some() && stored > 0 && is_needed {
            self.add_note(&format!(
                "the proof rests on a stored bound of {stored}, which this run did not check"
            ));
        }
    }

    pub fn bests(&self) -> Option<&Bests> {
        let Figures::Shortened { bests, .. } = &self.figures else { return None };
        bests.as_deref()
    }

    pub fn add_note(&mut self, note: &str) {
        self.message = Some(match self.message.take() {
            Some(message) => format!("{message}; {note}"),
            None => note.to_owned(),
        });
    }
}

/// The keys that depend on the puzzle and the command.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Figures {
    Sokoban(SokobanLength),
    Shortened {
        #[serde(flatten)]
        length: SokobanLength,
        start_moves: Option<usize>,
        start_pushes: Option<usize>,
        #[serde(flatten)]
        bests: Option<Box<Bests>>,
    },
    Klotski(KlotskiLength),
    KlotskiShortened {
        #[serde(flatten)]
        length: KlotskiLength,
        start_moves: Option<usize>,
        start_slides: Option<usize>,
        start_steps: Option<usize>,
    },
    Space(Box<Space>),
    Audit(Box<Audit>),
}

#[derive(Default, Serialize)]
pub struct SokobanLength {
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub box_changes: Option<usize>,
    pub box_lines: Option<usize>,
    pub pushing_sessions: Option<usize>,
    pub player_lines: Option<usize>,
}

/// What `--combine` gives.
#[derive(Default, Serialize)]
pub struct Bests {
    pub best_by_pushes: Option<String>,
    pub best_by_moves: Option<String>,
    #[serde(skip)]
    pub lengths: [SokobanLength; 2],
}

impl Bests {
    pub fn solutions(&self) -> impl Iterator<Item = &String> {
        self.best_by_pushes.iter().chain(&self.best_by_moves)
    }
}

/// What `--certificate` gives.
#[derive(Serialize)]
pub struct Certification {
    pub certified_bound: Option<usize>,
}

#[derive(Default, Serialize)]
pub struct KlotskiLength {
    pub moves: Option<usize>,
    pub slides: Option<usize>,
    pub steps: Option<usize>,
    pub board: Option<Vec<String>>,
    pub goal: Option<Vec<String>>,
}

/// What `analyze sokoban` finds. A square is its row and column, from 1.
#[derive(Default, Serialize)]
pub struct Audit {
    pub boxes: Option<usize>,
    pub floor: Option<usize>,
    pub dead_squares: Option<usize>,
    pub duplicate_of: Option<Original>,
    #[serde(flatten)]
    pub length: SokobanLength,
    pub idle_boxes: Option<Vec<[usize; 2]>>,
    pub unused_floor: Option<Vec<[usize; 2]>>,
    /// What the figures after it count. There is none where nothing is searched.
    pub metric: Option<String>,
    pub reachable: Option<u64>,
    pub solved_positions: Option<u64>,
    pub lost_positions: Option<u64>,
    pub lost_share: Option<f64>,
    pub shortest: Option<usize>,
    pub shortest_solutions: Option<u128>,
    pub difficulty: Option<f64>,
    /// For `--show`: the level as XSB, and its dead squares.
    #[serde(skip)]
    pub board: Option<(String, Vec<Point>)>,
}

/// What `analyze klotski` finds. Lengths are in `metric`.
#[derive(Default, Serialize)]
pub struct Space {
    pub metric: Option<String>,
    pub reachable: Option<u64>,
    pub solved_positions: Option<u64>,
    pub shortest: Option<usize>,
    pub shortest_solutions: Option<u128>,
    pub hardest_length: Option<usize>,
    pub hardest: Option<Vec<String>>,
    pub board: Option<Vec<String>>,
    pub goal: Option<Vec<String>>,
    /// The hardest start as the text of a layout file.
    #[serde(skip)]
    pub hardest_file: Option<String>,
}

/// What to do next.
#[derive(Serialize)]
pub struct Hint {
    #[serde(rename = "hint")]
    pub words: String,
    #[serde(rename = "hint_moves")]
    pub moves: String,
}

impl Hint {
    pub(super) const NONE_NEEDED: &str = "Nothing is left to do: the puzzle is solved";
}

#[derive(Default, Serialize)]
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
