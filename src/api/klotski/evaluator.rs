//! Answers many queries about sliding-block positions from cached tables.

use std::borrow::Borrow;
use std::fmt;

use super::options::KlotskiOptions;
use super::puzzle::Klotski;
use crate::api::pool::{self, Positions, group_of};
use crate::api::solver::Solver;
use crate::error::Error;
use crate::klotski::Evaluator;
use crate::search::oracle::Evaluation;

/// As [`SokobanEvaluator`](crate::SokobanEvaluator), for sliding blocks.
///
/// Layouts with the same board, goal and pieces share a table, whatever their labels. The moves are
/// those of [`Klotski::legal_moves`], and are named as `PIECE:PATH`.
///
/// ```
/// use sokoban_klotski::{Distance, Klotski, KlotskiEvaluator, KlotskiOptions, Solver};
///
/// let mut evaluator = KlotskiEvaluator::new(Solver::default(), &KlotskiOptions::default());
/// let mut layout: Klotski = "hengdao".parse()?;
/// for left in (0..81).rev() {
///     let best = evaluator.evaluate(&layout).next().find(|next| next.1 == Distance::Exact(left));
///     layout = layout.after(best.unwrap().0)?;
/// }
/// assert!(layout.is_solved());
/// # Ok::<(), sokoban_klotski::Error>(())
/// ```
pub struct KlotskiEvaluator {
    solver: Solver,
    evaluator: Evaluator,
}

impl KlotskiEvaluator {
    /// The solver's limits on time and work hold for each question, and its memory for all the
    /// tables. `options` give the metric, and steer the searches where a space is too large for a
    /// table; [`quick`](KlotskiOptions::quick) and [`known`](KlotskiOptions::known) are ignored.
    pub fn new(solver: Solver, options: &KlotskiOptions) -> Self {
        let options = options.within(&solver.attempt());
        Self { evaluator: Evaluator::new(options, solver.memory()), solver }
    }

    /// As [`SokobanEvaluator::solvable_only`](crate::SokobanEvaluator::solvable_only).
    #[must_use]
    pub fn solvable_only(mut self) -> Self {
        self.evaluator.solvable_only();
        self
    }

    /// The answer is kept until the next question. Clone it to keep it longer.
    pub fn evaluate(&mut self, position: &Klotski) -> &Evaluation {
        self.evaluator.evaluate(&position.layout, &|| self.solver.attempt().control)
    }
}

impl pool::Evaluator for KlotskiEvaluator {
    fn solver_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }
}

impl<P: Borrow<Klotski> + Sync> Positions<KlotskiEvaluator> for Vec<P> {
    fn count(&self) -> usize {
        self.len()
    }

    fn group(&self, index: usize) -> u64 {
        /// Numbered tiles have a table up to this many.
        const MOST_TILES: usize = 9;
        let layout = &self[index].borrow().layout;
        let pieces = layout.pieces().iter();
        if layout.is_numbered() && pieces.len() > MOST_TILES {
            return index as u64;
        }
        let shapes = pieces.map(|piece| group_of(<[_; 2]>::from(piece.size()).into_iter()));
        shapes.fold(0, u64::wrapping_add)
    }

    fn evaluate<'a>(
        &self,
        index: usize,
        evaluator: &'a mut KlotskiEvaluator,
        _: usize,
    ) -> Result<&'a Evaluation, Error> {
        Ok(evaluator.evaluate(self[index].borrow()))
    }
}

impl fmt::Debug for KlotskiEvaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KlotskiEvaluator").field("solver", &self.solver).finish_non_exhaustive()
    }
}
