//! Runs many lanes in turn, because no one search suits every level.
//!
//! Turns are measured in counted work, so one thread gives the same answer every time. Any idle
//! threads take lanes too.

pub mod lineup;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, RwLock};

use self::lineup::Entrant;
pub use self::lineup::Lineup;
use super::deadlock::inspector::Inspector;
use super::lanes::{Event, Lane, Meeting, Post, Workbench};
use super::position::Way;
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
    entrants: Vec<Entrant>,
    /// Each entrant's lane, from its first turn until it ends or is dropped for its memory.
    lanes: Vec<Mutex<Option<Box<dyn Lane<'a, N> + 'a>>>>,
    standings: Mutex<Vec<Standing>>,
    meeting: RwLock<Option<Meeting>>,
    /// The inspectors that no thread is using, kept for what they have learned.
    inspectors: Mutex<Vec<Inspector<'a, N>>>,
    winner: Mutex<Option<&'static str>>,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    spent: Work,
    spent_before_restart: Work,
    running: bool,
    finished: bool,
    /// How many times the lane has been dropped. Each new start varies its choices.
    restarts: u64,
    counts: Counts,
    counts_before_restart: Counts,
    bytes: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}

impl<'a, const N: usize> Portfolio<'a, N> {
    const SHORTEST_TURN: Work = MILLISECOND / 2;
    const LONGEST_TURN: Work = 8 * MILLISECOND;
    /// Less work than this is not worth starting a thread for.
    const THREAD_WORK: Work = 4 * MILLISECOND;

    pub fn new(tables: &'a Tables<'a, N>) -> Self {
        Self::with_entrants(tables, Lineup::All.entrants(tables.board))
    }

    pub fn with_entrants(tables: &'a Tables<'a, N>, entrants: Vec<Entrant>) -> Self {
        Self {
            tables,
            lanes: entrants.iter().map(|_| Mutex::new(None)).collect(),
            standings: Mutex::new(vec![Standing::default(); entrants.len()]),
            entrants,
            meeting: RwLock::new(None),
            inspectors: Mutex::default(),
            winner: Mutex::default(),
        }
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for standing in lock(&self.standings).iter() {
            counts += standing.counts;
            counts += standing.counts_before_restart;
        }
        counts
    }

    /// The work of all the lanes, on all threads.
    pub fn spent(&self) -> Work {
        lock(&self.standings).iter().map(|standing| standing.spent).sum()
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
                    && helpers.len() + 1 < self.entrants.len()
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
            result = match self.next_turn() {
                Ok(Some((place, work))) => self.take_turn(place, work, &mut inspector, over, meter),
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

    /// The lane that is furthest behind its share, and the length of its turn. There is none while
    /// other threads have them all.
    fn next_turn(&self) -> Result<Option<(usize, Work)>, Stop> {
        let mut standings = lock(&self.standings);
        if standings.iter().all(|standing| standing.finished) {
            let starved = standings.iter().any(|standing| standing.restarts > 1);
            return Err(if starved { Stop::Memory } else { Stop::GaveUp });
        }
        let idle =
            (0..standings.len()).filter(|&it| !standings[it].running && !standings[it].finished);
        let place = idle.min_by_key(|&place| self.entrants[place].due(standings[place].spent));
        Ok(place.map(|place| {
            standings[place].running = true;
            (place, (standings[place].spent / 8).clamp(Self::SHORTEST_TURN, Self::LONGEST_TURN))
        }))
    }

    fn take_turn(
        &self,
        place: usize,
        work: Work,
        inspector: &mut Inspector<'a, N>,
        over: &AtomicBool,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        self.size_meeting(meter)?;
        let began = meter.spent();
        let event = self.run_lane(place, work, inspector, over, meter);
        {
            let standing = &mut lock(&self.standings)[place];
            standing.spent += (meter.spent() - began).max(1);
            standing.running = false;
        }
        let answer = match event {
            Ok(None) => {
                let Standing { spent, spent_before_restart, .. } = lock(&self.standings)[place];
                if self.entrants[place].is_stale(spent, spent - spent_before_restart) {
                    self.drop_lane(place, false);
                }
                None
            }
            Ok(Some(Event::Solved(moves))) => Some(Answer::Solved(moves)),
            Ok(Some(Event::Exhausted { proof: true })) => Some(Answer::Unsolvable),
            Ok(Some(Event::Exhausted { proof: false })) => {
                self.drop_lane(place, true);
                None
            }
            Ok(Some(Event::Reached { way, mut trail, met })) => {
                if let Some(ticket) = met {
                    let lane = self.lanes.get(ticket.post.lane());
                    let theirs = lane.and_then(|lane| Some(lock(lane).as_ref()?.trail(ticket)));
                    trail.extend(theirs.into_iter().flatten().rev());
                }
                if way == Way::Pull {
                    trail.reverse();
                }
                let board = self.tables.board;
                let whole = trail[0] == board.root(Way::Push)
                    && trail[trail.len() - 1].boxes == board.goals;
                if whole {
                    Router::new(board).try_follow(&trail, meter)?.map(Answer::Solved)
                } else {
                    None
                }
            }
            Err(Stop::Memory) => {
                self.shed_memory(place);
                *inspector = Inspector::new(self.tables, meter.memory());
                None
            }
            Err(stop) => return Err(stop),
        };
        if answer.is_some() {
            lock(&self.winner).get_or_insert(self.entrants[place].name());
        }
        Ok(answer)
    }

    fn run_lane(
        &self,
        place: usize,
        work: Work,
        inspector: &mut Inspector<'a, N>,
        over: &AtomicBool,
        meter: &mut Meter,
    ) -> Result<Option<Event<N>>, Stop> {
        let until = meter.spent() + work;
        let meeting = self.meeting.read().expect("no holder panics");
        let mut slot = lock(&self.lanes[place]);
        let lane = match &mut *slot {
            Some(lane) => lane,
            None => {
                let restarts = lock(&self.standings)[place].restarts;
                slot.insert(self.entrants[place].start(
                    self.tables,
                    Post::of_lane(place),
                    restarts,
                    meter,
                )?)
            }
        };
        let mut bench = Workbench {
            meter,
            inspector,
            meeting: meeting.as_ref().expect("sized before each turn"),
        };
        let mut event = Ok(None);
        while matches!(event, Ok(None)) && bench.meter.spent() < until && !over.load(Relaxed) {
            event = lane.step(&mut bench);
        }
        let standing = &mut lock(&self.standings)[place];
        (standing.counts, standing.bytes) = (lane.counts(), lane.bytes());
        event
    }

    /// Lets the meeting table grow with the lanes, as long as there is memory to spare.
    fn size_meeting(&self, meter: &mut Meter) -> Result<(), Stop> {
        let lanes_bytes: usize = lock(&self.standings).iter().map(|standing| standing.bytes).sum();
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

    /// Drops the lane that ran out of memory, which may be in no state to go on, and the largest.
    fn shed_memory(&self, starved: usize) {
        const MOST_SMALL_RESTARTS: u64 = 16;
        let standings = lock(&self.standings).clone();
        let largest = (0..standings.len()).max_by_key(|&it| standings[it].bytes).unwrap_or(starved);
        let hopeless = standings[starved].restarts >= MOST_SMALL_RESTARTS
            && standings[starved].bytes < 1 << 18;
        self.drop_lane(starved, hopeless);
        if largest != starved {
            self.drop_lane(largest, false);
        }
    }

    fn drop_lane(&self, place: usize, for_good: bool) {
        *lock(&self.lanes[place]) = None;
        let standing = &mut lock(&self.standings)[place];
        standing.counts_before_restart += std::mem::take(&mut standing.counts);
        standing.finished |= for_good;
        standing.spent_before_restart = standing.spent;
        standing.restarts += 1;
        standing.bytes = 0;
    }
}
