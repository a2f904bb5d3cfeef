//! Proofs that a corral, a free area that the player cannot reach, can never be put right.
//!
//! ```text
//! #####
//! #xx$      Either push leaves the corral `x` shut and a box stuck off a goal,
//! #$$       whatever the other boxes do.
//!    @
//! ```
//!
//! Only the boxes round the corral are kept, and that small position is searched. A box that gets
//! clear of the area is taken to have found a goal. Both only make things easier, so a search that
//! runs dry is a proof.

use std::collections::VecDeque;

use ahash::{AHashMap, AHashSet};

use crate::search::control::Meter;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;
use crate::sokoban::bits::Bits;
use crate::sokoban::frame::flood_work;
use crate::sokoban::position::{Position, Way};
use crate::sokoban::tables::Tables;

/// The boxes that are kept, with the player's region among them, and the corral in question.
type Question<const N: usize> = (Position<N>, Bits<N>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Dead,
    Alive,
    /// The search was cut short. The more often the question comes up, the longer the next is.
    Open {
        asked: u32,
    },
}

pub struct CorralProofs<const N: usize> {
    verdicts: AHashMap<Question<N>, Verdict>,
    lease: Lease,
    seen: AHashSet<(Position<N>, bool)>,
    queue: VecDeque<Attempt<N>>,
}

#[derive(Clone, Copy)]
struct Attempt<const N: usize> {
    boxes: Bits<N>,
    reach: Bits<N>,
    /// Whether the corral has goals that neither a box nor the player has got to.
    goals_shut_in: bool,
}

impl<const N: usize> CorralProofs<N> {
    const MOST_VERDICTS: usize = 1 << 18;
    const MOST_NODES: u32 = (1 << 16) / N as u32;

    pub fn new(memory: &Memory) -> Self {
        let lease = memory.empty_lease();
        Self { verdicts: AHashMap::new(), lease, seen: AHashSet::new(), queue: VecDeque::new() }
    }

    /// Tries each corral whose fence meets `near`, then together with those that share its fence
    /// and the boxes that back it up.
    pub fn is_deadlock(
        &mut self,
        tables: &Tables<N>,
        position: &Position<N>,
        reach: &Bits<N>,
        frozen: &Bits<N>,
        near: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (board, boxes) = (tables.board, position.boxes);
        let (frame, shut) = (&board.frame, board.floor - boxes - *reach);
        let fence_of = |corral: &Bits<N>| frame.beside(corral) & boxes;
        for corral in frame.regions(shut) {
            meter.spend(flood_work(N) / 2)?;
            let fence = fence_of(&corral);
            if !fence.meets(near) {
                continue;
            }
            if self.ask(tables, fence | *frozen, reach, &corral, meter)? {
                return Ok(true);
            }
            let joined = frame.flood(frame.beside(&fence) & shut, &shut);
            let wider = fence_of(&joined) | fence_of(&(fence_of(&joined) - *frozen));
            if !wider.is_subset(&(fence | *frozen))
                && self.ask(tables, wider | *frozen, reach, &joined, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn ask(
        &mut self,
        tables: &Tables<N>,
        boxes: Bits<N>,
        reach: &Bits<N>,
        corral: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = tables.board;
        if boxes.is_subset(&board.goals) && !corral.meets(&board.goals) {
            return Ok(false);
        }
        meter.spend(flood_work(N) + 60)?;
        let reach = board.frame.flood(*reach, &(board.floor - boxes));
        let question = (Position::within(boxes, &reach), *corral);
        let asked = match self.verdicts.get_mut(&question) {
            None => 1,
            Some(Verdict::Open { asked }) if (*asked + 1).is_power_of_two() => *asked + 1,
            Some(Verdict::Open { asked }) => {
                *asked += 1;
                return Ok(false);
            }
            Some(verdict) => return Ok(*verdict == Verdict::Dead),
        };
        let nodes = asked.saturating_mul(4);
        let start = Attempt { boxes, reach, goals_shut_in: corral.meets(&board.goals) };
        let verdict = match self.search(tables, start, corral, nodes, meter)? {
            None if nodes < Self::MOST_NODES => Verdict::Open { asked },
            verdict => verdict.unwrap_or(Verdict::Alive),
        };
        self.remember(question, verdict);
        Ok(verdict == Verdict::Dead)
    }

    /// A full cache is emptied, as every verdict can be found again.
    fn remember(&mut self, question: Question<N>, verdict: Verdict) {
        if self.verdicts.len() == self.verdicts.capacity() {
            let bytes = 4 * self.verdicts.len() * size_of::<(Question<N>, Verdict)>();
            if self.verdicts.len() >= Self::MOST_VERDICTS || self.lease.resize(bytes).is_err() {
                self.verdicts.clear();
            }
        }
        self.verdicts.insert(question, verdict);
    }

    /// `None` if `nodes` expansions do not settle it.
    fn search(
        &mut self,
        tables: &Tables<N>,
        start: Attempt<N>,
        corral: &Bits<N>,
        nodes: u32,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        let (board, screen) = (tables.board, tables.screen(Way::Push));
        let area = *corral | start.boxes;
        let goals_inside = *corral & board.goals;
        self.seen.clear();
        self.seen.shrink_to(1 << 9);
        self.queue.clear();
        self.queue.push_back(start);
        for _ in 0..nodes {
            let Some(attempt) = self.queue.pop_front() else {
                return Ok(Some(Verdict::Dead));
            };
            let (older, reach_after) = (self.queue.len(), board.reach_after(&attempt.reach));
            for push in board.steps(Way::Push, &attempt.boxes, &attempt.reach).iter() {
                meter.spend(screen.work() + flood_work(N) / 2 + 40)?;
                let Some(mut next) = screen.after(&attempt.boxes, push) else {
                    continue;
                };
                let escaped = !area.has(board.destination(push));
                next.boxes = next.boxes & area;
                let (boxes, reach) = (next.boxes, reach_after(&next, board.destination(push)));
                let goals_shut_in = attempt.goals_shut_in && !goals_inside.meets(&(boxes | reach));
                let opened = corral.is_subset(&(boxes | reach));
                if opened || (boxes.is_subset(&board.goals) && !goals_shut_in) {
                    return Ok(Some(Verdict::Alive));
                }
                let new = self.seen.insert((Position::within(boxes, &reach), goals_shut_in));
                let next = Attempt { boxes, reach, goals_shut_in };
                if escaped && new {
                    // The same position less a box is easier than any other push can make it.
                    for dropped in self.queue.drain(older..) {
                        let position = Position::within(dropped.boxes, &dropped.reach);
                        self.seen.remove(&(position, dropped.goals_shut_in));
                    }
                    self.queue.push_front(next);
                    break;
                } else if new {
                    self.queue.push_back(next);
                }
            }
        }
        Ok(None)
    }
}
