//! The fast searches. Each is a *lane*: it runs a step at a time, so that many can share a thread.

mod claims;
pub mod greedy;
pub mod meeting;
mod novelty;
pub mod porter;
pub mod scouted;

pub use meeting::{Meeting, Post, Ticket};

use super::deadlock::inspector::Inspector;
use super::position::{Position, Way};
use crate::grid::Direction;
use crate::search::control::Meter;
use crate::search::outcome::{Counts, Stop};

/// What the thread that runs a lane lends it.
pub struct Workbench<'b, 'c, 'a, const N: usize> {
    pub meter: &'b mut Meter<'c>,
    pub inspector: &'b mut Inspector<'a, N>,
    pub meeting: &'b Meeting,
}

pub enum Event<const N: usize> {
    Solved(Vec<Direction>),
    /// A trail from a root of `way` to the far end, or to where another search seems to have been.
    Reached {
        way: Way,
        trail: Vec<Position<N>>,
        met: Option<Ticket>,
    },
    /// Nothing is left to try. That is a `proof` if the search was complete and its pruning sound.
    Exhausted {
        proof: bool,
    },
}

pub trait Lane<'a, const N: usize>: Send {
    fn step(&mut self, bench: &mut Workbench<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop>;

    /// The positions from a root to the node on a ticket of this lane. The ticket may be stale, in
    /// which case the trail is empty or leads somewhere else.
    fn trail(&self, ticket: Ticket) -> Vec<Position<N>>;

    fn counts(&self) -> Counts;

    fn bytes(&self) -> usize;
}
