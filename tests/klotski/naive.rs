//! Random small puzzles, and a search of them that knows only the plain rules.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::grid::{Direction, Point};
use sokoban_klotski::internal::klotski::{Game, Layout, Metric, Reader};

/// Each piece's cells, with its index if no other can take its place.
type Key = Vec<(Vec<Point>, Option<usize>)>;

pub fn key(layout: &Layout) -> Key {
    let is_unique = |piece| !layout.rules().by_shape && layout.is_goal_piece(piece);
    let pieces = layout.pieces().iter().enumerate();
    let mut key: Key = pieces.map(|(i, p)| (p.cells.clone(), is_unique(i).then_some(i))).collect();
    key.sort();
    key
}

/// The positions that cost 1 to reach.
fn neighbours(layout: &Layout, metric: Metric) -> Vec<Layout> {
    let (mut all, mut game) = (Vec::new(), Game::new(layout));
    for piece in 0..layout.pieces().len() {
        let mut seen = vec![layout.pieces()[piece].cells[0]];
        wander(&mut game, piece, &Direction::ALL, metric, &mut seen, &mut all);
    }
    all
}

fn wander(
    game: &mut Game,
    piece: usize,
    ways: &[Direction],
    metric: Metric,
    seen: &mut Vec<Point>,
    all: &mut Vec<Layout>,
) {
    for &way in ways {
        if game.step(piece, way).is_ok() {
            let at = game.layout().pieces()[piece].cells[0];
            if !seen.contains(&at) {
                seen.push(at);
                all.push(game.layout().clone());
                match metric {
                    Metric::Moves => wander(game, piece, ways, metric, seen, all),
                    Metric::Slides => wander(game, piece, &[way], metric, seen, all),
                    _ => {}
                }
            }
            game.step(piece, way.opposite()).unwrap();
        }
    }
}

/// Every position that can be reached, the start first.
pub struct Space {
    pub positions: Vec<Layout>,
    pub links: Vec<Vec<usize>>,
    /// The length of a shortest solution from each.
    pub distances: Vec<Option<usize>>,
}

impl Space {
    /// `None` if there are more than `most` positions.
    pub fn of(start: &Layout, metric: Metric, most: usize) -> Option<Self> {
        let (mut positions, mut links) = (vec![start.clone()], Vec::<Vec<_>>::new());
        let mut numbers = HashMap::from([(key(start), 0)]);
        while links.len() < positions.len() {
            let next = neighbours(&positions[links.len()], metric).into_iter().map(|next| {
                *numbers.entry(key(&next)).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            });
            links.push(next.collect());
            if positions.len() > most {
                return None;
            }
        }
        let mut distances: Vec<_> = positions.iter().map(|p| p.is_solved().then_some(0)).collect();
        let mut queue: std::collections::VecDeque<_> =
            (0..positions.len()).filter(|&i| distances[i].is_some()).collect();
        while let Some(at) = queue.pop_front() {
            for &next in &links[at] {
                if distances[next].is_none() {
                    distances[next] = distances[at].map(|distance| distance + 1);
                    queue.push_back(next);
                }
            }
        }
        Some(Self { positions, links, distances })
    }

    pub fn shortest_solutions(&self) -> u128 {
        let mut order: Vec<_> =
            (0..self.links.len()).filter(|&i| self.distances[i].is_some()).collect();
        order.sort_by_key(|&i| self.distances[i]);
        let mut counts = vec![0; self.links.len()];
        for at in order {
            let nearer = self.links[at].iter().filter(|&&i| self.distances[i] < self.distances[at]);
            counts[at] = nearer.map(|&i| counts[i]).sum::<u128>().max(1);
        }
        counts[0]
    }
}

/// Puzzles of every kind with up to 200 positions: walls, gates, both rules and several goals.
pub fn puzzles(seed: u64) -> impl Iterator<Item = Layout> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let texts = std::iter::repeat_with(move || draw(&mut random));
    let layouts = texts.filter_map(|text| Reader::default().read(&text).pop()?.layout.ok());
    layouts.filter(|layout| {
        let space = Space::of(layout, Metric::Steps, 200);
        !layout.is_solved() && space.is_some_and(|space| space.positions.len() > 10)
    })
}

fn draw(random: &mut ChaCha8Rng) -> String {
    const BARS: [&[(usize, usize)]; 3] =
        [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)], &[(0, 0), (0, 1), (0, 2)]];
    const OTHERS: [&[(usize, usize)]; 6] = [
        &[(0, 0)],
        &[(0, 0)],
        &[(0, 0)],
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
        &[(0, 0), (1, 0), (1, 1)],
        &[(0, 1), (1, 0), (1, 1)],
    ];
    let (rush_hour, by_shape) = (random.random_bool(0.2), random.random_bool(0.25));
    let shapes = if rush_hour { BARS.to_vec() } else { [&BARS[..], &OTHERS].concat() };
    let (width, height) = (random.random_range(3..=5), random.random_range(3..=4));
    let mut start = vec![vec!['.'; width]; height];
    for _ in 0..random.random_range(0..=4_usize).saturating_sub(2) {
        let terrain = if random.random() { '#' } else { '-' };
        start[random.random_range(..height)][random.random_range(..width)] = terrain;
    }
    let mut goal = start.clone();
    let (goals, holes) = (random.random_range(1..=4_usize).max(2) - 1, random.random_range(2..=4));
    let mut label = b'A';
    for _ in 0..40 {
        let shape = shapes.choose(random).unwrap();
        let mut lay = |grid: &mut Vec<Vec<char>>, row: Option<usize>| {
            let top = row.unwrap_or(random.random_range(..height));
            let left = random.random_range(..width);
            let is_free = |&(y, x): &(usize, usize)| {
                grid.get(top + y).and_then(|row| row.get(left + x)) == Some(&'.')
            };
            shape.iter().all(is_free).then(|| {
                shape.iter().for_each(|(y, x)| grid[top + y][left + x] = label.into());
                top
            })
        };
        let empty = start.iter().flatten().filter(|&&cell| cell == '.').count();
        if empty >= holes + shape.len()
            && let Some(top) = lay(&mut start, None)
        {
            if usize::from(label - b'A') < goals {
                (0..5).find_map(|_| lay(&mut goal, rush_hour.then_some(top)));
            }
            label += 1;
        }
    }
    let text = |grid: &[Vec<char>]| {
        grid.iter().map(|row| String::from_iter(row) + "\n").collect::<String>()
    };
    let rules = [(rush_hour, "Rule: rush-hour\n"), (by_shape, "Rule: by-shape\n")];
    let rules: String = rules.iter().filter(|rule| rule.0).map(|rule| rule.1).collect();
    format!("Title: random\n{rules}{}Goal:\n{}", text(&start), text(&goal))
}
