//! Turns a solution into training data: for each of its macro moves, that move and its rivals.

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use sokoban_klotski::Direction;
use sokoban_klotski::internal::search::control::{Control, Meter};
use sokoban_klotski::internal::search::params::Variant;
use sokoban_klotski::internal::search::store::NodeId;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::bits::Bits;
use sokoban_klotski::internal::sokoban::board::frame::Frame;
use sokoban_klotski::internal::sokoban::board::position::{Position, Way};
use sokoban_klotski::internal::sokoban::fast::fess::aim::{Aim, Waypoint};
use sokoban_klotski::internal::sokoban::fast::fess::expansion::{Expander, Request};
use sokoban_klotski::internal::sokoban::fast::fess::guide::View;
use sokoban_klotski::internal::sokoban::fast::fess::policy::inputs::{Encoder, Inputs, Situation};
use sokoban_klotski::internal::sokoban::fast::fess::stages::Stage;
use sokoban_klotski::internal::sokoban::fast::params::{Params, Ranking};
use sokoban_klotski::internal::sokoban::optimize::Incumbent;
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Level, Metric};

/// Larger levels are left out.
const WORDS: usize = 16;
/// So that a few long solutions do not outweigh the rest.
const MOST_DECISIONS: usize = 150;
const MOST_RIVALS: usize = 31;

pub struct Decision {
    /// The move that was made, and then a sample of the others.
    pub moves: Vec<Inputs>,
    /// How many of the others each of those stands for.
    pub rival_weight: f32,
}

/// The decisions of a search in `way` that follows `solution`: once aiming at the far end, and once
/// at some position on the way.
pub fn decisions(
    level: &Level,
    solution: &[Direction],
    way: Way,
    random: &mut impl Rng,
) -> Vec<Decision> {
    if Frame::of(level).words_needed() > WORDS {
        return Vec::new();
    }
    let board = &Board::new(level, random.random());
    let mut trail = Incumbent::new(board, Metric::Pushes, solution.to_vec()).trail();
    if way == Way::Pull {
        trail.reverse();
    }
    let (tables, control) = (Tables::untuned(board), Control::unlimited());
    let lengths = [trail.len(), random.random_range(trail.len().div_ceil(2)..=trail.len())];
    lengths
        .into_iter()
        .flat_map(|length| along(&tables, way, &trail[..length], random, &mut control.meter()))
        .collect()
}

fn along(
    tables: &Tables<WORDS>,
    way: Way,
    trail: &[Position<WORDS>],
    random: &mut impl Rng,
    meter: &mut Meter,
) -> Vec<Decision> {
    let (board, params, targets) = (tables.board, Params::default(), trail[trail.len() - 1].boxes);
    let variant = Variant(random.random_range(0..2));
    let waypoint = Waypoint::new(board, way, targets, meter).expect("there is no limit");
    let aim = Aim::new(board, waypoint, Ranking::Placed)
        .with_noise(board.noise(variant, params.converge.noise));
    let (mut expander, mut encoder) =
        (Expander::new(tables, way, Box::new(aim), None), Encoder::new(board));
    let mut places = (0..trail.len() - 1).choose_multiple(random, MOST_DECISIONS);
    places.sort_unstable();
    let decide = |place: usize| {
        let (here, earlier) = (trail[place], [1, 2].map(|age| &trail[place.saturating_sub(age)]));
        let regions = board.frame.region_count(&(board.floor - here.boxes));
        let view =
            View { node: NodeId::NONE, boxes: here.boxes, reach: board.reach(&here), regions };
        let request = Request { stage: Stage::LAST, persists: false, focus: Bits::EMPTY };
        let own = expander.expand(&view, request, meter).expect("there is no limit").score;
        encoder.set_position(board, &Situation { view: &view, own, targets, earlier });
        // Corral pruning may have left the move out.
        let rivals = &mut expander.candidates;
        let made =
            rivals.iter().position(|it| it.motion.applied_to(&here.boxes) == trail[place + 1])?;
        let (made, all) = (rivals.swap_remove(made), rivals.len());
        let (sample, _) = rivals.partial_shuffle(random, MOST_RIVALS);
        let moves = [&made].into_iter().chain(&*sample).map(|it| encoder.inputs(it)).collect();
        (all > 0).then(|| Decision { moves, rival_weight: all as f32 / sample.len() as f32 })
    };
    places.into_iter().filter_map(decide).collect()
}
