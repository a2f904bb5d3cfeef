//! Raises the lower bound on a level's pushes, without looking for a solution.
//!
//! The [relaxed](crate::sokoban::heuristic::relaxed) search sees how boxes hinder each other at the
//! end that it starts from, and misses that at the other end. So once it is solved, another *stage*
//! searches from the other end. There a step costs only the part of its reduced cost that no lemma
//! of the first stage has used.
//!
//! The stages' bounds add up. A solution's cost is the sum of its reduced costs, plus a constant.
//! The first stage's proof needs only the parts that it used, and the second bounds the rest.

use std::sync::OnceLock;

use super::pricing::Pricing;
use super::stage::Stage;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::heuristic::argument::Argument;
use crate::sokoban::heuristic::database::Database;
use crate::sokoban::heuristic::relaxed::Relaxation;

/// The most relaxed problems whose bounds are added.
const MOST_STAGES: usize = 4;
/// A stage that runs out of memory after this much work is restarted.
const LEAST_RUN: Work = 200 * MILLISECOND;

pub struct RelaxedBoundSearch<'a, const N: usize> {
    /// The argument of each stage that is over, with the bound that it gave.
    earlier: Vec<(Argument<'a, N>, Cost)>,
    /// `None` while the last argument is being worked out, and after the last stage.
    stage: Option<Stage<'a, N>>,
    board: &'a Board<N>,
    relaxation: Relaxation,
    pricing: Option<Pricing<'a>>,
    retired: Counts,
}

impl<'a, const N: usize> RelaxedBoundSearch<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        database: &'a Database<N>,
        relaxation: Relaxation,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let stage = Some(Stage::new(board, database, relaxation, meter)?);
        Ok(Self {
            earlier: Vec::new(),
            stage,
            board,
            relaxation,
            pricing: None,
            retired: Counts::default(),
        })
    }

    /// A search that tunes the dual values of each stage, beginning from those of `origin`. Its own
    /// databases are kept in `home`, which has to be empty.
    pub fn repriced(
        board: &'a Board<N>,
        origin: &Database<N>,
        mut pricing: Pricing<'a>,
        home: &'a OnceLock<Database<N>>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let tuned = pricing.tune(board, origin, meter)?;
        let search = Self::new(board, home.get_or_init(|| tuned), Relaxation::RemoveBoxes, meter)?;
        Ok(Self { pricing: Some(pricing), ..search })
    }

    /// Searches for about `work`, and says whether the bound can rise any further.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(stage) = &mut self.stage else { return self.begin_stage(work, meter) };
        match stage.advance(work, meter) {
            Ok(false) => {}
            // What was learned stays, so the next run needs fewer positions for the same bound.
            Err(Stop::Memory) if stage.spent >= LEAST_RUN => {
                let database = stage.search.database;
                self.retired += stage.search.counts;
                self.stage = None;
                self.stage = Some(Stage::new(self.board, database, self.relaxation, meter)?);
                return Ok(true);
            }
            goes_on => return goes_on,
        }
        let has_gained = stage.bound().is_some_and(|bound| bound > 0);
        let goes_on = has_gained
            && self.relaxation == Relaxation::RemoveBoxes
            && self.earlier.len() + 1 < MOST_STAGES;
        if goes_on {
            self.end_stage(Cost::MAX, meter)?;
        }
        Ok(goes_on)
    }

    /// Keeps of the present stage what it takes to add up to `enough` to the bound.
    fn end_stage(&mut self, enough: Cost, meter: &mut Meter) -> Result<(), Stop> {
        let Some(stage) = &self.stage else { return Ok(()) };
        let bound = stage.bound().unwrap_or(enough).min(enough);
        let floor = stage.search.database.potential.dual_sum();
        let penalty = (bound + floor).saturating_sub(stage.height);
        self.earlier.push((Argument::new(&stage.search, &stage.roots, penalty, meter)?, bound));
        self.retired += stage.search.counts;
        self.stage = None;
        Ok(())
    }

    fn begin_stage(&mut self, work: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let (argument, bound) = self.earlier.last_mut().expect("a stage has ended");
        let until = meter.spent() + work;
        while argument.show_next(meter)? {
            if meter.spent() >= until {
                return Ok(true);
            }
        }
        let way = argument.database.way;
        meter.control().trace(|| {
            format!(
                "relaxed: a stage of {way} adds {bound}, by {} lemmas",
                argument.lemmas().count()
            )
        });
        let Some(mut next) = argument.database.reversed(self.board, &argument.unused, meter)?
        else {
            return Ok(false);
        };
        if let Some(pricing) = &mut self.pricing {
            next = pricing.tune(self.board, &next, meter)?;
        }
        if let Some(next) = argument.database.keep_as_next_stage(next) {
            self.stage = Some(Stage::new(self.board, next, self.relaxation, meter)?);
        }
        Ok(self.stage.is_some())
    }

    /// `None` if the level has no solution.
    pub fn lower_bound(&self) -> Option<Cost> {
        let present = self.stage.as_ref().map_or(Some(0), Stage::bound)?;
        Some(self.earlier.iter().map(|(_, bound)| bound).sum::<Cost>() + present)
    }

    /// The stages' whole arguments, with what each adds, for a `bound` that has been reached.
    pub fn into_arguments(
        mut self,
        bound: Cost,
        meter: &mut Meter,
    ) -> Result<Vec<(Argument<'a, N>, Cost)>, Stop> {
        let earlier: Cost = self.earlier.iter().map(|(_, bound)| bound).sum();
        if earlier < bound || self.earlier.is_empty() {
            self.end_stage(bound.saturating_sub(earlier), meter)?;
        }
        self.stage = None;
        self.earlier.iter_mut().try_for_each(|(argument, _)| argument.complete(meter))?;
        Ok(self.earlier)
    }

    pub fn counts(&self) -> Counts {
        self.stage.iter().fold(self.retired, |all, stage| all + stage.search.counts)
    }
}
