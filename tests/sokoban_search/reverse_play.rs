//! Levels too large for exhaustive search. They are made by pulling boxes off their goals, so a
//! solution is known, and no proof may contradict it.

use std::sync::LazyLock;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::grid::{Direction, Point};
use sokoban_klotski::internal::search::control::{Control, MILLISECOND};
use sokoban_klotski::internal::search::outcome::Status;
use sokoban_klotski::internal::search::problem::Cost;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::position::Way;
use sokoban_klotski::internal::sokoban::optimal::packing::PackingSearch;
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Level, Metric, Options, Solution, solve};

use crate::random::draw;

pub static LARGE: LazyLock<Vec<(Level, Solution)>> =
    LazyLock::new(|| (0..).filter_map(level).take(24).collect());

/// From 6 to 14 boxes. Every other level has its goals together, as in a goal room.
fn level(seed: u64) -> Option<(Level, Solution)> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (rows, columns) = (random.random_range(7..=10), random.random_range(8..=13));
    let points = (1..=rows).flat_map(|row| (1..=columns).map(move |column| Point { row, column }));
    let mut floor: Vec<Point> = points.filter(|_| random.random_bool(0.8)).collect();
    floor.shuffle(random);
    if seed.is_multiple_of(2) {
        floor.sort_by_key(|point| point.row.max(point.column));
    }
    let count = random.random_range(6..=14);
    let (goals, mut player) = (floor[..count].to_vec(), floor[count]);
    let (mut boxes, mut backward) = (goals.clone(), Vec::new());
    for _ in 0..4000 {
        let direction = *Direction::ALL.choose(random)?;
        let (ahead, behind) = (player.step(direction), player.step(direction.opposite()));
        if floor.contains(&ahead) && !boxes.contains(&ahead) {
            // A step forwards towards a box pushes it, so a step back from one has to pull it.
            boxes.iter_mut().filter(|point| **point == behind).for_each(|pulled| {
                *pulled = if random.random_bool(0.7) { player } else { behind };
            });
            backward.push(direction.opposite());
            player = ahead;
        }
    }
    let level = draw((rows, columns), &floor, &goals, &boxes, player)?;
    backward.reverse();
    let solution = level.check(&backward).unwrap();
    (boxes.iter().filter(|point| !goals.contains(point)).count() >= 6).then_some((level, solution))
}

#[test]
fn no_proof_contradicts_a_known_solution() {
    let mut proved = 0;
    for (level, known) in LARGE.iter() {
        let fast =
            solve(level, &Options::default(), &Control::unlimited()).into_solution().unwrap();
        let options = Options { optimal: Some(Metric::Pushes), ..Options::default() };
        let control = Control::unlimited().with_work_budget(60 * MILLISECOND);
        let outcome = solve(level, &options, &control);
        assert_ne!(outcome.status(), Status::Unsolvable, "{level}");
        assert!(outcome.lower_bound.unwrap() <= known.pushes().min(fast.pushes()), "{level}");
        proved += usize::from(outcome.optimal.is_some());
    }
    assert!(proved > LARGE.len() / 3, "{proved}");
}

#[test]
fn the_packing_search_finds_legal_solutions_that_beat_the_known_ones() {
    let (control, mut packed) = (Control::unlimited(), 0);
    let meter = &mut control.meter();
    for (level, known) in LARGE.iter() {
        let board = Board::<4>::new(level, 1);
        let tables = Tables::untuned(&board);
        let database = tables.database(Way::Push, meter).unwrap().unwrap();
        let mut search = PackingSearch::new(&board, database, MILLISECOND, 1, meter).unwrap();
        let found = search.advance(20 * MILLISECOND, known.pushes() as Cost, meter).unwrap();
        if let Some(moves) = found {
            assert!(level.check(&moves).unwrap().pushes() < known.pushes(), "{level}");
            packed += 1;
        }
    }
    assert!(packed > LARGE.len() / 3, "{packed}");
}
