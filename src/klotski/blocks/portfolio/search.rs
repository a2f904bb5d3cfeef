//! Runs the lanes, and decides when each is no longer needed.

use super::lane::Lane;
use super::lane_kind::{Boards, LaneKind};
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::quick::GAIN_DIVISOR;
use crate::klotski::blocks::small;
use crate::klotski::context::{Answer, Context, describe};
use crate::search::control::Work;
use crate::search::outcome::Stop;
use crate::search::portfolio::{LaneId, Portfolio, Slice};
use crate::search::problem::Cost;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Proof,
    /// Some solution, which is then improved for a while.
    Solution,
}

/// Fails with [`Stop::GaveUp`] when it has done what it was to do and proved nothing, and with
/// [`Stop::Memory`] when the searches that had come farthest ran out.
pub fn run(board: &BlockBoard, aim: Aim, context: &mut Context) -> Result<Answer<Path>, Stop> {
    let params = &context.params.blocks;
    let allowances = if aim == Aim::Proof { &params.auto } else { &params.quick };
    match small::search(board, allowances.small, context) {
        Some(Err(Stop::Memory)) if aim == Aim::Solution => {}
        Some(Err(Stop::GaveUp)) | None => {}
        Some(answer) => return answer,
    }
    let boards = Boards::new(board, &context.meter)?;
    let mut search = Search {
        aim,
        portfolio: Portfolio::new(params.slicing),
        highest: 0,
        finder: None,
        end: Work::MAX,
        lacks_memory: false,
        crowded_out: None,
    };
    for (kind, allowance) in LaneKind::all(allowances).into_iter().filter(|(_, it)| it.share > 0.0)
    {
        search.portfolio.add(Lane::new(kind, allowance), allowance.delay);
    }
    let ending = search.run(&boards, context);
    let why = match ending {
        Ok(_) | Err(Stop::GaveUp) => STOPS.to_owned(),
        Err(stop) => stop.to_string(),
    };
    search.portfolio.into_lanes().for_each(|mut lane| lane.stop(&why, context));
    ending
}

const STOPS: &str = "stops";

struct Search<'a> {
    aim: Aim,
    portfolio: Portfolio<Lane<'a>>,
    /// The highest bound that any of them has proved.
    highest: Cost,
    /// The search that found the best solution, before any shortening.
    finder: Option<LaneKind>,
    /// When to stop improving a solution.
    end: Work,
    /// Whether some lane has been stopped for want of memory.
    lacks_memory: bool,
    crowded_out: Option<LaneId>,
}

impl<'a> Search<'a> {
    fn run<'context: 'a>(
        &mut self,
        boards: &'a Boards<'a>,
        context: &mut Context<'context>,
    ) -> Result<Answer<Path>, Stop> {
        self.follow_solution(None, context);
        while context.meter.spent() < self.end
            && !self.has_lost_its_provers()
            && let Some(Slice { lane: id, work }) = self.portfolio.due()
        {
            let (lane, length) = (&mut self.portfolio[id].lane, context.best_length());
            let ((turn, charge), kind) = (lane.run_slice(boards, work, context), lane.kind);
            self.highest = self.highest.max(lane.lower_bound().unwrap_or(0));
            let share = lane.share(self.highest, context.params.blocks.lag_exponent);
            self.portfolio.charge(id, charge, share);

            if context.best_length() != length {
                self.finder = Some(kind).filter(|&it| it != LaneKind::Shortening).or(self.finder);
                self.follow_solution(length, context);
            }
            let finder = self.finder.filter(|_| self.aim == Aim::Solution);
            context.stats.algorithm = finder.or(self.leader()).unwrap_or(kind).name();
            match turn {
                Ok(None) => self.make_room(context),
                Ok(Some(answer)) => {
                    if answer != Answer::KnownIsShortest {
                        context.stats.algorithm = kind.name();
                    }
                    self.retire(id, &describe(&answer), context);
                    return Ok(answer);
                }
                // It has seen every position, as far as hashes can tell.
                Err(Stop::GaveUp) if self.aim == Aim::Solution && kind.is_novelty() => {
                    return Err(Stop::GaveUp);
                }
                Err(Stop::GaveUp) => self.retire(id, STOPS, context),
                Err(Stop::Memory) => self.on_memory_limit(id, context),
                Err(stop) => return Err(stop),
            }
        }
        Err(if self.lacks_memory { Stop::Memory } else { Stop::GaveUp })
    }

    fn lanes(&self) -> impl Iterator<Item = &Lane<'a>> {
        self.portfolio.accounts().map(|it| &it.lane)
    }

    /// The running lane with the highest bound.
    fn leader(&self) -> Option<LaneKind> {
        let provers = self.lanes().filter(|lane| lane.lower_bound().is_some());
        provers.max_by_key(|lane| lane.lower_bound()).map(|lane| lane.kind)
    }

    /// Whether memory has stopped A*, and every search that had come as far.
    fn has_lost_its_provers(&self) -> bool {
        let can_prove = |id: LaneId| {
            let lane = &self.portfolio[id].lane;
            lane.lower_bound() == Some(self.highest)
                || (lane.kind == LaneKind::AStar && !self.portfolio[id].is_finished())
        };
        self.aim == Aim::Proof && self.lacks_memory && !self.portfolio.ids().any(can_prove)
    }

    /// Once there is a solution, shortening begins, and novelty search and refinement end.
    fn follow_solution(&mut self, before: Option<Cost>, context: &Context) {
        let is_solved = context.known.is_some();
        for id in self.portfolio.ids() {
            match self.portfolio[id].lane.kind {
                LaneKind::Shortening if is_solved => self.portfolio.wake(id),
                LaneKind::Shortening => self.portfolio.finish(id),
                LaneKind::Novelty(_) | LaneKind::Refinement if is_solved => {
                    self.retire(id, STOPS, context)
                }
                _ => {}
            }
        }
        if let Some(length) = context.best_length().filter(|_| self.aim == Aim::Solution) {
            let (spent, params) = (context.meter.spent(), &context.params.quick_blocks);
            match before.map(|before| (before - length) as usize) {
                None => self.end = spent.saturating_add(spent.max(params.least_shortening)),
                Some(gain) if gain * GAIN_DIVISOR >= length as usize => {
                    self.end = spent.saturating_add(params.least_shortening / 2).max(self.end);
                }
                Some(_) => {}
            }
        }
    }

    /// When memory runs short, the search that is nearest to a proof should have what is left.
    fn make_room(&mut self, context: &Context) {
        let memory = context.meter.memory();
        // Finding out the limit takes longer than an easy puzzle does.
        if self.aim == Aim::Proof
            && self.portfolio.work() > context.params.blocks.auto.astar.delay
            && memory.available() < memory.limit() / 2
            && let Some(leader) = self.leader().filter(|&it| it != LaneKind::Bfs)
        {
            for id in self.portfolio.ids() {
                let lane = &self.portfolio[id].lane;
                let holds_much = match lane.kind {
                    LaneKind::Landmarks | LaneKind::Beam(_) | LaneKind::Shortening => false,
                    LaneKind::AStar => lane.lower_bound().is_some(),
                    _ => lane.is_running(),
                };
                if holds_much && lane.kind != leader {
                    self.lacks_memory = true;
                    self.retire(id, "gives up its memory", context);
                }
            }
        }
    }

    /// A novelty search that runs out of memory beside the other is restarted when that one does too.
    fn on_memory_limit(&mut self, id: LaneId, context: &Context) {
        self.lacks_memory = true;
        self.retire(id, &Stop::Memory.to_string(), context);
        if self.portfolio[id].lane.kind.is_novelty() {
            if self.lanes().any(|lane| lane.kind.is_novelty() && lane.is_running()) {
                self.crowded_out = Some(id);
            } else if let Some(other) = self.crowded_out.take() {
                self.portfolio.wake(other);
            }
        }
    }

    fn retire(&mut self, id: LaneId, why: &str, context: &Context) {
        self.portfolio.finish(id);
        self.portfolio[id].lane.stop(why, context);
    }
}
