//! The lanes in which a scout searches from the far end, to give the main search something to
//! steer by: a packing plan where there is a goal room, and otherwise a loose position to aim at.
//!
//! Work goes in growing rounds. The scout gets the end of each, and whenever it has found something
//! better, the main search starts again with that.

use super::{Event, Lane, Post, Ticket, Workbench};
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::sokoban::bits::Bits;
use crate::sokoban::fess::aim::{Aim, Ranking};
use crate::sokoban::fess::guide::Guide;
use crate::sokoban::fess::loosen::Loosen;
use crate::sokoban::fess::pack::Pack;
use crate::sokoban::fess::plan::{self, Plan};
use crate::sokoban::fess::search::Fess;
use crate::sokoban::fess::unpack::{BOXES, Unpack};
use crate::sokoban::position::{Position, Way};
use crate::sokoban::tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Plan,
    Aim(Way, Ranking),
}

impl Strategy {
    /// The way of the main search.
    fn way(self) -> Way {
        match self {
            Self::Plan => Way::Push,
            Self::Aim(way, _) => way,
        }
    }
}

pub struct Scouted<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    strategy: Strategy,
    /// The main search's post. The scout has the next.
    post: Post,
    /// Gone once it can find nothing better.
    scout: Option<Fess<'a, N>>,
    /// The stages of the plan, or the one position to aim at.
    marks: Vec<Bits<N>>,
    main: Option<Fess<'a, N>>,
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
        let (guide, first_round): (Box<dyn Guide<N>>, _) = match strategy {
            Strategy::Plan => (Box::new(Unpack::new(board, variant)), 20),
            Strategy::Aim(..) => (Box::new(Loosen::new(board, back)), 4),
        };
        Ok(Self {
            tables,
            strategy,
            post,
            scout: Some(Fess::new(tables, back, Post(post.0 + 1), guide, meter)?),
            marks: Vec::new(),
            main: None,
            spent: 0,
            round_end: first_round * MILLISECOND,
            retired: Counts::default(),
        })
    }

    /// Starts the main search afresh if `trail`, the scout's best, tells it something new.
    fn debrief(&mut self, trail: &[Position<N>], meter: &mut Meter) -> Result<(), Stop> {
        let (board, way) = (self.tables.board, self.strategy.way());
        let marks = match (self.strategy, trail.last()) {
            (_, None) => vec![*board.targets(way)],
            (Strategy::Plan, _) => plan::stages_of(trail),
            (Strategy::Aim(..), Some(loosest)) => vec![loosest.boxes],
        };
        if marks == self.marks {
            return Ok(());
        }
        let guide: Box<dyn Guide<N>> = match self.strategy {
            Strategy::Plan => {
                let plan = Plan::new(board, way, &marks, meter)?;
                Box::new(Pack::new(board, plan, self.tables.hotspots(meter)?))
            }
            Strategy::Aim(_, ranking) => Box::new(Aim::new(board, way, marks[0], ranking, meter)?),
        };
        self.retired += self.main.take().map_or_else(Counts::default, |old| old.counts());
        self.main = Some(Fess::new(self.tables, way, self.post, guide, meter)?);
        self.marks = marks;
        Ok(())
    }

    fn step_either(
        &mut self,
        bench: &mut Workbench<'_, '_, 'a, N>,
    ) -> Result<Option<Event<N>>, Stop> {
        let scouting = self.main.is_none() || self.spent >= self.round_end / 4 * 3;
        let Some(scout) = self.scout.as_mut().filter(|_| scouting) else {
            return self.main.as_mut().expect("a scout leaves a main search behind").step(bench);
        };
        let event = scout.step(bench)?;
        let (score, best) = scout.best();
        let plan_is_final =
            self.strategy == Strategy::Plan && (event.is_some() || score.feature(BOXES) == 0);
        if plan_is_final || self.spent >= self.round_end {
            let trail = scout.trail(best);
            self.debrief(&trail, bench.meter)?;
            self.round_end = 4 * self.spent;
        }
        if plan_is_final {
            self.retired += self.scout.take().map_or_else(Counts::default, |old| old.counts());
            return Ok(None);
        }
        Ok(event)
    }
}

impl<'a, const N: usize> Lane<'a, N> for Scouted<'a, N> {
    fn step(&mut self, bench: &mut Workbench<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        let began = bench.meter.spent();
        let event = self.step_either(bench);
        self.spent += bench.meter.spent() - began;
        event
    }

    fn trail(&self, ticket: Ticket) -> Vec<Position<N>> {
        let search = if ticket.post == self.post { &self.main } else { &self.scout };
        search.as_ref().map_or_else(Vec::new, |search| search.trail(ticket.node))
    }

    fn counts(&self) -> Counts {
        let mut counts = self.retired;
        self.scout.iter().chain(&self.main).for_each(|search| counts += search.counts());
        counts
    }

    fn bytes(&self) -> usize {
        self.scout.iter().chain(&self.main).map(Fess::bytes).sum()
    }
}
