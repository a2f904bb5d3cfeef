//! When the lanes of the default search are woken, copied and restarted. It knows no board.

use super::lane_config::LaneConfig;
use super::meeting::MOST_LANES;
use super::params::Params;
use crate::search::control::{MILLISECOND, Work};
use crate::search::portfolio::{LaneId, Portfolio, Tally};
use crate::search::scheduler::Share;

/// What each copy of a lane adds to its variant.
const COPY_STRIDE: u64 = 1009;
/// A lane is dropped after this many restarts, if each ran out of memory almost at once.
const MOST_STARVED_RESTARTS: u64 = 16;

pub type Schedule<'a> = Portfolio<LaneState<'a>>;

#[derive(Clone, Copy)]
pub enum LaneState<'a> {
    /// A search of the level itself, with the memory that it held after its last slice.
    Direct { config: LaneConfig<'a>, bytes: usize },
    /// A lane that solves sublevels, with its share relative to all the direct lanes together.
    /// It sleeps until they have done `due` work.
    Sublevel { share: Share, due: Work },
}

impl<'a> LaneState<'a> {
    pub fn config(&self) -> Option<LaneConfig<'a>> {
        match *self {
            Self::Direct { config, .. } => Some(config),
            Self::Sublevel { .. } => None,
        }
    }

    pub fn bytes(&self) -> usize {
        match *self {
            Self::Direct { bytes, .. } => bytes,
            Self::Sublevel { .. } => 0,
        }
    }
}

pub fn add_direct<'a>(schedule: &mut Schedule<'a>, config: LaneConfig<'a>) {
    schedule.add(LaneState::Direct { config, bytes: 0 }, config.delay);
}

pub fn direct_lanes<'a>(schedule: &Schedule<'a>) -> Vec<(LaneId, LaneConfig<'a>)> {
    schedule.ids().filter_map(|id| Some((id, schedule[id].lane.config()?))).collect()
}

pub fn direct_work(schedule: &Schedule) -> Work {
    schedule.accounts().filter(|it| it.lane.config().is_some()).map(|it| it.tally.work).sum()
}

/// A sublevel lane that is woken runs next, since it comes first in the portfolio.
pub fn wake_sublevel_lanes(schedule: &mut Schedule) {
    let work = direct_work(schedule);
    for id in schedule.ids() {
        if matches!(schedule[id].lane, LaneState::Sublevel { due, .. } if due <= work) {
            schedule.wake(id);
        }
    }
}

/// Adds a copy, with other variants, of a lane that has begun. Says whether there was one to copy.
pub fn add_copy(schedule: &mut Schedule, params: &Params) -> bool {
    let begun = schedule.accounts().filter(|it| it.tally.work > 0).flat_map(|it| it.lane.config());
    let named = |name: &String| begun.clone().find(|it| it.lane.name == *name);
    let originals: Vec<_> = params.copied_lanes.iter().filter_map(named).collect();
    drop(begun);
    let count = schedule.ids().len();
    if originals.is_empty() || count == MOST_LANES {
        return false;
    }
    let offset = COPY_STRIDE * count as u64;
    add_direct(schedule, LaneConfig { offset, delay: 0, ..originals[count % originals.len()] });
    true
}

/// Whether a lane's present run has used up its patience. That grows with its earlier runs.
pub fn should_restart(config: &LaneConfig, tally: &Tally, params: &Params) -> bool {
    let earned = (tally.work - tally.run_work) / params.restart_divisor;
    config.patience.is_some_and(|patience| tally.run_work > patience + earned)
}

/// Whether a lane keeps running out of memory before it has got anywhere.
pub fn is_starving(tally: &Tally) -> bool {
    tally.restarts >= MOST_STARVED_RESTARTS && tally.work < tally.restarts * MILLISECOND
}

/// A line of the trace. `features` are those of the best position of the present run.
pub fn describe(schedule: &Schedule, id: LaneId, event: &str, features: Option<&str>) -> String {
    let (state, tally) = (schedule[id].lane, schedule[id].tally);
    let config = state.config().expect("only direct lanes are described");
    format!(
        "{} ({}, variant {}) {event}: work {}, expanded {}, restarts {}, memory {}{}",
        config.lane.kind.name(),
        config.lane.name,
        config.variant(tally.restarts).0,
        tally.work,
        tally.counts().expanded,
        tally.restarts,
        state.bytes(),
        features.map_or(String::new(), |features| format!("; best: {features}")),
    )
}
