//! The lane in which a forward and a backward search take turns to aim at each other's best position.
//!
//! Both may first loosen their end of the level. Each keeps its trail from one round to the
//! next, so the two sides of the gap draw together, and what one cannot do by pushing the other may
//! do by pulling. This is front-to-front search with retargeting (Politowski and Pohl, 1984).
//!
//! When the gap stops narrowing, the moves in a window around some square of it are
//! [taken back](super::ruin) on both trails, and the searches solve that window again. If the gap
//! then comes out much wider, the earlier trails are restored, as in simulated annealing.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fess::aim::{Aim, Waypoint};
use super::fess::guide::{DISTANCE, Guide};
use super::fess::loosen::Loosen;
use super::fess::search::Fess;
use super::lane::{Best, Context, Event, Lane, LaneTables};
use super::meeting::NodeRef;
use super::params::Ranking;
use super::ruin::Ruin;
use crate::search::control::{Meter, Work};
use crate::search::memory::{Lease, Memory};
use crate::search::outcome::{Counts, Stop};
use crate::search::params::Variant;
use crate::sokoban::board::bits::Bits;
use crate::sokoban::board::position::{Position, Way};

/// For each way, the positions from a root.
type Trails<const N: usize> = [Vec<Position<N>>; 2];

pub struct Converge<'a, const N: usize> {
    shared: &'a LaneTables<'a, N>,
    variant: Variant,
    /// For each way, its latest search, what that aimed at, and the trail that the next will resume.
    searches: [Option<Fess<'a, N>>; 2],
    waypoints: [Option<Waypoint<N>>; 2],
    trails: Trails<N>,
    /// The trails before the last ruin, with the width of their gap, and the window of that ruin.
    accepted: Option<(Trails<N>, usize)>,
    window: Option<Bits<N>>,
    /// For all the copies of the trails.
    lease: Lease,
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
    pub fn new(
        shared: &'a LaneTables<'a, N>,
        variant: Variant,
        seed: u64,
        memory: &Memory,
    ) -> Self {
        Self {
            shared,
            variant,
            searches: [None, None],
            waypoints: [None, None],
            trails: Trails::default(),
            accepted: None,
            window: None,
            lease: memory.empty_lease(),
            way: Way::Push,
            rounds: 0,
            left: 0,
            allowed: 0,
            narrowest: usize::MAX,
            stalled: 0,
            random: ChaCha8Rng::seed_from_u64(seed ^ variant.0 << 32),
            retired: Counts::default(),
        }
    }

    fn begin_round(&mut self, context: &mut Context<'_, '_, 'a, N>) -> Result<(), Stop> {
        let (LaneTables { tables, params, .. }, way) = (self.shared, self.way.reversed());
        let (board, converge) = (tables.board, &params.converge);
        let variant = Variant(self.variant.0 + self.rounds / 2);
        let loosens = self.rounds < 2 && *self.variant.pick(&converge.loosens);
        let (weightings, ranking) = match variant.0 % 2 {
            _ if loosens => (&params.aim.loosening, Ranking::Placed),
            0 => (&params.aim.weightings, Ranking::Placed),
            _ => (&converge.weightings, *variant.pick(&converge.rankings)),
        };
        let (guide, per_box): (Box<dyn Guide<N>>, _) = if loosens {
            (Box::new(Loosen::new(board, way, &params.aim, variant)), converge.loosening_per_box)
        } else {
            let aim = Aim::new(board, self.retarget(way, context.meter)?, ranking);
            (Box::new(aim.with_noise(board.noise(variant, converge.noise))), converge.round_per_box)
        };
        let weighting = variant.pick(weightings);
        let staging = params.staging_for(board).or(Some(converge.staging));
        let id = context.new_search(way as usize);
        let mut search = Fess::new(tables, way, id, guide, (weighting, staging), context.meter)?;
        search.resume(&self.trails[way as usize], self.window, context.meter)?;
        let old = self.searches[way as usize].replace(search);
        self.retired += old.map_or_else(Counts::default, |it| it.counts());
        self.left = per_box * board.goals.len() as Work + self.allowed / converge.round_divisor;
        (self.way, self.rounds, self.allowed) = (way, self.rounds + 1, self.allowed + self.left);
        Ok(())
    }

    /// The end of the other way's trail, as the waypoint of `way`.
    fn retarget(&mut self, way: Way, meter: &mut Meter) -> Result<Waypoint<N>, Stop> {
        let (board, other) = (self.shared.tables.board, &self.trails[way.reversed() as usize]);
        let squares = other.last().map_or(*board.targets(way), |it| it.boxes);
        let waypoint = match &self.waypoints[way as usize] {
            Some(last) => last.moved_to(board, squares, meter)?,
            None => Waypoint::new(board, way, squares, meter)?,
        };
        Ok(self.waypoints[way as usize].insert(waypoint).clone())
    }

    fn end_round(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Some(search) = &self.searches[self.way as usize] else { return Ok(()) };
        self.trails[self.way as usize] = search.trail(search.best().1);
        self.lease.resize(3 * self.trails.iter().map(|it| size_of_val(&it[..])).sum::<usize>())?;
        let has_aimed = self.waypoints[self.way as usize].is_some();
        let Some(ends @ [forward, backward]) = self.ends().filter(|_| has_aimed) else {
            return Ok(());
        };
        let (board, params) = (self.shared.tables.board, &self.shared.params.converge);
        let regions = ends.map(|end| board.frame.region_count(&(board.floor - end.boxes)));
        let width = (forward.boxes - backward.boxes).len()
            + regions[0]
            + regions[1]
            + search.best().0.feature(DISTANCE) / params.steps_per_width;
        self.stalled = if width < self.narrowest { 0 } else { self.stalled + 1 };
        self.narrowest = self.narrowest.min(width);
        if self.stalled < params.most_stalled_rounds {
            return Ok(());
        }
        (self.narrowest, self.stalled) = (usize::MAX, 0);
        // The trailing zeros of a random number are 1 on average.
        let tolerance = params.tolerance * self.random.random::<u32>().trailing_zeros() as usize;
        match &self.accepted {
            Some((trails, before)) if width > before + tolerance => self.trails = trails.clone(),
            _ => self.accepted = Some((self.trails.clone(), width)),
        }
        self.take_back(meter)
    }

    fn ends(&self) -> Option<[Position<N>; 2]> {
        Some([*self.trails[0].last()?, *self.trails[1].last()?])
    }

    /// The squares on which the two ends differ, and those just beyond a box that shuts a player in.
    fn gap(&self) -> Bits<N> {
        let (board, Some([forward, backward])) = (self.shared.tables.board, self.ends()) else {
            return Bits::EMPTY;
        };
        let shut = |end: &Position<N>| {
            let (frame, reach) = (&board.frame, board.reach(end));
            (board.floor - end.boxes - reach) & frame.beside(&frame.beside(&reach))
        };
        let differing = (forward.boxes - backward.boxes) | (backward.boxes - forward.boxes);
        differing | shut(&forward) | shut(&backward)
    }

    /// Ruins both trails around a square of the gap.
    fn take_back(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (tables, params, gap) =
            (&self.shared.tables, &self.shared.params.converge, self.gap().to_vec());
        let (board, random) = (tables.board, &mut self.random);
        'windows: for tries in 0.. {
            let Some(&centre) = gap.choose(random) else { break };
            let radius = random.random_range(params.least_radius..=params.most_radius);
            let rings = board.frame.rings(Bits::only(centre), board.floor).take(radius + 1);
            let window = rings.fold(Bits::EMPTY, |window, ring| window | ring);
            let ruin = Ruin { window, most_lost: params.most_lost.max(1) << (tries / 2) };
            let mut ruined = Trails::default();
            for (way, trail) in Way::BOTH.into_iter().zip(&self.trails) {
                let kept = random.random_range(1..=trail.len());
                let kept = if random.random_bool(params.from_the_root) { 1 } else { kept };
                match ruin.apply(&tables.deadlocks.guided_filter(way), trail, kept, meter)? {
                    Some(rest) => ruined[way as usize] = rest,
                    None => continue 'windows,
                }
            }
            (self.trails, self.window) = (ruined, Some(window));
            break;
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
