//! Answers many queries about Sokoban positions from cached tables.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::time::Duration;

use super::grids::Grids;
use super::options::SokobanOptions;
use super::puzzle::{Sokoban, invalid};
use crate::api::pool::{self, Positions, group_of, originals_of};
use crate::api::solver::Solver;
use crate::error::Error;
use crate::search::control::{Control, MILLISECOND};
use crate::search::oracle::Evaluation;
use crate::sokoban::format::{Assumption, Legend};
use crate::sokoban::level::Tile;
use crate::sokoban::{Caller, Evaluator};

/// Says how far each position is from solved, and what each legal move would do.
///
/// Positions with the same walls and goals share a table, which grows only as far as the questions
/// need. Any number of levels may be interleaved; when memory is short, the least recently
/// used tables are dropped.
///
/// A move is named in LURD: one letter for [`Moves`](crate::SokobanMetric::Moves), and for
/// [`Pushes`](crate::SokobanMetric::Pushes) a shortest walk and the push.
///
/// ```
/// use sokoban_klotski::{Distance, SokobanEvaluator, SokobanOptions, Solver};
///
/// let mut evaluator = SokobanEvaluator::new(Solver::default(), &SokobanOptions::default());
/// let answer = evaluator.evaluate_line("7#|#-$@-.#|#5-#|7#")?;
/// assert_eq!(answer.distance(), Distance::Exact(7));
/// let next: Vec<_> = answer.next().collect();
/// assert_eq!(next, [("L", Distance::Lost), ("r", Distance::Exact(8)), ("d", Distance::Exact(6))]);
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
pub struct SokobanEvaluator {
    solver: Solver,
    evaluator: Evaluator,
    /// Scratch space, for the tiles of a grid.
    tiles: Vec<Tile>,
}

impl SokobanEvaluator {
    /// The solver's limits on time and work hold for each question, and its memory for all the
    /// tables. Distances are in moves, unless `options` ask for the [`shortest`](SokobanOptions::shortest)
    /// in pushes. [`known`](SokobanOptions::known) is ignored.
    pub fn new(solver: Solver, options: &SokobanOptions) -> Self {
        Self {
            evaluator: Evaluator::new(&options.search, solver.memory()),
            solver,
            tiles: Vec::new(),
        }
    }

    /// Answers only [`solvable`](Evaluation::solvable) and [`safe`](Evaluation::safe), which is far
    /// cheaper. The distance of a solvable position is then [open](crate::Distance::Open).
    #[must_use]
    pub fn solvable_only(mut self) -> Self {
        self.evaluator.solvable_only();
        self
    }

    /// The answer is kept until the next question. Clone it to keep it longer.
    pub fn evaluate(&mut self, position: &Sokoban) -> &Evaluation {
        self.evaluator.evaluate(&position.level, &Asker(&self.solver, 0))
    }

    /// The same for a position on one line, such as `7#|#@-$-.#|7#`. It is faster than parsing the
    /// line first, as it recognises walls and goals that it has read before.
    ///
    /// # Errors
    /// If the line is not a level.
    pub fn evaluate_line(&mut self, line: &str) -> Result<&Evaluation, Error> {
        self.evaluate_line_in(line, None, &mut Vec::new())
    }

    /// The same, in `legend` if one is given. What the reader had to assume is added to `assumed`.
    pub fn evaluate_line_in(
        &mut self,
        line: &str,
        legend: Option<&Legend>,
        assumed: &mut Vec<Assumption>,
    ) -> Result<&Evaluation, Error> {
        self.evaluator
            .evaluate_line(line, legend, assumed, &Asker(&self.solver, 0))
            .map_err(invalid)
    }
}

/// The limits of a query, and how many more are expected about its level.
struct Asker<'a>(&'a Solver, usize);

impl Caller for Asker<'_> {
    fn start(&self) -> Control {
        self.0.attempt().control
    }

    fn expected_queries(&self) -> usize {
        // A head start for the table could use up a tight limit, where a search would have answered.
        let is_tight = self.0.time.is_some_and(|time| time < Duration::from_millis(100))
            || self.0.work.is_some_and(|work| work < 100 * MILLISECOND);
        if is_tight { 0 } else { self.1 }
    }
}

impl pool::Evaluator for SokobanEvaluator {
    fn solver_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }
}

impl<P: Borrow<Sokoban> + Sync> Positions<SokobanEvaluator> for Vec<P> {
    fn count(&self) -> usize {
        self.len()
    }

    fn group(&self, index: usize) -> u64 {
        // The goals are quick to find, and tell most levels apart.
        let level = self[index].borrow();
        group_of(level.goals().iter().map(|goal| goal.row * level.width() + goal.column))
    }

    fn evaluate<'a>(
        &self,
        index: usize,
        evaluator: &'a mut SokobanEvaluator,
        expected: usize,
    ) -> Result<&'a Evaluation, Error> {
        Ok(evaluator
            .evaluator
            .evaluate(&self[index].borrow().level, &Asker(&evaluator.solver, expected)))
    }
}

impl<T: Copy + Into<i64> + Hash + Eq + Sync> Positions<SokobanEvaluator> for Grids<'_, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn group(&self, index: usize) -> u64 {
        self.goal_hash(index)
    }

    fn originals(&self) -> Vec<usize> {
        originals_of((0..self.len()).map(|index| self.layers(index)))
    }

    fn evaluate<'a>(
        &self,
        index: usize,
        evaluator: &'a mut SokobanEvaluator,
        expected: usize,
    ) -> Result<&'a Evaluation, Error> {
        let SokobanEvaluator { solver, evaluator, tiles } = evaluator;
        self.read(index, tiles)?;
        evaluator
            .evaluate_tiles(self.width(), tiles, &Asker(solver, expected))
            .map_err(|it| self.invalid(it, tiles))
    }
}

/// A batch of Sokoban positions as text.
#[derive(Clone, Copy, Debug)]
pub struct SokobanLines<'a, Line> {
    /// Each is read as by [`SokobanEvaluator::evaluate_line_in`].
    pub lines: &'a [Line],
    /// What their symbols mean, if they are not XSB.
    pub legend: Option<&'a Legend>,
}

impl<Line: AsRef<str> + Sync> Positions<SokobanEvaluator> for SokobanLines<'_, Line> {
    fn count(&self) -> usize {
        self.lines.len()
    }

    fn group(&self, index: usize) -> u64 {
        let wall = self.legend.and_then(|legend| legend.symbol(Tile::Wall)?.bytes().last());
        let bytes = self.lines[index].as_ref().bytes().enumerate();
        group_of(bytes.filter(|it| it.1 == wall.unwrap_or(b'#')).map(|it| it.0))
    }

    fn originals(&self) -> Vec<usize> {
        originals_of(self.lines.iter().map(Line::as_ref))
    }

    fn evaluate<'a>(
        &self,
        index: usize,
        evaluator: &'a mut SokobanEvaluator,
        expected: usize,
    ) -> Result<&'a Evaluation, Error> {
        let (line, asker) = (self.lines[index].as_ref(), &Asker(&evaluator.solver, expected));
        evaluator
            .evaluator
            .evaluate_line(line, self.legend, &mut Vec::new(), asker)
            .map_err(invalid)
    }
}

impl fmt::Debug for SokobanEvaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SokobanEvaluator").field("solver", &self.solver).finish_non_exhaustive()
    }
}
