use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sokoban_klotski::internal::klotski::{Algorithm, Metric, analyze, solve};
use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::search::outcome::{Status, Stop};

use crate::{ALGORITHMS, CLIMB, layout, named, options, quick};

#[test]
fn every_engine_stops_when_time_is_up_or_it_is_cancelled() {
    let (running, cancelled) = (Resources::new(usize::MAX, 0), Resources::new(usize::MAX, 0));
    cancelled.cancelled.store(true, Relaxed);
    let controls = [
        (Control::new(&running, Some(Duration::ZERO)), Stop::Time),
        (Control::new(&cancelled, None), Stop::Cancelled),
    ];
    for puzzle in [layout(CLIMB), named("hengdao"), named("8 6 7 / 2 5 4 / 3 0 1")] {
        for (control, stop) in &controls {
            for algorithm in ALGORITHMS {
                let outcome = solve(&puzzle, &options(algorithm, Metric::Moves), control);
                assert_eq!(outcome.status(), Status::Limit(*stop));
                assert_eq!(
                    outcome.note.is_some_and(|note| note.contains("--quick")),
                    *stop == Stop::Time
                );
            }
            assert_eq!(analyze(&puzzle, Metric::Moves, control).err(), Some(*stop));
        }
    }
}

#[test]
fn a_named_engine_ends_at_the_memory_limit_and_gives_it_all_back() {
    let resources = Resources::new(1 << 20, 0);
    for algorithm in [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar] {
        let control = Control::new(&resources, None);
        let outcome = solve(&layout(CLIMB), &options(algorithm, Metric::Moves), &control);
        assert_eq!(outcome.status(), Status::Limit(Stop::Memory));
        assert!(outcome.lower_bound <= Some(59));
        assert_eq!(resources.memory.available(), 1 << 20);
    }
}

#[test]
fn auto_sheds_memory_and_still_proves_its_answer() {
    let control = Control::new(&Resources::new(120_000, 0), None);
    let outcome = solve(&named("hengdao"), &options(Algorithm::Auto, Metric::Moves), &control);
    assert_eq!((outcome.stats.algorithm, outcome.optimal), ("frontier", Some(Metric::Moves)));
    assert_eq!(outcome.solution().unwrap().moves(), 81);
    let outcome = solve(&named("zoutou"), &options(Algorithm::Auto, Metric::Moves), &control);
    assert_eq!(outcome.status(), Status::Unsolvable);
}

#[test]
fn the_portfolio_gives_way_to_a_leaner_search_when_its_provers_run_out() {
    let mut options = options(Algorithm::Auto, Metric::Moves);
    Arc::make_mut(&mut options.params).blocks.auto.small = 0;
    let resources = Resources::new(120_000, 0);
    let outcome = solve(&named("hengdao"), &options, &Control::new(&resources, None));
    assert_eq!((outcome.stats.algorithm, outcome.lower_bound), ("frontier", Some(81)));
}

#[test]
fn a_work_limit_repeats_exactly_and_the_trace_says_how_far_the_search_came() {
    let attempt = || {
        let (mut control, lines) = (Control::unlimited(), Arc::new(Mutex::new(String::new())));
        let heard = lines.clone();
        control.tracer = Some(Arc::new(move |line| heard.lock().unwrap().extend([line, "\n"])));
        control.work_limit = Some(8_000_000);
        let mut options = quick();
        let params = Arc::make_mut(&mut options.params);
        (params.quick_blocks.table, params.quick_blocks.most_counts) = (0, 1 << 16);
        (params.blocks.quick.pieces.delay, params.blocks.quick.pairs.delay) = (0, 0);
        let outcome = solve(&layout(CLIMB), &options, &control);
        assert_eq!(outcome.status(), Status::Limit(Stop::Work));
        (
            (outcome.stats.expanded, outcome.stats.generated),
            control.work(),
            lines.lock().unwrap().clone(),
        )
    };
    let first = attempt();
    assert_eq!(first, attempt());
    for part in ["bfs: work ", "database: ", "by pieces", "by pairs", "best position ##"] {
        assert!(first.2.contains(part), "{part}: {}", first.2);
    }
}
