//! New levels and the difficulty figure, against plain exhaustive search.

use std::collections::HashSet;

use sokoban_klotski::internal::sokoban::{Level, Metric};
use sokoban_klotski::{
    ErrorKind, GenerateOptions, Generated, Limits, Point, Sokoban, SokobanEntry, SokobanShape,
    SokobanSolution, Solver, Stop, Tile,
};

use crate::naive::Space;
use crate::random::SAMPLES;

type Made = Generated<Sokoban, SokobanSolution>;

fn generate(shape: &SokobanShape, options: &GenerateOptions) -> Vec<Made> {
    let generator = Sokoban::generate(shape, options, Solver::default()).unwrap();
    generator.map(Result::unwrap).collect()
}

fn fewest_pushes(level: &Sokoban) -> Option<usize> {
    let space = Space::of(&Level::from(level.clone()));
    space.costs_to_finish(Metric::Pushes)[0].map(|it| it as usize)
}

fn difficulty(level: &Sokoban) -> f64 {
    let solution = level.solve(&Limits::default()).solved().unwrap();
    level.difficulty(&solution, &Solver::default().attempt()).unwrap()
}

/// The eight turns and reflections of a rectangle.
fn images<T: Copy>(mut rows: Vec<Vec<T>>) -> Vec<Vec<Vec<T>>> {
    let turn = |index| {
        match index % 2 {
            0 => rows.reverse(),
            _ => {
                rows =
                    (0..rows[0].len()).map(|it| rows.iter().map(|row| row[it]).collect()).collect()
            }
        }
        rows.clone()
    };
    (0..8).map(turn).collect()
}

/// The least image of the floor, wherever it lies.
fn walls(level: &Sokoban) -> Vec<Vec<bool>> {
    let span = |line: fn(Point) -> usize| {
        level.floor().map(line).min().unwrap()..=level.floor().map(line).max().unwrap()
    };
    let row =
        |row| span(|it| it.column).map(|column| level.is_floor(Point { row, column })).collect();
    images(span(|it| it.row).map(row).collect()).into_iter().min().unwrap()
}

#[track_caller]
fn assert_proved(made: &Made) {
    let level = &made.puzzle;
    assert_eq!(level.check(made.solution.directions()).unwrap().pushes(), made.length);
    assert_eq!(fewest_pushes(level), Some(made.length), "{level}");
    assert_eq!(difficulty(level), made.difficulty, "{level}");
    assert_eq!(&level.to_string().parse::<Sokoban>().unwrap(), level);
}

#[test]
fn every_level_is_as_asked_and_has_the_fewest_pushes_of_exhaustive_search() {
    let count = SAMPLES.len() / 2;
    let shape = SokobanShape::default().size(8, 7).boxes(2..=3);
    let levels = generate(&shape, &GenerateOptions::default().count(count).length(8..=20));
    for made in &levels {
        assert_proved(made);
        let level = &made.puzzle;
        assert!((8..=20).contains(&made.length) && (2..=3).contains(&level.boxes().len()));
        assert_eq!((level.width(), level.height()), (8, 7));
    }
    assert_eq!(levels.iter().map(|it| walls(&it.puzzle)).collect::<HashSet<_>>().len(), count);
}

#[test]
fn a_polished_level_needs_every_square_and_every_box() {
    let rising = generate(
        &SokobanShape::default(),
        &GenerateOptions::default().count(20).length(..=22).rising(),
    );
    assert!(rising.is_sorted_by(|a, b| a.difficulty <= b.difficulty));
    assert!(rising[0].length <= 6 && rising[19].length >= 14);
    let (shape, solver) = (
        SokobanShape::default().size(7, 7).boxes(3..=3),
        Solver::new(&Limits::default().work(50_000_000)),
    );
    let hardest = Sokoban::generate(&shape, &GenerateOptions::default().count(2).hardest(), solver);
    let hardest: Vec<_> = hardest.unwrap().map(Result::unwrap).collect();
    assert!(hardest.iter().all(|it| it.length >= 16));
    for made in rising.iter().chain(&hardest) {
        assert_proved(made);
        for Point { row, column } in made.puzzle.floor() {
            let mut tiles = made.puzzle.tiles();
            if matches!(
                std::mem::replace(&mut tiles[row][column], Tile::Wall),
                Tile::Floor | Tile::BoxOnGoal
            ) {
                let walled = Sokoban::from_tiles(&tiles).ok().and_then(|it| fewest_pushes(&it));
                assert!(
                    walled.is_none_or(|it| it > made.length),
                    "{row}, {column} of\n{}",
                    made.puzzle
                );
            }
        }
    }
}

#[test]
fn a_range_of_difficulty_is_met() {
    for range in [3.0..=3.5, 5.0..=5.2, 6.5..=7.0] {
        let options = GenerateOptions::default().count(5).difficulty(range.clone());
        for made in generate(&SokobanShape::default().size(9, 8).boxes(3..=3), &options) {
            assert!(
                range.contains(&made.difficulty) && made.difficulty == difficulty(&made.puzzle)
            );
        }
    }
}

#[test]
fn a_level_with_too_many_positions_for_a_table_is_proved_by_the_solver() {
    let shape = SokobanShape::default().size(13, 13).boxes(9..=9);
    for options in [GenerateOptions::default(), GenerateOptions::default().polished()] {
        let [made] = generate(&shape, &options.length(25..=35)).try_into().unwrap();
        let shortest = made.puzzle.solve_shortest(Metric::Pushes, &Limits::default()).solved();
        assert!((25..=35).contains(&made.length) && made.puzzle.boxes().len() == 9);
        assert_eq!([shortest.unwrap().pushes(), made.solution.pushes()], [made.length; 2]);
    }
}

#[test]
fn a_given_room_is_kept_until_its_levels_run_out() {
    let room = |text: &str| SokobanShape::default().room(&SokobanEntry::of_board(text));
    let with_goals = " ######\n##    #\n#     #\n# ..  #\n#     #\n#     #\n#######";
    let options = GenerateOptions::default().count(5000);
    let made = Sokoban::generate(&room(with_goals).unwrap(), &options, Solver::default()).unwrap();
    let mut made: Vec<_> = made.collect();
    let shortfall = made.pop().unwrap().unwrap_err();
    assert_eq!((shortfall.stop, shortfall.has_repeated), (Stop::GaveUp, true));
    let mut seen = HashSet::new();
    for made in made.into_iter().map(Result::unwrap) {
        assert_proved(&made);
        let bare = made.puzzle.to_string().replace(['$', '@'], " ").replace('*', ".");
        assert!(bare == with_goals && seen.insert(made.puzzle.fingerprint()), "{}", made.puzzle);
    }
    assert!(seen.len() >= 20, "{}", seen.len());

    let walls_alone = with_goals.replace('.', " ");
    for made in generate(&room(&walls_alone).unwrap().boxes(2..=2), &options.count(10)) {
        assert_eq!(made.puzzle.to_string().replace(['$', '@', '*', '.'], " "), walls_alone);
    }
    assert_eq!(room("#####\n#    \n#####").unwrap_err().kind(), ErrorKind::InvalidRequest);
}

#[test]
fn threads_give_what_the_iterator_gives_where_many_are_repeats() {
    let (shape, options) =
        (SokobanShape::default().size(6, 5), GenerateOptions::default().count(40));
    let due: Vec<_> = generate(&shape, &options).into_iter().map(|it| it.puzzle).collect();
    let (solver, mut found) = (Solver::new(&Limits::default().threads(4)), Vec::new());
    let generator = Sokoban::generate(&shape, &options, solver).unwrap();
    generator.for_each_in_parallel(|made| found.push(made.unwrap().puzzle));
    assert_eq!(found, due);
    assert_eq!(due.iter().map(walls).collect::<HashSet<_>>().len(), 40);
}

const OPEN_ROOM: &str = "14#|#@11-#|#2-$-$-$-$-$-#|#12-#|#2-$-$-$-$-$-#|#12-#|#12-#|#2-.-.-.-.-.-#|#12-#|#2-.-.-.-.-.-#|#12-#|14#";

#[test]
fn difficulty_follows_its_formula() {
    let rate = |text: &str| difficulty(&text.parse().unwrap());
    // Three squares, one box.
    assert_eq!(rate("5#|#@$.#|5#"), 1.58);
    assert_eq!(rate("5#|#@*-#|5#"), 0.0);
    // The box on the goal has to make way, which is a return. Two boxes, and eight squares.
    assert_eq!(rate("7#|#@$-*.#|#3-3#|7#"), 4.0);
    // The boxes can block each other before either is frozen. There are two such traps in the nine
    // positions of the shortest solutions, which add 0.14.
    assert_eq!(rate("8#|#@-$-..#|#-$-4#|#3-4#|8#"), 4.35);
    // Ten boxes that never meet count as two, with a fifth of the 85 squares.
    assert_eq!(rate(OPEN_ROOM), 4.84);
    let tangled = generate(
        &SokobanShape::default().size(7, 7).boxes(3..=3),
        &GenerateOptions::default().length(16..),
    );
    assert!(tangled[0].difficulty > 5.5);
}

#[test]
fn turning_a_level_or_adding_idle_floor_leaves_its_difficulty() {
    let shape = SokobanShape::default().size(9, 8).boxes(2..=4);
    let levels =
        generate(&shape, &GenerateOptions::default().count(20)).into_iter().map(|it| it.puzzle);
    // This one has too many boxes for a table.
    let large = "14#|#@11-#|#-5($-)-#|#12-#|#--5($-)#|#3-##--##3-#|#-10.-#|14#".parse().unwrap();
    for level in levels.chain([large]) {
        let due = difficulty(&level);
        for image in
            images(level.tiles()).into_iter().step_by(if level.boxes().len() > 4 { 3 } else { 1 })
        {
            assert_eq!(difficulty(&Sokoban::from_tiles(&image).unwrap()), due, "{level}");
        }
        // A shaft from the lowest square leads to a cellar.
        let (mut tiles, last) = (level.tiles(), level.floor().last().unwrap());
        tiles.resize(level.height() + 4, vec![Tile::Wall; level.width()]);
        (last.row + 1..=level.height()).for_each(|row| tiles[row][last.column] = Tile::Floor);
        tiles[level.height() + 1][1..level.width() - 1].fill(Tile::Floor);
        let with_cellar = Sokoban::from_tiles(&tiles).unwrap();
        if level.boxes().len() <= 4 {
            assert_eq!(difficulty(&with_cellar), due, "{with_cellar}");
        }
    }
}
