//! Gives the members their turns, and decides when each is needed no more.

use super::member::Member;
use super::role::{Boards, Role};
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::quick::GAIN_DIVISOR;
use crate::klotski::blocks::small;
use crate::klotski::context::{Answer, Context, describe};
use crate::search::control::Work;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::scheduler::{Next, Scheduler, TaskId};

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
    let lineup = if aim == Aim::Proof { &params.auto } else { &params.quick };
    match small::search(board, lineup.small, context) {
        Some(Err(Stop::Memory)) if aim == Aim::Solution => {}
        Some(Err(Stop::GaveUp)) | None => {}
        Some(answer) => return answer,
    }
    let boards = Boards::new(board, &context.meter)?;
    let mut portfolio = Portfolio {
        aim,
        scheduler: Scheduler::new(params.slicing),
        members: Vec::new(),
        highest: 0,
        finder: None,
        end: Work::MAX,
        lacks_memory: false,
        crowded_out: None,
    };
    for (role, allowance) in Role::all(lineup).into_iter().filter(|(_, it)| it.share > 0.0) {
        portfolio.scheduler.add(allowance.delay);
        portfolio.members.push(Member::new(role, allowance));
    }
    let ending = portfolio.run(&boards, context);
    let why = match ending {
        Ok(_) | Err(Stop::GaveUp) => STOPS.to_owned(),
        Err(stop) => stop.to_string(),
    };
    portfolio.members.iter_mut().for_each(|member| member.stop(&why, context));
    ending
}

const STOPS: &str = "stops";

struct Portfolio<'a> {
    aim: Aim,
    scheduler: Scheduler,
    /// In the order of their [`TaskId`]s.
    members: Vec<Member<'a>>,
    /// The highest bound that any of them has proved.
    highest: Cost,
    /// The search that found the best solution, before any shortening.
    finder: Option<Role>,
    /// When to stop improving a solution.
    end: Work,
    /// Whether some member has been stopped for want of memory.
    lacks_memory: bool,
    crowded_out: Option<TaskId>,
}

impl<'a> Portfolio<'a> {
    fn run<'context: 'a>(
        &mut self,
        boards: &'a Boards<'a>,
        context: &mut Context<'context>,
    ) -> Result<Answer<Path>, Stop> {
        self.follow_solution(None, context);
        while context.meter.spent() < self.end
            && !self.has_lost_its_provers()
            && let Next::Run(id, work) = self.scheduler.choose()
        {
            let (member, length) = (&mut self.members[id.0], context.best_length());
            let ((turn, charge), role) = (member.take_turn(boards, work, context), member.role);
            self.highest = self.highest.max(member.lower_bound().unwrap_or(0));
            let share = member.share(self.highest, context.params.blocks.lag_exponent);
            self.scheduler.charge(id, charge, share);
            self.scheduler.release(id);

            if context.best_length() != length {
                self.finder = Some(role).filter(|&it| it != Role::Shortening).or(self.finder);
                self.follow_solution(length, context);
            }
            let finder = self.finder.filter(|_| self.aim == Aim::Solution);
            context.stats.algorithm = finder.or(self.leader()).unwrap_or(role).name();
            match turn {
                Ok(None) => self.make_room(context),
                Ok(Some(answer)) => {
                    if answer != Answer::KnownIsShortest {
                        context.stats.algorithm = role.name();
                    }
                    self.retire(id, &describe(&answer), context);
                    return Ok(answer);
                }
                // It has seen every position, as far as hashes can tell.
                Err(Stop::GaveUp) if self.aim == Aim::Solution && role.is_novelty() => {
                    return Err(Stop::GaveUp);
                }
                Err(Stop::GaveUp) => self.retire(id, STOPS, context),
                Err(Stop::Memory) => self.run_out(id, context),
                Err(stop) => return Err(stop),
            }
        }
        Err(if self.lacks_memory { Stop::Memory } else { Stop::GaveUp })
    }

    /// The running member with the highest bound.
    fn leader(&self) -> Option<Role> {
        let provers = self.members.iter().filter(|member| member.lower_bound().is_some());
        provers.max_by_key(|member| member.lower_bound()).map(|member| member.role)
    }

    /// Whether memory has stopped A*, and every search that had come as far.
    fn has_lost_its_provers(&self) -> bool {
        let has_hope = |(index, member): (usize, &Member)| {
            member.lower_bound() == Some(self.highest)
                || (member.role == Role::AStar && !self.scheduler.is_finished(TaskId(index)))
        };
        self.aim == Aim::Proof
            && self.lacks_memory
            && !self.members.iter().enumerate().any(has_hope)
    }

    /// A solution is what shortening waits for, and all that novelty and refinement are good for.
    fn follow_solution(&mut self, before: Option<Cost>, context: &Context) {
        let is_solved = context.known.is_some();
        for id in (0..self.members.len()).map(TaskId) {
            match self.members[id.0].role {
                Role::Shortening if is_solved => self.scheduler.wake(id),
                Role::Shortening => self.scheduler.finish(id),
                Role::Novelty(_) | Role::Refinement if is_solved => self.retire(id, STOPS, context),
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
            && self.scheduler.total() > context.params.blocks.auto.astar.delay
            && memory.available() < memory.limit() / 2
            && let Some(leader) = self.leader().filter(|&it| it != Role::Bfs)
        {
            for id in (0..self.members.len()).map(TaskId) {
                let member = &self.members[id.0];
                let holds_much = match member.role {
                    Role::Landmarks | Role::Beam(_) | Role::Shortening => false,
                    Role::AStar => member.lower_bound().is_some(),
                    _ => member.is_running(),
                };
                if holds_much && member.role != leader {
                    self.lacks_memory = true;
                    self.retire(id, "gives up its memory", context);
                }
            }
        }
    }

    /// A novelty search that runs out beside the other starts again when it can have it all.
    fn run_out(&mut self, id: TaskId, context: &Context) {
        self.lacks_memory = true;
        self.retire(id, &Stop::Memory.to_string(), context);
        if self.members[id.0].role.is_novelty() {
            if self.members.iter().any(|member| member.role.is_novelty() && member.is_running()) {
                self.crowded_out = Some(id);
            } else if let Some(other) = self.crowded_out.take() {
                self.scheduler.wake(other);
            }
        }
    }

    fn retire(&mut self, id: TaskId, why: &str, context: &Context) {
        self.scheduler.finish(id);
        self.members[id.0].stop(why, context);
    }
}
