//! The hot paths of the Sokoban searches, and whole searches of the project's own levels.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use sokoban_klotski::internal::search::control::Control;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::position::Way::Push;
use sokoban_klotski::internal::sokoban::deadlock::{freeze, pi_corral};
use sokoban_klotski::internal::sokoban::fast::fess::macros::{MacroGenerator, Range};
use sokoban_klotski::internal::sokoban::heuristic::matching::{Distances, Matching};
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Algorithm, Level, Metric, Options, solve};

const ROOMS: &str = include_str!("../levels/sokoban/rooms.xsb");
const DENSE: &str = include_str!("../levels/sokoban/dense.xsb");

fn level(file: &str, title: &str) -> Level {
    let titled = |paragraph: &'_ str| {
        paragraph.trim_end().strip_suffix(&format!("Title: {title}"))?.parse().ok()
    };
    file.split("\n\n").find_map(titled).expect("the level is in the file")
}

fn one_position(criterion: &mut Criterion) {
    let level = level(ROOMS, "Cold store");
    let (board, control) = (Board::<4>::new(&level, 1), Control::unlimited());
    let (start, reach, meter) = (board.start, board.reach(&board.start), &mut control.meter());
    criterion.bench_function("prepare a board", |it| it.iter(|| Board::<4>::new(&level, 1)));
    criterion.bench_function("flood", |it| it.iter(|| board.reach(black_box(&start))));
    criterion
        .bench_function("freeze", |it| it.iter(|| freeze::frozen(&board, black_box(start.boxes))));
    criterion.bench_function("pushes with corral pruning", |it| {
        it.iter(|| pi_corral::pushes(&board, black_box(&start.boxes), &reach));
    });

    let (tables, mut generator) = (Tables::untuned(&board), MacroGenerator::new(&board));
    let (filter, steps) = (tables.deadlocks.filter(Push), board.steps(Push, &start.boxes, &reach));
    let regions = board.frame.region_count(&(board.floor - start.boxes)) as u16;
    criterion.bench_function("macro moves", |it| {
        let emit = |motion| _ = black_box(motion);
        it.iter(|| {
            generator.set_position(&start.boxes, &reach, regions);
            generator.generate(&filter, &steps.movable(), Range::ALL, emit, meter)
        });
    });

    let (distances, mut matching) =
        (Distances::new(&board, Push, meter).unwrap(), Matching::new(&board));
    let children: Vec<_> = steps.iter().map(|push| board.after(Push, &start.boxes, push)).collect();
    let mut children = children.iter().cycle();
    criterion.bench_function("repair a matching", |it| {
        it.iter(|| matching.update(&board, &distances, children.next().unwrap(), meter));
    });
}

fn searches(criterion: &mut Criterion) {
    let (warehouse, crowded) = (level(ROOMS, "Loading bay"), level(DENSE, "Boot room"));
    for (name, level, algorithm, optimal) in [
        ("auto", &warehouse, Algorithm::Auto, None),
        ("fess", &warehouse, Algorithm::Fess, None),
        ("bfs", &crowded, Algorithm::Bfs, None),
        ("bidirectional", &crowded, Algorithm::Bidirectional, None),
        ("astar", &crowded, Algorithm::AStar, None),
        ("ida", &crowded, Algorithm::Ida, None),
        ("fewest moves", &crowded, Algorithm::Auto, Some(Metric::Moves)),
    ] {
        let options = Options { algorithm, optimal, ..Options::default() };
        criterion
            .bench_function(name, |it| it.iter(|| solve(level, &options, &Control::unlimited())));
    }
}

criterion_group!(benches, one_position, searches);
criterion_main!(benches);
