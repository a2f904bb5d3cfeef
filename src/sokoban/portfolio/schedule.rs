//! Whose turn it is. Turns are measured in counted work, so one thread always takes the same ones.

use super::lineup::Entrant;
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::{Counts, Stop};

pub struct Schedule {
    standings: Vec<Standing>,
    /// Whether some lane has been given up for want of memory.
    starved: bool,
}

struct Standing {
    entrant: Entrant,
    running: bool,
    finished: bool,
    restarts: u64,
    /// In all the lane's earlier runs, and in its present one.
    earlier: Effort,
    present: Effort,
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub work: Work,
    pub counts: Counts,
    pub bytes: usize,
}

pub struct Turn {
    pub place: usize,
    pub entrant: Entrant,
    pub restarts: u64,
    pub work: Work,
}

impl Standing {
    fn spent(&self) -> Work {
        self.earlier.work + self.present.work
    }
}

impl Schedule {
    const SHORTEST_TURN: Work = MILLISECOND / 2;
    const LONGEST_TURN: Work = 8 * MILLISECOND;

    pub fn new(entrants: Vec<Entrant>) -> Self {
        let (earlier, present) = Default::default();
        let standing = |entrant| Standing {
            entrant,
            running: false,
            finished: false,
            restarts: 0,
            earlier,
            present,
        };
        Self { standings: entrants.into_iter().map(standing).collect(), starved: false }
    }

    /// Hands out the lane that is furthest behind its share. There is none while other threads have
    /// all those whose delay is over. Nobody else gets it until it is released.
    pub fn next_turn(&mut self) -> Result<Option<Turn>, Stop> {
        let unfinished = self.standings.iter().filter(|standing| !standing.finished);
        let Some(now) = unfinished.map(|it| it.entrant.due(it.spent())).min() else {
            return Err(if self.starved { Stop::Memory } else { Stop::GaveUp });
        };
        // An idle thread respects a head start too: the answer would have to wait for its step.
        let is_ready = |it: &Standing| !it.running && !it.finished && it.entrant.delay <= now;
        let idle = self.standings.iter_mut().enumerate().filter(|(_, it)| is_ready(it));
        Ok(idle.min_by_key(|(_, it)| it.entrant.due(it.spent())).map(|(place, standing)| {
            standing.running = true;
            let work = (standing.spent() / 8).clamp(Self::SHORTEST_TURN, Self::LONGEST_TURN);
            Turn { place, entrant: standing.entrant, restarts: standing.restarts, work }
        }))
    }

    /// Notes the work of a turn, with the lane's counts and size after it.
    pub fn record(&mut self, place: usize, turn: Effort) {
        let present = &mut self.standings[place].present;
        *present = Effort { work: present.work + turn.work.max(1), ..turn };
    }

    pub fn release(&mut self, place: usize) {
        self.standings[place].running = false;
    }

    pub fn is_stale(&self, place: usize) -> bool {
        let Standing { entrant, earlier, present, .. } = &self.standings[place];
        entrant.is_stale(earlier.work, present.work)
    }

    /// Notes that a lane has been dropped. Its next turn starts it afresh.
    pub fn restart(&mut self, place: usize) {
        let standing = &mut self.standings[place];
        let ended = std::mem::take(&mut standing.present);
        standing.earlier.work += ended.work;
        standing.earlier.counts += ended.counts;
        standing.restarts += 1;
    }

    pub fn finish(&mut self, place: usize) {
        self.standings[place].finished = true;
    }

    /// Gives up on a lane that keeps running out of memory before it has got anywhere.
    pub fn note_starvation(&mut self, place: usize) {
        const FAIR_TRIES: u64 = 16;
        let standing = &mut self.standings[place];
        if standing.restarts >= FAIR_TRIES && standing.spent() < standing.restarts * MILLISECOND {
            (standing.finished, self.starved) = (true, true);
        }
    }

    pub fn largest(&self) -> Option<usize> {
        (0..self.standings.len()).max_by_key(|&place| self.standings[place].present.bytes)
    }

    /// The effort of all the lanes, on all threads.
    pub fn total(&self) -> Effort {
        let mut total = Effort::default();
        for effort in self.standings.iter().flat_map(|it| [it.earlier, it.present]) {
            total.work += effort.work;
            total.counts += effort.counts;
            total.bytes += effort.bytes;
        }
        total
    }
}
