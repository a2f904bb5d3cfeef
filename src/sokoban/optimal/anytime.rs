//! An anytime search: components share the work until the best solution meets the lower bound.
//!
//! Any idle threads run components too. When memory runs out, the hungriest leave and the rest go on.

use std::sync::Mutex;

use super::bounds::Bounds;
use super::component::{Component, Report, Toolkit};
use super::params::{ComponentParams, Params, Role};
use crate::search::control::{Control, MILLISECOND, Meter, Progress, Work};
use crate::search::outcome::{Counts, Status, Stop};
use crate::search::problem::Cost;
use crate::search::scheduler::{Next, Scheduler, Share, TaskId};
use crate::search::worker_pool::{self, Worker, lock};
use crate::sokoban::board::position::Way;
use crate::sokoban::exact::ExactEngine;
use crate::sokoban::findings::Findings;
use crate::sokoban::metric::Metric;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A proof, by whichever components get there.
    Prove,
    /// A proof by one exact engine alone.
    ProveBy(ExactEngine),
    /// A shorter solution. The search ends soon after the optimiser has nothing left to try.
    Shorten,
}

/// Closes in on a shortest solution from what `findings` holds, and leaves there all that it found.
pub fn close_in<const N: usize>(
    toolkit: Toolkit<N>,
    purpose: Purpose,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    let (board, metric) = (toolkit.tables.board, toolkit.metric);
    let parity = (metric == Metric::Pushes).then(|| board.parity(&board.start.boxes, Way::Push));
    let bounds = Mutex::new(Bounds::new(parity, findings.lower_bound));
    findings.best.take().into_iter().for_each(|moves| toolkit.offer(moves, &bounds));

    let start = |role, seed, meter: &mut Meter| toolkit.start(role, seed, meter);
    let search = AnytimeSearch::new(purpose, metric, toolkit.params, &bounds, &start);
    let (ended, last_work) = search.run(control, findings);
    let Bounds { best, lower_bound, unsolvable, .. } =
        bounds.into_inner().expect("no holder panics");
    findings.lower_bound = lower_bound;
    findings.best = best.map(|(length, moves)| match last_work {
        Some(spent) if length == lower_bound => {
            // The other count is worth a little more work, or all that it takes if it was asked for.
            let spent = (purpose != Purpose::Shorten).then_some(spent);
            toolkit.optimizer(moves).polish_proved(spent, &mut control.meter())
        }
        _ => moves,
    });
    ended.map(|()| if unsolvable { Status::Unsolvable } else { Status::Solved })
}

/// Starts the component for a role, with a seed. It hides the board's width, so this file is compiled once.
type Start<'a, 'b> =
    &'b (dyn Fn(Role, u64, &mut Meter) -> Result<Option<Box<dyn Component + 'a>>, Stop> + Sync);

struct AnytimeSearch<'a, 'b> {
    purpose: Purpose,
    metric: Metric,
    params: &'b Params,
    /// What threads do that find every component taken.
    spare: &'b [Role],
    start: Start<'a, 'b>,
    bounds: &'b Mutex<Bounds>,
    roster: Mutex<Roster<'a>>,
}

struct Roster<'a> {
    scheduler: Scheduler,
    /// One for each task of the scheduler.
    slots: Vec<Slot<'a>>,
}

struct Slot<'a> {
    role: Role,
    share: Share,
    /// `None` before its first slice, while a thread runs it, and once it is dropped.
    component: Option<Box<dyn Component + 'a>>,
    report: Report,
    earlier_counts: Counts,
    /// The best length when its last slice began.
    last_seen: Option<Cost>,
    /// How often it has run out of memory.
    restarts: u32,
}

const MOST_COMPONENTS: usize = 64;

/// Those that hold the most memory for what they achieve, first to leave first.
const HUNGRY: [Role; 3] = [Role::Bidirectional, Role::AstarBackward, Role::Astar];

impl<'a, 'b> AnytimeSearch<'a, 'b> {
    fn new(
        purpose: Purpose,
        metric: Metric,
        params: &'b Params,
        bounds: &'b Mutex<Bounds>,
        start: Start<'a, 'b>,
    ) -> Self {
        let alone = |name| vec![ComponentParams { name, ..ComponentParams::default() }];
        let lineup = match (purpose, metric) {
            (Purpose::Prove, Metric::Pushes) => &params.prove_pushes,
            (Purpose::Prove, Metric::Moves) => &params.prove_moves,
            (Purpose::Shorten, Metric::Pushes) => &params.shorten_pushes,
            (Purpose::Shorten, Metric::Moves) => &params.shorten_moves,
            (Purpose::ProveBy(ExactEngine::Bfs), _) => &alone(Role::Bfs),
            (Purpose::ProveBy(ExactEngine::Bidirectional), _) => &alone(Role::Bidirectional),
            (Purpose::ProveBy(ExactEngine::AStar), _) => &alone(Role::Astar),
            (Purpose::ProveBy(ExactEngine::Ida), _) => &alone(Role::Ida),
        };
        let mut roster = Roster { scheduler: Scheduler::new(params.slicing), slots: Vec::new() };
        for &ComponentParams { name, share, delay } in lineup.iter().filter(|it| it.share > 0.0) {
            roster.add(
                name,
                share,
                if roster.slots.is_empty() { 0 } else { params.head_start + delay },
            );
        }
        let spare = match (purpose, metric) {
            (Purpose::Prove, Metric::Pushes) => &params.spare_for_proofs[..],
            (Purpose::Prove, Metric::Moves) => &params.spare_for_moves,
            (Purpose::Shorten, Metric::Pushes) => &params.spare_for_shortening,
            _ => &[],
        };
        Self { purpose, metric, params, spare, start, bounds, roster: Mutex::new(roster) }
    }

    /// Runs until the bounds meet, or the purpose is otherwise served, or a limit is reached. Also
    /// gives the work that it took, unless the default search did it all and has had its polish.
    fn run(self, control: &Control, findings: &mut Findings) -> (Result<(), Stop>, Option<Work>) {
        let most =
            if self.spare.is_empty() { lock(&self.roster).slots.len() } else { MOST_COMPONENTS };
        let (helpers, meter) = (most.saturating_sub(1), &mut control.meter());
        let ends = worker_pool::run(meter, helpers, &|worker, meter| self.work(worker, meter));
        let Roster { scheduler, mut slots } = self.roster.into_inner().expect("no holder panics");
        let is_settled = lock(self.bounds).is_settled();
        for (task, slot) in slots.iter().enumerate() {
            findings.stats.counts += slot.counts();
            findings.stats.algorithm = slot.report.proved_by.unwrap_or(findings.stats.algorithm);
            control.trace(|| slot.describe(scheduler.spent(TaskId(task))));
        }

        slots.retain(|slot| slot.role == Role::Fast && self.metric == Metric::Pushes);
        let is_polished = slots.iter().any(|slot| slot.report.proved_by.is_some());
        if is_settled && !lock(self.bounds).unsolvable {
            let work = scheduler.total().max(self.params.least_fast_finish);
            for mut fast in slots.into_iter().filter_map(|slot| slot.component) {
                let _stopped = fast.run(work, self.bounds, meter);
            }
        }
        let ended = if is_settled { Ok(()) } else { ends.into_iter().collect() };
        (ended, (!is_polished).then(|| scheduler.total()))
    }

    /// One thread's loop.
    fn work(&self, worker: &mut Worker, meter: &mut Meter) -> Result<(), Stop> {
        while !lock(self.bounds).is_settled() && worker.goes_on(meter) {
            let best = lock(self.bounds).upper_bound();
            let Some(next) = self.choose(best) else { break };
            match next {
                Next::Run(task, work) => self.run_slice(task, work, best, meter)?,
                Next::Wait if self.add_spare() => {}
                Next::Wait => worker_pool::wait(meter)?,
                Next::Done => return Err(Stop::Memory),
            }
            let expanded = lock(&self.roster).slots.iter().map(|it| it.counts().expanded).sum();
            let bounds = lock(self.bounds);
            let (lower_bound, best) = (Some(bounds.lower_bound), bounds.upper_bound());
            drop(bounds);
            meter.control().report(Progress { expanded, lower_bound, best });
        }
        Ok(())
    }

    /// Adds a component for a thread that has found none, once the others have begun. Repricing
    /// joins too late to wait for.
    fn add_spare(&self) -> bool {
        let roster = &mut *lock(&self.roster);
        let count = roster.slots.len();
        let is_awaited = |task: usize| {
            roster.slots[task].role != Role::Repriced && roster.scheduler.is_latecomer(TaskId(task))
        };
        let is_due =
            !self.spare.is_empty() && count < MOST_COMPONENTS && !(0..count).any(is_awaited);
        if is_due {
            roster.add(self.spare[count % self.spare.len()], self.params.spare_share, 0);
        }
        is_due
    }

    /// `None` once there is no more shortening to do.
    fn choose(&self, best: Option<Cost>) -> Option<Next> {
        let Roster { scheduler, slots } = &mut *lock(&self.roster);
        for (task, slot) in (0..).map(TaskId).zip(slots) {
            match slot.role {
                // A limit should leave a solution, but any will do for that.
                Role::Fast if best.is_some() && slot.component.is_some() => scheduler.finish(task),
                role if role.shortens()
                    && scheduler.is_finished(task)
                    && slot.last_seen != best =>
                {
                    scheduler.wake(task);
                }
                Role::Optimize
                    if scheduler.is_finished(task)
                        && self.purpose == Purpose::Shorten
                        && scheduler.total() >= self.params.least_shortening =>
                {
                    return None;
                }
                _ => {}
            }
        }
        Some(scheduler.choose())
    }

    fn run_slice(
        &self,
        task: TaskId,
        work: Work,
        best: Option<Cost>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (role, mut component) = {
            let slot = &mut lock(&self.roster).slots[task.0];
            (slot.role, slot.component.take())
        };
        let (began, before) = (meter.spent(), lock(self.bounds).lower_bound);
        let report = (|| {
            if component.is_none() {
                component = (self.start)(
                    role,
                    meter.control().seed.wrapping_add((task.0 as u64) << 32),
                    meter,
                )?;
            }
            let unneeded = Ok(Report { finished: true, ..Report::default() });
            component.as_mut().map_or(unneeded, |it| it.run(work, self.bounds, meter))
        })();

        let (lower_bound, now) = {
            let bounds = lock(self.bounds);
            (bounds.lower_bound, bounds.upper_bound())
        };
        if (lower_bound, now) != (before, best) {
            let best = || now.map_or("none".to_owned(), |length| length.to_string());
            meter
                .control()
                .trace(|| format!("{}: bound {lower_bound}, best {}", role.name(), best()));
        }
        let roster = &mut *lock(&self.roster);
        let (slot, spent) = (&mut roster.slots[task.0], meter.spent() - began);
        slot.last_seen = best;
        let is_established = roster.scheduler.spent(task) + spent > self.params.head_start;
        let own = report.ok().and_then(|report| report.bound);
        let share = slot.share * self.promise(role, own, lower_bound, is_established);
        roster.scheduler.charge(task, spent, share);
        match report {
            Ok(report) => {
                slot.component = component.filter(|_| !report.finished || role.shortens());
                slot.report = report;
                if report.finished {
                    roster.scheduler.finish(task);
                }
            }
            Err(Stop::GaveUp) => roster.scheduler.finish(task),
            Err(Stop::Memory) => {
                roster.scheduler.charge(task, MILLISECOND, 1.0);
                let earned = roster.scheduler.spent(task) / self.params.work_per_restart.max(1);
                roster.shed_memory(task, self.params.most_restarts.saturating_add(earned as u32));
            }
            // It may have lost a node, so it is never released to another thread.
            Err(stop) => return Err(stop),
        }
        roster.scheduler.release(task);
        Ok(())
    }

    /// What a component's share is multiplied by, given how its `own` bound compares with the best.
    fn promise(&self, role: Role, own: Option<Cost>, best: Cost, is_established: bool) -> Share {
        let (params, best) = (self.params, f64::from(best));
        match own.map(f64::from) {
            Some(own) if is_established && own < params.lagging_bound * best => {
                params.lagging_share
            }
            Some(own) if role == Role::Bidirectional && own >= params.closing_bound * best => {
                params.closing_share
            }
            _ => 1.0,
        }
    }
}

impl Roster<'_> {
    fn add(&mut self, role: Role, share: Share, delay: Work) {
        self.scheduler.add(delay);
        let (component, report, earlier_counts, last_seen, restarts) = Default::default();
        self.slots.push(Slot {
            role,
            share,
            component,
            report,
            earlier_counts,
            last_seen,
            restarts,
        });
    }

    /// The component that ran out has been dropped. Unless it was a hungry one, it starts again, and
    /// a hungry one leaves to make room. Forward A* leaves its place to IDA*, whose memory is bounded.
    fn shed_memory(&mut self, starved: TaskId, most_restarts: u32) {
        let alone = self.slots.len() == 1;
        let idle =
            |&role| self.slots.iter().position(|it| it.role == role && it.component.is_some());
        let other = HUNGRY.iter().find_map(idle).map(TaskId);
        let other = other.filter(|_| !HUNGRY.contains(&self.slots[starved.0].role));
        for task in [starved].into_iter().chain(other) {
            let slot = &mut self.slots[task.0];
            slot.earlier_counts += std::mem::take(&mut slot.report).counts;
            slot.component = None;
            slot.restarts += 1;
            if slot.role == Role::Astar && !alone {
                slot.role = Role::Ida;
            } else if alone || HUNGRY.contains(&slot.role) || slot.restarts > most_restarts {
                self.scheduler.finish(task);
            }
        }
    }
}

impl Slot<'_> {
    fn counts(&self) -> Counts {
        self.earlier_counts + self.report.counts
    }

    fn describe(&self, work: Work) -> String {
        let (name, expanded) = (self.role.name(), self.counts().expanded);
        let bound = self.report.bound.map_or(String::new(), |bound| format!(", bound {bound}"));
        format!("{name}: work {work}, expanded {expanded}, restarts {}{bound}", self.restarts)
    }
}
