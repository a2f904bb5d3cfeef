//! The lanes in which a scout searches from the far end, to give the main search something to
//! steer by: a packing plan where there is a goal room, and otherwise a loose position to aim at.
//!
//! Work goes in growing rounds. The scout gets the end of each, and whenever it has found something
//! better, the main search starts again with that.

use super::fess::aim::{Aim, Waypoint};
use super::fess::find_plan::{BOXES, FindPlan};
use super::fess::follow_plan::FollowPlan;
use super::fess::guide::Guide;
use super::fess::loosen::Loosen;
use super::fess::plan::{self, Plan};
use super::fess::search::Fess;
use super::lane::{Best, Context, Event, Lane, LaneTables};
use super::meeting::NodeRef;
use super::params::Ranking;
use crate::search::control::Work;
use crate::search::memory::Lease;
use crate::search::outcome::{Counts, Stop};
use crate::search::params::Variant;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Unpack the far end to get a plan, and follow it.
    Plan,
    /// Loosen the far end, and aim at it.
    Aim(Way),
}

impl Strategy {
    /// The way of the main search.
    fn way(self) -> Way {
        match self {
            Self::Plan => Way::Push,
            Self::Aim(way) => way,
        }
    }
}

/// The scout runs for the last quarter of each round.
const SCOUT_DIVISOR: Work = 4;
/// Each round ends at this many times the work before it.
const ROUND_GROWTH: Work = 4;

/// The searches of a lane, in the order of their ids.
const MAIN: usize = 0;
const SCOUT: usize = 1;

pub struct Scouted<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    strategy: Strategy,
    variant: Variant,
    /// The part of the variant that decides what the scout finds.
    scouting: Variant,
    searches: [Option<Fess<'a, N>>; 2],
    /// What the main search steers by: the stages of the plan, or the one position to aim at.
    waypoints: Vec<Bits<N>>,
    /// Pays for the waypoints, and for the copies that making a plan takes.
    lease: Lease,
    spent: Work,
    round_end: Work,
    /// A round does not end while the scout is making progress.
    grace_end: Work,
    retired: Counts,
}

impl<'a, const N: usize> Scouted<'a, N> {
    /// Each `variant` tends to give a different plan or waypoint.
    pub fn new(
        shared: &'a LaneTables<'a, N>,
        strategy: Strategy,
        variant: Variant,
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Result<Self, Stop> {
        let LaneTables { tables, params, .. } = shared;
        let (board, back) = (tables.board, strategy.way().reversed());
        let every = params.plan.new_plan_every;
        let scouting = match strategy {
            Strategy::Plan if variant.0.is_multiple_of(every) => Variant(variant.0 / every),
            Strategy::Plan => Variant(0),
            Strategy::Aim(_) => variant,
        };
        let (guide, weightings, round_end): (Box<dyn Guide<N>>, _, _) = match strategy {
            Strategy::Plan => {
                let guide = FindPlan::new(board, &params.plan, scouting, context.meter.memory())?;
                (Box::new(guide), &params.plan.weightings, params.plan.first_round)
            }
            _ => {
                let guide = Loosen::new(board, back, &params.aim, scouting);
                (Box::new(guide), &params.aim.loosening, params.aim.first_round)
            }
        };
        let scout = Fess::new(
            tables,
            back,
            context.new_search(SCOUT),
            guide,
            (scouting.pick(weightings), params.staging_for(board)),
            context.meter,
        )?;
        let (searches, waypoints, retired) = ([None, Some(scout)], Vec::new(), Counts::default());
        Ok(Self {
            shared,
            strategy,
            variant,
            scouting,
            searches,
            waypoints,
            lease: context.meter.memory().empty_lease(),
            spent: 0,
            round_end,
            grace_end: 0,
            retired,
        })
    }

    /// Starts the main search afresh if `trail`, the scout's best, gives other waypoints.
    fn restart_main(
        &mut self,
        trail: &[Position<N>],
        context: &mut Context<'_, '_, 'a, N>,
    ) -> Result<(), Stop> {
        let (LaneTables { tables, params, .. }, way, variant) =
            (self.shared, self.strategy.way(), self.variant);
        self.lease.resize(4 * size_of_val(trail))?;
        let waypoints = match (self.strategy, trail.last()) {
            (_, None) => vec![*tables.board.targets(way)],
            (Strategy::Plan, _) => plan::stages_of(trail),
            (Strategy::Aim(_), Some(loosest)) => vec![loosest.boxes],
        };
        if waypoints == self.waypoints {
            return Ok(());
        }
        let (id, meter) = (context.new_search(MAIN), &mut *context.meter);
        let guide: Box<dyn Guide<N>> = match self.strategy {
            Strategy::Plan => {
                let plan = Plan::new(tables.board, &waypoints, meter)?;
                Box::new(FollowPlan::new(
                    tables.board,
                    plan,
                    self.shared.hotspots(meter)?,
                    *self.scouting.pick(&params.plan.waiting_boxes),
                ))
            }
            _ => Box::new(Aim::new(
                tables.board,
                Waypoint::new(tables.board, way, waypoints[0], meter)?,
                Ranking::Placed,
            )),
        };
        self.retire(MAIN);
        let weighting = variant.pick(match self.strategy {
            Strategy::Plan => &params.plan.weightings,
            Strategy::Aim(_) => &params.aim.weightings,
        });
        let staging = params.staging_for(tables.board);
        let main = Fess::new(tables, way, id, guide, (weighting, staging), meter)?;
        (self.searches[MAIN], self.waypoints) = (Some(main), waypoints);
        Ok(())
    }

    fn retire(&mut self, search: usize) {
        self.retired += self.searches[search].take().map_or_else(Counts::default, |it| it.counts());
    }
}

impl<'a, const N: usize> Lane<'a, N> for Scouted<'a, N> {
    fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        let (params, end) = (self.shared.params, self.round_end);
        let turn = match &self.searches {
            [None, _] => SCOUT,
            [_, Some(_)] if self.spent >= end / SCOUT_DIVISOR * (SCOUT_DIVISOR - 1) => SCOUT,
            _ => MAIN,
        };
        let search = self.searches[turn].as_mut().expect("a scout leaves a main search behind");
        let (began, before) = (context.meter.spent(), search.best_cell());
        let event = search.step(context)?;
        self.spent += context.meter.spent() - began;
        if turn == SCOUT && search.best_cell() < before {
            let boxes = self.shared.tables.board.goals.len() as Work;
            self.grace_end = self.spent + params.scout_grace * boxes;
        }
        if turn == MAIN {
            return Ok(event);
        }

        let (score, best) = search.best();
        let plan_is_final =
            self.strategy == Strategy::Plan && (event.is_some() || score.feature(BOXES) == 0);
        if plan_is_final || self.spent >= self.round_end.max(self.grace_end) {
            let trail = search.trail(best);
            self.restart_main(&trail, context)?;
            self.round_end = ROUND_GROWTH * self.spent;
        }
        if plan_is_final {
            self.retire(SCOUT);
            return Ok(None);
        }
        Ok(event)
    }

    fn trail(&self, node_ref: NodeRef) -> Vec<Position<N>> {
        let search = self.searches.get(node_ref.search.number()).and_then(Option::as_ref);
        search.map_or_else(Vec::new, |search| search.trail(node_ref.node))
    }

    fn best(&self) -> Option<Best<N>> {
        self.searches[MAIN].as_ref()?.describe_best()
    }

    fn counts(&self) -> Counts {
        let mut counts = self.retired;
        self.searches.iter().flatten().for_each(|search| counts += search.counts());
        counts
    }

    fn bytes(&self) -> usize {
        self.searches.iter().flatten().map(Fess::bytes).sum()
    }
}
