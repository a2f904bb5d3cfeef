//! The default search, and each of its lanes alone.

use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::search::outcome::Status;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::position::Way;
use sokoban_klotski::internal::sokoban::fast::{Answer, FastPortfolio, LaneSet, LaneTables};
use sokoban_klotski::internal::sokoban::heuristic::matching::{Distances, Matching};
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Algorithm, Level, Metric, Options, Params, solve};

use crate::random::SAMPLES;

/// The levels of one file under `levels/sokoban`.
pub fn own_levels(name: &str) -> Vec<Level> {
    let path = format!("{}/levels/sokoban/{name}.xsb", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let board =
        |paragraph: &str| paragraph.split_once("Title:").map(|(board, _)| board.parse().unwrap());
    text.split("\n\n").filter_map(board).collect()
}

#[test]
fn every_lane_alone_agrees_with_exhaustive_search() {
    check_every_lane::<4>(&Params::default());
}

#[test]
fn every_lane_alone_agrees_with_exhaustive_search_as_it_runs_on_a_large_board() {
    let mut params = Params::default();
    params.fast.least_staged = 0;
    params.fast.lanes.retain(|lane| lane.name != "porter");
    let staging = &mut params.fast.staging;
    (staging.near, staging.suppliers, staging.shortest) = (1, 1, 2);
    let converge = &mut params.fast.converge;
    (converge.loosening_per_box, converge.round_per_box, converge.grace_per_box) = (5000, 5000, 0);
    converge.round_divisor = 8;
    check_every_lane::<16>(&params);
}

fn check_every_lane<const N: usize>(params: &Params) {
    let control = Control::unlimited();
    for (level, space) in SAMPLES.iter() {
        let (board, solvable) =
            (Board::<N>::new(level, 1), space.costs_to_finish(Metric::Pushes)[0].is_some());
        for config in LaneSet::All.configs(&board, &params.fast) {
            let shared = LaneTables::new(Tables::untuned(&board), &params.fast, &params.optimize);
            let alone = FastPortfolio::new(&shared, vec![config], Vec::new());
            match alone.advance(None, &mut control.meter()).unwrap().unwrap().0 {
                Answer::Solved(moves) => {
                    assert!(level.check(&moves).is_ok(), "{config:?}\n{level}")
                }
                Answer::Unsolvable => assert!(!solvable, "{config:?}\n{level}"),
            }
        }
    }
}

/// Small levels are over in a round or two, so here the rounds are cut to a step each.
#[test]
fn converging_with_ruins_and_a_narrow_first_stage_agrees_with_exhaustive_search() {
    let mut params = Params::default();
    params.fast.lanes.retain(|lane| lane.name == "converge");
    params.fast.largest_proof = 0;
    let converge = &mut params.fast.converge;
    (converge.loosening_per_box, converge.round_per_box, converge.grace_per_box) = (500, 500, 0);
    (converge.most_stalled_rounds, converge.least_radius, converge.most_radius) = (1, 0, 1);
    (converge.staging.near, converge.staging.suppliers, converge.round_divisor) = (1, 0, 8);
    let (options, mut solved) = (Options { params: params.into(), ..Options::default() }, 0);
    for (level, space) in SAMPLES.iter() {
        let solvable = space.costs_to_finish(Metric::Pushes)[0].is_some();
        let outcome = solve(level, &options, &Control::unlimited());
        assert_eq!(
            outcome.status(),
            if solvable { Status::Solved } else { Status::Unsolvable },
            "{level}"
        );
        solved += usize::from(solvable && outcome.stats.algorithm == "converge");
    }
    assert!(solved > SAMPLES.len() / 3);
}

#[test]
fn compartments_are_interleaved_where_one_bars_the_way_to_another() {
    // No box can take the bends of the corridors, and the box in the middle room's door has to be
    // pushed in before the player can get through to the last room.
    let level: Level = "\
#####################
#    #   #    #     #
# $. # # $  . ## $. #
# $.   # #       $. #
#@   ### #  #  #    #
#####################"
        .parse()
        .unwrap();
    let mut params = Params::default();
    (params.fast.largest_proof, params.fast.compartments.delay) = (0, 0);
    params.fast.compartments.share = f64::MAX;
    let options = Options { params: params.into(), ..Options::default() };
    let outcome = solve(&level, &options, &Control::unlimited());
    assert_eq!((outcome.status(), outcome.stats.algorithm), (Status::Solved, "compartments"));
}

/// The lanes get one short slice at a time, and the remainder all the rest.
#[test]
fn the_remainder_finishes_what_lanes_began_and_claims_nothing() {
    let mut params = Params::default();
    params.fast.largest_proof = 0;
    (params.fast.slicing.shortest, params.fast.slicing.longest) = (3000, 3000);
    let remainder = &mut params.fast.remainder;
    (remainder.share, remainder.delay, remainder.divisor) = (20.0, 1, 1);
    let options = Options { params: params.into(), ..Options::default() };
    for (level, space) in SAMPLES.iter() {
        let solvable = space.costs_to_finish(Metric::Pushes)[0].is_some();
        let outcome = solve(level, &options, &Control::unlimited());
        let due = if solvable { Status::Solved } else { Status::Unsolvable };
        assert_eq!(outcome.status(), due, "{level}");
    }
    let levels = [own_levels("dense"), own_levels("rooms")].concat();
    let winner = |level| solve(level, &options, &Control::unlimited()).stats.algorithm;
    assert!(levels.iter().map(winner).any(|it| it == "remainder"));
}

#[test]
fn lanes_that_look_up_large_groups_late_agree_with_exhaustive_search() {
    let mut params = Params::default();
    (params.fast.largest_proof, params.deadlock.largest_guided_group) = (0, 1);
    (params.deadlock.payback, params.deadlock.guided_discount) = (1, 1);
    params.fast.lanes.retain(|lane| !lane.name.starts_with("greedy"));
    let options = Options { params: params.into(), ..Options::default() };
    for (level, space) in SAMPLES.iter() {
        let solvable = space.costs_to_finish(Metric::Pushes)[0].is_some();
        let due = if solvable { Status::Solved } else { Status::Unsolvable };
        assert_eq!(solve(level, &options, &Control::unlimited()).status(), due, "{level}");
    }
    for level in own_levels("dense") {
        assert_eq!(
            solve(&level, &options, &Control::unlimited()).status(),
            Status::Solved,
            "{level}"
        );
    }
}

#[test]
fn threads_beyond_the_lanes_start_copies() {
    let lines = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let mut control = Control::new(&Resources::new(usize::MAX, 3), None);
    let trace = lines.clone();
    control.tracer =
        Some(std::sync::Arc::new(move |line| trace.lock().unwrap().push(line.to_owned())));
    let mut params = Params::default();
    params.fast.lanes.retain(|lane| lane.name == "converge");
    // Loosening never ends, so the search lasts until the other threads have joined.
    (params.fast.converge.loosens, params.fast.converge.loosening_per_box) = (vec![true], 1 << 40);
    let options = Options { params: params.into(), ..Options::default() };
    solve(&own_levels("hard")[0], &options, &control.with_work_budget(60_000_000));
    let lines = lines.lock().unwrap();
    let ended: std::collections::HashSet<_> =
        lines.iter().filter_map(|line| Some(line.split_once(" ends:")?.0)).collect();
    assert!(ended.len() > 1, "{lines:?}");
}

#[test]
fn small_levels_come_back_proved_shortest() {
    for level in own_levels("first-steps") {
        let outcome = solve(&level, &Options::default(), &Control::unlimited());
        assert_eq!(
            (outcome.status(), outcome.optimal),
            (Status::Solved, Some(Metric::Pushes)),
            "{level}"
        );
    }
}

#[test]
fn warehouses_are_solved_by_any_number_of_threads_and_by_fess_alone() {
    for level in own_levels("rooms") {
        for (algorithm, idle_threads) in
            [(Algorithm::Auto, 0), (Algorithm::Auto, 3), (Algorithm::Fess, 0)]
        {
            let control = Control::new(&Resources::new(usize::MAX, idle_threads), None);
            let outcome = solve(
                &level,
                &Options { algorithm, optimal: None, ..Options::default() },
                &control,
            );
            assert_eq!(outcome.status(), Status::Solved, "{level}");
        }
    }
}

#[test]
fn one_thread_gives_the_same_solution_every_time() {
    let level = &own_levels("dense")[1];
    let [first, second] =
        [(); 2].map(|()| solve(level, &Options::default(), &Control::unlimited()));
    assert_eq!(first.solution().unwrap().to_string(), second.solution().unwrap().to_string());
    assert_eq!(first.stats, second.stats);
}

#[test]
fn a_full_memory_restarts_lanes_instead_of_ending_the_search() {
    let level = own_levels("dense").pop().unwrap();
    let outgrows = |seed| {
        let [ample, scant] = [usize::MAX, 3 << 19].map(|memory| {
            let mut control = Control::new(&Resources::new(memory, 0), None);
            control.seed = seed;
            let outcome = solve(&level, &Options::default(), &control);
            assert_eq!((outcome.status(), control.memory().available()), (Status::Solved, memory));
            outcome.stats
        });
        ample != scant
    };
    assert!((1..=8).any(outgrows), "some search has to outgrow the memory");
}

/// A 255 by 255 hall whose rows, from the third on, repeat `pattern`.
fn great_hall(pattern: &[&str]) -> Level {
    let row = |inside: String| format!("#{inside:253}#");
    let mut rows = vec!["#".repeat(255), row("@".into())];
    let repeated = |tile: &&str| row(format!(" {}", tile.repeat(251 / tile.len())));
    rows.extend(pattern.iter().cycle().take(251 / pattern.len() * pattern.len()).map(repeated));
    rows.resize(254, row(String::new()));
    rows.push("#".repeat(255));
    rows.join("\n").parse().unwrap()
}

#[test]
fn the_largest_board_is_solved_with_thousands_of_boxes() {
    let level = great_hall(&["$.", " ", " "]);
    assert!(level.boxes().len() > 10_000);
    let outcome = solve(&level, &Options::default(), &Control::unlimited());
    assert_eq!(outcome.solution().map(|it| it.pushes()), Some(level.boxes().len()));
}

fn long_trips() -> Level {
    let mut rows: Vec<String> =
        great_hall(&["$."]).to_string().lines().map(|row| row.replace(['$', '.'], " ")).collect();
    for (row, from, to) in [(10, 240, 5), (100, 20, 200), (120, 130, 30)] {
        rows[row].replace_range(from..=from, "$");
        rows[250 - row].replace_range(to..=to, ".");
    }
    rows.join("\n").parse().unwrap()
}

#[test]
fn a_few_long_trips_on_the_largest_board_are_left_to_the_porter() {
    let (level, mut params) = (long_trips(), Params::default());
    params.fast.largest_proof = 0;
    let options = Options { params: params.into(), ..Options::default() };
    let [alone, helped] = [0, 3].map(|idle_threads| {
        let control = Control::new(&Resources::new(usize::MAX, idle_threads), None);
        let outcome = solve(&level, &options, &control);
        assert_eq!((outcome.status(), outcome.stats.algorithm), (Status::Solved, "porter"));
        outcome.stats
    });
    assert!(alone.generated < 1000, "no other lane has listed its macro moves");
    assert_eq!(alone, helped, "no other thread has started a lane");
}

/// A store of 13 by 8 boxes, and a goal room of as many squares behind a door.
fn crowded_hall() -> Level {
    let mut rows = vec!["31#".to_owned(), "#@28-#".to_owned()];
    for _ in 0..8 {
        rows.extend([format!("#2-{}-#", "$-".repeat(13)), "#29-#".to_owned()]);
    }
    rows.extend(["14#3-14#", "8#15-8#", "8#15-8#"].map(String::from));
    rows.extend(vec!["9#13.9#".to_owned(); 8]);
    rows.push("31#".to_owned());
    rows.join("|").parse().unwrap()
}

#[test]
fn a_plan_for_a_hundred_boxes_is_followed_with_few_of_their_moves_made() {
    let (level, params, control) = (crowded_hall(), Params::default(), Control::unlimited());
    let board = Board::<16>::new(&level, 1);
    let shared = LaneTables::new(Tables::untuned(&board), &params.fast, &params.optimize);
    let fess = FastPortfolio::new(&shared, LaneSet::Fess.configs(&board, &params.fast), Vec::new());
    let win = fess.advance(Some(200_000_000), &mut control.meter()).unwrap();
    assert!(matches!(win, Some((Answer::Solved(moves), _)) if level.check(&moves).is_ok()));
    // Each position has tens of thousands of macro moves.
    assert!(fess.counts().generated < 300 * fess.counts().expanded, "{:?}", fess.counts());
}

#[test]
fn fess_alone_runs_on_the_largest_board() {
    let options = Options { algorithm: Algorithm::Fess, optimal: None, ..Options::default() };
    let outcome = solve(&long_trips(), &options, &Control::unlimited());
    assert_eq!((outcome.status(), outcome.stats.algorithm), (Status::Solved, "fess"));
}

#[test]
fn a_start_with_a_box_that_can_never_move_is_lost_with_no_search_on_the_largest_board() {
    let hall = great_hall(&["$.", " ", " "]).to_string();
    let empty = hall.replace(['$', '.'], " ");
    let frozen = ["$$..", "$$.."];
    let in_a_corridor = ["#######", " $$ ..#", "#######"];
    for (hall, patch) in [(&hall, &frozen[..]), (&empty, &frozen), (&empty, &in_a_corridor)] {
        let mut rows: Vec<_> = hall.lines().map(str::to_owned).collect();
        for (row, part) in rows[102..].iter_mut().zip(patch) {
            row.replace_range(100..100 + part.len(), part);
        }
        let control = Control::unlimited().with_work_budget(1);
        let outcome = solve(&rows.join("\n").parse().unwrap(), &Options::default(), &control);
        assert_eq!((outcome.status(), outcome.stats.expanded), (Status::Unsolvable, 0));
    }
}

#[test]
fn a_lower_bound_is_never_below_the_matching_bound() {
    for level in [own_levels("rooms"), own_levels("hard")].concat() {
        let (board, unlimited) = (Board::<4>::new(&level, 1), Control::unlimited());
        let distances = Distances::new(&board, Way::Push, &mut unlimited.meter()).unwrap();
        let matching =
            Matching::new(&board).update(&board, &distances, &board.start, &mut unlimited.meter());
        for (algorithm, optimal, work) in [
            (Algorithm::Auto, None, 1),
            (Algorithm::Auto, None, 30_000_000),
            (Algorithm::Auto, Some(Metric::Moves), 1),
            (Algorithm::Bfs, None, 1_000_000),
            (Algorithm::Fess, None, 1_000_000),
        ] {
            let options = Options { algorithm, optimal, ..Options::default() };
            let outcome = solve(&level, &options, &unlimited.with_work_budget(work));
            assert!(
                outcome.lower_bound >= matching.unwrap().map(|it| it as usize),
                "{algorithm:?} {work}\n{level}"
            );
        }
    }
}
