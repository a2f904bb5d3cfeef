//! The stable API, as a program that depends on the crate uses it.

#[path = "api/batches.rs"]
mod batches;
#[path = "api/collections.rs"]
mod collections;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use sokoban_klotski::Direction::{Down, Left, Right};
use sokoban_klotski::{
    Attempt, ErrorKind, Klotski, KlotskiAlgorithm, KlotskiMetric, KlotskiOptions, Limits, Memory,
    Outcome, Point, Progress, Reason, Sokoban, SokobanAlgorithm, SokobanMetric, SokobanOptions,
    Solver, Stop,
};

const PAIR: &str = "#######\n#@$ . #\n# $ . #\n#     #\n#######";
/// Six boxes in the open: soon solved, and slow to prove.
const FIELD: &str = "12#|2(#10-#|#-$-$-$-...#|)#10-#|#@9-#|12#";

fn level(text: &str) -> Sokoban {
    text.parse().unwrap()
}

fn layout(text: &str) -> Klotski {
    text.parse().unwrap()
}

fn at(row: usize, column: usize) -> Point {
    Point { row, column }
}

/// A program that uses every public item of release 0.1.0. Nothing in it may ever be changed.
mod written_for_0_1_0 {
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::panic::{RefUnwindSafe, UnwindSafe};
    use std::str::FromStr;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;
    use std::time::Duration;

    use sokoban_klotski::{
        Direction, Error, Klotski, KlotskiMetric, KlotskiSolution, Limits, Outcome, Sokoban,
        SokobanMetric, SokobanSolution, Stop,
    };

    trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
    impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

    const fn puzzle<T: Plain + Eq + Display + FromStr<Err = Error>>() {}
    const fn solution<T: Plain + Eq + Display>()
    where
        Outcome<T>: Plain + Eq,
    {
    }
    const fn error<T: Plain + Eq + std::error::Error>() {}
    const fn choice<T: Plain + Copy + Eq + Hash>() {}
    const fn also<Ordered: Ord + Display, Shown: Display, Copied: Copy, Made: Plain + Default>() {}

    const _: () = {
        puzzle::<Sokoban>();
        puzzle::<Klotski>();
        solution::<SokobanSolution>();
        solution::<KlotskiSolution>();
        error::<Error>();
        error::<Stop>();
        choice::<Direction>();
        choice::<SokobanMetric>();
        choice::<KlotskiMetric>();
        also::<Direction, KlotskiMetric, Stop, Limits>();
    };

    type All<Puzzle> = Result<Vec<Result<Puzzle, Error>>, Error>;

    fn limits(is_cancelled: bool) -> Limits {
        let limits = Limits::default().time(Duration::from_secs(600)).memory(64_usize << 20);
        limits.threads(1_usize).cancelled_by(Arc::new(AtomicBool::new(is_cancelled)))
    }

    #[test]
    fn sokoban() {
        let all: All<Sokoban> = Sokoban::parse_all("; Hall\n7#|#@-$-.#|7#");
        let level = all.unwrap().remove(0).unwrap();
        assert_eq!(
            (level.title(), &*level.to_string()),
            (Some("Hall"), "#######\n#@ $ .#\n#######")
        );
        let found: SokobanSolution = level.solve(&limits(false)).solved().unwrap();
        for metric in [SokobanMetric::Pushes, SokobanMetric::Moves] {
            assert_eq!(
                level.solve_shortest(metric, &limits(false)),
                Outcome::Solved(found.clone())
            );
        }
        assert_eq!([found.moves(), found.pushes(), found.box_changes()], [3_usize, 2, 1]);
        assert_eq!(found.directions(), &[Direction::Right; 3]);
        assert_eq!((level.verify("rrr"), SokobanMetric::Moves.name()), (Ok(found), "moves"));
        let lost = Sokoban::from_str("5#|#$@.#|5#").unwrap();
        assert_eq!(lost.solve(&limits(false)), Outcome::Unsolvable);
    }

    #[test]
    fn klotski() {
        let all: All<Klotski> = Klotski::parse_all("Title: Toy\n1 2 3\n4 0 6\n7 5 8\n");
        let layout = all.unwrap().remove(0).unwrap();
        assert_eq!((layout.title(), &*layout.to_string()), (Some("Toy"), "1 2 3\n4 0 6\n7 5 8"));
        let found: KlotskiSolution = layout.solve(&limits(false)).solved().unwrap();
        let [KlotskiMetric::Moves, KlotskiMetric::Slides, KlotskiMetric::Steps] =
            KlotskiMetric::ALL
        else {
            panic!("the metrics have another order");
        };
        assert_eq!(found.length(KlotskiMetric::Slides), 2_usize);
        let first: Option<(String, &[Direction])> = found.paths().next();
        assert_eq!(first, Some(("5".to_owned(), &[Direction::Up][..])));
        assert_eq!(layout.verify("5:U 8:L"), Ok(found));

        let hard = Klotski::from_str("hengdao").unwrap();
        match hard.solve_shortest(KlotskiMetric::Moves, &limits(true)) {
            Outcome::Limit { stop, best, lower_bound, .. } => {
                assert_eq!((stop, best, lower_bound < 81_usize), (Stop::Cancelled, None, true));
            }
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn directions_and_stops() {
        let name = |way| match way {
            Direction::Left => 'l',
            Direction::Up => 'u',
            Direction::Right => 'r',
            Direction::Down => 'd',
        };
        assert_eq!(Direction::ALL.map(Direction::letter), Direction::ALL.map(name));
        assert_eq!(Direction::ALL.map(|way| way as u8), [0, 1, 2, 3]);
        assert_eq!(Direction::from_letter('U').map(Direction::opposite), Some(Direction::Down));
        let stops = [Stop::Time, Stop::Memory, Stop::Cancelled, Stop::GaveUp];
        assert_eq!(stops.map(|stop| stop as u8), [0, 1, 2, 3]);
    }
}

/// The signatures of release 0.2.0 whose types have been redesigned since.
mod written_for_0_2_0 {
    use std::fmt::{Debug, Display};
    use std::panic::{RefUnwindSafe, UnwindSafe};

    use sokoban_klotski::{
        Attempt, Direction, Error, Klotski, KlotskiMetric, KlotskiMove, KlotskiOptions,
        KlotskiReport, KlotskiSolution, Limits, Memory, SokobanOptions, Solver,
    };

    type Hint = fn(&Klotski, &str, &KlotskiOptions, &Attempt<'_>) -> Result<KlotskiReport, Error>;

    const fn options<T: Clone + Debug + Default + Send + Sync>() {}
    const fn plain<T: Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    const fn shown<T: Eq + Display>() {}
    const fn shared<T: Debug + Send + Sync>() {}

    const _: () = {
        let _: for<'a> fn(&'a Solver) -> Attempt<'a> = |solver| solver.attempt();
        let _: fn(&Limits, &Memory) -> Solver = Solver::with_memory;
        let _: fn(&Klotski, &str) -> Result<Klotski, Error> = Klotski::after;
        let _: Hint = Klotski::hint;
        let _: fn(&Klotski, KlotskiMetric) -> Vec<KlotskiMove> = Klotski::legal_moves;
        let _: fn(&KlotskiSolution) -> Option<KlotskiMove> = KlotskiSolution::first_move;
        let _: fn(&KlotskiMove) -> String = KlotskiMove::label;
        let _: fn(&KlotskiMove) -> &[Direction] = KlotskiMove::path;
        options::<SokobanOptions>();
        options::<KlotskiOptions>();
        plain::<KlotskiOptions>();
        plain::<KlotskiMove>();
        shown::<KlotskiMove>();
        shared::<(Solver, Memory, Attempt<'_>)>();
    };
}

#[test]
fn errors_can_be_told_apart() {
    let of_level = |text: &str| text.parse::<Sokoban>().unwrap_err().kind();
    assert_eq!(of_level("words"), ErrorKind::NoPuzzle);
    assert_eq!(of_level(&format!("{PAIR}\n\n{PAIR}")), ErrorKind::SeveralPuzzles);
    assert_eq!(of_level("<SokobanLevels><a></b>"), ErrorKind::InvalidFile);
    let twins = of_level("\n######\n#@$.@#\n######");
    assert!(
        matches!(twins, ErrorKind::InvalidPuzzle { line: 3, column: Some(5), .. }),
        "{twins:?}"
    );
    let ragged = "AA.\nB.\n...\nGoal:\n...\n...\n.AA".parse::<Klotski>().unwrap_err().kind();
    assert!(matches!(ragged, ErrorKind::InvalidPuzzle { line: 2, .. }), "{ragged:?}");

    let of_lurd = ["rx", "du u", "r"].map(|moves| level(PAIR).verify(moves).unwrap_err());
    let of_blocks =
        ["?", "5:U 5:D 1:U", "5:U"].map(|it| layout("1 2 3/4 0 6/7 5 8").verify(it).unwrap_err());
    for [unreadable, illegal, unfinished] in [of_lurd, of_blocks] {
        assert_eq!(unreadable.kind(), ErrorKind::UnreadableMoves);
        assert!(matches!(illegal.kind(), ErrorKind::IllegalMove { number: 3, .. }));
        assert_eq!(unfinished.kind(), ErrorKind::Unfinished);
    }
}

#[test]
fn a_level_shows_its_board_and_its_legal_moves() {
    let start = level(PAIR);
    assert_eq!((start.width(), start.height(), start.player()), (7, 5, at(1, 1)));
    assert_eq!([start.boxes(), start.goals()], [[at(1, 2), at(2, 2)], [at(1, 4), at(2, 4)]]);
    let kinds = [at(0, 0), at(1, 2), at(9, 9)].map(|it| (start.is_wall(it), start.is_floor(it)));
    assert_eq!(kinds, [(true, false), (false, true), (false, false)]);
    assert_eq!(start.legal_moves(), [Right, Down]);
    let after = |moves| start.after(&Sokoban::parse_moves(moves).unwrap()).unwrap();
    assert_eq!(after("ddr").legal_moves(), [Left, Right], "two boxes cannot be pushed");
    assert_eq!([after("RR").is_solved(), after("RRlldRR").is_solved()], [false, true]);
}

#[test]
fn a_layout_shows_its_board_and_its_legal_moves() {
    let start = layout("A..\nB#.\nGoal:\n...\n.#A");
    assert_eq!((start.width(), start.height(), start.is_wall(at(1, 1))), (3, 2, true));
    assert_eq!(start.pieces().last(), Some(("B".to_owned(), &[at(1, 0)][..])));
    assert_eq!(start.goals().collect::<Vec<_>>(), [("A".to_owned(), &[at(1, 2)][..])]);
    let moves = |metric| start.legal_moves(metric).iter().map(|it| format!("{it} ")).collect();
    let moves: [String; 3] = KlotskiMetric::ALL.map(moves);
    assert_eq!(moves, ["A:R A:RR A:RRD ", "A:R A:RR ", "A:R "]);
    assert!(start.after("A:RRD").unwrap().is_solved() && !start.is_solved());
}

#[test]
fn legal_moves_reach_every_position_that_analysis_counts() {
    let start = layout("AA.\nB.C\nB..\nGoal:\n...\n...\n.AA");
    let counted = start.analyze(KlotskiMetric::Moves, &Solver::default().attempt()).unwrap();
    let (mut seen, mut open) = (vec![start.clone()], vec![start]);
    while let Some(now) = open.pop() {
        for one in now.legal_moves(KlotskiMetric::Moves) {
            let next = now.after(&one.to_string()).unwrap();
            if !seen.contains(&next) {
                seen.push(next.clone());
                open.push(next);
            }
        }
    }
    assert_eq!(seen.len() as u64, counted.reachable);
}

#[test]
fn a_loss_has_a_reason_and_a_turning_point() {
    let (solver, start) = (Solver::default(), level(PAIR));
    let played = Sokoban::parse_moves("RRRl").unwrap();
    let report = start.hint(&played, &SokobanOptions::default(), &solver.attempt()).unwrap();
    assert_eq!(report.outcome, Outcome::Unsolvable);
    assert_eq!(report.reason, Some(Reason::Cornered(at(1, 5))));
    assert_eq!(report.reason.unwrap().squares(), [at(1, 5)]);
    let point = start.last_solvable(&played, &solver.attempt()).unwrap();
    assert_eq!((point.solvable_after, point.lost_after), (Some(2), Some(3)));
}

#[test]
fn optimising_shortens_a_solution_and_refuses_one_of_another_level() {
    let (solver, options) = (Solver::default(), SokobanOptions::default());
    let long = level(PAIR).verify("RldRRluRdl").unwrap();
    let shorten = |it| level(it).optimize(&long, SokobanMetric::Moves, &options, &solver.attempt());
    let short = shorten(PAIR).unwrap().outcome.solved().unwrap();
    assert_eq!((short.length(SokobanMetric::Moves), short.first_line()), (7, &[Right; 2][..]));
    assert!(shorten(FIELD).is_err());
}

#[test]
fn a_work_limit_repeats_exactly_and_callbacks_hear_of_the_search() {
    let solver = Solver::new(&Limits::default().work(10_000_000));
    let options = SokobanOptions::default().algorithm(SokobanAlgorithm::Bfs);
    let run = |attempt: Attempt| {
        let report = level(FIELD).solve_with(&options, &attempt);
        assert!(matches!(report.outcome, Outcome::Limit { stop: Stop::Work, .. }));
        assert_eq!((attempt.check(), report.stats.algorithm), (Err(Stop::Work), "bfs"));
        (attempt.work(), report.stats.expanded, report.lower_bound)
    };
    let heard = Arc::new(Mutex::new(Progress::default()));
    let listener = heard.clone();
    let watched = run(solver.attempt().on_progress(move |news| {
        let mut heard = listener.lock().unwrap();
        *heard = heard.merge(news);
    }));
    assert_eq!(watched, run(solver.attempt()));
    assert!((1..=watched.1).contains(&heard.lock().unwrap().expanded));
}

#[test]
fn one_attempt_is_cancelled_alone() {
    let (solver, options) = (Solver::default(), SokobanOptions::default());
    let cancelled = solver.attempt().cancelled_by(Arc::new(AtomicBool::new(true)));
    let outcome = level(FIELD).solve_with(&options, &cancelled).outcome;
    assert!(matches!(outcome, Outcome::Limit { stop: Stop::Cancelled, .. }));
    assert!(level(FIELD).solve_with(&options, &solver.attempt()).outcome.solved().is_some());
}

#[test]
fn a_solver_keeps_its_tables_within_a_budget_that_the_caller_shares() {
    let memory = Memory::new(64 << 20);
    let solver = Solver::with_memory(&Limits::default(), &memory);
    let solve = || {
        let options =
            KlotskiOptions::default().algorithm(KlotskiAlgorithm::AStar).pattern_pieces(4);
        let attempt = solver.attempt();
        (layout("hengdao").solve_with(&options, &attempt), attempt.work())
    };
    let everything = memory.reserve(memory.limit()).unwrap();
    assert!(matches!(solve().0.outcome, Outcome::Limit { stop: Stop::Memory, .. }));
    drop(everything);

    let ((first, first_work), (second, second_work)) = (solve(), solve());
    assert_eq!([first.lower_bound, second.lower_bound], [Some(81); 2]);
    assert!(second_work < first_work && memory.available() < memory.limit());
    drop(solver);
    assert_eq!(memory.available(), memory.limit());
}

#[test]
fn a_known_bound_that_a_solution_refutes_is_an_error_and_is_not_relied_on() {
    use SokobanAlgorithm::{AStar, Auto, Bfs, Bidirectional, Ida};
    let (solver, long) = (Solver::default(), level(PAIR).verify("RldRRluRdl").ok());
    for algorithm in [Auto, Bfs, Bidirectional, AStar, Ida] {
        for (solution, bound) in
            [(None, 0), (None, 7), (None, 8), (None, 999), (None, usize::MAX), (long.clone(), 999)]
        {
            let options = SokobanOptions::default().shortest(SokobanMetric::Moves);
            let options = options.algorithm(algorithm).known(solution, bound);
            let report = level(PAIR).solve_with(&options, &solver.attempt());
            assert_eq!((report.lower_bound, report.optimal), (Some(7), Some(SokobanMetric::Moves)));
            let error = report.error.map(|error| error.kind());
            assert_eq!(error, (bound > 7).then_some(ErrorKind::WrongBound), "{algorithm:?}");
        }
    }
    for (text, shortest) in [("hengdao", 81), ("1 2 3/4 0 6/7 5 8", 2)] {
        for (algorithm, bound) in [
            (KlotskiAlgorithm::Auto, 999),
            (KlotskiAlgorithm::Auto, usize::MAX),
            (KlotskiAlgorithm::Ida, usize::MAX),
        ] {
            let options = KlotskiOptions::default().algorithm(algorithm).known(None, bound);
            let report = layout(text).solve_with(&options, &solver.attempt());
            assert_eq!((report.lower_bound, report.optimal.is_some()), (Some(shortest), true));
            assert_eq!(report.error.unwrap().kind(), ErrorKind::WrongBound);
        }
    }
}
