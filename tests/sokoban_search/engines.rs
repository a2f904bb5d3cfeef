use sokoban_klotski::internal::search::control::{Control, Resources, Work};
use sokoban_klotski::internal::search::outcome::{Status, Stop};
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::position::Way;
use sokoban_klotski::internal::sokoban::exact::{ExactEngine, Proof, Prover};
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Algorithm, Known, Level, Metric, Options, solve};

use crate::random::SAMPLES;

const EXACT: [Algorithm; 4] =
    [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar, Algorithm::Ida];

fn assert_shortest(level: &Level, options: Options, due: Option<u32>, control: &Control) {
    let outcome = solve(level, &options, control);
    let length = outcome.solution().map(|solution| match options.optimal {
        Some(Metric::Moves) => solution.moves() as u32,
        _ => solution.pushes() as u32,
    });
    let (status, optimal) = match due {
        Some(_) => (Status::Solved, options.optimal),
        None => (Status::Unsolvable, None),
    };
    let found =
        (outcome.status(), length, outcome.lower_bound.map(|it| it as u32), outcome.optimal);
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
                let options = Options { algorithm, optimal: Some(metric), ..Options::default() };
                assert_shortest(level, options, due, &Control::unlimited());
            }
        }
    }
    assert!(unsolvable > SAMPLES.len() / 8 && unsolvable < SAMPLES.len());
}

/// `auto` is over too soon on these levels to show what its other members do.
#[test]
fn pulling_engines_agree_with_exhaustive_search() {
    let control = Control::unlimited();
    let meter = &mut control.meter();
    for (level, space) in SAMPLES.iter() {
        let board = Board::<1>::new(level, 1);
        let tables = Tables::untuned(&board);
        if !board.hopeless.is_empty() || board.start.boxes == board.goals {
            continue;
        }
        let mut prover =
            Prover::new(&tables, ExactEngine::AStar, Metric::Pushes, Way::Pull, meter).unwrap();
        let found = match prover.advance(Work::MAX, meter).unwrap().unwrap() {
            Proof::Shortest { moves, cost } => {
                Some((level.check(&moves).unwrap().pushes() as u32, cost))
            }
            Proof::Unsolvable => None,
        };
        assert_eq!(
            found,
            space.costs_to_finish(Metric::Pushes)[0].map(|due| (due, due)),
            "{level}"
        );
    }
}

/// Too many positions for a blind search, with a conflict at the door that matching cannot see.
const WAREHOUSE: &str = "\
################
#          #...#
# $ $ $ $  #...#
#        $$ ...#
# $ $ $    #   #
#@         #####
############";

#[test]
fn auto_proves_a_large_level_with_little_memory_and_with_threads() {
    let level: Level = WAREHOUSE.parse().unwrap();
    let pushes = |algorithm, resources: &Resources| {
        let options = Options { algorithm, optimal: Some(Metric::Pushes), ..Options::default() };
        let outcome = solve(&level, &options, &Control::new(resources, None));
        assert_eq!(resources.memory.available(), resources.memory.limit());
        outcome.optimal.and(outcome.into_solution()).map(|solution| solution.pushes())
    };
    let tight = Resources::new(1 << 20, 0);
    assert_eq!(pushes(Algorithm::Bidirectional, &tight), None);
    let due = pushes(Algorithm::Auto, &Resources::new(usize::MAX, 0));
    assert!(due.is_some());
    assert_eq!(pushes(Algorithm::Auto, &tight), due);
    assert_eq!(pushes(Algorithm::Auto, &Resources::new(usize::MAX, 3)), due);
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
                let options = Options { algorithm, optimal: Some(metric), ..Options::default() };
                assert_shortest(&hall(width, height), options, Some(due), &Control::unlimited());
            }
        }
    }
}

#[test]
fn a_search_with_no_memory_ends_at_a_limit() {
    let control = Control::new(&Resources::new(3000, 0), None);
    for algorithm in EXACT {
        let outcome = solve(
            &hall(12, 12),
            &Options { algorithm, optimal: None, ..Options::default() },
            &control,
        );
        assert_eq!(outcome.status(), Status::Limit(Stop::Memory));
    }
    assert_eq!(control.memory().available(), 3000);
}

#[test]
fn a_proof_has_no_more_moves_than_the_default_search_gives_with_as_many_pushes() {
    let mut compared = 0;
    let large = crate::reverse_play::LARGE.iter().map(|(level, _)| level).take(8);
    for level in crate::fast::own_levels("rooms").iter().take(2).chain(large) {
        let [fast, proved] = [None, Some(Metric::Pushes)].map(|optimal| {
            let control = Control::unlimited().with_work_budget(300_000_000);
            solve(level, &Options { optimal, ..Options::default() }, &control)
        });
        if let (Some(fast), Some(_), Some(proved)) =
            (fast.into_solution(), proved.optimal, proved.into_solution())
        {
            assert!((proved.pushes(), proved.moves()) <= (fast.pushes(), fast.moves()), "{level}");
            compared += usize::from(proved.pushes() == fast.pushes());
        }
    }
    assert!(compared > 2);
}

#[test]
fn a_search_starts_from_what_is_known() {
    let level: Level = WAREHOUSE.parse().unwrap();
    let options = Options { optimal: Some(Metric::Pushes), ..Options::default() };
    let proved = solve(&level, &options, &Control::unlimited());
    let resume = |lower_bound| {
        let known = Known { solution: proved.solution().cloned(), lower_bound };
        let control = Control::unlimited().with_work_budget(1);
        let outcome = solve(&level, &Options { known, ..options.clone() }, &control);
        assert_eq!(outcome.solution(), proved.solution());
        (outcome.status(), outcome.lower_bound.unwrap() as u32)
    };
    let optimum = proved.lower_bound.unwrap() as u32;
    assert_eq!(resume(optimum - 2), (Status::Limit(Stop::Work), optimum - 2));
    assert_eq!(resume(optimum), (Status::Solved, optimum));
    assert_eq!(resume(optimum + 2).0, Status::Limit(Stop::Work), "a refuted bound proves nothing");
}
