//! Seeded small levels, each with its whole space of positions.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::grid::{Direction, Point};
use sokoban_klotski::internal::sokoban::Level;

use crate::naive::Space;

/// `SOLVE_TEST_LEVELS=20000 cargo test` runs a longer campaign.
pub static SAMPLES: LazyLock<Vec<(Level, Space)>> = LazyLock::new(|| {
    let count = std::env::var("SOLVE_TEST_LEVELS").map_or(400, |count| count.parse().unwrap());
    let levels = (0..)
        .filter_map(|seed| if seed % 4 == 3 { symmetric_level(seed) } else { level(seed) })
        .take(count);
    levels.map(|level| (level.clone(), Space::of(&level))).collect()
});

/// An index into [`SAMPLES`], and `count` directions to try on that level.
pub fn sample_and_directions(count: usize) -> impl Strategy<Value = (usize, Vec<Direction>)> {
    (0..SAMPLES.len(), vec(select(&Direction::ALL), count))
}

/// Most levels are made by pulling boxes off their goals, so they have a solution. The rest have
/// their boxes anywhere, and seldom do.
fn level(seed: u64) -> Option<Level> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (rows, columns) = (random.random_range(3..=5), random.random_range(4..=6));
    let points = (1..=rows).flat_map(|row| (1..=columns).map(move |column| Point { row, column }));
    let mut floor: Vec<Point> = points.filter(|_| random.random_bool(0.8)).collect();
    let count = random.random_range(1..=if floor.len() > 20 { 3 } else { 5 });
    floor.shuffle(random);
    let (goals, mut player) = (floor.get(..count)?.to_vec(), *floor.get(count)?);
    let mut boxes = goals.clone();
    if random.random_bool(0.2) {
        floor.retain(|&point| point != player);
        boxes = floor.choose_multiple(random, count).copied().collect();
        floor.push(player);
    } else {
        for _ in 0..300 {
            let direction = *Direction::ALL.choose(random)?;
            let (ahead, behind) = (player.step(direction), player.step(direction.opposite()));
            if floor.contains(&ahead) && !boxes.contains(&ahead) {
                let pulled = boxes.iter_mut().find(|point| **point == behind);
                if let Some(pulled) = pulled.filter(|_| random.random_bool(0.6)) {
                    *pulled = player;
                }
                player = ahead;
            }
        }
    }
    draw((rows, columns), &floor, &goals, &boxes, player)
}

/// A level that some turn or reflection keeps, but for where the player stands.
fn symmetric_level(seed: u64) -> Option<Level> {
    const SIDE: usize = 5;
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let turns: [fn(Point) -> Point; 4] = [
        |Point { row, column }| Point { row, column: SIDE + 1 - column },
        |Point { row, column }| Point { row: column, column: row },
        |Point { row, column }| Point { row: SIDE + 1 - row, column: SIDE + 1 - column },
        |Point { row, column }| Point { row: column, column: SIDE + 1 - row },
    ];
    let turn = *turns.choose(random)?;
    let mut orbits = |count, margin| -> Vec<Point> {
        let mut along = || random.random_range(1 + margin..=SIDE - margin);
        let points: Vec<_> = (0..count).map(|_| Point { row: along(), column: along() }).collect();
        let orbit = |point| std::iter::successors(Some(point), |&point| Some(turn(point))).take(4);
        points.into_iter().flat_map(orbit).collect::<BTreeSet<_>>().into_iter().collect()
    };
    let count = 1 + seed as usize / 4 % 2;
    let (walls, goals, boxes) = (orbits(3, 0), orbits(count, 0), orbits(count, 1));
    let points = (1..=SIDE).flat_map(|row| (1..=SIDE).map(move |column| Point { row, column }));
    let floor: Vec<_> = points.filter(|point| !walls.contains(point)).collect();
    let player =
        *floor.choose(random).filter(|_| boxes.len() <= if floor.len() > 19 { 3 } else { 4 })?;
    draw((SIDE, SIDE), &floor, &goals, &boxes, player)
}

pub fn draw(
    (rows, columns): (usize, usize),
    floor: &[Point],
    goals: &[Point],
    boxes: &[Point],
    player: Point,
) -> Option<Level> {
    let symbol = |point| {
        let [plain, on_goal] = match point {
            _ if !floor.contains(&point) => ['#', '#'],
            _ if boxes.contains(&point) => ['$', '*'],
            _ if point == player => ['@', '+'],
            _ => [' ', '.'],
        };
        if goals.contains(&point) { on_goal } else { plain }
    };
    let line = |row| (0..columns + 2).map(|column| symbol(Point { row, column })).collect();
    (0..rows + 2).map(line).collect::<Vec<String>>().join("\n").parse().ok()
}
