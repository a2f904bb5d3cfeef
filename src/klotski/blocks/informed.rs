//! A* or IDA* on pattern databases. It starts on a cheap one, and restarts on a stronger one
//! whenever the search has cost half of what that will.

use std::sync::Arc;

use super::board::BlockBoard;
use super::engines;
use super::pattern::{Pattern, PatternBound, Patterns};
use super::resumable::{Resumable, SliceResult};
use super::skeletons::Singles;
use crate::klotski::context::Context;
use crate::klotski::options::Algorithm;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// The most that the first database may cost.
const FIRST_TABLE: Work = 300 * MILLISECOND;
/// Each later one may cost this many times the last, and at least `LEAST_COST`.
const GROWTH: Work = 4;
const LEAST_COST: Work = 20 * MILLISECOND;
/// A stronger one is taken instead if it costs at most this many times as much.
const LEEWAY: Work = 2;
/// Before it builds the next database, the search does that one's work divided by this.
const PATIENCE_DIVISOR: Work = 2;
/// The same for one that is cached.
const CACHED_DIVISOR: Work = 20;

pub struct InformedSearch<'a> {
    board: &'a BlockBoard,
    algorithm: Algorithm,
    patterns: Patterns<'a>,
    engine: Option<Box<dyn Resumable + 'a>>,
    /// The pattern to build next, and the work that has to pass first.
    next: Option<(Pattern, Work)>,
    /// The most that any database may cost.
    most_work: Work,
    lower_bound: Option<Cost>,
}

impl<'a> InformedSearch<'a> {
    /// It builds no database that would not repay itself within `work`.
    pub fn new<'context: 'a>(
        board: &'a BlockBoard,
        algorithm: Algorithm,
        work: Work,
        context: &mut Context<'context>,
    ) -> Result<Self, Stop> {
        let patterns = Patterns::new(board, context)?;
        let (mut engine, mut next) = (None, None);
        if let Some(pieces) = context.options.pattern_pieces {
            let bound = PatternBound::new(board, patterns.with_pieces(pieces), context)?;
            let bound = Some(Arc::new(bound) as _);
            engine = Some(engines::start(board, algorithm, bound, &mut context.meter)?);
        } else {
            // A build cannot be paused, so the search skips turns until they add up to its cost.
            let first = patterns.first(FIRST_TABLE.min(work));
            next = Some((first, if patterns.is_cached(first, context) { 0 } else { first.work }));
        }
        Ok(Self {
            board,
            algorithm,
            patterns,
            engine,
            next,
            most_work: work / 2,
            lower_bound: None,
        })
    }

    fn restart(&mut self, wanted: Pattern, context: &mut Context) -> Result<(), Stop> {
        self.engine = None;
        let (bound, pattern) = self.patterns.build(wanted, context)?;
        self.next = self.stronger(pattern, context);
        let bound = Some(Arc::new(bound) as _);
        self.engine = Some(engines::start(self.board, self.algorithm, bound, &mut context.meter)?);
        Ok(())
    }

    /// The pattern to try after `last`, and how much searching should come first.
    fn stronger(&self, last: Pattern, context: &Context) -> Option<(Pattern, Work)> {
        // A database that kept a single would rule out the search by skeletons, which is faster.
        let singles = Singles::of(self.board).filter(|_| self.algorithm == Algorithm::AStar);
        let pieces = last.pieces + 1..=singles.map_or(usize::MAX, |it| it.first_slot);
        let affordable = self.patterns.affordable(self.most_work);
        let above: Vec<_> = affordable.filter(|it| pieces.contains(&it.pieces)).collect();
        if let Some(&pattern) = above.iter().rfind(|&&it| self.patterns.is_cached(it, context)) {
            return Some((pattern, pattern.work / CACHED_DIVISOR));
        }
        let least = LEAST_COST.max(last.work.saturating_mul(GROWTH));
        let cost = above.iter().map(|pattern| pattern.work).min()?.max(least);
        let pattern = above.into_iter().rfind(|pattern| pattern.work / LEEWAY <= cost)?;
        Some((pattern, cost.max(pattern.work) / PATIENCE_DIVISOR))
    }
}

impl Resumable for InformedSearch<'_> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        if let Some((pattern, 0)) = self.next {
            self.restart(pattern, context)?;
        }
        let (began, mut result) = (context.meter.spent(), Ok(None));
        if let Some(engine) = &mut self.engine {
            result = engine.advance(work, context);
            self.lower_bound = self.lower_bound.max(engine.lower_bound());
        }
        if let Some((_, patience)) = &mut self.next {
            *patience = patience.saturating_sub(work.max(context.meter.spent() - began));
            if result == Err(Stop::Memory) {
                (*patience, self.engine, result) = (0, None, Ok(None));
            }
        }
        result
    }

    fn lower_bound(&self) -> Option<Cost> {
        self.lower_bound
    }
}
