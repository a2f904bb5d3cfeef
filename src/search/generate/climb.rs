//! Hill climbing with restarts, until a puzzle meets the target or there is no more progress.

use std::cmp::Reverse;

use rand::Rng;

use super::designer::{Candidate, Designer, Made, Miss, Request, Trial};
use crate::search::control::{MILLISECOND, Work};
use crate::search::cost::Cost;
use crate::search::outcome::Stop;

/// It gives up after this many designs that come no nearer.
const PATIENCE_IN_DESIGNS: u32 = 200_000;
/// Or after this many repeats.
const PATIENCE_IN_REPEATS: u32 = 20_000;
/// With no limit on time or work, also after this much work that comes no nearer.
const PATIENCE_IN_WORK: Work = 4000 * MILLISECOND;
/// What the hardest puzzle gets if there is no limit.
const HARDEST_WORK: Work = 1000 * MILLISECOND;
/// How many puzzles are taken from a design that is deep enough.
const PICKS: u32 = 6;

/// How far a design is from the target: see [`Target::miss`](super::Target::miss). Lower is better.
type Score = (u32, u32);

/// See [`Maker::make`](super::Maker::make).
pub fn climb<D: Designer>(designer: &D, request: Request) -> Made<D::Puzzle, D::Solution> {
    let Request { target, random, is_taken, control } = request;
    let is_limited = control.is_limited();
    let budgeted = control.with_work_budget(HARDEST_WORK);
    let limits = if target.is_hardest && !is_limited { &budgeted } else { control };
    let unlimited = control.without_limits();
    let trial = Trial { target, aim: 0, random, meter: limits.meter(), is_taken, repeats: 0 };
    let (best, current, deepest, progress) = Default::default();
    let mut climber = Climber { designer, trial, is_limited, best, current, deepest, progress };
    let mut stop = loop {
        match climber.climb_once() {
            Ok(()) if climber.is_done() => return Ok(climber.best.expect("it is done")),
            Ok(()) => {}
            Err(stop) => break stop,
        }
    };
    if let Some(design) = climber.current.take().filter(|_| stop != Stop::Cancelled) {
        // The limit ends the climb, and one puzzle is still taken from where it stood.
        climber.trial.meter = unlimited.meter();
        if climber.best.as_ref().is_none_or(|best| best.length < D::depth(&design)) {
            stop = climber.pick(&design, 1).err().unwrap_or(stop);
        }
    }
    match climber.best {
        Some(best) if stop != Stop::Cancelled && best.meets(target) => Ok(best),
        nearest => Err(Miss {
            stop,
            nearest: nearest.map(Box::new),
            has_repeated: climber.trial.repeats > 0,
        }),
    }
}

struct Climber<'a, D: Designer> {
    designer: &'a D,
    trial: Trial<'a>,
    is_limited: bool,
    /// The nearest to the target, and of those the hardest.
    best: Option<Candidate<D::Puzzle, D::Solution>>,
    current: Option<D::Design>,
    deepest: Cost,
    progress: Progress,
}

/// How things stood when the best puzzle or the greatest depth last improved.
#[derive(Default)]
struct Progress {
    designs_since: u32,
    work: Work,
    repeats: u32,
}

impl<D: Designer> Climber<'_, D> {
    fn is_done(&self) -> bool {
        let target = self.trial.target;
        !target.is_hardest && self.best.as_ref().is_some_and(|best| best.meets(target))
    }

    /// One climb, from a new design until its variations stop gaining.
    fn climb_once(&mut self) -> Result<(), Stop> {
        let Trial { target, aim, random, .. } = &mut self.trial;
        let is_deepest = target.is_hardest || *target.length.end() == Cost::MAX;
        *aim = if is_deepest {
            *target.length.end()
        } else {
            random.random_range(target.length.clone())
        };
        let mut warm_up = if target.is_open() { D::LEAST_VARIATIONS } else { 0 };
        let (mut score, mut stale) = ((u32::MAX, 0), 0);
        self.current = None;
        while stale < D::MOST_STALE && !self.is_done() {
            let design = match &self.current {
                Some(current) => self.designer.vary(current, &mut self.trial)?,
                None => self.designer.draw(&mut self.trial)?,
            };
            let depth = D::depth(&design);
            let new_score = match self.trial.target.is_hardest || warm_up > 0 {
                true => (Cost::MAX - depth, 0),
                false => self.judge(&design)?,
            };
            warm_up = warm_up.saturating_sub(1);
            stale = if new_score < score { 0 } else { stale + 1 };
            if new_score <= score {
                (self.current, score) = (Some(design), new_score);
            }
            self.check_progress(depth)?;
        }
        let is_unjudged = |design: &D::Design| {
            self.trial.target.is_hardest
                || self.best.as_ref().is_none_or(|it| it.length < D::depth(design))
        };
        if let Some(design) = self.current.take_if(|it| is_unjudged(it)).filter(|_| !self.is_done())
        {
            let picked = self.pick(&design, PICKS);
            self.current = Some(design);
            picked?;
        }
        Ok(())
    }

    /// A design that is deep enough is scored by the puzzles that are taken from it.
    fn judge(&mut self, design: &D::Design) -> Result<Score, Stop> {
        // Where any puzzle would do, none is taken from a design that is worse than the current one.
        let current = self.current.as_ref().map_or(0, D::depth);
        let least = if self.trial.target.is_open() {
            current.max(1)
        } else {
            *self.trial.target.length.start()
        };
        match least.saturating_sub(D::depth(design)) {
            0 => self.pick(design, PICKS),
            _ if self.trial.target.is_open() => Ok((u32::MAX, 0)),
            lacking => Ok((lacking, 0)),
        }
    }

    /// Takes up to `count` puzzles from `design`, and moves the aim towards the difficulty that is
    /// wanted. Returns the least miss among them.
    fn pick(&mut self, design: &D::Design, count: u32) -> Result<Score, Stop> {
        let (target, depth) = (self.trial.target, D::depth(design));
        let (least, most) = (*target.length.start(), *target.length.end());
        let mut score = (0, u32::MAX);
        for failures in (0..count).take_while(|_| depth > 0) {
            // The deepest layer may have few puzzles, so later picks may be shorter.
            let top = self.trial.aim.min(depth);
            let slack = if target.is_hardest || score.1 == u32::MAX {
                failures * failures * top / (PICKS - 1).pow(2)
            } else {
                0
            };
            let length = self.trial.random.random_range((top - slack).max(least.min(top))..=top);
            let Some(found) = self.designer.puzzle(design, length, &mut self.trial)? else {
                continue;
            };
            let difficulty = found.difficulty;
            score = score.min(target.miss(length, difficulty));
            self.keep_if_best(found);
            if difficulty > *target.difficulty.end() {
                self.trial.aim = (length - length.div_ceil(4)).max(least);
            } else if difficulty < *target.difficulty.start() {
                self.trial.aim = self.trial.aim.max(length + length.div_ceil(4)).min(most);
                if length == depth {
                    break;
                }
            } else if !target.is_hardest {
                break;
            }
        }
        Ok(score)
    }

    fn keep_if_best(&mut self, found: Candidate<D::Puzzle, D::Solution>) {
        let target = self.trial.target;
        let rank =
            |it: &Candidate<_, _>| (target.miss(it.length, it.difficulty), Reverse(it.difficulty));
        if self.best.as_ref().is_none_or(|best| rank(&found) < rank(best)) {
            self.best = Some(found);
            self.note_progress();
        }
    }

    fn note_progress(&mut self) {
        let Trial { meter, repeats, .. } = &self.trial;
        self.progress = Progress { designs_since: 0, work: meter.spent(), repeats: *repeats };
    }

    fn check_progress(&mut self, depth: Cost) -> Result<(), Stop> {
        if depth > self.deepest {
            self.deepest = depth;
            self.note_progress();
        }
        let Self { trial, progress, .. } = self;
        progress.designs_since += 1;
        let has_patience = progress.designs_since < PATIENCE_IN_DESIGNS
            && trial.repeats - progress.repeats < PATIENCE_IN_REPEATS
            && (self.is_limited || trial.meter.spent() - progress.work < PATIENCE_IN_WORK);
        if has_patience || self.is_done() { Ok(()) } else { Err(Stop::GaveUp) }
    }
}
