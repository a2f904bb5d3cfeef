//! The lane in which a forward and a backward search take turns to aim at each other's best position.
//!
//! Both first loosen their end of the level. From then on each keeps its trail from one round to the
//! next, so the two sides of the gap draw together, and what one cannot do by pushing the other may
//! do by pulling. This is front-to-front search with retargeting (Politowski and Pohl, 1984). When the
//! gap stops narrowing, the moves around some square of it are [taken back](super::ruin) on both trails.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fess::aim::Aim;
use super::fess::guide::Guide;
use super::fess::loosen::Loosen;
use super::fess::search::Fess;
use super::lane::{Best, Context, Event, Lane, LaneTables};
use super::meeting::NodeRef;
use super::ruin::ruin;
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::params::Variant;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};

pub struct Converge<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    variant: Variant,
    /// For each way, its latest search, and the trail from a root that the next one will resume.
    searches: [Option<Fess<'a, N>>; 2],
    trails: [Vec<Position<N>>; 2],
    /// The way of the present round.
    way: Way,
    rounds: u64,
    /// What is left of this round's work, and what all the rounds so far have been allowed.
    left: Work,
    allowed: Work,
    /// The narrowest gap since the last ruin, and the rounds since it was reached.
    narrowest: usize,
    stalled: u64,
    random: ChaCha8Rng,
    retired: Counts,
}

impl<'a, const N: usize> Converge<'a, N> {
    pub fn new(shared: &'a LaneTables<'a, N>, variant: Variant, seed: u64) -> Self {
        let (searches, trails, retired, [rounds, left, allowed, stalled]) = Default::default();
        let random = ChaCha8Rng::seed_from_u64(seed ^ variant.0 << 32);
        let (way, narrowest) = (Way::Push, usize::MAX);
        Self {
            shared,
            variant,
            searches,
            trails,
            way,
            rounds,
            left,
            allowed,
            narrowest,
            stalled,
            random,
            retired,
        }
    }

    fn begin_round(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<(), Stop> {
        let (LaneTables { tables, params, .. }, way) = (self.shared, self.way.reversed());
        let (board, converge) = (tables.board, &params.converge);
        let variant = Variant(self.variant.0 + self.rounds / 2);
        let (guide, per_box): (Box<dyn Guide<N>>, _) = if self.rounds < 2 {
            (Box::new(Loosen::new(board, way, &params.aim, variant)), converge.loosening_per_box)
        } else {
            let other = self.trails[way.reversed() as usize].last();
            let waypoint = other.map_or(*board.targets(way), |it| it.boxes);
            let aim = Aim::new(board, way, waypoint, &params.aim, variant, context.meter)?;
            (Box::new(aim.with_noise(board.noise(variant, converge.noise))), converge.round_per_box)
        };
        let (id, weights) = (context.new_search(way as usize), variant.pick(&params.weights));
        let mut search = Fess::new(tables, way, id, guide, weights, context.meter)?;
        search.focus = Some(converge.focus);
        search.resume(&self.trails[way as usize], context.meter)?;
        let old = self.searches[way as usize].replace(search);
        self.retired += old.map_or_else(Counts::default, |it| it.counts());
        self.left = per_box * board.goals.len() as Work + self.allowed / converge.round_divisor;
        (self.way, self.rounds, self.allowed) = (way, self.rounds + 1, self.allowed + self.left);
        Ok(())
    }

    fn end_round(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Some(search) = &self.searches[self.way as usize] else { return Ok(()) };
        self.trails[self.way as usize] = search.trail(search.best().1);
        let Some(ends @ [forward, backward]) = self.ends() else { return Ok(()) };
        let board = self.shared.tables.board;
        let regions = ends.map(|end| board.frame.regions(board.floor - end.boxes).count());
        let width = (forward.boxes - backward.boxes).len() + regions[0] + regions[1];
        self.stalled = if width < self.narrowest { 0 } else { self.stalled + 1 };
        self.narrowest = self.narrowest.min(width);
        if self.stalled >= self.shared.params.converge.most_stalled_rounds {
            (self.narrowest, self.stalled) = (usize::MAX, 0);
            self.take_back(ends, meter)?;
        }
        Ok(())
    }

    fn ends(&self) -> Option<[Position<N>; 2]> {
        Some([*self.trails[0].last()?, *self.trails[1].last()?])
    }

    /// Ruins both trails around a square on which their ends differ, or that a player is shut out of.
    fn take_back(
        &mut self,
        [forward, backward]: [Position<N>; 2],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (tables, params, random) =
            (&self.shared.tables, &self.shared.params.converge, &mut self.random);
        let board = tables.board;
        let shut = |end: &Position<N>| board.floor - end.boxes - board.reach(end);
        let gap = (forward.boxes - backward.boxes) | (backward.boxes - forward.boxes);
        let Some(centre) = (gap | shut(&forward) | shut(&backward)).iter().choose(random) else {
            return Ok(());
        };
        let radius = random.random_range(params.least_radius..=params.most_radius);
        let rings = board.frame.rings(Bits::only(centre), board.floor).take(radius + 1);
        let area = rings.fold(Bits::EMPTY, |area, ring| area | ring);
        for (way, trail) in Way::BOTH.into_iter().zip(&mut self.trails) {
            let kept = random.random_range(1..=trail.len());
            let kept = if random.random_bool(params.from_the_root) { 1 } else { kept };
            *trail = ruin(&tables.deadlocks.guided_filter(way), trail, kept, &area, meter)?;
        }
        Ok(())
    }
}

impl<'a, const N: usize> Lane<'a, N> for Converge<'a, N> {
    fn step(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<Option<Event<N>>, Stop> {
        if self.left == 0 {
            self.end_round(context.meter)?;
            self.begin_round(context)?;
        }
        let search = self.searches[self.way as usize].as_mut().expect("a round has begun");
        let (began, before) = (context.meter.spent(), search.best_cell());
        let event = search.step(context);
        self.left = self.left.saturating_sub(context.meter.spent() - began);
        if search.best_cell() < before {
            let boxes = self.shared.tables.board.goals.len() as Work;
            self.left = self.left.max(self.shared.params.converge.grace_per_box * boxes);
        }
        event
    }

    fn trail(&self, node: NodeRef) -> Vec<Position<N>> {
        let search = self.searches[node.search.number()].as_ref();
        search.map_or_else(Vec::new, |search| search.trail(node.node))
    }

    fn best(&self) -> Option<Best<N>> {
        self.searches[Way::Push as usize].as_ref()?.describe_best()
    }

    fn counts(&self) -> Counts {
        self.searches.iter().flatten().fold(self.retired, |all, search| all + search.counts())
    }

    fn bytes(&self) -> usize {
        self.searches.iter().flatten().map(Fess::bytes).sum()
    }
}
