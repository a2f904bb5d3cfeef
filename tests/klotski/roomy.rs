//! The searches that `auto` and `--quick` share their work among.

use std::sync::Arc;

use sokoban_klotski::internal::klotski::params::{Allowance, Allowances};
use sokoban_klotski::internal::klotski::{Algorithm, Metric, Options, optimize, solve};
use sokoban_klotski::internal::search::control::{Control, MILLISECOND, Work};
use sokoban_klotski::internal::search::outcome::{Status, Stop};

use crate::naive::Space;
use crate::property::for_all;
use crate::random::{metric, play, puzzle, steps};
use crate::{layout, named, options, quick, run};

/// Eight pieces to rearrange, with eight cells to spare.
const CROWDED: &str = "DAAE.|DAAE.|.II.C|..BB.|.GF.H|Goal:|CG.II|H....|BBD..|..DAA|..FAA";

/// One piece has to cross a board with few cells to spare.
const LARGE: &str = "BCCDEFGHIJ|BKLMMNGOPP|QKLMMRRSTU|VW.XXYYZTU|VW.abcdeef|gghibjdkkf|\
    ggllmnnopq|rrstuvwopq|xxy.zvw011|xx22344055|6.7789αβγγ|6δ.ε89αβζζ|\
    ηδθεικAAζζ|ηλθμικAAνν|Goal:|..AA......|..AA......|..........|\
    ..........|..........|..........|..........|..........|..........|\
    ..........|..........|..........|..........|..........";

fn within(work: Work) -> Control {
    Control::unlimited().with_work_budget(work)
}

/// `auto` with just one of its searches.
fn only(search: fn(&mut Allowances) -> &mut Allowance, metric: Metric) -> Options {
    let mut options = options(Algorithm::Auto, metric);
    let params = &mut Arc::make_mut(&mut options.params).blocks;
    params.auto.small = 0;
    let all = &mut params.auto;
    let provers = [&mut all.bfs, &mut all.bidirectional, &mut all.astar, &mut all.landmarks];
    let finders = [&mut all.beam, &mut all.subgoals, &mut all.pieces, &mut all.pairs];
    for it in provers.into_iter().chain(finders).chain([&mut all.refinement, &mut all.shortening]) {
        it.share = 0.0;
    }
    *search(&mut params.auto) = Allowance::default();
    options
}

#[test]
fn landmarks_agree_with_a_naive_search() {
    let (options, mut proved) = (only(|it| &mut it.landmarks, Metric::Moves), 0);
    for_all(100, puzzle(), |puzzle| {
        let space = Space::of(&puzzle, Metric::Moves, usize::MAX).unwrap();
        for (position, &due) in space.positions.iter().zip(&space.distances).step_by(20) {
            let outcome = solve(position, &options, &within(2 * MILLISECOND));
            let (bound, text) = (outcome.lower_bound, position.canonical_text());
            match outcome.status() {
                Status::Limit(_) => assert!(due.is_none() || bound <= due, "{bound:?}\n{text}"),
                _ => {
                    assert_eq!(
                        (outcome.solution().map(|it| it.moves()), bound),
                        (due, due),
                        "{text}"
                    )
                }
            }
            proved += usize::from(
                outcome.stats.algorithm == "landmarks" && due > Some(2) && bound == due,
            );
        }
    });
    assert!(proved > 30, "only {proved} took more than two moves");
}

#[test]
fn landmarks_agree_with_a_plain_search_where_there_is_room() {
    let (landmarks, mut total) = (only(|it| &mut it.landmarks, Metric::Moves), 0);
    for solved in [
        "AA.B|AAC.|.#D.|EE..|Goal:|AA.B|AA..|.#D.|....",
        "A.#..|AABC.|.#.D#|E....|Goal:|A.#..|AABC.|.#.D#|E....",
        "AB#..|CC-.D|.E#..|Goal:|AB#..|....D|..#..",
    ] {
        for_all(12, steps(2000), |steps| {
            let puzzle = play(&layout(solved), &steps).layout().clone();
            let due = run(&puzzle, &options(Algorithm::Bidirectional, Metric::Moves)).lower_bound;
            let outcome = run(&puzzle, &landmarks);
            let text = puzzle.canonical_text();
            assert_eq!(
                (outcome.optimal, outcome.lower_bound),
                (Some(Metric::Moves), due),
                "{text}"
            );
            total += due.unwrap();
        });
    }
    assert!(total > 80, "{total} moves in all");
}

#[test]
fn auto_proves_a_board_that_is_too_roomy_for_a_search_of_positions() {
    let puzzle = layout(
        "PP..I...|P.D.I.N.|J.D..M..|H.FF....|..B..OE.|#.K.AOE.|.L....CC|GL....CC|Goal:|\
         ........|.......H|........|M..CC.I.|.NKCC.I.|#.D.....|..DO....|...O....",
    );
    let [auto, astar] = [Algorithm::Auto, Algorithm::AStar].map(|algorithm| {
        solve(&puzzle, &options(algorithm, Metric::Moves), &within(60 * MILLISECOND))
    });
    assert_eq!((auto.stats.algorithm, auto.optimal), ("landmarks", Some(Metric::Moves)));
    assert_eq!(astar.status(), Status::Limit(Stop::Work));
}

#[test]
fn each_beam_solves_a_crowded_board_in_every_metric() {
    for metric in Metric::ALL {
        for options in [only(|it| &mut it.beam, metric), only(|it| &mut it.subgoals, metric)] {
            let outcome = solve(&layout(CROWDED), &options, &within(15 * MILLISECOND));
            assert!(outcome.solution().unwrap().moves() < 80, "{metric}");
        }
    }
}

#[test]
fn each_beam_solves_small_puzzles_under_every_rule() {
    for_all(80, (puzzle(), metric()), |(puzzle, metric)| {
        let is_solvable = run(&puzzle, &Options::default()).status() == Status::Solved;
        for options in [only(|it| &mut it.beam, metric), only(|it| &mut it.subgoals, metric)] {
            let outcome = solve(&puzzle, &options, &within(MILLISECOND));
            assert_eq!(outcome.solution().is_some(), is_solvable, "{}", puzzle.canonical_text());
        }
    });
}

#[test]
fn refinement_solves_most_small_puzzles_and_claims_nothing() {
    let (mut solvable, mut solved) = (0, 0);
    for_all(80, (puzzle(), metric()), |(puzzle, metric)| {
        let due = run(&puzzle, &options(Algorithm::Bfs, metric)).into_solution();
        let outcome =
            solve(&puzzle, &only(|it| &mut it.refinement, metric), &within(20 * MILLISECOND));
        assert!(outcome.status() != Status::Unsolvable || due.is_none());
        solvable += usize::from(due.is_some());
        solved += usize::from(outcome.solution().is_some());
    });
    assert!(2 * solved > solvable, "{solved} of {solvable}");
}

#[test]
fn refinement_takes_a_piece_across_a_large_crowded_board() {
    let puzzle = layout(LARGE);
    let outcome = solve(&puzzle, &quick(), &within(60 * MILLISECOND));
    assert_eq!((outcome.status(), outcome.stats.algorithm), (Status::Solved, "refinement"));
}

/// Two pairs have to swap in two corridors, which a database of one pair cannot see for both.
#[test]
fn the_distances_of_groups_are_added() {
    let puzzle = layout("AB...|###.#|#####|CD...|###.#|Goal:|BA...|###.#|#####|DC...|###.#");
    for metric in Metric::ALL {
        let due = run(&puzzle, &options(Algorithm::Bfs, metric)).lower_bound;
        let expanded = [0.0, 10.0].map(|group_entries| {
            let mut options = options(Algorithm::AStar, metric);
            options.pattern_pieces = Some(2);
            Arc::make_mut(&mut options.params).group_entries = group_entries;
            let outcome = run(&puzzle, &options);
            assert_eq!(outcome.lower_bound, due);
            outcome.stats.expanded
        });
        assert!(
            expanded[1] <= due.unwrap() as u64 + 1 && expanded[1] < expanded[0],
            "{expanded:?}"
        );
    }
}

#[test]
fn added_groups_keep_the_optimum_in_every_metric() {
    for (solved, metric) in [
        "AAB.|C.DE|..F.|Goal:|AAB.|C.DE|....",
        "A.#.|BBCD|E..F|Goal:|A.#.|BBCD|E..F",
        "Rule: by-shape|AAB.|CCD.|EF.G|E...|Goal:|AAB.|CCD.|E...|E...",
    ]
    .into_iter()
    .flat_map(|solved| Metric::ALL.map(|metric| (solved, metric)))
    {
        for_all(4, (1..4_usize, steps(200)), |(pieces, steps)| {
            let puzzle = play(&layout(solved), &steps).layout().clone();
            let due = run(&puzzle, &options(Algorithm::Bidirectional, metric)).lower_bound;
            let mut options = options(Algorithm::AStar, metric);
            options.pattern_pieces = Some(pieces);
            Arc::make_mut(&mut options.params).group_entries = 50.0;
            assert_eq!(run(&puzzle, &options).lower_bound, due, "{}", puzzle.canonical_text());
        });
    }
}

#[test]
fn at_a_limit_auto_gives_its_best_solution_and_its_highest_bound() {
    let outcome = solve(&layout(CROWDED), &Options::default(), &within(60 * MILLISECOND));
    assert_eq!((outcome.status(), outcome.optimal), (Status::Limit(Stop::Work), None));
    let (bound, length) = (outcome.lower_bound.unwrap(), outcome.solution().unwrap().moves());
    assert!(8 < bound && (bound) < length, "{bound} and {length}");
    let outcome = solve(&layout(CROWDED), &quick(), &within(30 * MILLISECOND));
    assert_eq!((outcome.status(), outcome.optimal), (Status::Solved, None));
}

#[test]
fn optimize_shortens_a_solution_and_never_lengthens_one() {
    let mut options = Options::default();
    Arc::make_mut(&mut options.params).optimize_round = 5 * MILLISECOND;
    let roomy = layout("AB.C.|.DD..|E.F.G|..F..|Goal:|..G.E|.....|.....|C.B.A");
    for puzzle in [roomy, named("hengdao"), named("8 6 7/2 5 4/3 0 1")] {
        for_all(1, steps(300), |steps| {
            let mut game = play(&puzzle, &steps);
            let rest = run(game.layout(), &options).into_solution().unwrap();
            rest.as_moves().iter().for_each(|one| game.play(one).unwrap());
            let given = game.into_solution().unwrap();

            let outcome = optimize(&puzzle, &given, &options, &Control::unlimited());
            let shortest = run(&puzzle, &options).solution().unwrap().moves();
            assert!(shortest < given.moves());
            assert_eq!(outcome.solution().unwrap().moves(), shortest);
            let outcome = optimize(&puzzle, &given, &options, &within(0));
            assert_eq!(outcome.status(), Status::Solved);
            assert!(outcome.solution().unwrap().moves() <= given.moves());
        });
    }
}

#[test]
fn optimize_goes_on_past_a_round_that_gains_nothing_only_if_a_limit_was_given() {
    let (puzzle, limit) = (layout(CROWDED), 600 * MILLISECOND);
    let given = solve(&puzzle, &quick(), &within(30 * MILLISECOND)).into_solution().unwrap();
    let [brief, long] = [false, true].map(|until_limit| {
        let (mut options, control) = (Options::default(), within(limit));
        Arc::make_mut(&mut options.params).optimize_round = MILLISECOND;
        options.until_limit = until_limit;
        let outcome = optimize(&puzzle, &given, &options, &control);
        assert_eq!(outcome.status(), Status::Solved);
        (outcome.solution().unwrap().moves(), control.work(), outcome.optimal.is_some())
    });
    assert!(long.0 < brief.0 && brief.0 <= given.moves(), "{brief:?} {long:?}");
    assert!(brief.1 < limit / 4 && (long.1 >= limit || long.2), "{brief:?} {long:?}");

    // A proof ends it, however much of the limit is left.
    let (puzzle, mut options, control) =
        (named("hengdao"), Options::default(), within(100 * limit));
    options.until_limit = true;
    let given =
        run(&puzzle, &crate::options(Algorithm::Auto, Metric::Steps)).into_solution().unwrap();
    let outcome = optimize(&puzzle, &given, &options, &control);
    assert_eq!((outcome.solution().unwrap().moves(), outcome.optimal), (81, Some(Metric::Moves)));
    assert!(control.work() < limit);
}

#[test]
fn a_rush_hour_board_of_any_size_needs_no_goal() {
    for (rows, moves) in
        [("..B.|XXB.|....|....", 2), ("....B..|....B..|.......|XX..C..|....C..|.......|.......", 2)]
    {
        let outcome = run(&layout(&format!("Rule: rush-hour|{rows}")), &Options::default());
        assert_eq!(outcome.solution().unwrap().moves(), moves);
    }
}
