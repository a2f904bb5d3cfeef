//! What a lane is: a search that runs a step at a time, so that many can share a thread.

use std::sync::OnceLock;

use super::hotspots::Hotspots;
use super::meeting::{MeetingTable, NodeRef, SearchId};
use super::params::Params;
use crate::grid::Direction;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::portfolio::LaneId;
use crate::search::scheduler::Share;
use crate::sokoban::board::Board;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::deadlock::detector::DeadlockDetector;
use crate::sokoban::optimize;
use crate::sokoban::tables::Tables;

/// What all the lanes of a level share.
pub struct LaneTables<'a, const N: usize> {
    pub tables: Tables<'a, N>,
    pub params: &'a Params,
    pub optimize_params: &'a optimize::Params,
    hotspots: OnceLock<Hotspots<N>>,
}

impl<'a, const N: usize> LaneTables<'a, N> {
    pub fn new(
        tables: Tables<'a, N>,
        params: &'a Params,
        optimize_params: &'a optimize::Params,
    ) -> Self {
        Self { tables, params, optimize_params, hotspots: OnceLock::new() }
    }

    pub fn for_part<'b>(&self, board: &'b Board<N>) -> LaneTables<'b, N>
    where
        'a: 'b,
    {
        LaneTables::new(self.tables.for_board(board), self.params, self.optimize_params)
    }

    pub fn hotspots(&self, meter: &mut Meter) -> Result<&Hotspots<N>, Stop> {
        if let Some(hotspots) = self.hotspots.get() {
            return Ok(hotspots);
        }
        let hotspots = Hotspots::new(self.tables.board, meter)?;
        Ok(self.hotspots.get_or_init(|| hotspots))
    }
}

/// What a lane borrows from the thread that runs it.
pub struct Context<'b, 'c, 'a, const N: usize> {
    pub meter: &'b mut Meter<'c>,
    pub detector: &'b mut DeadlockDetector<'a, N>,
    pub meeting: &'b MeetingTable,
    pub lane: LaneId,
}

impl<const N: usize> Context<'_, '_, '_, N> {
    /// An id for a search that replaces the lane's search `number`, which is 0 or 1.
    pub fn new_search(&self, number: usize) -> SearchId {
        self.meeting.new_search(self.lane, number)
    }
}

pub enum Event<const N: usize> {
    Solved(Vec<Direction>),
    /// A trail from a root of `way` to the far end, or to where another search seems to have been.
    Reached {
        way: Way,
        trail: Vec<Position<N>>,
        met: Option<NodeRef>,
    },
    /// Nothing is left to try. That is a `proof` if the search was complete and its pruning sound.
    Exhausted {
        proof: bool,
    },
}

/// A lane's best position so far.
pub struct Best<const N: usize> {
    pub position: Position<N>,
    /// Its node, in a lane that keeps them.
    pub node: Option<NodeRef>,
    /// Its features, as text for the trace.
    pub features: String,
}

pub trait Lane<'a, const N: usize>: Send {
    fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop>;

    /// The positions from a root to a node of this lane. The reference may be stale, in which case
    /// the trail is empty or leads somewhere else.
    fn trail(&self, node: NodeRef) -> Vec<Position<N>>;

    fn best(&self) -> Option<Best<N>>;

    fn counts(&self) -> Counts;

    fn bytes(&self) -> usize;
}

/// Gives, for each lane that pushes, the way to its best position.
pub type BestTrails<'a, const N: usize> = &'a dyn Fn() -> Vec<Vec<Position<N>>>;

/// A lane that cuts smaller levels from the real one, and solves each with a portfolio of its own.
/// It may miss a solution, so it proves nothing.
pub trait SublevelLane<const N: usize>: Send {
    /// Its name in results and traces.
    fn name(&self) -> &'static str;

    /// Its work relative to that of all the other lanes, and their head start.
    fn share_and_delay(&self) -> (Share, Work);

    /// One attempt, which cannot be paused.
    fn step(
        &mut self,
        best_trails: BestTrails<N>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop>;

    fn counts(&self) -> Counts;
}
