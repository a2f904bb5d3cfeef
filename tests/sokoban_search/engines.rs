use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::search::outcome::{Status, Stop};
use sokoban_klotski::internal::sokoban::{Algorithm, Level, Metric, Options, solve};

use crate::random::SAMPLES;

const EXACT: [Algorithm; 4] =
    [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar, Algorithm::Ida];

fn assert_shortest(level: &Level, options: Options, due: Option<u32>, control: &Control) {
    let outcome = solve(level, &options, control);
    let length = outcome.solution.map(|solution| match options.optimal {
        Some(Metric::Moves) => solution.moves() as u32,
        _ => solution.pushes() as u32,
    });
    let (status, optimal) = match due {
        Some(_) => (Status::Solved, options.optimal),
        None => (Status::Unsolvable, None),
    };
    let found = (outcome.status, length, outcome.lower_bound, outcome.optimal);
    assert_eq!(found, (status, due, due, optimal), "{options:?}\n{level}");
}

#[test]
fn every_engine_agrees_with_exhaustive_search() {
    let mut unsolvable = 0;
    for (level, space) in SAMPLES.iter() {
        for metric in [Metric::Pushes, Metric::Moves] {
            let due = space.costs_to_finish(metric)[0];
            unsolvable += usize::from(due.is_none());
            for algorithm in EXACT.into_iter().chain([Algorithm::Auto]) {
                let options = Options { algorithm, optimal: Some(metric) };
                assert_shortest(level, options, due, &Control::unlimited());
            }
        }
    }
    assert!(unsolvable > SAMPLES.len() / 8 && unsolvable < SAMPLES.len());
}

/// A room of the given size, with two boxes that each need two pushes.
fn hall(width: usize, height: usize) -> Level {
    let mut rows = vec![format!("#{}#", " ".repeat(width - 2)); height];
    rows[0] = "#".repeat(width);
    rows[height - 1] = "#".repeat(width);
    rows[height - 3].replace_range(width - 5..width - 1, "@$ .");
    rows[height - 2].replace_range(width - 5..width - 1, " $ .");
    rows.join("\n").parse().unwrap()
}

#[test]
fn every_size_of_board_gives_the_same_answer() {
    for (width, height) in [(8, 6), (12, 12), (17, 16), (22, 22), (70, 5), (40, 40), (255, 255)] {
        for algorithm in EXACT {
            for (metric, due) in [(Metric::Pushes, 4), (Metric::Moves, 7)] {
                let options = Options { algorithm, optimal: Some(metric) };
                assert_shortest(&hall(width, height), options, Some(due), &Control::unlimited());
            }
        }
    }
}

#[test]
fn a_search_with_no_memory_ends_at_a_limit() {
    let control = Control::new(&Resources::new(3000, 0), None);
    for algorithm in EXACT {
        let outcome = solve(&hall(12, 12), &Options { algorithm, optimal: None }, &control);
        assert_eq!(outcome.status, Status::Limit(Stop::Memory));
    }
    assert_eq!(control.memory().available(), 3000);
}
