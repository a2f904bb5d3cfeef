//! Solves, reports and draws both puzzles through the public API. `.ci/run` also builds it for
//! `wasm32-unknown-unknown`, which has no clock, threads, memory maps or files, and runs it under Node.

use std::io::Cursor;
use std::time::Duration;

use sokoban_klotski::page::Collection;
use sokoban_klotski::report::{Answer, Record, Subject, json};
use sokoban_klotski::{
    Klotski, KlotskiMetric, KlotskiOptions, Language, Limits, Memory, Outcome, Sokoban,
    SokobanMetric, Solver, Stop,
};

fn main() {
    let limits = Limits::default().threads(4).memory(256 << 20);
    let room: Sokoban =
        "9#|#7-#|#-$-$-$-#|#-.-.-.-#|#-$-$-$-#|#-.-.-.-#|#3-@3-#|9#".parse().unwrap();
    let shortest = room.solve_shortest(SokobanMetric::Pushes, &limits).solved().unwrap();
    assert_eq!(shortest.pushes(), 6);

    let first_level = |file: &str| {
        let board = file.split("\n\n").find_map(|it| it.split_once("Title:")).unwrap().0;
        board.parse::<Sokoban>().unwrap()
    };
    let warehouse = first_level(include_str!("../../levels/sokoban/rooms.xsb"));
    let solution = warehouse.solve(&limits).solved().unwrap();
    assert!(warehouse.check(solution.directions()).is_ok());

    let hard = first_level(include_str!("../../levels/sokoban/hard.xsb"));
    let brief = limits.clone().time(Duration::from_millis(20));
    let outcome = hard.solve_shortest(SokobanMetric::Moves, &brief);
    assert!(matches!(outcome, Outcome::Limit { stop: Stop::Time, .. }));

    let blocks: Klotski = "ABBC/ABBC/DEEF/DGHF/I..J".parse().unwrap();
    let solution = blocks.solve_shortest(KlotskiMetric::Moves, &limits).solved().unwrap();
    assert_eq!(solution.length(KlotskiMetric::Moves), 81);

    // Its pattern databases are memory maps where there are any, and too small to be cached.
    let tiles: Klotski = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let options = KlotskiOptions::default().cache_directory("never-written");
    let report = tiles.solve_with(&options, &Solver::new(&limits).attempt());
    assert_eq!((report.lower_bound, report.optimal), (Some(31), Some(KlotskiMetric::Steps)));
    assert!(report.stats.table_entries > 0);

    let answer = Answer::of_klotski(&tiles, &report, KlotskiMetric::Steps);
    assert!(answer.verdict().text(Language::Chinese).contains("31 格（已证明格数最少）"));
    assert!(json::line(&Record::new(0, &Subject::default(), &answer, 1)).contains(r#""steps":31"#));
    let mut gif = Cursor::new(Vec::new());
    answer.scene.unwrap().write_gif(Language::English, &mut gif).unwrap();
    assert!(gif.get_ref().starts_with(b"GIF89a"));
    assert!(
        json::line(&Collection::built_in(&Memory::new(64 << 20)).unwrap()).contains("横刀立马")
    );
}
