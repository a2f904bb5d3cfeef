//! Makes and rates the moves of one position, a [stage](super::stages) at a time.

use super::guide::{Candidate, Guide, Score, View};
use super::macros::{MacroGenerator, Range};
use super::stages::{Choice, Stage};
use crate::search::control::Meter;
use crate::search::outcome::Stop;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::Way;
use crate::sokoban::deadlock::pi_corral;
use crate::sokoban::fast::params::Staging;
use crate::sokoban::tables::Tables;

pub struct Expander<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    pub guide: Box<dyn Guide<N> + 'a>,
    /// With `None`, all of a position's moves are made at once.
    pub staging: Option<Staging>,
    generator: MacroGenerator<'a, N>,
    /// The moves of the position last expanded.
    pub candidates: Vec<Candidate>,
}

/// Which moves of a position are wanted.
pub struct Request<const N: usize> {
    pub stage: Stage,
    /// Whether to go on through the stages until some move is progress.
    pub persists: bool,
    /// The squares to work near: those that the last move changed or opened to the player.
    pub focus: Bits<N>,
}

pub struct Expansion {
    /// Of the position itself.
    pub score: Score,
    /// The stage that the moves are from, and the next if that has more.
    pub stage: Stage,
    pub next: Option<Stage>,
}

impl<'a, const N: usize> Expander<'a, N> {
    pub fn new(
        tables: &'a Tables<'a, N>,
        way: Way,
        guide: Box<dyn Guide<N> + 'a>,
        staging: Option<Staging>,
    ) -> Self {
        let generator = MacroGenerator::new(tables.board);
        Self { tables, way, guide, staging, generator, candidates: Vec::new() }
    }

    /// Whether the board is large, so that all work is kept near the last move.
    pub fn is_local(&self) -> bool {
        self.staging.is_some_and(|it| it.local)
    }

    pub fn expand(
        &mut self,
        view: &View<N>,
        Request { mut stage, persists, focus }: Request<N>,
        meter: &mut Meter,
    ) -> Result<Expansion, Stop> {
        let (board, way, began) = (self.tables.board, self.way, meter.spent());
        meter.spend(600 + 5 * flood_work(N) + 12 * board.goals.len() as u64)?;
        let score = self.guide.score(view, meter)?;
        let (movable, demand) = (self.movable(view, &focus), self.guide.demand(view));
        let choice = Choice { board, way, view, movable, focus, demand };
        self.generator.set_position(&view.boxes, &view.reach, view.regions as u16);
        let next = loop {
            let next = self.generate(&choice, stage, meter)?;
            let Self { guide, generator, candidates, .. } = self;
            guide.rate(view, score, candidates, generator, meter)?;
            meter.spend(60 * candidates.len() as u64)?;
            let is_progress = |it: &Candidate| guide.cell(it.score) < guide.cell(score);
            match next.filter(|&it| persists && it != Stage::LAST) {
                Some(wider) if !candidates.iter().any(is_progress) => stage = wider,
                _ => break next,
            }
        };
        self.tables.deadlocks.invest_lightly(way, meter.spent() - began, meter)?;
        Ok(Expansion { score, stage, next })
    }

    /// The boxes that corral pruning leaves. A new PI-corral can only be near the last move.
    fn movable(&self, View { boxes, reach, .. }: &View<N>, focus: &Bits<N>) -> Bits<N> {
        let board = self.tables.board;
        if self.way == Way::Pull || !self.is_local() {
            return pi_corral::steps(board, self.way, boxes, reach).movable();
        }
        let near = board.frame.beside(&(board.frame.beside(focus) & *boxes | *focus));
        pi_corral::pushes_near(board, boxes, reach, &near).movable()
    }

    /// Fills `candidates` with the moves of a stage, and gives the next stage unless that is all.
    fn generate(
        &mut self,
        choice: &Choice<N>,
        stage: Stage,
        meter: &mut Meter,
    ) -> Result<Option<Stage>, Stop> {
        let Self { generator, candidates, .. } = self;
        let filter = self.tables.deadlocks.guided_filter(self.way);
        candidates.clear();
        let mut generate = |boxes, range, meter: &mut Meter| {
            let emit = |motion| candidates.push(Candidate::new(motion));
            generator.generate(&filter, boxes, range, emit, meter)
        };
        let Some(staging) = self.staging.filter(|_| stage != Stage::LAST) else {
            return generate(&choice.movable, Range::ALL, meter).map(|_| None);
        };
        let chosen = choice.select(stage, &staging, meter)?;
        let short = Range { shortest: staging.shortest, wanted: None };
        let onward = Range { wanted: Some(&choice.demand.wanted), ..short };
        let is_complete = generate(&chosen.near, short, meter)?
            & generate(&chosen.suppliers, onward, meter)?
            && chosen.near | chosen.suppliers == choice.movable;
        Ok((!is_complete).then_some(chosen.next))
    }
}
