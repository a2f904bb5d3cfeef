//! Runs many lanes in turn, because no one search suits every level. Idle threads take lanes too.

pub mod lineup;
mod schedule;

use std::sync::{Arc, Mutex};

use self::lineup::Entrant;
pub use self::lineup::Lineup;
use self::schedule::{Effort, Schedule, Turn};
use super::deadlock::inspector::Inspector;
use super::lanes::{Event, Lane, Meeting, Post, Ticket, Workbench};
use super::position::{Position, Way};
use super::route::Router;
use super::tables::Tables;
use crate::grid::Direction;
use crate::search::control::{Meter, Progress, Work};
use crate::search::memory::Memory;
use crate::search::outcome::{Counts, Stop};
use crate::search::relay::{self, Runner, lock};

pub enum Answer {
    Solved(Vec<Direction>),
    Unsolvable,
}

pub struct Portfolio<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    /// Each entrant's lane, from its first turn until it is dropped.
    lanes: Vec<Mutex<Option<Box<dyn Lane<'a, N> + 'a>>>>,
    schedule: Mutex<Schedule>,
    meeting: Mutex<Option<Arc<Meeting>>>,
    /// The inspectors that no thread is using, kept for what they have learned.
    inspectors: Mutex<Vec<Inspector<'a, N>>>,
    winner: Mutex<Option<&'static str>>,
}

impl<'a, const N: usize> Portfolio<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>) -> Self {
        Self::with_entrants(tables, Lineup::All.entrants(tables.board))
    }

    pub fn with_entrants(tables: &'a Tables<'a, N>, entrants: Vec<Entrant>) -> Self {
        Self {
            tables,
            lanes: entrants.iter().map(|_| Mutex::new(None)).collect(),
            schedule: Mutex::new(Schedule::new(entrants)),
            meeting: Mutex::default(),
            inspectors: Mutex::default(),
            winner: Mutex::default(),
        }
    }

    pub fn counts(&self) -> Counts {
        lock(&self.schedule).total().counts
    }

    /// The name of the lane that gave the answer.
    pub fn winner(&self) -> Option<&'static str> {
        *lock(&self.winner)
    }

    /// Runs lanes until there is an answer or some thread has spent `work`.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let turns = |runner: &mut Runner, meter: &mut Meter| self.take_turns(work, runner, meter);
        let results = relay::run(meter, self.lanes.len().saturating_sub(1), &turns);
        // An answer beats a limit, and a limit beats nothing.
        let merit = |result: &Result<_, _>| (matches!(result, Ok(Some(_))), result.is_err());
        results.into_iter().max_by_key(merit).expect("this thread has a result")
    }

    /// Runs lanes until there is an answer.
    pub fn finish(&mut self, meter: &mut Meter) -> Result<Answer, Stop> {
        self.advance(Work::MAX, meter)?.ok_or(Stop::GaveUp)
    }

    /// One thread's loop.
    fn take_turns(
        &self,
        work: Work,
        runner: &mut Runner,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let kept = lock(&self.inspectors).pop();
        let mut inspector = kept.unwrap_or_else(|| Inspector::new(self.tables, meter.memory()));
        let (until, mut result) = (meter.spent().saturating_add(work), Ok(None));
        while matches!(result, Ok(None)) && meter.spent() < until && runner.goes_on(meter) {
            let turn = lock(&self.schedule).next_turn();
            result = turn.and_then(|turn| match turn {
                Some(turn) => self.take_turn(&turn, &mut inspector, runner, meter),
                None => relay::wait(meter).map(|()| None),
            });
            let expanded = self.counts().expanded;
            meter.control().report(Progress { expanded, ..Progress::default() });
        }
        lock(&self.inspectors).push(inspector);
        result
    }

    fn take_turn(
        &self,
        turn: &Turn,
        inspector: &mut Inspector<'a, N>,
        runner: &Runner,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let (meeting, mut answer) = (self.meeting(meter.memory())?, None);
        match self.run_lane(turn, &mut Workbench { meter, inspector, meeting: &meeting }, runner) {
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
        bench: &mut Workbench<'_, '_, 'a, N>,
        runner: &Runner,
    ) -> Result<Option<Event<N>>, Stop> {
        let (began, post) = (bench.meter.spent(), Post::of_lane(turn.place));
        let mut slot = lock(&self.lanes[turn.place]);
        let lane = match &mut *slot {
            Some(lane) => lane,
            None => {
                slot.insert(turn.entrant.start(self.tables, post, turn.restarts, bench.meter)?)
            }
        };
        let mut event = Ok(None);
        while matches!(event, Ok(None))
            && bench.meter.spent() < began + turn.work
            && !runner.is_over()
        {
            event = lane.step(bench);
        }
        let effort = Effort {
            work: bench.meter.spent() - began,
            counts: lane.counts(),
            bytes: lane.bytes(),
        };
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

    /// The table for one turn. It grows with the lanes, as long as there is memory to spare. A
    /// thread in mid-turn keeps the old one, which loses a few hints but holds nobody up.
    fn meeting(&self, memory: &Memory) -> Result<Arc<Meeting>, Stop> {
        let lanes_bytes = lock(&self.schedule).total().bytes;
        // It grows quickly while it is small, and then stays a fraction of the lanes.
        let wanted = (lanes_bytes / 2).min(1 << 21).max(lanes_bytes / 24).min(1 << 26);
        let wanted = wanted.min(memory.limit() / 64);
        let mut newest = lock(&self.meeting);
        let meeting = match newest.take() {
            None => Arc::new(Meeting::new(memory)?),
            Some(old) if 2 * old.capacity() <= wanted => old.doubled(memory).map_or(old, Arc::new),
            Some(old) => old,
        };
        Ok(newest.insert(meeting).clone())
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
