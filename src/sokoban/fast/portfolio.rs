//! Runs many lanes, a slice at a time, until one has an answer. Idle threads run lanes too.

use std::sync::{Arc, Mutex};

use super::lane::{Context, Event, Lane, LaneTables};
use super::lineup::Entrant;
use super::meeting::{MOST_LANES, MeetingTable, NodeRef};
use super::roster::{Effort, Roster};
use crate::grid::Direction;
use crate::search::control::{Control, Meter, Progress, Work};
use crate::search::memory::Memory;
use crate::search::outcome::{Counts, Stop};
use crate::search::scheduler::{Next, TaskId};
use crate::search::worker_pool::{self, Worker, lock};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::deadlock::detector::DeadlockDetector;

pub enum Answer {
    Solved(Vec<Direction>),
    Unsolvable,
}

pub struct Portfolio<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    /// Each entrant's lane, from its first slice until it is dropped.
    lanes: Vec<Mutex<Option<Box<dyn Lane<'a, N> + 'a>>>>,
    roster: Mutex<Roster<'a>>,
    meeting: Mutex<Option<Arc<MeetingTable>>>,
    /// The detectors that no thread is using, kept for what they have learned.
    detectors: Mutex<Vec<DeadlockDetector<'a, N>>>,
    winner: Mutex<Option<&'static str>>,
}

impl<'a, const N: usize> Portfolio<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>, entrants: Vec<Entrant<'a>>) -> Self {
        Self {
            shared,
            lanes: (0..MOST_LANES).map(|_| Mutex::new(None)).collect(),
            roster: Mutex::new(Roster::new(entrants, shared.params)),
            meeting: Mutex::default(),
            detectors: Mutex::default(),
            winner: Mutex::default(),
        }
    }

    pub fn counts(&self) -> Counts {
        lock(&self.roster).counts()
    }

    /// The name of the lane that gave the answer.
    pub fn winner(&self) -> Option<&'static str> {
        *lock(&self.winner)
    }

    /// For each lane that pushes, the way to its best position.
    pub fn best_trails(&self) -> Vec<Vec<Position<N>>> {
        let trail = |task: TaskId| {
            let kind = lock(&self.roster).account(task).entrant.lane.kind;
            let lane = lock(&self.lanes[task.0]);
            let lane = lane.as_ref().filter(|_| !kind.is_backward())?;
            Some(lane.trail(lane.best()?.node?))
        };
        let lanes = lock(&self.roster).tasks();
        lanes.filter_map(trail).collect()
    }

    /// Runs lanes until there is an answer or some thread has spent `work`.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let job = |worker: &mut Worker, meter: &mut Meter| self.work(work, worker, meter);
        let results = worker_pool::run(meter, MOST_LANES - 1, &job);
        // An answer beats a limit, and a limit beats nothing.
        let merit = |result: &Result<_, _>| (matches!(result, Ok(Some(_))), result.is_err());
        let result = results.into_iter().max_by_key(merit).expect("this thread has a result");
        if !matches!(result, Ok(None)) && meter.control().tracer.is_some() {
            self.trace_end(result.is_err(), meter.control());
        }
        result
    }

    /// One thread's loop.
    fn work(
        &self,
        work: Work,
        worker: &mut Worker,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let kept = lock(&self.detectors).pop();
        let mut detector = kept.unwrap_or_else(|| self.new_detector(meter));
        let (until, mut result) = (meter.spent().saturating_add(work), Ok(None));
        while matches!(result, Ok(None)) && meter.spent() < until && worker.goes_on(meter) {
            let next = lock(&self.roster).scheduler.choose();
            result = match next {
                Next::Run(lane, work) => self.run_slice(lane, work, &mut detector, worker, meter),
                Next::Wait if lock(&self.roster).add_copy() => Ok(None),
                Next::Wait => worker_pool::wait(meter).map(|()| None),
                Next::Done if lock(&self.roster).starved => Err(Stop::Memory),
                Next::Done => Err(Stop::GaveUp),
            };
            let expanded = self.counts().expanded;
            meter.control().report(Progress { expanded, ..Progress::default() });
        }
        lock(&self.detectors).push(detector);
        result
    }

    fn new_detector(&self, meter: &Meter) -> DeadlockDetector<'a, N> {
        DeadlockDetector::new(&self.shared.tables.deadlocks, meter.memory())
    }

    fn run_slice(
        &self,
        lane: TaskId,
        work: Work,
        detector: &mut DeadlockDetector<'a, N>,
        worker: &Worker,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let (control, meeting) = (meter.control(), &*self.meeting(meter.memory())?);
        let mut answer = None;
        match self.step_lane(lane, work, &mut Context { meter, detector, meeting, lane }, worker) {
            Ok(None) => {
                let is_stale = lock(&self.roster).is_stale(lane);
                if is_stale {
                    self.drop_lane(lane, "restarts", control);
                }
            }
            Ok(Some(Event::Solved(moves))) => answer = Some(Answer::Solved(moves)),
            Ok(Some(Event::Reached { way, trail, met: None })) => {
                let moves = self.play(way, trail, meter)?;
                answer = Some(Answer::Solved(moves.expect("a search makes only legal moves")));
            }
            Ok(Some(Event::Reached { way, trail, met: Some(met) })) => {
                answer = self.splice(way, trail, met, meter)?.map(Answer::Solved);
            }
            Ok(Some(Event::Exhausted { proof: true })) => answer = Some(Answer::Unsolvable),
            Ok(Some(Event::Exhausted { proof: false })) => {
                self.drop_lane(lane, "gives up", control);
                lock(&self.roster).scheduler.finish(lane);
            }
            Err(Stop::Memory) => {
                self.shed_memory(lane, control);
                *detector = self.new_detector(meter);
            }
            Err(stop) => return Err(stop),
        }
        // A lane that has answered or been cut short is never released. It may have lost a node, and
        // another thread that ran it dry would take that for a proof.
        let mut roster = lock(&self.roster);
        match answer {
            Some(_) => *lock(&self.winner) = Some(roster.account(lane).entrant.lane.kind.name()),
            None => roster.scheduler.release(lane),
        }
        Ok(answer)
    }

    fn step_lane(
        &self,
        task: TaskId,
        work: Work,
        context: &mut Context<'_, '_, 'a, N>,
        worker: &Worker,
    ) -> Result<Option<Event<N>>, Stop> {
        let (began, account) = (context.meter.spent(), lock(&self.roster).account(task));
        let mut slot = lock(&self.lanes[task.0]);
        let lane = match &mut *slot {
            Some(lane) => lane,
            None => slot.insert(account.entrant.start(self.shared, account.restarts, context)?),
        };
        let mut event = Ok(None);
        while matches!(event, Ok(None)) && context.meter.spent() < began + work && !worker.is_over()
        {
            event = lane.step(context);
        }
        let (work, counts, bytes) = (context.meter.spent() - began, lane.counts(), lane.bytes());
        lock(&self.roster).record(task, Effort { work, counts, bytes });
        event
    }

    /// Joins a trail to that of the search which it has `met`. The table is lossy, so this alone may
    /// fail, and the lane goes on as if it had met nothing.
    fn splice(
        &self,
        way: Way,
        mut trail: Vec<Position<N>>,
        met: NodeRef,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let theirs = lock(&self.lanes[met.search.lane().0]).as_ref().map(|lane| lane.trail(met));
        let (theirs, ours) = (theirs.unwrap_or_default(), trail[trail.len() - 1]);
        if theirs.last().is_none_or(|last| (last.boxes - ours.boxes).len() > 1) {
            return Ok(None);
        }
        trail.extend(theirs.into_iter().rev());
        self.play(way, trail, meter)
    }

    /// The moves along a trail in `way`, unless it has a gap or fails to join the two ends.
    fn play(
        &self,
        way: Way,
        mut trail: Vec<Position<N>>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        if way == Way::Pull {
            trail.reverse();
        }
        let board = self.shared.tables.board;
        if trail[0] != board.root(Way::Push)
            || !board.is_finished(Way::Push, &trail[trail.len() - 1])
        {
            return Ok(None);
        }
        Router::new(board).try_follow(&trail, meter)
    }

    /// The table for one slice. It grows with the lanes, as long as there is memory to spare. A
    /// thread in mid-slice keeps the old one, which loses a few hints but holds nobody up.
    fn meeting(&self, memory: &Memory) -> Result<Arc<MeetingTable>, Stop> {
        let wanted = MeetingTable::size_for(lock(&self.roster).bytes(), memory);
        let mut newest = lock(&self.meeting);
        let meeting = match newest.take() {
            None => Arc::new(MeetingTable::new(memory)?),
            Some(old) if 2 * old.capacity() <= wanted => old.doubled(memory).map_or(old, Arc::new),
            Some(old) => old,
        };
        Ok(newest.insert(meeting).clone())
    }

    /// Drops the largest lane, and the one that ran out of memory, which is in no state to go on.
    fn shed_memory(&self, starved: TaskId, control: &Control) {
        let largest = lock(&self.roster).largest().filter(|&largest| largest != starved);
        for lane in largest.into_iter().chain([starved]) {
            self.drop_lane(lane, "restarts for want of memory", control);
        }
        lock(&self.roster).note_starvation(starved);
    }

    fn drop_lane(&self, lane: TaskId, event: &str, control: &Control) {
        control.trace(|| self.describe(lane, event));
        *lock(&self.lanes[lane.0]) = None;
        lock(&self.roster).restart(lane);
    }

    fn describe(&self, lane: TaskId, event: &str) -> String {
        let best = lock(&self.lanes[lane.0]).as_ref().and_then(|lane| lane.best());
        lock(&self.roster).account(lane).describe(event, best.as_ref().map(|it| &*it.features))
    }

    /// What each lane came to. At a limit, also the lanes' best position: the one nearest to the
    /// goals among those that pushes have reached.
    fn trace_end(&self, is_limit: bool, control: &Control) {
        let (board, lanes) = (self.shared.tables.board, lock(&self.roster).tasks());
        lanes.clone().for_each(|lane| control.trace(|| self.describe(lane, "ends")));
        let best = |task: TaskId| {
            let kind = lock(&self.roster).account(task).entrant.lane.kind;
            let best = lock(&self.lanes[task.0]).as_ref()?.best()?;
            (is_limit && !kind.is_backward()).then_some((kind.name(), best.position))
        };
        let astray = |(_, it): &(_, Position<N>)| (it.boxes - board.goals).len();
        if let Some((name, position)) = lanes.filter_map(best).min_by_key(astray) {
            control.trace(|| format!("best position, by {name}:"));
            board.rows(&position).into_iter().for_each(|row| control.trace(|| row));
        }
    }
}
