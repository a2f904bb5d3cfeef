//! Designs Rush Hour boards. Each variation removes vehicles, and then adds the
//! [best one](super::farthest).

use std::cell::{Cell, RefCell};

use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::candidate::{candidate, layout_of};
use super::extras::{Extras, extras_where};
use super::farthest::farthest;
use super::traffic::{MOST_VEHICLES, Traffic};
use super::vehicle::{LANES, SIDE, Vehicle};
use crate::klotski::difficulty::rate_blocks;
use crate::klotski::fingerprint::fingerprint;
use crate::klotski::layout::{Layout, Rules};
use crate::klotski::rules::Solution;
use crate::search::generate::{Designer, Pick, Trial};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// How many vehicles a climb draws beside the red car. With more, it is often unsolvable.
const FIRST_VEHICLES: usize = 8;
/// The widest frontier of a board that is listed. That of a climb's first board may be wider.
const MOST_WAITING: usize = 400;
const MOST_WAITING_AT_FIRST: usize = 600;
/// For a long puzzle, a new board is more promising than one of up to this many moves.
const MOST_UNPROMISING: Cost = 8;

pub struct RushHour {
    traffic: RefCell<Traffic>,
    /// The first climb starts from this board, if there is one.
    start: Cell<Option<Vec<Vehicle>>>,
}

/// Its puzzles are the positions of `base` with one of the `extras` added.
#[derive(Default)]
pub struct Design {
    base: Vec<Vehicle>,
    extras: Cell<Extras>,
    /// The puzzle that takes the most moves, with all but the red car shuffled.
    farthest: Vec<Vehicle>,
    depth: Cost,
    /// Variation 0 removes no vehicle, the next ones each in turn, and later ones two at random.
    next_variation: Cell<usize>,
}

impl RushHour {
    pub fn new(traffic: Traffic, start: Option<&Layout>) -> Self {
        Self { traffic: traffic.into(), start: start.map(vehicles_of).into() }
    }

    /// No vehicle like the one that was `removed` is added to its lane, which would undo the variation.
    fn explore(
        &self,
        base: Vec<Vehicle>,
        removed: Option<Vehicle>,
        most_waiting: usize,
        Trial { random, meter, .. }: &mut Trial,
    ) -> Result<Design, Stop> {
        let traffic = &mut self.traffic.borrow_mut();
        if base.len() >= MOST_VEHICLES || !traffic.list(&base, most_waiting, meter)? {
            return Ok(Design::default());
        }
        let extras =
            extras_where(|it| it.may_join(&base) && !removed.is_some_and(|r| it.is_like(r)));
        let Some((mut farthest, depth)) = farthest(traffic, extras, Cost::MAX, random, meter)?
        else {
            return Ok(Design::default());
        };
        farthest[1..].shuffle(random);
        Ok(Design { base, extras: extras.into(), farthest, depth, next_variation: 0.into() })
    }
}

impl Designer for RushHour {
    type Design = Design;
    type Puzzle = Layout;
    type Solution = Solution;

    const MOST_STALE: u32 = 20;
    const LEAST_VARIATIONS: u32 = 4;

    fn draw(&self, trial: &mut Trial) -> Result<Design, Stop> {
        let (mut vehicles, mut removed) = (vec![Vehicle { place: 0, ..Vehicle::RED }], None);
        match self.start.take() {
            Some(start) => {
                vehicles = start;
                removed = remove_vehicle(&mut vehicles, &mut trial.random);
            }
            None => (0..FIRST_VEHICLES).for_each(|_| add_vehicle(&mut vehicles, &mut trial.random)),
        }
        self.explore(vehicles, removed, MOST_WAITING_AT_FIRST, trial)
    }

    fn vary(&self, design: &Design, trial: &mut Trial) -> Result<Design, Stop> {
        if design.depth <= MOST_UNPROMISING.min(trial.aim / 3) {
            return self.draw(trial);
        }
        let mut vehicles = design.farthest.clone();
        let removed = match design.next_variation.replace(design.next_variation.get() + 1) {
            0 => None,
            index if index < vehicles.len() => Some(vehicles.swap_remove(index)),
            _ => {
                remove_vehicle(&mut vehicles, &mut trial.random);
                remove_vehicle(&mut vehicles, &mut trial.random)
            }
        };
        let varied = self.explore(vehicles, removed, MOST_WAITING, trial)?;
        // Where the last change gained nothing, one more vehicle would only crowd the board.
        varied.next_variation.set(usize::from(varied.depth <= design.depth));
        Ok(varied)
    }

    fn depth(design: &Design) -> Cost {
        design.depth
    }

    fn puzzle(&self, design: &Design, length: Cost, trial: &mut Trial) -> Pick<Layout, Solution> {
        let (traffic, Trial { random, meter, .. }) = (&mut self.traffic.borrow_mut(), &mut *trial);
        if traffic.vehicles() != design.base {
            traffic.list(&design.base, usize::MAX, meter)?;
        }
        let found = farthest(traffic, design.extras.get(), length, random, meter)?;
        let Some((vehicles, _)) = found.filter(|it| it.1 == length) else { return Ok(None) };
        let pieces: Vec<_> = vehicles.iter().map(|it| it.cells()).collect();
        let rules = Rules { rush_hour: true, ..Rules::default() };
        let layout = layout_of((SIDE as usize, SIDE as usize), &pieces, rules);
        let Some(key) = trial.claim(fingerprint(&layout)) else {
            let added = vehicles[design.base.len()];
            design.extras.update(|extras| extras & !extras_where(|it| it.is_like(added)));
            return Ok(None);
        };
        let rating = rate_blocks(&layout, None, &mut trial.meter)?.expect("it has a distance");
        debug_assert_eq!(rating.length, length);
        Ok(Some(candidate(layout, key, rating)))
    }
}

/// The red car comes first.
fn vehicles_of(layout: &Layout) -> Vec<Vehicle> {
    let mut vehicles: Vec<_> =
        layout.pieces().iter().map(|it| Vehicle::covering(&it.cells)).collect();
    vehicles.swap(0, layout.goals()[0].piece);
    vehicles
}

/// Adds a car or a truck where one fits, if it finds a place.
fn add_vehicle(vehicles: &mut Vec<Vehicle>, random: &mut ChaCha8Rng) {
    let covered = vehicles.iter().fold(0, |all, it| all | it.cells());
    let draw = |_| {
        let (lane, length) =
            (random.random_range(..LANES), 2 + u32::from(random.random_ratio(2, 5)));
        let new = Vehicle { lane, length, place: random.random_range(..=SIDE - length) };
        (new.cells() & covered == 0 && new.may_join(vehicles)).then_some(new)
    };
    let found = (0..40).find_map(draw);
    vehicles.extend(found);
}

/// Removes any but the red car.
fn remove_vehicle(vehicles: &mut Vec<Vehicle>, random: &mut ChaCha8Rng) -> Option<Vehicle> {
    (vehicles.len() > 1).then(|| vehicles.swap_remove(random.random_range(1..vehicles.len())))
}
