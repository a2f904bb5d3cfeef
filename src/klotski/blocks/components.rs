//! The distance from solved of every position that can be reached from those that were asked about.
//!
//! Every move can be taken back, so positions fall into components, and the solved positions that
//! matter to one are in it. Listing all that there are could take far longer, as in Rush Hour. So
//! one component at a time is listed outwards from a question, and then searched from its goals.

use super::actions::{Action, ActionGenerator};
use super::board::BlockBoard;
use crate::search::control::{Meter, Work};
use crate::search::memory::{Arena, Memory};
use crate::search::oracle::Bounds;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::search::rows::RowSet;
use crate::search::store::NodeId;

const UNSEEN: Cost = Cost::MAX;

pub struct Components {
    /// The first `finished` are of whole components, and the rest of the one in hand.
    states: RowSet,
    finished: usize,
    /// The states before this one have had their neighbours listed.
    listed: usize,
    distances: Arena<Cost>,
    /// Those in hand that have a distance, nearest first. The first `spread` have passed it on.
    queue: Arena<NodeId>,
    spread: usize,
}

impl Components {
    pub fn new(memory: &Memory, words: usize) -> Self {
        let (distances, queue) = (Arena::new(memory), Arena::new(memory));
        let states = RowSet::new(memory, words);
        Self { states, finished: 0, listed: 0, distances, queue, spread: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.distances.bytes() + self.queue.bytes()
    }

    #[inline]
    pub fn look_up(&self, state: &[u64]) -> Option<Bounds> {
        let id = self.states.find(state)?.index();
        match *self.distances.get(id)? {
            UNSEEN => (id < self.finished).then_some(Bounds::LOST),
            distance => Some(Bounds::exactly(distance)),
        }
    }

    /// Goes on with the component in hand for about `work`, or else begins that of `state`.
    /// A failure loses nothing.
    pub fn grow(
        &mut self,
        board: &BlockBoard,
        state: &[u64],
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.finished == self.states.len() {
            self.states.add(state)?;
        }
        let (mut generator, end) = (
            ActionGenerator::new(&board.geometry, board.metric),
            meter.spent().saturating_add(work),
        );
        let (mut position, mut own, mut next) =
            (vec![0; board.slots()], state.to_vec(), state.to_vec());
        while meter.spent() < end {
            let is_listing = self.listed < self.states.len();
            let id = match self.queue.get(self.spread) {
                _ if is_listing => NodeId(self.listed as u32),
                Some(&id) => id,
                None => {
                    (self.finished, self.spread) = (self.states.len(), 0);
                    self.queue = Arena::new(meter.memory());
                    break;
                }
            };
            own.copy_from_slice(&self.states[id]);
            board.packing.unpack_from(&own, &mut position);
            if self.distances.len() == id.index() {
                self.distances.push(UNSEEN)?;
            }
            if is_listing && board.is_solved(|slot| position[slot]) {
                self.reach(id, 0)?;
            }
            generator.find_actions(&position);
            for &Action { slot, to } in &generator.actions {
                next.iter_mut().zip(&own).for_each(|(new, old)| *new = *old);
                board.packing.move_in(&mut next, &position, slot, to);
                match self.states.find(&next) {
                    Some(_) if is_listing => {}
                    Some(next) => self.reach(next, self.distances[id.index()] + 1)?,
                    None => drop(self.states.add(&next)?),
                }
            }
            *(if is_listing { &mut self.listed } else { &mut self.spread }) += 1;
            meter.spend(
                (10 * position.len() + (30 + 5 * own.len()) * generator.actions.len()) as Work,
            )?;
        }
        Ok(())
    }

    fn reach(&mut self, id: NodeId, distance: Cost) -> Result<(), Stop> {
        if self.distances[id.index()] == UNSEEN {
            self.queue.push(id)?;
            self.distances[id.index()] = distance;
        }
        Ok(())
    }
}
