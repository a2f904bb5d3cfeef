//! What `generate` needs to know of each kind of puzzle.

use std::fmt::Display;
use std::hash::Hasher;
use std::num::NonZeroUsize;
use std::ops::Bound;

use super::runner::Host;
use super::values::Span;
use crate::render::Scene;
use crate::report::{Answer, Figures, Stats, Status};
use crate::{Error, GenerateOptions, Generated, Generator, Message, Solver};

/// `solve generate` for one kind of puzzle.
pub trait SeriesTask {
    /// What it makes.
    type Puzzle: Clone + Send + 'static;
    /// A solution of that.
    type Solution: Display + Send + 'static;

    /// The command, and those of its own options that change the puzzles.
    fn signature(&self) -> String;

    /// What a length counts.
    fn metric(&self) -> &'static str;

    /// The lengths that were asked for.
    fn lengths(&self) -> Option<Span<usize>>;

    /// Starts a series.
    fn start(
        &self,
        options: &GenerateOptions,
        solver: Solver,
    ) -> Result<Generator<Self::Puzzle, Self::Solution>, Error>;

    /// The puzzles of a text, which may be written as this run writes them.
    fn read<'a>(&self, text: &'a str)
    -> Box<dyn Iterator<Item = Result<Self::Puzzle, Error>> + 'a>;

    /// With `None` they are blank.
    fn figures(&self, made: Option<&Generated<Self::Puzzle, Self::Solution>>) -> Figures;

    /// What is drawn of a new puzzle.
    fn scene(&self, made: &Generated<Self::Puzzle, Self::Solution>) -> Scene;

    /// Its text in a SOK or `.klo` file.
    fn entry(&self, made: &Generated<Self::Puzzle, Self::Solution>, title: &str) -> String;

    /// The board on one line.
    fn line(&self, puzzle: &Self::Puzzle) -> String;

    /// The result for a new puzzle, with no scene.
    fn answer(&self, made: &Generated<Self::Puzzle, Self::Solution>, host: &dyn Host) -> Answer {
        let stats = Stats {
            algorithm: Some("generate"),
            seconds: made.time.as_secs_f64(),
            peak_memory_bytes: host.peak_memory(made.time),
            work: made.work,
            ..Stats::default()
        };
        Answer {
            solution: Some(made.solution.to_string()),
            optimal: Some(self.metric().to_owned()),
            lower_bound: Some(made.length as u32),
            stats,
            ..Answer::new(Status::Solved, self.figures(Some(made)))
        }
    }

    /// Describes the puzzle that came nearest to one that could not be made.
    fn nearest(&self, made: &Generated<Self::Puzzle, Self::Solution>) -> Message {
        Message::new("generate-nearest")
            .with("length", Message::length(made.length, self.metric()))
            .with("difficulty", format!("{:.2}", made.difficulty))
            .with("board", self.line(&made.puzzle))
    }
}

/// The options of `solve generate` that every kind of puzzle has.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// As [`GenerateOptions::difficulty`].
    pub difficulty: Option<Span<f64>>,
    /// How many puzzles to make.
    pub count: NonZeroUsize,
    /// As [`GenerateOptions::rising`].
    pub rising: bool,
    /// As [`GenerateOptions::hardest`].
    pub hardest: bool,
    /// As [`GenerateOptions::seed`].
    pub seed: u64,
}

impl Series {
    /// What to ask of the generator of `task`.
    pub fn options(&self, task: &impl SeriesTask) -> GenerateOptions {
        let mut options = GenerateOptions::default().count(self.count.get()).seed(self.seed);
        options = task.lengths().into_iter().fold(options, GenerateOptions::length);
        options = self.difficulty.into_iter().fold(options, GenerateOptions::difficulty);
        match self {
            Self { rising: true, .. } => options.rising(),
            Self { hardest: true, .. } => options.hardest(),
            _ => options,
        }
    }

    /// Gives the `id` of each number: a hash of that and the options, the same in every version.
    pub fn ids<T: SeriesTask>(&self, task: &T) -> impl Fn(usize) -> u64 + use<T> {
        let (lengths, difficulty) = (span_text(task.lengths()), span_text(self.difficulty));
        let Self { count, rising, hardest, seed, .. } = self;
        // Only in a rising series does a puzzle depend on how many there are.
        let rising = if *rising { count.get() } else { 0 };
        let signature = format!(
            "{} --length {lengths} --difficulty {difficulty} --rising {rising} --hardest {hardest} --seed {seed}",
            task.signature(),
        );
        move |number| {
            let mut hasher = fnv::FnvHasher::default();
            hasher.write(format!("{number} {signature}").as_bytes());
            hasher.finish()
        }
    }

    /// The `level` of the puzzle with this `number`, which is given out at `place`. All count from 1.
    pub fn level(&self, number: usize, place: usize) -> usize {
        if self.rising { place } else { number }
    }

    /// The title of the puzzle at this `level`.
    pub fn title(level: usize) -> String {
        format!("Puzzle {level}")
    }
}

pub fn span_text<T: Display>(span: Option<Span<T>>) -> String {
    let end =
        |bound| if let Bound::Included(it) = bound { T::to_string(&it) } else { String::new() };
    span.map(|(least, most)| format!("{}-{}", end(least), end(most))).unwrap_or_default()
}
