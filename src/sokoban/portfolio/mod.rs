//! Runs many lanes in turn, because no one search suits every level. Idle threads take lanes too.

pub mod lineup;
mod schedule;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, RwLock};

use self::lineup::Entrant;
pub use self::lineup::Lineup;
use self::schedule::{Effort, Schedule, Turn};
use super::deadlock::inspector::Inspector;
use super::lanes::{Event, Lane, Meeting, Post, Ticket, Workbench};
use super::position::{Position, Way};
use super::route::Router;
use super::tables::Tables;
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Progress, Work};
use crate::search::outcome::{Counts, Stop};

pub enum Answer {
    Solved(Vec<Direction>),
    Unsolvable,
}

pub struct Portfolio<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    /// Each entrant's lane, from its first turn until it is dropped.
    lanes: Vec<Mutex<Option<Box<dyn Lane<'a, N> + 'a>>>>,
    schedule: Mutex<Schedule>,
    meeting: RwLock<Option<Meeting>>,
    /// The inspectors that no thread is using, kept for what they have learned.
    inspectors: Mutex<Vec<Inspector<'a, N>>>,
    winner: Mutex<Option<&'static str>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}

impl<'a, const N: usize> Portfolio<'a, N> {
    /// Less work than this is not worth starting a thread for.
    const THREAD_WORK: Work = 4 * MILLISECOND;

    pub fn new(tables: &'a Tables<'a, N>) -> Self {
        Self::with_entrants(tables, Lineup::All.entrants(tables.board))
    }

    pub fn with_entrants(tables: &'a Tables<'a, N>, entrants: Vec<Entrant>) -> Self {
        Self {
            tables,
            lanes: entrants.iter().map(|_| Mutex::new(None)).collect(),
            schedule: Mutex::new(Schedule::new(entrants)),
            meeting: RwLock::new(None),
            inspectors: Mutex::default(),
            winner: Mutex::default(),
        }
    }

    pub fn counts(&self) -> Counts {
        lock(&self.schedule).total().counts
    }

    /// The work of all the lanes, on all threads.
    pub fn spent(&self) -> Work {
        lock(&self.schedule).total().work
    }

    /// The name of the lane that gave the answer.
    pub fn winner(&self) -> Option<&'static str> {
        *lock(&self.winner)
    }

    /// Runs lanes until there is an answer or this thread has spent `work`.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let until = meter.spent().saturating_add(work);
        self.run(meter, |meter| meter.spent() < until)
    }

    /// Runs lanes until there is an answer, reporting progress on the way.
    pub fn finish(&mut self, meter: &mut Meter) -> Result<Answer, Stop> {
        let answer = self.run(meter, |meter| {
            meter
                .control()
                .report(Progress { expanded: self.counts().expanded, ..Progress::default() });
            true
        });
        answer?.ok_or(Stop::GaveUp)
    }

    fn run(
        &self,
        meter: &mut Meter,
        go_on: impl Fn(&Meter) -> bool,
    ) -> Result<Option<Answer>, Stop> {
        let (control, began) = (meter.control(), meter.spent());
        let over = &AtomicBool::new(false);
        std::thread::scope(|scope| {
            let mut helpers = Vec::new();
            let own = self.take_turns(over, meter, |meter| {
                if meter.spent() - began >= Self::THREAD_WORK
                    && helpers.len() + 1 < self.lanes.len()
                    && let Some(permit) = control.resources.borrow_thread()
                {
                    helpers.push(scope.spawn(move || {
                        let _permit = permit;
                        self.take_turns(over, &mut control.meter(), |_| true)
                    }));
                }
                go_on(meter)
            });
            let theirs = helpers.into_iter().map(|helper| helper.join().expect("no lane panics"));
            // An answer beats a limit, and a limit beats nothing.
            let merit = |result: &Result<Option<Answer>, Stop>| {
                (matches!(result, Ok(Some(_))), result.is_err())
            };
            theirs.chain([own]).max_by_key(merit).expect("this thread has a result")
        })
    }

    /// One thread's loop. Whichever thread leaves it first tells the others through `over`.
    fn take_turns(
        &self,
        over: &AtomicBool,
        meter: &mut Meter,
        mut go_on: impl FnMut(&Meter) -> bool,
    ) -> Result<Option<Answer>, Stop> {
        let kept = lock(&self.inspectors).pop();
        let mut inspector = kept.unwrap_or_else(|| Inspector::new(self.tables, meter.memory()));
        let mut result = Ok(None);
        while matches!(result, Ok(None)) && !over.load(Relaxed) && go_on(meter) {
            let turn = lock(&self.schedule).next_turn();
            result = match turn {
                Ok(Some(turn)) => self.take_turn(&turn, &mut inspector, over, meter),
                Ok(None) => {
                    std::thread::sleep(std::time::Duration::from_millis(1));
                    meter.control().check().map(|()| None)
                }
                Err(stop) => Err(stop),
            };
        }
        over.store(true, Relaxed);
        lock(&self.inspectors).push(inspector);
        result
    }

    fn take_turn(
        &self,
        turn: &Turn,
        inspector: &mut Inspector<'a, N>,
        over: &AtomicBool,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        self.size_meeting(meter)?;
        let mut answer = None;
        match self.run_lane(turn, inspector, over, meter) {
            Ok(None) => {
                let is_stale = lock(&self.schedule).is_stale(turn.place);
                if is_stale {
                    self.drop_lane(turn.place);
                }
            }
            Ok(Some(Event::Solved(moves))) => answer = Some(Answer::Solved(moves)),
            Ok(Some(Event::Reached { way, trail, met })) => {
                answer = self.splice(way, trail, met, meter)?
            }
            Ok(Some(Event::Exhausted { proof: true })) => answer = Some(Answer::Unsolvable),
            Ok(Some(Event::Exhausted { proof: false })) => {
                self.drop_lane(turn.place);
                lock(&self.schedule).finish(turn.place);
            }
            Err(Stop::Memory) => {
                self.shed_memory(turn.place);
                *inspector = Inspector::new(self.tables, meter.memory());
            }
            Err(stop) => return Err(stop),
        }
        // A lane that has answered or been cut short is never released. It may have lost a node, and
        // another thread that ran it dry would take that for a proof.
        match answer {
            Some(_) => *lock(&self.winner) = Some(turn.entrant.name()),
            None => lock(&self.schedule).release(turn.place),
        }
        Ok(answer)
    }

    fn run_lane(
        &self,
        turn: &Turn,
        inspector: &mut Inspector<'a, N>,
        over: &AtomicBool,
        meter: &mut Meter,
    ) -> Result<Option<Event<N>>, Stop> {
        let (began, post) = (meter.spent(), Post::of_lane(turn.place));
        let meeting = self.meeting.read().expect("no holder panics");
        let meeting = meeting.as_ref().expect("sized before each turn");
        let mut slot = lock(&self.lanes[turn.place]);
        let lane = match &mut *slot {
            Some(lane) => lane,
            None => slot.insert(turn.entrant.start(self.tables, post, turn.restarts, meter)?),
        };
        let (mut bench, mut event) = (Workbench { meter, inspector, meeting }, Ok(None));
        while matches!(event, Ok(None))
            && bench.meter.spent() < began + turn.work
            && !over.load(Relaxed)
        {
            event = lane.step(&mut bench);
        }
        let effort =
            Effort { work: meter.spent() - began, counts: lane.counts(), bytes: lane.bytes() };
        lock(&self.schedule).record(turn.place, effort);
        event
    }

    /// Joins a trail to that of the search it has `met`, and plays it, which shows up a false meeting.
    fn splice(
        &self,
        way: Way,
        mut trail: Vec<Position<N>>,
        met: Option<Ticket>,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        if let Some(ticket) = met
            && let Some(lane) = &*lock(&self.lanes[ticket.post.lane()])
        {
            let (theirs, ours) = (lane.trail(ticket), trail[trail.len() - 1]);
            // Most false meetings are with a lane that has since started afresh, and are plain to see.
            if theirs.last().is_none_or(|last| (last.boxes - ours.boxes).len() > 1) {
                return Ok(None);
            }
            trail.extend(theirs.into_iter().rev());
        }
        if way == Way::Pull {
            trail.reverse();
        }
        let board = self.tables.board;
        if trail[0] != board.root(Way::Push) || trail[trail.len() - 1].boxes != board.goals {
            return Ok(None);
        }
        Ok(Router::new(board).try_follow(&trail, meter)?.map(Answer::Solved))
    }

    /// Lets the meeting table grow with the lanes, as long as there is memory to spare.
    fn size_meeting(&self, meter: &mut Meter) -> Result<(), Stop> {
        let lanes_bytes = lock(&self.schedule).total().bytes;
        // It grows quickly while it is small, and then stays a fraction of the lanes.
        let wanted = (lanes_bytes / 2).min(1 << 21).max(lanes_bytes / 24).min(1 << 26);
        let wanted = wanted.min(meter.memory().limit() / 64);
        let too_small = |meeting: &Option<Meeting>| {
            meeting.as_ref().is_none_or(|it| 2 * it.capacity() <= wanted)
        };
        if too_small(&self.meeting.read().expect("no holder panics")) {
            match &mut *self.meeting.write().expect("no holder panics") {
                Some(meeting) => drop(meeting.double()),
                none => *none = Some(Meeting::new(meter.memory())?),
            }
        }
        Ok(())
    }

    /// Drops the largest lane, and the one that ran out of memory, which is in no state to go on.
    fn shed_memory(&self, starved: usize) {
        let largest = lock(&self.schedule).largest().filter(|&largest| largest != starved);
        largest.into_iter().chain([starved]).for_each(|place| self.drop_lane(place));
        lock(&self.schedule).note_starvation(starved);
    }

    fn drop_lane(&self, place: usize) {
        *lock(&self.lanes[place]) = None;
        lock(&self.schedule).restart(place);
    }
}
