use std::sync::Arc;

use sokoban_klotski::internal::klotski::{Algorithm, Metric, analyze, bounds, catalogue, solve};
use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::search::outcome::Status;

use crate::naive::Space;
use crate::property::for_all;
use crate::random::{metric, puzzle};
use crate::{ALGORITHMS, CLIMB, layout, named, options, quick, run};

#[test]
fn every_engine_agrees_with_a_naive_search() {
    let mut unsolvable = 0;
    for_all(150, (puzzle(), metric()), |(puzzle, metric)| {
        let due = Space::of(&puzzle, metric, usize::MAX).unwrap().distances[0];
        unsolvable += usize::from(due.is_none());
        let status = if due.is_some() { Status::Solved } else { Status::Unsolvable };
        for algorithm in ALGORITHMS {
            let outcome = run(&puzzle, &options(algorithm, metric));
            let length = outcome
                .solution()
                .map(|found| puzzle.check(&found.to_string()).unwrap().length(metric));
            let text = puzzle.canonical_text();
            assert_eq!(
                (outcome.status(), length),
                (status, due),
                "{algorithm:?}, {metric}\n{text}"
            );
        }
        assert_eq!(run(&puzzle, &quick()).status(), status);
    });
    assert!((20..130).contains(&unsolvable), "{unsolvable} are unsolvable");
}

#[test]
fn no_pattern_database_overestimates() {
    let mut informed = 0;
    for_all(60, (puzzle(), metric()), |(puzzle, metric)| {
        let space = Space::of(&puzzle, metric, usize::MAX).unwrap();
        for (position, &distance) in space.positions.iter().zip(&space.distances).step_by(15) {
            for bound in bounds(position, metric, &Control::unlimited()).unwrap() {
                let holds = distance.is_none_or(|d| bound.is_some_and(|bound| bound as usize <= d));
                assert!(
                    holds,
                    "{bound:?} for {distance:?} {metric}\n{}",
                    position.canonical_text()
                );
                informed += usize::from(bound > Some(2));
            }
        }
    });
    assert!(informed > 50, "only {informed} bounds say much");
}

#[test]
fn an_analysis_agrees_with_a_naive_search() {
    for_all(60, (puzzle(), metric()), |(puzzle, metric)| {
        let space = Space::of(&puzzle, metric, usize::MAX).unwrap();
        let analysis = analyze(&puzzle, metric, &Control::unlimited()).unwrap();
        let solved = space.distances.iter().filter(|&&distance| distance == Some(0)).count();
        assert_eq!(analysis.reachable as usize, space.positions.len());
        assert_eq!(analysis.solved_positions as usize, solved);
        assert_eq!(analysis.shortest.map(|length| length as usize), space.distances[0]);
        assert_eq!(analysis.shortest_solutions, space.shortest_solutions());
        let hardest = analysis.hardest.map(|(start, length)| {
            let reread = layout(&start.to_klo("hardest"));
            assert_eq!(
                run(&start, &options(Algorithm::Bfs, metric)).lower_bound,
                Some(length as usize)
            );
            assert_eq!(reread.rows(), start.rows());
            length as usize
        });
        assert_eq!(hardest, *space.distances.iter().max().unwrap());
    });
}

#[test]
fn hengdao_has_its_known_lengths_and_size() {
    let hengdao = named("hengdao");
    for (metric, due) in Metric::ALL.into_iter().zip([81, 90, 116]) {
        for algorithm in ALGORITHMS {
            let outcome = run(&hengdao, &options(algorithm, metric));
            assert_eq!(outcome.optimal, Some(metric));
            assert_eq!(outcome.solution().unwrap().length(metric), due, "{algorithm:?}");
        }
    }
    assert_eq!(analyze(&hengdao, Metric::Moves, &Control::unlimited()).unwrap().reachable, 25_955);
}

#[test]
fn every_engine_proves_zoutou_unsolvable() {
    for algorithm in ALGORITHMS {
        let outcome = run(&named("走投无路"), &options(algorithm, Metric::Moves));
        assert_eq!(outcome.status(), Status::Unsolvable);
    }
}

/// A change to these numbers is a change to the search, and has to be measured.
#[test]
fn the_traditional_layouts_take_a_pinned_number_of_nodes() {
    let (mut moves, mut expanded) = (0, 0);
    for entry in catalogue::all() {
        let outcome = run(&entry.layout.unwrap(), &options(Algorithm::Auto, Metric::Moves));
        moves += outcome.solution().map_or(0, |solution| solution.moves());
        expanded += outcome.stats.expanded;
    }
    assert_eq!((moves, expanded), (3132, 493_762));
}

#[test]
fn a_pattern_database_saves_expansions_on_any_number_of_threads() {
    let block = layout("#..#|B..C|BDCC|EEFG|EAAG|HAAI|Goal:|#AA#|.AA.|....|....|....|....");
    let expanded = |algorithm, pattern_pieces, idle_threads| {
        let mut options = options(algorithm, Metric::Moves);
        options.pattern_pieces = pattern_pieces;
        let control = Control::new(&Resources::new(usize::MAX, idle_threads), None);
        let outcome = solve(&block, &options, &control);
        assert_eq!(outcome.solution().unwrap().moves(), 30);
        outcome.stats.expanded
    };
    let plain = expanded(Algorithm::Bfs, None, 0);
    assert!(expanded(Algorithm::AStar, None, 0) < plain / 4);
    assert!(expanded(Algorithm::AStar, Some(7), 2) < plain / 10);
}

#[test]
fn threads_share_a_long_search() {
    let control = Control::new(&Resources::new(usize::MAX, 2), None);
    let outcome = solve(&layout(CLIMB), &options(Algorithm::Auto, Metric::Moves), &control);
    assert_eq!(outcome.solution().unwrap().moves(), 59);
}

#[test]
fn quick_solves_a_long_puzzle_and_claims_no_optimum() {
    let mut options = quick();
    Arc::make_mut(&mut options.params).quick_blocks.least_shortening = 0;
    let outcome = run(&layout(CLIMB), &options);
    assert_eq!((outcome.stats.algorithm, outcome.optimal), ("novelty", None));
    assert!(outcome.lower_bound <= Some(59));
    assert!((59..2 * 59).contains(&outcome.solution().unwrap().moves()));
}

#[test]
fn the_largest_board_is_searched_at_every_width_of_state() {
    // `A` has to pass one blocker in the top row. The other singles are walled in below.
    for singles in [3, 10, 20, 90, 900] {
        let mut labels = ('가'..).take(singles);
        let mut start = vec![format!("AB{:.<30}", ""), format!("#.{:#<30}", ""), "#".repeat(32)];
        let mut goal = vec![format!("{:.>32}", "A"), start[1].clone(), start[2].clone()];
        for _ in 3..32 {
            start.push((0..32).map(|_| labels.next().unwrap_or('#')).collect());
            goal.push(".".repeat(32));
        }
        let puzzle = layout(&format!("{}|Goal:|{}", start.join("|"), goal.join("|")));
        for algorithm in ALGORITHMS {
            let outcome = run(&puzzle, &options(algorithm, Metric::Steps));
            assert_eq!(outcome.solution().unwrap().steps(), 32, "{algorithm:?}, {singles}");
        }
    }
}
