//! What a puzzle provides to the generator.

use rand_chacha::ChaCha8Rng;

use super::target::Target;
use crate::search::control::{Control, Meter};
use crate::search::cost::Cost;
use crate::search::difficulty::Difficulty;
use crate::search::outcome::Stop;

/// A puzzle, with a solution that is proved shortest.
#[derive(Clone, Debug)]
pub struct Candidate<Puzzle, Solution> {
    pub puzzle: Puzzle,
    pub solution: Solution,
    pub length: Cost,
    pub difficulty: Difficulty,
    /// See [`Maker::key`].
    pub key: u128,
}

impl<Puzzle, Solution> Candidate<Puzzle, Solution> {
    pub fn meets(&self, target: &Target) -> bool {
        target.miss(self.length, self.difficulty) == (0, 0)
    }

    pub fn convert<Other: From<Puzzle>>(self) -> Candidate<Other, Solution> {
        let Self { puzzle, solution, length, difficulty, key } = self;
        Candidate { puzzle: puzzle.into(), solution, length, difficulty, key }
    }
}

/// Why no puzzle met the target, and the one that came nearest.
pub struct Miss<Puzzle, Solution> {
    pub stop: Stop,
    pub nearest: Option<Box<Candidate<Puzzle, Solution>>>,
    /// Whether some puzzle was passed over because its key was taken.
    pub has_repeated: bool,
}

impl<Puzzle, Solution> From<Stop> for Miss<Puzzle, Solution> {
    fn from(stop: Stop) -> Self {
        Self { stop, nearest: None, has_repeated: false }
    }
}

pub type Made<Puzzle, Solution> = Result<Candidate<Puzzle, Solution>, Miss<Puzzle, Solution>>;

pub type Pick<Puzzle, Solution> = Result<Option<Candidate<Puzzle, Solution>>, Stop>;

/// Asks for one puzzle.
pub struct Request<'a> {
    pub target: &'a Target,
    pub random: ChaCha8Rng,
    /// Whether a puzzle with this [key](Maker::key) has to be passed over.
    pub is_taken: &'a dyn Fn(u128) -> bool,
    pub control: &'a Control,
}

/// Makes puzzles of one kind. Any number of threads may use it at once.
pub trait Maker: Send + Sync {
    type Puzzle;
    type Solution;

    /// `repeat` is a puzzle that met the target but whose key is taken. It may be varied.
    /// The result depends only on the arguments, unless the limit on time or memory is reached.
    fn make(
        &self,
        request: Request,
        repeat: Option<&Self::Puzzle>,
    ) -> Made<Self::Puzzle, Self::Solution>;

    /// A hash that puzzles share if a collection may have only one of them.
    fn key(&self, puzzle: &Self::Puzzle) -> u128;

    /// Whether there are so few puzzles that two which are made apart may well share a key.
    fn has_few(&self, target: &Target) -> bool;

    /// The length at which a rising series ends, where it is known what can be reached.
    fn usual_longest(&self) -> Option<Cost>;
}

/// The state of the search for one puzzle.
pub struct Trial<'a> {
    pub target: &'a Target,
    /// The length that is wanted next. A design need not be explored any deeper.
    pub aim: Cost,
    pub random: ChaCha8Rng,
    pub meter: Meter<'a>,
    pub is_taken: &'a dyn Fn(u128) -> bool,
    /// How many puzzles have been passed over because their keys were taken.
    pub repeats: u32,
}

impl Trial<'_> {
    /// `key`, unless it is taken. A designer asks before it rates a puzzle, which takes far longer.
    pub fn claim(&mut self, key: u128) -> Option<u128> {
        let is_taken = (self.is_taken)(key);
        self.repeats += u32::from(is_taken);
        (!is_taken).then_some(key)
    }
}

pub trait Designer {
    type Design;
    type Puzzle;
    type Solution;

    /// A climb ends after this many variations that gain nothing.
    const MOST_STALE: u32;
    /// How many variations to try even if any puzzle would do, so that it is seldom trivial.
    const LEAST_VARIATIONS: u32 = 0;

    fn draw(&self, trial: &mut Trial) -> Result<Self::Design, Stop>;

    fn vary(&self, design: &Self::Design, trial: &mut Trial) -> Result<Self::Design, Stop>;

    fn depth(design: &Self::Design) -> Cost;

    /// A random puzzle of this `length`, which is from 1 to the depth, with a key that it has
    /// [claimed](Trial::claim). It may fail to find one.
    fn puzzle(
        &self,
        design: &Self::Design,
        length: Cost,
        trial: &mut Trial,
    ) -> Pick<Self::Puzzle, Self::Solution>;
}
