use std::sync::Arc;

use proptest::prelude::*;
use sokoban_klotski::internal::klotski::params::Effort;
use sokoban_klotski::internal::klotski::{Algorithm, Blank, Layout, Metric, solve};
use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::search::outcome::Status;

use crate::naive::Space;
use crate::property::for_all;
use crate::{ALGORITHMS, layout, named, options, quick, run, with_blank};

/// Half of them cannot be solved.
fn shuffled(width: usize, height: usize, blank: Blank) -> impl Strategy<Value = Layout> {
    let tiles: Vec<_> = (0..width * height).map(|tile| tile.to_string()).collect();
    Just(tiles).prop_shuffle().prop_map(move |tiles| {
        let rows: Vec<_> = tiles.chunks(width).map(|row| row.join(" ")).collect();
        with_blank(blank).read_argument(&rows.join(" / ")).layout.unwrap()
    })
}

#[test]
fn every_engine_agrees_with_a_naive_search() {
    for (width, height, blank) in [(2, 2, Blank::Last), (3, 2, Blank::First), (2, 3, Blank::Last)] {
        for_all(12, shuffled(width, height, blank), |puzzle| {
            let due = Space::of(&puzzle, Metric::Steps, usize::MAX).unwrap().distances[0];
            for algorithm in ALGORITHMS {
                let outcome = run(&puzzle, &options(algorithm, Metric::Steps));
                assert_eq!(outcome.status() == Status::Unsolvable, due.is_none());
                assert_eq!(outcome.solution().map(|solution| solution.steps()), due);
            }
        });
    }
}

#[test]
fn databases_of_any_size_agree_with_plain_search() {
    let check = |puzzle: Layout| {
        let due = run(&puzzle, &options(Algorithm::Bidirectional, Metric::Steps)).lower_bound;
        for (algorithm, size) in [(Algorithm::Ida, 3), (Algorithm::Ida, 5), (Algorithm::AStar, 4)] {
            let mut options = options(algorithm, Metric::Steps);
            options.pattern_pieces = Some(size);
            assert_eq!(run(&puzzle, &options).lower_bound, due, "{:?}", puzzle.rows());
        }
    };
    check(layout("281|463|.75|Goal:|123|8.4|765"));
    for (width, height, blank) in
        [(3, 3, Blank::Last), (3, 3, Blank::First), (2, 4, Blank::First), (5, 2, Blank::Last)]
    {
        for_all(6, shuffled(width, height, blank), check);
    }
}

#[test]
fn threads_share_a_fifteen_puzzle() {
    let puzzle = named("10 5 1 0 15 9 13 14 2 8 4 7 6 12 11 3");
    let control = Control::new(&Resources::new(usize::MAX, 2), None);
    let outcome = solve(&puzzle, &options(Algorithm::Auto, Metric::Steps), &control);
    assert_eq!(outcome.solution().unwrap().steps(), 55);
}

#[test]
fn swapping_two_tiles_is_unsolvable_without_a_search() {
    let outcome = run(&named("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"), &quick());
    assert_eq!((outcome.status(), outcome.stats.expanded), (Status::Unsolvable, 0));
}

#[test]
fn quick_solves_any_rectangle() {
    let mut options = quick();
    Arc::make_mut(&mut options.params).quick_tiles.wide_beam =
        Some(Effort { width: 50, tables: 0 });
    for (width, height, blank) in
        [(2, 2, Blank::Last), (2, 15, Blank::First), (9, 3, Blank::Last), (10, 10, Blank::First)]
    {
        let outcomes = shuffled(width, height, blank).prop_map(|puzzle| run(&puzzle, &options));
        for_all(
            1,
            outcomes.prop_filter("wrong parity", |it| it.status() != Status::Unsolvable),
            |outcome| {
                assert_eq!((outcome.status(), outcome.optimal), (Status::Solved, None));
                assert!(
                    outcome.solution().unwrap().steps() <= 5 * outcome.lower_bound.unwrap() + 20
                );
            },
        );
    }
}
