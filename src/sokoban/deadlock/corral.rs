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

use ahash::{HashMap, HashSet};

use super::filter::{Corral, DeadlockTables};
use crate::search::control::Meter;
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Dead,
    Alive,
    /// The search was cut short. The more often the question comes up, the longer the next is.
    Open {
        asked: u32,
    },
}

pub struct CorralProofs<const N: usize> {
    answers: HashMap<Corral<N>, Answer>,
    lease: Lease,
    seen: HashSet<(Position<N>, bool)>,
    queue: VecDeque<Node<N>>,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    boxes: Bits<N>,
    reach: Bits<N>,
    /// Whether the corral has goals that neither a box nor the player has got to.
    goals_shut_in: bool,
}

impl<const N: usize> CorralProofs<N> {
    const MOST_ANSWERS: usize = 1 << 18;

    pub fn new(memory: &Memory) -> Self {
        let lease = memory.empty_lease();
        Self {
            answers: HashMap::default(),
            lease,
            seen: HashSet::default(),
            queue: VecDeque::new(),
        }
    }

    /// Tries each corral whose fence meets `near`, then together with those that share its fence
    /// and the boxes that back it up.
    pub fn is_deadlock(
        &mut self,
        tables: &DeadlockTables<N>,
        position: &Position<N>,
        reach: &Bits<N>,
        frozen: &Bits<N>,
        near: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (board, boxes) = (tables.board, position.boxes);
        let (frame, shut) = (&board.frame, board.floor - boxes - *reach);
        let fence_of = |corral: &Bits<N>| frame.beside(corral) & boxes;
        let mut untried = frame.beside(&(*near & boxes)) & shut;
        while let Some(cell) = untried.first() {
            meter.spend(flood_work(N) / 2)?;
            let corral = frame.region(cell, &shut);
            let fence = fence_of(&corral);
            untried -= corral;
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
        tables: &DeadlockTables<N>,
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
        let asked = match self.answers.get_mut(&question) {
            None => 1,
            Some(Answer::Open { asked }) if (*asked + 1).is_power_of_two() => *asked + 1,
            Some(Answer::Open { asked }) => {
                *asked += 1;
                return Ok(false);
            }
            Some(answer) => return Ok(*answer == Answer::Dead),
        };
        if tables.dead_corrals().is_some_and(|dead| dead.contains(&question)) {
            self.remember(question, Answer::Dead);
            return Ok(true);
        }
        let nodes = asked.saturating_mul(tables.params.corral_nodes);
        let start = Node { boxes, reach, goals_shut_in: corral.meets(&board.goals) };
        let answer = match self.search(tables, start, corral, nodes, meter)? {
            None if nodes < tables.params.most_corral_nodes / N as u32 => Answer::Open { asked },
            answer => answer.unwrap_or(Answer::Alive),
        };
        self.remember(question, answer);
        // A proof that the first short search finds is as quick to repeat as to look up.
        if let Some(dead) = tables.dead_corrals().filter(|_| answer == Answer::Dead && asked > 1) {
            dead.insert(question);
        }
        Ok(answer == Answer::Dead)
    }

    /// A full cache is emptied, as every answer can be found again.
    fn remember(&mut self, question: Corral<N>, answer: Answer) {
        if self.answers.len() == self.answers.capacity() {
            let bytes = 4 * self.answers.len() * size_of::<(Corral<N>, Answer)>();
            if self.answers.len() >= Self::MOST_ANSWERS || self.lease.resize(bytes).is_err() {
                self.answers.clear();
            }
        }
        self.answers.insert(question, answer);
    }

    /// `None` if `nodes` expansions do not settle it.
    fn search(
        &mut self,
        tables: &DeadlockTables<N>,
        start: Node<N>,
        corral: &Bits<N>,
        nodes: u32,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stop> {
        let (board, filter) = (tables.board, tables.filter(Way::Push));
        let area = *corral | start.boxes;
        let goals_inside = *corral & board.goals;
        self.seen.clear();
        self.seen.shrink_to(1 << 9);
        self.queue.clear();
        self.queue.push_back(start);
        for _ in 0..nodes {
            let Some(node) = self.queue.pop_front() else {
                return Ok(Some(Answer::Dead));
            };
            let (older, reach_after) = (self.queue.len(), board.reach_after(&node.reach));
            for push in board.steps(Way::Push, &node.boxes, &node.reach).iter() {
                meter.spend(filter.work() + flood_work(N) / 2 + 40)?;
                let Some(mut next) = filter.after(&node.boxes, push) else {
                    continue;
                };
                let escaped = !area.has(board.destination(push));
                next.boxes = next.boxes & area;
                let (boxes, reach) = (next.boxes, reach_after(&next, board.destination(push)));
                let goals_shut_in = node.goals_shut_in && !goals_inside.meets(&(boxes | reach));
                let opened = corral.is_subset(&(boxes | reach));
                if opened || (boxes.is_subset(&board.goals) && !goals_shut_in) {
                    return Ok(Some(Answer::Alive));
                }
                let new = self.seen.insert((Position::within(boxes, &reach), goals_shut_in));
                let next = Node { boxes, reach, goals_shut_in };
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
