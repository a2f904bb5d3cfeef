//! Runs searches in turn, from both sides, until the best solution meets the lower bound.
//!
//! Turns are measured in counted work, so one thread gives the same answer every time. Any idle
//! threads take turns too. When memory runs out, the hungriest searches leave and the rest go on.

use std::sync::Mutex;

use super::contender::{Contender, Report, Role};
use super::record::Record;
use crate::search::control::{Control, MILLISECOND, Meter, Progress, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::relay::{self, Runner, lock};
use crate::sokoban::position::Way;
use crate::sokoban::{Algorithm, Metric};

/// What a race is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A proof, by one exact engine or by `Auto`.
    Prove(Algorithm),
    /// A shorter solution. The race ends soon after the optimiser has nothing left to try.
    Shorten,
}

/// Starts the search for a role.
pub type Entry<'a, 'b> =
    &'b (dyn Fn(Role, &mut Meter) -> Result<Option<Box<dyn Contender + 'a>>, Stop> + Sync);

pub struct Race<'a, 'b> {
    purpose: Purpose,
    enter: Entry<'a, 'b>,
    record: Mutex<Record>,
    places: Mutex<Vec<Place<'a>>>,
}

struct Place<'a> {
    role: Role,
    /// How many times less work it gets than the most favoured.
    rarity: Work,
    /// The place with the least goes next.
    due: Work,
    spent: Work,
    contender: Option<Box<dyn Contender + 'a>>,
    running: bool,
    report: Report,
    earlier_counts: Counts,
    /// The best length when its last turn ended.
    last_seen: Option<Cost>,
    /// How often it has run out of memory.
    starved: u32,
}

impl Place<'_> {
    /// An engine whose own bound is far behind is unlikely to be the one that finishes. Bidirectional
    /// search raises its bound the most steadily, so it is likely to once it has nearly caught up.
    fn handicap(&self, report: &Report, lower_bound: Cost) -> Work {
        match report.bound {
            // A limit should leave a solution, and the search for one leaves as soon as there is any.
            _ if self.role == Role::Find => 1,
            Some(own) if 2 * own < lower_bound && self.spent > HEAD_START => 8,
            Some(own) if self.role == HUNGRY[0] && 4 * own >= 3 * lower_bound => 1,
            _ => 2,
        }
    }
}

/// Those that hold the most memory for what they achieve, first to leave first.
const HUNGRY: [Role; 3] = [
    Role::Prove(Algorithm::Bidirectional, Way::Push),
    Role::Prove(Algorithm::AStar, Way::Pull),
    Role::Prove(Algorithm::AStar, Way::Push),
];

/// Most small levels are over in this much work, before any table would have paid.
const HEAD_START: Work = 3 * MILLISECOND;
/// The optimiser can run dry at once on a small level, which an exact search would soon settle.
const LEAST_SHORTENING: Work = 50 * MILLISECOND;

impl<'a, 'b> Race<'a, 'b> {
    pub fn new(purpose: Purpose, metric: Metric, record: Record, enter: Entry<'a, 'b>) -> Self {
        use Role::*;
        let [bidirectional, pulling, pushing] = HUNGRY;
        let lineup: &[(Role, Work)] = match (purpose, metric) {
            (Purpose::Shorten, Metric::Moves) => &[(Shorten, 1), (bidirectional, 4)],
            (Purpose::Shorten, Metric::Pushes) => &[(Shorten, 1), (Lift(Way::Push), 8), (Pack, 4)],
            (Purpose::Prove(Algorithm::Auto | Algorithm::Fess), Metric::Moves) => {
                &[(bidirectional, 1), (pushing, 2), (Find, 1), (Shorten, 8)]
            }
            (Purpose::Prove(Algorithm::Auto | Algorithm::Fess), Metric::Pushes) => &[
                (bidirectional, 1),
                (Lift(Way::Push), 1),
                (Pack, 2),
                (Lift(Way::Pull), 4),
                (pushing, 2),
                (pulling, 2),
                (Find, 1),
                (Shorten, 3),
            ],
            (Purpose::Prove(engine), _) => &[(Prove(engine, Way::Push), 1)],
        };
        let place = |(number, &(role, rarity)): (usize, &(Role, Work))| Place {
            role,
            rarity,
            due: if number == 0 { 0 } else { HEAD_START },
            spent: 0,
            contender: None,
            running: false,
            report: Report::default(),
            earlier_counts: Counts::default(),
            last_seen: None,
            starved: 0,
        };
        let places = Mutex::new(lineup.iter().enumerate().map(place).collect());
        Self { purpose, enter, record: Mutex::new(record), places }
    }

    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for place in lock(&self.places).iter() {
            counts += place.report.counts;
            counts += place.earlier_counts;
        }
        counts
    }

    /// Frees the searches' memory, and keeps what they found.
    pub fn finish(self) -> Record {
        self.record.into_inner().expect("no holder panics")
    }

    /// The work of all the searches, on all threads.
    pub fn spent(&self) -> Work {
        lock(&self.places).iter().map(|place| place.spent).sum()
    }

    /// The engine that finished, if one did.
    pub fn winner(&self) -> Option<&'static str> {
        let places = lock(&self.places);
        let proved = |place: &&Place| matches!(place.role, Role::Prove(..)) && place.starved == 0;
        places
            .iter()
            .filter(proved)
            .find(|place| place.report.finished)
            .map(|place| place.role.name())
    }

    /// Runs until the record is settled, or the purpose is otherwise served, or a limit is reached.
    pub fn run(&self, control: &Control) -> Result<(), Stop> {
        let others = lock(&self.places).len() - 1;
        let turns = |runner: &mut Runner, meter: &mut Meter| self.take_turns(runner, meter);
        let results = relay::run(&mut control.meter(), others, &turns);
        if lock(&self.record).is_settled() { Ok(()) } else { results.into_iter().collect() }
    }

    /// One thread's loop.
    fn take_turns(&self, runner: &mut Runner, meter: &mut Meter) -> Result<(), Stop> {
        while !lock(&self.record).is_settled() && runner.goes_on(meter) && self.take_turn(meter)? {
            let (expanded, record) = (self.counts().expanded, lock(&self.record));
            let (lower_bound, best) = (Some(record.lower_bound), record.upper_bound());
            drop(record);
            meter.control().report(Progress { expanded, lower_bound, best });
        }
        Ok(())
    }

    /// Gives a turn to the search that is furthest behind its share. `false` ends the race.
    fn take_turn(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let (best, mut places) = (lock(&self.record).upper_bound(), lock(&self.places));
        let spent: Work = places.iter().map(|place| place.spent).sum();
        let now = places.iter().filter(|place| !place.report.finished).map(|place| place.due).min();
        for place in
            places.iter_mut().filter(|place| place.role == Role::Shorten && place.report.finished)
        {
            if place.last_seen != best {
                (place.report.finished, place.due) = (false, now.unwrap_or(0));
            } else if self.purpose == Purpose::Shorten && spent >= LEAST_SHORTENING {
                return Ok(false);
            }
        }
        let waiting =
            (0..places.len()).filter(|&it| !places[it].running && !places[it].report.finished);
        let Some(number) = waiting.min_by_key(|&number| places[number].due) else {
            if places.iter().all(|place| place.report.finished) {
                return Err(Stop::Memory);
            }
            drop(places);
            return relay::wait(meter).map(|()| true);
        };
        let place = &mut places[number];
        let work = (place.spent / 16).clamp(MILLISECOND / 2, 8 * MILLISECOND);
        let (role, mut contender, began) = (place.role, place.contender.take(), meter.spent());
        place.running = true;
        drop(places);

        let report = (|| {
            if contender.is_none() {
                contender = (self.enter)(role, meter)?;
            }
            let unneeded = Ok(Report { finished: true, ..Report::default() });
            contender.as_mut().map_or(unneeded, |it| it.take_turn(work, &self.record, meter))
        })();

        let (lower_bound, places) = (lock(&self.record).lower_bound, &mut lock(&self.places));
        let (place, spent) = (&mut places[number], (meter.spent() - began).max(1));
        (place.running, place.last_seen) = (false, best);
        place.spent += spent;
        match report {
            Ok(report) => {
                place.due += spent * place.rarity * place.handicap(&report, lower_bound);
                place.contender = contender.filter(|_| !report.finished || role == Role::Shorten);
                place.report = report;
            }
            Err(Stop::GaveUp) => place.report.finished = true,
            Err(Stop::Memory) => {
                place.due += MILLISECOND;
                shed_memory(places, number);
            }
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }
}

/// The search that ran out has been dropped. Unless it was a hungry one, it starts again, and a
/// hungry one leaves to make room. Forward A* leaves its place to IDA*, whose memory is bounded.
fn shed_memory(places: &mut [Place], starved: usize) {
    const MOST_RESTARTS: u32 = 8;
    let alone = places.len() == 1;
    let is_idle = |place: &Place, role| place.role == role && place.contender.is_some();
    let other =
        HUNGRY.iter().find_map(|&role| places.iter().position(|place| is_idle(place, role)));
    let other = other.filter(|_| !HUNGRY.contains(&places[starved].role));
    for number in [starved].into_iter().chain(other) {
        let place = &mut places[number];
        place.earlier_counts += std::mem::take(&mut place.report).counts;
        place.contender = None;
        place.starved += 1;
        if place.role == Role::Prove(Algorithm::AStar, Way::Push) && !alone {
            place.role = Role::Prove(Algorithm::Ida, Way::Push);
        } else {
            place.report.finished =
                alone || HUNGRY.contains(&place.role) || place.starved > MOST_RESTARTS;
        }
    }
}
