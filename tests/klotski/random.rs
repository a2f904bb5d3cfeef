//! Strategies for small puzzles and for play on them.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use sokoban_klotski::internal::grid::Direction;
use sokoban_klotski::internal::klotski::{Game, Layout, Metric, Reader};

use crate::naive::Space;
use crate::property::runner;

type Shape = &'static [(usize, usize)];
type Grid = Vec<Vec<char>>;

/// The bars of Rush Hour come first.
const BARS: usize = 3;
const SHAPES: &[Shape] = &[
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 1), (1, 0), (1, 1)],
];

pub fn metric() -> impl Strategy<Value = Metric> {
    select(&Metric::ALL)
}

/// Puzzles of every kind with up to 200 positions: walls, gates, both rules and several goals.
pub fn puzzle() -> impl Strategy<Value = Layout> {
    let frame = (weighted(0.2), weighted(0.25), 3..=4_usize, 3..=5_usize);
    frame.prop_flat_map(text).prop_filter_map("unreadable, trivial or too large", |text| {
        let layout = Reader::default().read(&text).pop()?.layout.ok()?;
        let space = Space::of(&layout, Metric::Steps, 200)?;
        (!layout.is_solved() && space.positions.len() > 10).then_some(layout)
    })
}

/// For tests that need many puzzles at once.
pub fn puzzles(seed: u64) -> impl Iterator<Item = Layout> {
    let (strategy, mut runner) = (puzzle(), runner(seed, 0));
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

/// `count` attempts to step a piece, for [`play`].
pub fn steps(count: usize) -> impl Strategy<Value = Vec<(Index, Direction)>> {
    vec((any::<Index>(), select(&Direction::ALL)), count)
}

/// Makes those of `steps` that are legal.
pub fn play(start: &Layout, steps: &[(Index, Direction)]) -> Game {
    let mut game = Game::new(start);
    for (piece, direction) in steps {
        game.step(piece.index(start.pieces().len()), *direction).ok();
    }
    game
}

fn text(
    (rush_hour, by_shape, height, width): (bool, bool, usize, usize),
) -> impl Strategy<Value = String> {
    let cell = (0..height, 0..width);
    let terrain = vec((cell.clone(), select(&['.', '.', '#', '-'])), 0..=2);
    // A piece is dropped if it does not fit. Its goal is the first of its cells to try that does.
    let shape = select(if rush_hour { &SHAPES[..BARS] } else { SHAPES });
    let pieces = vec((shape, cell.clone(), vec(cell, 5)), 40);
    let (goals, holes) = (select(&[1, 1, 2, 3]), 2..=4_usize);
    (terrain, pieces, goals, holes).prop_map(move |(terrain, pieces, goals, holes)| {
        let mut start = vec![vec!['.'; width]; height];
        terrain.into_iter().for_each(|((row, column), symbol)| start[row][column] = symbol);
        let (mut goal, mut label) = (start.clone(), b'A');
        for (shape, at, homes) in pieces {
            let empty = start.iter().flatten().filter(|&&cell| cell == '.').count();
            if empty >= holes + shape.len() && place(&mut start, shape, at, label) {
                let mut homes =
                    homes.into_iter().map(|it| if rush_hour { (at.0, it.1) } else { it });
                if label - b'A' < goals {
                    homes.any(|home| place(&mut goal, shape, home, label));
                }
                label += 1;
            }
        }
        let rows =
            |grid: Grid| grid.iter().map(|row| String::from_iter(row) + "\n").collect::<String>();
        let rules = [(rush_hour, "Rule: rush-hour\n"), (by_shape, "Rule: by-shape\n")];
        let rules: String = rules.iter().filter(|rule| rule.0).map(|rule| rule.1).collect();
        format!("Title: random\n{rules}{}Goal:\n{}", rows(start), rows(goal))
    })
}

/// Draws a piece if all its cells are empty.
fn place(grid: &mut Grid, shape: Shape, (top, left): (usize, usize), label: u8) -> bool {
    let fits = shape
        .iter()
        .all(|(y, x)| grid.get(top + y).and_then(|row| row.get(left + x)) == Some(&'.'));
    if fits {
        shape.iter().for_each(|(y, x)| grid[top + y][left + x] = label.into());
    }
    fits
}
