//! Starts a generator for either puzzle.

use std::ops::RangeBounds;

use super::generator::Generator;
use super::options::{GenerateOptions, inclusive};
use crate::api::klotski::{Klotski, KlotskiOptions};
use crate::api::sokoban::Sokoban;
use crate::api::solver::Solver;
use crate::error::{Error, ErrorKind};
use crate::klotski::generate::{Kind, LayoutMaker};
use crate::klotski::{self, Layout};
use crate::language::{Message, message};
use crate::search::generate::{Candidate, Made, Maker, Miss, Request, Target};
use crate::search::problem::Cost;
use crate::sokoban;
use crate::sokoban::format::Entry;
use crate::sokoban::generate::{LevelMaker, Room, Shape};

/// Beyond this, levels are too slow to prove.
const MAX_SOKOBAN_SIDE: usize = 50;
const MAX_BOXES: usize = 200;

/// Gives new Sokoban levels.
pub type SokobanGenerator = Generator<Sokoban, sokoban::Solution>;
/// Gives new sliding-block puzzles.
pub type KlotskiGenerator = Generator<Klotski, klotski::Solution>;

/// The rooms and the boxes of new levels. By default they are 10 by 10 with 4 boxes, or if they are
/// [polished](GenerateOptions::polished), whatever suits their length.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SokobanShape(Shape);

impl SokobanShape {
    /// The number of columns and rows, with the outer wall. Each is from 3 to 50.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self(Shape { size: Some((width, height)), ..self.0 })
    }

    /// How many boxes, up to 200. Each level takes a number at random, of those that it has room for.
    pub fn boxes(self, range: impl RangeBounds<usize>) -> Self {
        let (least, most) = inclusive(range).into_inner();
        Self(Shape { boxes: Some(least.max(1)..=most), ..self.0 })
    }

    /// Keeps the walls of a board in a file, and its goals if it has any. It need not be a valid
    /// level. With several rooms, each level takes one at random.
    ///
    /// # Errors
    /// If the board cannot be read, or encloses no floor.
    pub fn room(mut self, entry: &Entry) -> Result<Self, Error> {
        let room = Room::of_tiles(&entry.tiles()?);
        self.0.rooms.push(room.ok_or_else(|| refusal(message!("generate-open-room")))?);
        Ok(self)
    }

    /// Starts no box on a goal, for a program that has no symbol for that.
    pub fn no_box_on_goal(self) -> Self {
        Self(Shape { bars_box_on_goal: true, ..self.0 })
    }
}

impl Sokoban {
    /// Makes new levels, each with a solution that is proved to have the fewest pushes. No two share
    /// their walls, even if one is turned or mirrored. In a given [room](SokobanShape::room), no two
    /// share their [`fingerprint`](Self::fingerprint).
    ///
    /// ```
    /// use sokoban_klotski::{GenerateOptions, Sokoban, SokobanShape, Solver};
    ///
    /// let shape = SokobanShape::default().size(8, 8).boxes(2..=3);
    /// let options = GenerateOptions::default().count(3).length(15..=20).seed(7);
    /// for level in Sokoban::generate(&shape, &options, Solver::default())? {
    ///     let level = level?;
    ///     assert!((15..=20).contains(&level.solution.pushes()));
    ///     println!("{}\nDifficulty: {}\n", level.puzzle, level.difficulty);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidRequest`], if a range is empty, the size or the boxes are out of bounds, or a room has
    /// another number of goals than the boxes.
    pub fn generate(
        shape: &SokobanShape,
        options: &GenerateOptions,
        solver: Solver,
    ) -> Result<SokobanGenerator, Error> {
        let Shape { size, boxes, rooms, .. } = &shape.0;
        check(options, *size, 3, MAX_SOKOBAN_SIDE)?;
        if let Some(boxes) = boxes {
            let mut goals = rooms.iter().map(|room| room.goals().count());
            if boxes.is_empty() {
                return Err(refusal(message!("generate-empty-range")));
            } else if *boxes.start() > MAX_BOXES
                || (MAX_BOXES + 1..usize::MAX).contains(boxes.end())
            {
                return Err(refusal(message!("generate-boxes", most = MAX_BOXES)));
            } else if let Some(goals) = goals.find(|goals| *goals > 0 && !boxes.contains(goals)) {
                return Err(refusal(message!("generate-other-goals", goals)));
            }
        }
        let maker = Wrapped(LevelMaker::new(shape.0.clone()), |it: &Self| &it.level);
        Ok(Generator::new(maker, options, solver))
    }
}

impl Klotski {
    /// As [`Sokoban::generate`], with solutions that are proved shortest in the
    /// [default metric](Self::default_metric). No two puzzles differ only by a turn, a reflection or
    /// their labels, and no Rush Hour board can be reached from another. `search` steers the proofs
    /// of numbered tiles.
    ///
    /// ```
    /// use sokoban_klotski::{GenerateOptions, Klotski, KlotskiKind, KlotskiOptions, Solver};
    ///
    /// let (options, search) = (GenerateOptions::default().length(20..), KlotskiOptions::default());
    /// let mut boards = Klotski::generate(KlotskiKind::RushHour, &options, &search, Solver::default())?;
    /// assert!(boards.next().unwrap()?.solution.moves() >= 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidRequest`], if a range is empty or the size is out of bounds.
    pub fn generate(
        kind: Kind,
        options: &GenerateOptions,
        search: &KlotskiOptions,
        solver: Solver,
    ) -> Result<KlotskiGenerator, Error> {
        let size =
            if let Kind::Tiles { width, height } = kind { Some((width, height)) } else { None };
        check(options, size, 2, Layout::MAX_SIDE)?;
        let maker = LayoutMaker::new(kind, search.within(&solver.attempt()));
        Ok(Generator::new(Wrapped(maker, |it: &Self| &it.layout), options, solver))
    }
}

fn check(
    options: &GenerateOptions,
    size: Option<(usize, usize)>,
    least: usize,
    most: usize,
) -> Result<(), Error> {
    if options.target.length.is_empty() || options.target.difficulty.is_empty() {
        Err(refusal(message!("generate-empty-range")))
    } else if size
        .is_some_and(|(width, height)| width.min(height) < least || width.max(height) > most)
    {
        Err(refusal(message!("generate-size", least, most)))
    } else {
        Ok(())
    }
}

fn refusal(cause: Message) -> Error {
    Error::new(ErrorKind::InvalidRequest, cause)
}

/// A maker whose puzzles are those of the API, with the way back from one to its own.
struct Wrapped<M: Maker, Puzzle>(M, fn(&Puzzle) -> &M::Puzzle);

impl<M: Maker, Puzzle: From<M::Puzzle>> Maker for Wrapped<M, Puzzle> {
    type Puzzle = Puzzle;
    type Solution = M::Solution;

    fn make(&self, request: Request, repeat: Option<&Puzzle>) -> Made<Puzzle, M::Solution> {
        self.0.make(request, repeat.map(self.1)).map(Candidate::convert).map_err(|miss| {
            let Miss { stop, nearest, has_repeated } = miss;
            Miss { stop, nearest: nearest.map(|it| it.convert().into()), has_repeated }
        })
    }

    fn key(&self, puzzle: &Puzzle) -> u128 {
        self.0.key(self.1(puzzle))
    }

    fn has_few(&self, target: &Target) -> bool {
        self.0.has_few(target)
    }

    fn usual_longest(&self) -> Option<Cost> {
        self.0.usual_longest()
    }
}
