//! The lanes in which a scout searches from the far end, to give the main search something to
//! steer by: a packing plan where there is a goal room, and otherwise a loose position to aim at.
//!
//! Work goes in growing rounds. The scout gets the end of each, and whenever it has found something
//! better, the main search starts again with that.

use super::{Event, Lane, Post, Ticket, Workbench};
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::sokoban::bits::Bits;
use crate::sokoban::fess::aim::Aim;
use crate::sokoban::fess::guide::Guide;
use crate::sokoban::fess::loosen::Loosen;
use crate::sokoban::fess::pack::Pack;
use crate::sokoban::fess::plan::{self, Plan};
use crate::sokoban::fess::search::Fess;
use crate::sokoban::fess::temper::Temper;
use crate::sokoban::fess::unpack::{BOXES, Unpack};
use crate::sokoban::position::{Position, Way};
use crate::sokoban::tables::Tables;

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

    /// The scout's part of a lane's variant. The plain plan is the best more often than any other, so
    /// every second variant keeps it and changes only how it is followed.
    fn scouting(self, variant: u64) -> u64 {
        match self {
            Self::Plan if variant % 2 == 1 => 0,
            Self::Plan => variant / 2,
            Self::Aim(_) => variant,
        }
    }
}

/// The searches of a lane, in the order of their posts.
const MAIN: usize = 0;
const SCOUT: usize = 1;

pub struct Scouted<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    strategy: Strategy,
    variant: u64,
    post: Post,
    searches: [Option<Fess<'a, N>>; 2],
    /// What the main search steers by: the stages of the plan, or the one position to aim at.
    marks: Vec<Bits<N>>,
    spent: Work,
    round_end: Work,
    retired: Counts,
}

impl<'a, const N: usize> Scouted<'a, N> {
    /// Each `variant` tends to give the scout a different find.
    pub fn new(
        tables: &'a Tables<'a, N>,
        strategy: Strategy,
        variant: u64,
        post: Post,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (board, back) = (tables.board, strategy.way().reversed());
        let scouting = strategy.scouting(variant);
        let (guide, first_round): (Box<dyn Guide<N>>, _) = match strategy {
            Strategy::Plan => (Box::new(Unpack::new(board, scouting)), 20),
            Strategy::Aim(_) => (Box::new(Loosen::new(board, back, scouting)), 4),
        };
        let scout = Fess::new(tables, back, post.desk(SCOUT), guide, Temper::of(scouting), meter)?;
        let (searches, marks) = ([None, Some(scout)], Vec::new());
        let (round_end, retired) = (first_round * MILLISECOND, Counts::default());
        Ok(Self { tables, strategy, variant, post, searches, marks, spent: 0, round_end, retired })
    }

    /// Starts the main search afresh if `trail`, the scout's best, tells it something new.
    fn debrief(&mut self, trail: &[Position<N>], meter: &mut Meter) -> Result<(), Stop> {
        let (tables, way, variant) = (self.tables, self.strategy.way(), self.variant);
        let marks = match (self.strategy, trail.last()) {
            (_, None) => vec![*tables.board.targets(way)],
            (Strategy::Plan, _) => plan::stages_of(trail),
            (Strategy::Aim(_), Some(loosest)) => vec![loosest.boxes],
        };
        if marks == self.marks {
            return Ok(());
        }
        let guide: Box<dyn Guide<N>> = match self.strategy {
            Strategy::Plan => {
                let plan = Plan::new(tables.board, &marks, meter)?;
                Box::new(Pack::new(
                    tables.board,
                    plan,
                    tables.hotspots(meter)?,
                    self.strategy.scouting(variant),
                ))
            }
            Strategy::Aim(_) => Box::new(Aim::new(tables.board, way, marks[0], variant, meter)?),
        };
        self.retire(MAIN);
        let main = Fess::new(tables, way, self.post.desk(MAIN), guide, Temper::of(variant), meter)?;
        (self.searches[MAIN], self.marks) = (Some(main), marks);
        Ok(())
    }

    fn retire(&mut self, search: usize) {
        self.retired += self.searches[search].take().map_or_else(Counts::default, |it| it.counts());
    }
}

impl<'a, const N: usize> Lane<'a, N> for Scouted<'a, N> {
    fn step(&mut self, bench: &mut Workbench<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        let turn = match &self.searches {
            [None, _] => SCOUT,
            [_, Some(_)] if self.spent >= self.round_end / 4 * 3 => SCOUT,
            _ => MAIN,
        };
        let search = self.searches[turn].as_mut().expect("a scout leaves a main search behind");
        let began = bench.meter.spent();
        let event = search.step(bench)?;
        self.spent += bench.meter.spent() - began;
        if turn == MAIN {
            return Ok(event);
        }

        let (score, best) = search.best();
        let plan_is_final =
            self.strategy == Strategy::Plan && (event.is_some() || score.feature(BOXES) == 0);
        if plan_is_final || self.spent >= self.round_end {
            let trail = search.trail(best);
            self.debrief(&trail, bench.meter)?;
            self.round_end = 4 * self.spent;
        }
        if plan_is_final {
            self.retire(SCOUT);
            return Ok(None);
        }
        Ok(event)
    }

    fn trail(&self, ticket: Ticket) -> Vec<Position<N>> {
        let search = self.searches.get(ticket.post.search()).and_then(Option::as_ref);
        search.map_or_else(Vec::new, |search| search.trail(ticket.node))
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
