//! An exhaustive search that knows only the plain rules.

use std::collections::HashMap;

use sokoban_klotski::internal::grid::{Direction, Point};
use sokoban_klotski::internal::klotski::{Game, Layout, Metric};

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
