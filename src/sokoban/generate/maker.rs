//! Chooses the size, the boxes and the designer for each level.

use std::ops::RangeInclusive;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::beam::Beam;
use super::room::Room;
use super::setting::{Setting, Walls, key};
use super::tabled::{FixedDesign, Tabled};
use crate::search::generate::{Made, Maker, Request, Target, climb};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::level::Level;
use crate::sokoban::rules::Solution;

/// With more ways than this to place the boxes, a table would seldom get far.
const MOST_PLACEMENTS: u128 = 30_000_000;

/// What a caller has fixed.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// Width and height, with the outer wall.
    pub size: Option<(usize, usize)>,
    pub boxes: Option<RangeInclusive<usize>>,
    /// Levels are made in one of these, at random.
    pub rooms: Vec<Room>,
    pub bars_box_on_goal: bool,
}

pub struct LevelMaker {
    shape: Shape,
    /// For each room.
    fixed: Vec<FixedDesign>,
}

impl LevelMaker {
    pub fn new(shape: Shape) -> Self {
        Self { fixed: shape.rooms.iter().map(|_| FixedDesign::default()).collect(), shape }
    }

    /// `None` if the boxes cannot fit in that much `floor`.
    fn boxes(
        &self,
        target: &Target,
        floor: Option<usize>,
        random: &mut ChaCha8Rng,
    ) -> Option<usize> {
        let Some(asked) = &self.shape.boxes else {
            let by_floor = floor.map(|floor| (floor.isqrt() / 2).max(1));
            let by_target = (target.is_polished && !target.is_hardest).then(|| boxes_for(target));
            let usual = boxes_for(target).max(4);
            return Some(by_floor.into_iter().chain(by_target).min().unwrap_or(usual));
        };
        let (least, most) = (*asked.start(), *asked.end());
        // An open range goes as far as is roomy, and a little beyond its start.
        let roomy = floor.map_or(6, |floor| floor / 5).min(least + 4);
        let most =
            if most == usize::MAX { roomy } else { most.min(floor.map_or(most, |it| it / 3)) };
        Some(random.random_range(least..=most.max(least)))
            .filter(|it| floor.is_none_or(|floor| it + 2 <= floor))
    }

    fn drawn_walls(&self, target: &Target, boxes: usize, random: &mut ChaCha8Rng) -> Walls<'_> {
        let usual = 10 + 5 * boxes;
        let side = match target.is_polished {
            true => (2 * usual).isqrt() + 3,
            false => ((2 * usual).isqrt() + 2).max(10),
        };
        let stretch = if target.is_polished { random.random_range(0..3) } else { 0 };
        let (width, height) = self.shape.size.unwrap_or((side + stretch, side));
        let area = (width - 2) * (height - 2);
        let floor = usual.max(area / 3).min(area - area / 7);
        let floor = random.random_range(floor - floor / 8..=floor).max(boxes + 2);
        Walls::Drawn { width, height, floor, keeps_size: self.shape.size.is_some() }
    }
}

impl Maker for LevelMaker {
    type Puzzle = Level;
    type Solution = Solution;

    fn make(&self, mut request: Request, _: Option<&Level>) -> Made<Level, Solution> {
        let Request { target, ref mut random, .. } = request;
        let Shape { size, rooms, bars_box_on_goal, .. } = &self.shape;
        let index = (!rooms.is_empty()).then(|| random.random_range(..rooms.len()));
        let room = index.map(|index| &rooms[index]);
        let area = room.map(|it| it.floor().count()).or(size.map(|it| (it.0 - 2) * (it.1 - 2)));
        let goals = room.map(|it| it.goals().count()).filter(|&goals| goals > 0);
        let boxes = goals.or_else(|| self.boxes(target, area, random)).ok_or(Stop::GaveUp)?;
        let walls = room.map_or_else(|| self.drawn_walls(target, boxes, random), Walls::Given);
        let floor = match walls {
            Walls::Drawn { floor, .. } => floor,
            Walls::Given(room) => room.floor().count(),
        };
        let setting = Setting { walls, boxes, allows_box_on_goal: !bars_box_on_goal };
        if placements(floor, boxes) > MOST_PLACEMENTS {
            return climb(&Beam(setting), request);
        }
        let fixed = goals.and(index).map(|index| &self.fixed[index]);
        climb(&Tabled { setting, fixed }, request)
    }

    fn key(&self, level: &Level) -> u128 {
        key(level, !self.shape.rooms.is_empty())
    }

    fn has_few(&self, target: &Target) -> bool {
        let is_small = |(width, height): (usize, usize)| (width - 2) * (height - 2) < 49;
        // Polishing leaves little floor.
        let is_tight = target.is_polished && !target.is_hardest;
        !self.shape.rooms.is_empty() || self.shape.size.is_some_and(is_small) || is_tight
    }

    fn usual_longest(&self) -> Option<Cost> {
        let Shape { size, boxes, rooms, .. } = &self.shape;
        let is_free = size.is_none() && boxes.is_none() && rooms.is_empty();
        is_free.then_some(68)
    }
}

/// As many as make a level of this length or difficulty without long corridors.
fn boxes_for(target: &Target) -> usize {
    const STEPS: [(Cost, u32); 5] = [(6, 400), (14, 570), (32, 710), (60, 800), (100, 890)];
    let (length, difficulty) = (*target.length.start(), target.difficulty.start().0);
    1 + STEPS.iter().filter(|step| length >= step.0 || difficulty >= step.1).count()
}

/// The binomial coefficient, or some large number.
fn placements(floor: usize, boxes: usize) -> u128 {
    let fewer = boxes.min(floor.saturating_sub(boxes)) as u128;
    (1..=fewer).fold(1, |ways: u128, i| ways.saturating_mul(floor as u128 + 1 - i) / i)
}
