//! The portfolio of the default search: what a slice of a lane does, and what comes of its events.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::lane::{Context, Event, Lane, LaneTables, SublevelLane};
use super::lane_config::LaneConfig;
use super::meeting::{GrowingTable, MOST_LANES, NodeRef};
use super::schedule::{self, LaneState, Schedule};
use crate::grid::Direction;
use crate::search::control::{Control, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::portfolio::{LaneId, Slice};
use crate::search::runtime::{self, Driver};
use crate::search::sync::{FairMutex, lock};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::deadlock::detector::DeadlockDetector;

pub enum Answer {
    Solved(Vec<Direction>),
    Unsolvable,
}

/// An answer, with the name of the lane that gave it.
pub type Win = (Answer, &'static str);

pub struct FastPortfolio<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    /// It is never held while one of the locks below is taken.
    schedule: Mutex<Schedule<'a>>,
    /// They have the first ids.
    sublevel_lanes: Vec<Mutex<Box<dyn SublevelLane<N> + 'a>>>,
    /// Each direct lane's search, from its first slice until it restarts. Other threads read its
    /// trails between two slices.
    searches: Vec<FairMutex<Option<Box<dyn Lane<'a, N> + 'a>>>>,
    /// One for each thread.
    detectors: Vec<Mutex<Option<Box<DeadlockDetector<'a, N>>>>>,
    meeting: GrowingTable,
    /// Whether some lane has been given up for want of memory.
    lacks_memory: AtomicBool,
}

impl<'a, const N: usize> FastPortfolio<'a, N> {
    pub fn new(
        shared: &'a LaneTables<'a, N>,
        direct_lanes: Vec<LaneConfig<'a>>,
        sublevel_lanes: Vec<Box<dyn SublevelLane<N> + 'a>>,
    ) -> Self {
        let mut schedule = Schedule::new(shared.params.slicing);
        for (share, due) in sublevel_lanes.iter().map(|lane| lane.share_and_delay()) {
            let id = schedule.add(LaneState::Sublevel { share, due }, 0);
            schedule.finish(id);
        }
        for config in direct_lanes.into_iter().take(MOST_LANES - sublevel_lanes.len()) {
            schedule::add_direct(&mut schedule, config);
        }
        schedule::wake_sublevel_lanes(&mut schedule);
        Self {
            shared,
            schedule: Mutex::new(schedule),
            sublevel_lanes: sublevel_lanes.into_iter().map(Mutex::new).collect(),
            searches: (0..MOST_LANES).map(|_| FairMutex::default()).collect(),
            detectors: (0..MOST_LANES).map(|_| Mutex::default()).collect(),
            meeting: GrowingTable::default(),
            lacks_memory: false.into(),
        }
    }

    pub fn counts(&self) -> Counts {
        lock(&self.schedule).counts()
    }

    /// Runs lanes on this thread for about `work`, or with `None` on all idle threads to the end.
    pub fn advance(&self, work: Option<Work>, meter: &mut Meter) -> Result<Option<Win>, Stop> {
        let result = match work {
            Some(work) => runtime::advance(self, work, meter),
            None => runtime::run(self, MOST_LANES, meter).map(Some),
        };
        if !matches!(result, Ok(None)) && meter.control().tracer.is_some() {
            self.trace_end(result.is_err(), meter.control());
        }
        match result {
            Err(Stop::GaveUp) if self.lacks_memory.load(Relaxed) => Err(Stop::Memory),
            result => result,
        }
    }

    /// One step of a sublevel lane, which then sleeps until the others have had their share.
    fn run_sublevel_lane(&self, id: LaneId, meter: &mut Meter) -> Result<Option<Win>, Stop> {
        let (began, others) = (meter.spent(), schedule::direct_work(&lock(&self.schedule)));
        let mut lane = lock(&self.sublevel_lanes[id.0]);
        let moves = lane.step(&|| self.best_trails(), meter);
        let (work, mut schedule) = (meter.spent() - began, lock(&self.schedule));
        schedule.charge(id, work, 1.0);
        schedule.finish(id);
        schedule[id].tally.run_counts = lane.counts();
        if let LaneState::Sublevel { share, due } = &mut schedule[id].lane {
            *due = others.saturating_add((work as f64 / *share) as Work);
        }
        Ok(moves?.map(|moves| (Answer::Solved(moves), lane.name())))
    }

    fn run_direct_lane(
        &self,
        Slice { lane, work }: Slice,
        config: LaneConfig,
        thread: usize,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let (control, deadlocks) = (meter.control(), &self.shared.tables.deadlocks);
        let bytes = lock(&self.schedule).accounts().map(|it| it.lane.bytes()).sum();
        let meeting = &*self.meeting.sized_for(bytes, meter.memory())?;
        if thread > 0 {
            deadlocks.share_proofs(meter.memory());
        }
        let mut own = lock(&self.detectors[thread]);
        let detector =
            own.get_or_insert_with(|| Box::new(DeadlockDetector::new(deadlocks, meter.memory())));
        match self.step_lane(config, work, &mut Context { meter, detector, meeting, lane }) {
            Ok(None) => {
                let tally = lock(&self.schedule)[lane].tally;
                if schedule::should_restart(&config, &tally, self.shared.params) {
                    self.restart(lane, "restarts", control);
                }
            }
            Ok(Some(Event::Solved(moves))) => return Ok(Some(Answer::Solved(moves))),
            Ok(Some(Event::Reached { way, trail, met: None })) => {
                let moves = self.play(way, trail, meter)?;
                return Ok(Some(Answer::Solved(moves.expect("a search makes only legal moves"))));
            }
            Ok(Some(Event::Reached { way, trail, met: Some(met) })) => {
                return Ok(self.splice(way, trail, met, meter)?.map(Answer::Solved));
            }
            Ok(Some(Event::Exhausted { proof: true })) => return Ok(Some(Answer::Unsolvable)),
            Ok(Some(Event::Exhausted { proof: false })) => {
                self.restart(lane, "gives up", control);
                lock(&self.schedule).finish(lane);
            }
            Err(Stop::Memory) => {
                *own = None;
                self.free_memory(lane, control);
            }
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }

    /// Steps a lane's search until it has an event or has spent `work`, and charges the lane.
    fn step_lane(
        &self,
        config: LaneConfig,
        work: Work,
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Result<Option<Event<N>>, Stop> {
        let (id, began) = (context.lane, context.meter.spent());
        let mut slot = self.searches[id.0].lock();
        let restarts = lock(&self.schedule)[id].tally.restarts;
        let search = match &mut *slot {
            Some(search) => search,
            None => slot.insert(config.start(self.shared, restarts, context)?),
        };
        let mut event = Ok(None);
        while matches!(event, Ok(None)) && context.meter.spent() < began + work {
            event = search.step(context);
        }
        let mut schedule = lock(&self.schedule);
        schedule.charge(id, context.meter.spent() - began, config.share);
        schedule[id].tally.run_counts = search.counts();
        if let LaneState::Direct { bytes, .. } = &mut schedule[id].lane {
            *bytes = search.bytes();
        }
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
        let theirs = self.searches[met.search.lane().0].lock().as_ref().map(|lane| lane.trail(met));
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

    /// For each lane that pushes, the way to its best position. Copies are left out, since reading
    /// a trail waits for the lane's slice to end.
    fn best_trails(&self) -> Vec<Vec<Position<N>>> {
        let trail = |(id, config): (LaneId, LaneConfig)| {
            let search = self.searches[id.0].lock();
            let search = search.as_ref().filter(|_| !config.lane.kind.is_backward())?;
            Some(search.trail(search.best()?.node?))
        };
        let lanes = schedule::direct_lanes(&lock(&self.schedule));
        lanes.into_iter().filter(|(_, config)| config.offset == 0).filter_map(trail).collect()
    }

    /// Restarts the largest lane, and the one that ran out of memory, which cannot go on.
    fn free_memory(&self, starved: LaneId, control: &Control) {
        let schedule = lock(&self.schedule);
        let largest = schedule.ids().max_by_key(|&id| schedule[id].lane.bytes());
        drop(schedule);
        for lane in largest.into_iter().filter(|&it| it != starved).chain([starved]) {
            self.restart(lane, "restarts for want of memory", control);
        }
        let mut schedule = lock(&self.schedule);
        if schedule::is_starving(&schedule[starved].tally) {
            schedule.finish(starved);
            self.lacks_memory.store(true, Relaxed);
        }
    }

    /// Drops a lane's search. Its next slice begins the next variant.
    fn restart(&self, id: LaneId, event: &str, control: &Control) {
        control.trace(|| self.describe(id, event));
        let mut search = self.searches[id.0].lock();
        *search = None;
        let account = &mut lock(&self.schedule)[id];
        account.tally.restart();
        if let LaneState::Direct { bytes, .. } = &mut account.lane {
            *bytes = 0;
        }
    }

    fn describe(&self, id: LaneId, event: &str) -> String {
        let best = self.searches[id.0].lock().as_ref().and_then(|search| search.best());
        schedule::describe(&lock(&self.schedule), id, event, best.as_ref().map(|it| &*it.features))
    }

    /// Traces each lane's totals. At a limit, also the position with the fewest boxes off goals
    /// among the best positions of the lanes that push.
    fn trace_end(&self, is_limit: bool, control: &Control) {
        let (board, lanes) =
            (self.shared.tables.board, schedule::direct_lanes(&lock(&self.schedule)));
        lanes.iter().for_each(|&(id, _)| control.trace(|| self.describe(id, "ends")));
        let best = |&(id, config): &(LaneId, LaneConfig)| {
            let (kind, best) = (config.lane.kind, self.searches[id.0].lock().as_ref()?.best()?);
            (is_limit && !kind.is_backward()).then_some((kind.name(), best.position))
        };
        let off_goals = |(_, it): &(_, Position<N>)| (it.boxes - board.goals).len();
        if let Some((name, position)) = lanes.iter().filter_map(best).min_by_key(off_goals) {
            control.trace(|| format!("best position, by {name}:"));
            board.rows(&position).into_iter().for_each(|row| control.trace(|| row));
        }
    }
}

impl<'a, const N: usize> Driver for FastPortfolio<'a, N> {
    type Lane = LaneState<'a>;
    type Answer = Win;

    fn portfolio(&self) -> &Mutex<Schedule<'a>> {
        &self.schedule
    }

    fn run_slice(
        &self,
        slice: Slice,
        thread: usize,
        meter: &mut Meter,
    ) -> Result<Option<Win>, Stop> {
        let config = lock(&self.schedule)[slice.lane].lane.config();
        let win = match config {
            None => self.run_sublevel_lane(slice.lane, meter)?,
            Some(config) => {
                let answer = self.run_direct_lane(slice, config, thread, meter)?;
                answer.map(|answer| (answer, config.lane.kind.name()))
            }
        };
        schedule::wake_sublevel_lanes(&mut lock(&self.schedule));
        let expanded = self.counts().expanded;
        meter.control().report(expanded, None, None);
        Ok(win)
    }

    fn add_spare_lane(&self, schedule: &mut Schedule<'a>) -> bool {
        !self.lacks_memory.load(Relaxed) && schedule::add_copy(schedule, self.shared.params)
    }
}
