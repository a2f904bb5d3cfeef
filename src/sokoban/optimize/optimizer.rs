//! Shares the work of shortening among the techniques.
//!
//! Each has an allowance of work, which doubles when it gains nothing and halves when another
//! lowers the first count. The one with the least allowance goes next. So cheap techniques run
//! first, and run again after each success of an expensive one. A technique cannot be paused, and
//! starts over with each allowance, so this does not use the [scheduler](crate::search::scheduler).

use super::detour::Objective;
use super::incumbent::{Incumbent, Length, Pass};
use super::sweep::{Selection, Shape, Sweeper};
use super::{shortcuts, splice, tidy};
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;
use crate::search::params::{choices, params};
use crate::sokoban::board::position::Step;
use crate::sokoban::metric::Metric;

choices! {
    pub enum Technique {
        CleanUp,
        Splice,
        Rearrange,
        Shortcuts,
        Windows,
        Reroute,
        Vicinity,
    }
}

params! {
    pub struct Params {
        disabled: Vec<Technique> = Vec::new(),
        /// The most extra work that the gains of a [`polish`] can earn.
        most_earned: Work = 100 * MILLISECOND,
    }
}

/// Each technique's allowance is multiplied by a weight before they are compared: the first when
/// pushes are minimised, and the second for moves. Ties go to the earlier row.
const SCHEDULE: [(Technique, Objective, [Work; 2]); 10] = [
    (Technique::CleanUp, Objective::Length, [0, 0]),
    (Technique::Splice, Objective::Length, [1, 1]),
    (Technique::Windows, Objective::Pushes, [1, 8]),
    (Technique::Rearrange, Objective::Length, [1, 1]),
    (Technique::Reroute, Objective::Pushes, [1, 8]),
    (Technique::Shortcuts, Objective::Pushes, [1, 8]),
    (Technique::Windows, Objective::Length, [8, 1]),
    (Technique::Reroute, Objective::Length, [8, 1]),
    (Technique::Vicinity, Objective::Pushes, [2, 8]),
    (Technique::Vicinity, Objective::Length, [16, 2]),
];

const LEAST_ALLOWANCE: Work = MILLISECOND / 8;
/// A technique that gains nothing with this much work is exhausted.
const MOST_ALLOWANCE: Work = 16_000 * MILLISECOND;
/// Vicinities grow with the allowance, so below this one a complete pass does not exhaust them.
const WIDEST_VICINITY: Work = 64 * MILLISECOND;

/// Lowers the count that the metric names, and then the other, for about `work`. Each gain earns it
/// more work. At a limit it returns the best solution so far.
pub fn polish<const N: usize>(
    incumbent: Incumbent<N>,
    work: Work,
    params: &Params,
    meter: &mut Meter,
) -> Vec<Direction> {
    let (before, began) = (incumbent.length(), meter.spent());
    let mut optimizer =
        Optimizer { most_earned: params.most_earned, ..Optimizer::new(incumbent, params) };
    // Saving pushes can lengthen the walks, so the last of the work is kept for shortening those.
    let for_walks = work / 4;
    let _stopped = optimizer.advance(work - for_walks, meter).and_then(|()| {
        optimizer.only_walks = true;
        optimizer.advance(for_walks, meter)
    });
    let (after, spent) = (optimizer.length(), meter.spent() - began);
    meter.control().trace(|| format!("optimize: work {spent}, from {before} to {after}"));
    optimizer.moves().to_vec()
}

/// Called with each shorter solution as it is found, from any thread.
pub type Listener<'a> = &'a (dyn Fn(&[Direction]) + Sync);

#[derive(Clone, Copy)]
struct Budget {
    technique: Technique,
    objective: Objective,
    weights: [Work; 2],
    allowance: Work,
    /// It has nothing more to try on the solution as it stands.
    exhausted: bool,
}

/// A resumable effort to shorten one solution.
pub struct Optimizer<'a, const N: usize> {
    incumbent: Incumbent<'a, N>,
    /// The pushes of other solutions, whose stretches it may use.
    pub others: Vec<Vec<Step>>,
    pub listener: Listener<'a>,
    budgets: Vec<Budget>,
    sweeper: Sweeper,
    rearranged_to: usize,
    /// Techniques that only save pushes are skipped.
    only_walks: bool,
    most_earned: Work,
}

impl<'a, const N: usize> Optimizer<'a, N> {
    pub fn new(incumbent: Incumbent<'a, N>, params: &Params) -> Self {
        let budget = |(technique, objective, weights)| Budget {
            technique,
            objective,
            weights,
            allowance: LEAST_ALLOWANCE,
            exhausted: false,
        };
        let enabled = SCHEDULE.into_iter().filter(|(it, ..)| !params.disabled.contains(it));
        Self {
            incumbent,
            others: Vec::new(),
            listener: &|_| {},
            budgets: enabled.map(budget).collect(),
            sweeper: Sweeper::default(),
            rearranged_to: 0,
            only_walks: false,
            most_earned: 0,
        }
    }

    pub fn moves(&self) -> &[Direction] {
        self.incumbent.moves()
    }

    pub fn length(&self) -> Length {
        self.incumbent.length()
    }

    /// Lowers the other count of a solution that is proved shortest, for a fraction of the work of
    /// its `proof`. With `None`, it runs until every technique is exhausted.
    pub fn polish_proved(mut self, proof: Option<Work>, meter: &mut Meter) -> Vec<Direction> {
        let (least, most) = (MILLISECOND / 10, 500 * MILLISECOND);
        let part = |proof: Work| (proof / 4).clamp(least.min(proof), most);
        self.only_walks = true;
        let _stopped = self.advance(proof.map_or(Work::MAX, part), meter);
        self.moves().to_vec()
    }

    /// Runs techniques until `work` and the work earned by gains are spent, or all are exhausted.
    fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        let (until, before) = (meter.spent().saturating_add(work), self.worth());
        let earned = |now: &Self| before.saturating_sub(now.worth()).min(now.most_earned);
        let until = |now: &Self| until.saturating_add(earned(now));
        while meter.spent() < until(self) && self.run_technique(until(self), meter)? {}
        Ok(())
    }

    /// The length, weighted by the work that saving a push or a move earns.
    fn worth(&self) -> Work {
        let Length { pushes, moves } = self.length();
        250_000 * Work::from(pushes) + 40_000 * Work::from(moves)
    }

    /// Runs the technique with the least weighted allowance. Returns false if all are exhausted.
    pub fn run_technique(&mut self, until: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let due = |(place, budget)| Some((self.weighted_allowance(budget)?, place));
        let Some((_, place)) = self.budgets.iter().enumerate().filter_map(due).min() else {
            return Ok(false);
        };
        let budget @ Budget { allowance, .. } = self.budgets[place];
        let before = self.length().by(self.incumbent.metric);
        let pass = match self.apply(budget, until, meter) {
            Err(Stop::Memory) => Pass::Complete,
            pass => pass?,
        };
        let after = self.length().by(self.incumbent.metric);
        if after == before {
            let budget = &mut self.budgets[place];
            budget.exhausted = pass == Pass::Complete || allowance >= MOST_ALLOWANCE;
            budget.allowance *= if budget.exhausted { 1 } else { 2 };
            return Ok(true);
        }
        (self.listener)(self.moves());
        for (other, budget) in self.budgets.iter_mut().enumerate() {
            budget.exhausted = false;
            if after.0 < before.0 && other != place {
                budget.allowance = LEAST_ALLOWANCE.max(budget.allowance / 2);
            }
        }
        if after.0 == before.0 && pass == Pass::Partial {
            self.budgets[place].allowance += allowance / 2;
        }
        Ok(true)
    }

    /// `None` if the technique has nothing to do.
    fn weighted_allowance(&self, budget: &Budget) -> Option<Work> {
        let is_idle =
            budget.exhausted || (self.only_walks && budget.objective == Objective::Pushes);
        let is_for_moves = self.only_walks || self.incumbent.metric == Metric::Moves;
        (!is_idle).then(|| budget.weights[usize::from(is_for_moves)] * budget.allowance)
    }

    fn apply(
        &mut self,
        Budget { technique, objective, allowance, .. }: Budget,
        limit: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        let (incumbent, until) = (&mut self.incumbent, limit.min(meter.spent() + allowance));
        let (boxes, per_detour) = (incumbent.board.goals.len(), allowance / 8);
        let (shapes, each) = match technique {
            Technique::CleanUp => return tidy::clean_up(incumbent, limit, meter),
            Technique::Splice => return splice::search(incumbent, &self.others, meter),
            Technique::Shortcuts => {
                return shortcuts::search(incumbent, &self.others, until, meter);
            }
            Technique::Rearrange => {
                let span =
                    (allowance / 2000 / incumbent.legs().len().max(1) as Work).max(6) as usize * 4;
                let pass = tidy::rearrange(incumbent, span, &mut self.rearranged_to, until, meter)?;
                return Ok(if span < incumbent.legs().len() { Pass::Partial } else { pass });
            }
            Technique::Windows => (windows(boxes), per_detour),
            Technique::Reroute => (reroutes(boxes), per_detour),
            Technique::Vicinity => (vicinities(allowance), allowance),
        };
        let (mut pass, before) = (Pass::Complete, incumbent.length().by(incumbent.metric).0);
        for shape in shapes {
            if self.sweeper.sweep(incumbent, (shape, objective), each, until, meter)?
                == Pass::Partial
            {
                pass = Pass::Partial;
            }
            if meter.spent() >= until || incumbent.length().by(incumbent.metric).0 < before {
                return Ok(Pass::Partial);
            }
        }
        let grows = technique == Technique::Vicinity && allowance < WIDEST_VICINITY;
        Ok(if grows { Pass::Partial } else { pass })
    }
}

/// Permutation windows of ever more boxes.
fn windows(all: usize) -> Vec<Shape> {
    const MOST_BOXES: usize = 64;
    let more = |&boxes: &usize| (boxes < all.min(MOST_BOXES)).then(|| boxes + 1 + boxes / 3);
    std::iter::successors(Some(1), more).map(|boxes| Shape::Window { boxes }).collect()
}

fn reroutes(all: usize) -> Vec<Shape> {
    const MOST_BOXES: usize = 6;
    let mut shapes = Vec::new();
    for boxes in 1..all.min(MOST_BOXES + 1) {
        for (boxes, any_time) in [(boxes, false), (boxes - 1, true)] {
            let selections = [Selection::NextInTime, Selection::Nearest].into_iter().take(boxes);
            shapes.extend(selections.map(|selection| Shape::Reroute {
                boxes,
                selection,
                any_time,
            }));
        }
    }
    shapes
}

fn vicinities(allowance: Work) -> Vec<Shape> {
    /// To how many squares the first box may be shifted, the second, and the third.
    const WIDTHS: [&[usize]; 8] =
        [&[4], &[16], &[200], &[4, 2], &[10, 4], &[20, 10], &[6, 4, 2], &[12, 8, 4]];
    const WORK_PER_LAYOUT: Work = 100;
    let layouts = (allowance / WORK_PER_LAYOUT) as usize;
    WIDTHS.map(|widths| Shape::Vicinity { widths, layouts }).into()
}
