//! Many puzzles on many threads, and the limits of one attempt.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};
use std::thread;

use sokoban_klotski::{
    KlotskiOptions, Limits, Memory, Outcome, SokobanAlgorithm, SokobanMetric, SokobanOptions,
    Solver, Stop,
};

use crate::{FIELD, PAIR, layout, level};

#[test]
fn reports_come_in_the_order_of_the_puzzles_on_any_number_of_threads() {
    let corridor = |pushes| level(&format!("{0}#|#@${pushes}-.#|{0}#", pushes + 5));
    let (levels, options): (Vec<_>, _) =
        ((1..40).map(corridor).collect(), SokobanOptions::default());
    for threads in [1, 3] {
        let solver = Solver::new(&Limits::default().threads(threads));
        let reports =
            solver.solve_all(&levels, |level, attempt| level.solve_with(&options, &attempt));
        let pushes = reports.iter().map(|report| report.solution().unwrap().pushes());
        assert!(pushes.eq(2..41));
    }
}

#[test]
fn a_puzzle_that_lacked_memory_beside_another_is_solved_alone() {
    let solver = Solver::new(&Limits::default().threads(2).memory(64 << 20));
    let (both, calls) = (Barrier::new(2), AtomicUsize::new(0));
    let reports = solver.solve_all(&["hog", "victim"], |&job, attempt| {
        let solve = || layout("hengdao").solve_with(&KlotskiOptions::default(), &attempt);
        if calls.fetch_add(1, SeqCst) >= 2 {
            return solve();
        }
        let mut report = (job == "hog").then(solve);
        let _all = report.as_ref().map(|_| solver.memory().reserve(solver.memory().available()));
        both.wait();
        let report = report.take().unwrap_or_else(solve);
        both.wait();
        report
    });
    assert_eq!((calls.into_inner(), reports[1].lower_bound), (3, Some(81)));
}

#[test]
fn a_job_that_waits_until_it_is_alone_overlaps_no_other() {
    let (running, overlaps) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    Solver::new(&Limits::default().threads(3)).for_each(0..60, |job, worker| {
        let is_alone = job % 6 == 0 && worker.wait_until_alone();
        running.fetch_add(1, SeqCst);
        thread::yield_now();
        overlaps.lock().unwrap().extend(is_alone.then(|| running.load(SeqCst) - 1));
        running.fetch_sub(1, SeqCst);
    });
    assert_eq!(overlaps.into_inner().unwrap(), [0; 10]);
    Solver::default().for_each(0..2, |_, worker| assert!(!worker.wait_until_alone()));
}

#[test]
fn an_attempt_outlives_its_solver_on_another_thread() {
    let attempt = Solver::default().attempt();
    let solve = move || level(PAIR).solve_with(&SokobanOptions::default(), &attempt);
    assert_eq!(thread::spawn(solve).join().unwrap().solution().unwrap().pushes(), 4);
}

#[test]
fn a_single_threaded_search_is_the_same_on_a_solver_with_many_threads() {
    let options = SokobanOptions::default().shortest(SokobanMetric::Moves).single_threaded();
    let [one, many] = [1, 4].map(|threads| {
        let attempt = Solver::new(&Limits::default().threads(threads).work(100_000_000)).attempt();
        (level(FIELD).solve_with(&options, &attempt).stats.expanded, attempt.work())
    });
    assert_eq!(one, many);
}

#[test]
fn a_search_keeps_to_its_share_of_the_limits() {
    let attempt = Solver::new(&Limits::default().work(40_000_000)).attempt();
    let options = SokobanOptions::default().algorithm(SokobanAlgorithm::Bfs).share_of_limits(0.25);
    let outcome = level(FIELD).solve_with(&options, &attempt).outcome;
    assert!(matches!(outcome, Outcome::Limit { stop: Stop::Work, .. }));
    assert!((10_000_000..11_000_000).contains(&attempt.work()), "{attempt:?}");
}

#[test]
fn a_lazy_budget_is_found_only_when_needed_and_reservations_come_back() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let memory = Memory::lazy(|| (8 << 20) + CALLS.fetch_add(1, SeqCst));
    let small = memory.reserve(1 << 20).unwrap();
    assert_eq!((small.limit(), CALLS.load(SeqCst)), (1 << 20, 0));
    assert_eq!(memory.reserve(8 << 20).unwrap_err(), Stop::Memory);
    drop(small);
    assert_eq!((memory.available(), CALLS.load(SeqCst)), (8 << 20, 1));
}
