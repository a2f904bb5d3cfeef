//! Sokoban, for callers of the library.

use std::fmt;
use std::str::FromStr;

use super::{Error, Limits, Outcome};
use crate::sokoban::format::{Collection, Entry, lurd};
use crate::sokoban::{self, Level, Metric, Options, Solution};

/// A well-formed Sokoban level. It is parsed from any text that holds one level, and displayed as XSB.
///
/// ```
/// use sokoban_klotski::{Limits, Sokoban, SokobanMetric};
///
/// let level: Sokoban = "7#|#@-$-.#|7#".parse()?;
/// let solution = level.solve_shortest(SokobanMetric::Moves, &Limits::default()).solved().unwrap();
/// assert_eq!(solution.to_string(), "rRR");
/// assert_eq!((solution.moves(), solution.pushes()), (3, 2));
/// assert!(level.verify("rR").is_err());
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sokoban {
    title: Option<String>,
    level: Level,
}

impl Sokoban {
    /// Reads the text of an XSB, SOK, SLC, Boxoban or BoxMan file. An invalid level costs no other.
    pub fn parse_all(text: &str) -> Result<Vec<Result<Self, Error>>, Error> {
        let read = |entry: &Entry| {
            let title = entry.title().map(str::to_owned);
            entry.level().map(|level| Self { title, level }).map_err(Error::new)
        };
        Ok(text.parse::<Collection>().map_err(Error::new)?.entries().iter().map(read).collect())
    }

    /// Its title, if the text gave one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Finds a good solution as soon as it can.
    pub fn solve(&self, limits: &Limits) -> Outcome<Solution> {
        Outcome::new(sokoban::solve(&self.level, &Options::default(), &limits.control()))
    }

    /// Finds a solution and proves that none is shorter.
    pub fn solve_shortest(&self, metric: Metric, limits: &Limits) -> Outcome<Solution> {
        let options = Options { optimal: Some(metric), ..Options::default() };
        Outcome::new(sokoban::solve(&self.level, &options, &limits.control()))
    }

    /// Replays LURD `moves`, in either case, and gives them back if they solve the level.
    pub fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.level.check(&lurd::read(moves).map_err(Error::new)?).map_err(Error::new)
    }
}

impl FromStr for Sokoban {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        super::only(Self::parse_all(text)?)
    }
}

impl fmt::Display for Sokoban {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.level.fmt(f)
    }
}
