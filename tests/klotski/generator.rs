//! New layouts and the difficulty figure, against plain exhaustive search.

use std::collections::HashSet;

use sokoban_klotski::internal::klotski::Layout;
use sokoban_klotski::{
    GenerateOptions, Generated, Klotski, KlotskiKind as Kind, KlotskiOptions, KlotskiSolution,
    Limits, Memory, Solver, Stop,
};

use crate::naive::{Space, key};

type Made = Generated<Klotski, KlotskiSolution>;

fn generate(kind: Kind, options: &GenerateOptions) -> Vec<Made> {
    let generator = Klotski::generate(kind, options, &KlotskiOptions::default(), Solver::default());
    generator.unwrap().map(Result::unwrap).collect()
}

fn difficulty(layout: &Klotski) -> Option<f64> {
    layout.difficulty(&KlotskiOptions::default(), &Solver::default().attempt()).unwrap()
}

/// Returns all that the puzzle can reach.
fn assert_proved(made: &Made) -> Space {
    let (layout, metric) = (&made.puzzle, made.puzzle.default_metric());
    let space = Space::of(&Layout::from(layout.clone()), metric, usize::MAX).unwrap();
    assert_eq!(space.distances[0], Some(made.length), "{layout}");
    assert_eq!(layout.verify(&made.solution.to_string()).unwrap().length(metric), made.length);
    assert_eq!(difficulty(layout), Some(made.difficulty));
    assert_eq!(
        layout.to_klo(&[]).parse::<Klotski>().unwrap().canonical_text(),
        layout.canonical_text()
    );
    space
}

#[test]
fn rush_hour_boards_are_as_long_as_exhaustive_search_says_and_out_of_reach_of_each_other() {
    let options = GenerateOptions::default().count(160).length(15..=20);
    let (boards, mut reached) = (generate(Kind::RushHour, &options), HashSet::new());
    for made in &boards {
        assert!((15..=20).contains(&made.length));
        let is_new = |layout: &Layout| {
            let cells: Vec<_> = key(layout).into_iter().map(|piece| piece.0).collect();
            reached.insert(cells)
        };
        assert!(assert_proved(made).positions.iter().all(is_new), "{}", made.puzzle);
    }
    // Hardly any board is another with a few vehicles changed.
    let vehicles = |made: &Made| made.puzzle.pieces().map(|it| it.1.to_vec()).collect();
    let all: Vec<HashSet<Vec<_>>> = boards.iter().map(vehicles).collect();
    let is_variation =
        |index: usize| all[..index].iter().any(|old| all[index].difference(old).count() <= 2);
    assert!((0..all.len()).filter(|&index| is_variation(index)).count() <= all.len() / 20);

    let solver = Solver::new(&Limits::default().threads(3));
    let mut generator =
        Klotski::generate(Kind::RushHour, &options, &KlotskiOptions::default(), solver).unwrap();
    assert!(boards[..120].iter().all(|made| generator.keep(made.number, &made.puzzle)));
    let mut rest = Vec::new();
    generator.for_each_in_parallel(|made| rest.push(made.unwrap().puzzle));
    assert!(rest.iter().eq(boards[120..].iter().map(|it| &it.puzzle)));
}

#[test]
fn the_puzzles_that_may_not_be_repeated_count_towards_the_memory_limit() {
    let start = |memory: &Memory| {
        let (options, search) = (GenerateOptions::default().count(9000), KlotskiOptions::default());
        let solver = Solver::with_memory(&Limits::default(), memory);
        Klotski::generate(Kind::RushHour, &options.length(..=3), &search, solver).unwrap()
    };
    let (memory, used) = (Memory::new(2 << 20), |it: &Memory| it.limit() - it.available());
    let mut generator = start(&memory);
    let boards: Vec<_> = generator.by_ref().take(200).map(|it| it.unwrap().puzzle).collect();
    assert!(used(&memory) >= 16 * 200);
    drop(generator);

    // There is no room for the keys when they are given, but plenty for the search.
    for is_excluded in [true, false] {
        let (mut generator, rest) =
            (start(&memory), memory.reserve(memory.limit() - 3000).unwrap());
        for (number, board) in (1..).zip(&boards) {
            match is_excluded {
                true => generator.exclude(board),
                false => assert!(generator.keep(number, board)),
            }
        }
        drop(rest);
        assert_eq!(generator.next().unwrap().unwrap_err().stop, Stop::Memory);
        assert!(generator.next().is_none());
    }
    assert_eq!(used(&memory), 0);
}

#[test]
fn huarong_dao_layouts_are_as_long_as_a_search_says_and_no_two_are_mirror_images() {
    let layouts = generate(Kind::Huarong, &GenerateOptions::default().count(200).length(95..=100));
    layouts[..2].iter().for_each(|made| drop(assert_proved(made)));
    let mut seen = HashSet::new();
    for made in &layouts {
        let shortest = made.puzzle.solve_shortest(made.puzzle.default_metric(), &Limits::default());
        assert!(
            (95..=100).contains(&made.length) && shortest.solved().unwrap().moves() == made.length
        );
        let image = |is_mirrored| {
            let cell = |it: &sokoban_klotski::Point| {
                1 << (4 * it.row + if is_mirrored { 3 - it.column } else { it.column })
            };
            let mut pieces: Vec<u32> =
                made.puzzle.pieces().map(|it| it.1.iter().map(cell).sum()).collect();
            pieces.sort_unstable();
            pieces
        };
        assert!(seen.insert(image(false).min(image(true))), "{}", made.puzzle);
    }
}

#[test]
fn tiles_are_as_long_as_exhaustive_search_says() {
    for options in [GenerateOptions::default().length(9..=12), GenerateOptions::default()] {
        let boards = generate(Kind::Tiles { width: 3, height: 2 }, &options.count(30));
        boards.iter().for_each(|made| drop(assert_proved(made)));
        assert_eq!(boards.iter().map(|it| it.puzzle.rows()).collect::<HashSet<_>>().len(), 30);
    }
    let [large] = generate(Kind::Tiles { width: 5, height: 5 }, &GenerateOptions::default())
        .try_into()
        .unwrap();
    let shortest = large.puzzle.solve_shortest(large.puzzle.default_metric(), &Limits::default());
    assert_eq!(shortest.solved().unwrap().steps(), large.length);

    // Of the six positions that are two to four steps from solved, each is another's transpose.
    let (kind, options) =
        (Kind::Tiles { width: 2, height: 2 }, GenerateOptions::default().count(9).length(2..=4));
    let generator =
        Klotski::generate(kind, &options, &KlotskiOptions::default(), Solver::default());
    assert_eq!(
        generator.unwrap().map(|it| it.is_ok()).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}

#[test]
fn difficulty_counts_the_length_and_the_setbacks_however_the_board_is_turned() {
    let rate = |text: &str| difficulty(&text.replace('|', "\n").parse().unwrap());
    // One move and no setback. Then `A` has to back away to let `B` out: three moves and one.
    assert_eq!(rate("Title: a|A..|Goal:|..A"), Some(0.75));
    assert_eq!(
        rate("Title: a|.AB.|#.##|Goal:|...A|#.##"),
        rate("Title: a|#.|#B|.A|#.|Goal:|#A|#.|..|#.")
    );
    assert_eq!(rate("Title: a|.AB.|#.##|Goal:|...A|#.##"), Some(2.25));
    assert_eq!(rate("1 2 3/4 0 6/7 5 8"), Some(1.19));
    assert_eq!(rate("1 2 3/4 5 6/8 7 0"), None);
    assert_eq!(rate("Title: a|AB.|Goal:|..A"), None);
}
