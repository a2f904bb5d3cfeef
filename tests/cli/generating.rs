//! `solve generate`.

use serde_json::{Value, json};

use crate::support::{Folder, column, results, solve};

const SMALL: &str = "generate sokoban --size 7x6 --boxes 2 --pushes 5-12";

/// The results without the statistics, which differ from run to run.
fn puzzles(lines: &str) -> Vec<Value> {
    let mut results = results(lines);
    results.iter_mut().for_each(|result| drop(result["stats"].take()));
    results
}

#[test]
fn what_is_written_by_default_is_read_by_the_other_commands() {
    for (puzzle, options, length) in [
        ("sokoban", "--size 8x7 --boxes 2-3 --pushes 10-", "pushes"),
        ("klotski", "--kind rush-hour --moves -8", "moves"),
        ("klotski", "--kind huarong --moves 30", "moves"),
        ("klotski", "--kind tiles --size 3x3 --difficulty 4", "steps"),
    ] {
        let call = format!("generate {puzzle} {options} --count 3");
        let (text, made) = (solve(&call, ""), solve(&format!("{call} --format json"), ""));
        text.assert_says(0, "3 solved");
        let checked = solve(&format!("verify {puzzle} --format json"), &text.stdout);
        assert_eq!(checked.column("title"), ["Puzzle 1", "Puzzle 2", "Puzzle 3"]);
        assert_eq!((checked.code, checked.column("solution")), (0, made.column("solution")));
        assert_eq!(made.column("optimal"), [length; 3]);
        let audit = solve(&format!("analyze {puzzle} --format json"), &text.stdout);
        assert_eq!(audit.column("shortest"), made.column(length));
        assert_eq!(audit.column("difficulty"), made.column("difficulty"));
        let table = solve(&format!("{call} --format csv"), "").stdout;
        assert!(table.lines().count() == 4 && table.contains(",difficulty,"), "{table}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_machine_threads_and_shards() {
    let pinned = [
        (
            "sokoban --count 6",
            "##########|######  ##|######@$##|##### $  #|#####.#  #|###     $#|####. #  #|###   .$.#|##      ##|##########",
        ),
        ("sokoban --size 6x6 --count 60", "######|#   .#|# $  #|##$.@#|#    #|######"),
        (
            "sokoban --size 7x7 --hardest --work-limit 10M --count 4",
            "#####  |#   ###|#     #|##  $ #| ###$.#|   #@.#|   ####",
        ),
        (
            "klotski --kind rush-hour --moves 10 --count 6",
            "BBB...|..CDEF|AACDEF|.GGGEF|...HHH|.IIJJ.",
        ),
        ("klotski --kind huarong --moves 100- --count 30", "BCAA|BDAA|EDF.|E.GG|HHIJ"),
        ("klotski --kind tiles --size 3x2 --count 40", "3 0 5|1 4 2"),
    ];
    for (options, first) in pinned {
        let run = |more: &str| {
            puzzles(&solve(&format!("generate {options} --format json {more}"), "").stdout)
        };
        let whole = run("--threads 1");
        let rows = whole[0]["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        assert_eq!(rows.collect::<Vec<_>>().join("|"), first, "{options}");
        assert_eq!(run("--threads 4"), whole, "{options}");
        let mut shards = [run("--shard 1/2"), run("--shard 2/2")].concat();
        shards.sort_by_key(|result| result["level"].as_u64());
        assert_eq!(shards, whole, "{options}");
        assert_ne!(run("--seed 2")[0]["board"], whole[0]["board"]);
    }
}

#[test]
fn a_resumed_run_ends_with_the_file_of_a_single_run() {
    let tiles = "generate klotski --kind tiles --size 3x2 --rising";
    for call in [
        SMALL,
        &format!("{SMALL} --rising --legend jumanji"),
        "generate klotski --kind rush-hour",
        tiles,
    ] {
        let (folder, call) = (Folder::with(&[]), format!("{call} --count 8 --format json"));
        let whole = folder.run(&call).stdout;
        let other = folder.run(&format!("{call} --seed 9 --level 1")).stdout;
        let start: String = whole.split_inclusive('\n').take(3).collect();
        folder.write("out", [&other, &start, &start[..200]].concat());
        let run = folder.run(&format!("{call} --output out --resume"));
        run.assert_says(0, "kept 3 results, dropped 1");
        run.assert_says(0, "8 solved");
        assert_eq!(puzzles(&folder.read("out")), puzzles(&whole), "{call}");
        assert_eq!(folder.read("out.dropped"), other);
        folder.run(&format!("{call} --output out")).assert_says(2, "is not empty");
    }
}

#[test]
fn nothing_in_an_excluded_file_is_repeated_even_if_it_is_mirrored() {
    for call in [SMALL, "generate klotski --kind rush-hour --moves 6", "generate klotski"] {
        let (folder, call) = (Folder::with(&[]), format!("{call} --count 4"));
        let lines = folder.run(&format!("{call} --format json")).stdout;
        folder.write("lines", &lines);
        let mirror = |line: &str| match line.contains([':', ';', '(']) {
            true => format!("{line}\n"),
            false => line.chars().rev().chain(['\n']).collect(),
        };
        folder.write("text", folder.run(&call).stdout.lines().map(mirror).collect::<String>());
        for file in ["lines", "text"] {
            let run = folder.run(&format!("{call} --format json --exclude {file}"));
            let (old, new) = (column(&lines, "board"), run.column("board"));
            assert!(new.len() == 4 && new.iter().all(|it| !old.contains(it)), "{run:#?}");
        }
        folder.run(&format!("{call} --exclude none")).assert_says(2, "--exclude: none");
        folder
            .run(&format!("{call} --exclude text --output text --force"))
            .assert_says(2, "is an input");
    }
    let folder = Folder::with(&[("prose", "No levels here.")]);
    folder.run("generate sokoban --exclude prose").assert_says(2, "--exclude: prose: ");
}

#[test]
fn a_legend_writes_other_programs_characters_and_numbers() {
    for legend in ["gym-sokoban", "puzzlescript", "ragen", "wall=0,floor=1,goal=2,box=4,player=5"] {
        let text = solve(&format!("{SMALL} --count 20 --rising --legend {legend}"), "").stdout;
        solve(&format!("verify sokoban --legend {legend}"), text).assert_says(0, "20 solved");
    }
    let made = solve(&format!("{SMALL} --legend gym-sokoban --format json"), "").results();
    assert_eq!(made[0]["board"][0], json!([0, 0, 0, 0, 0, 0, 0]));
    solve("generate sokoban --legend wall=0,floor=1", "").assert_says(2, "no symbol for goal");
}

#[test]
fn a_room_is_read_from_a_file_and_the_levels_are_rendered() {
    let room = "; Yard\n#######\n# .   #\n#   # #\n#  .  #\n#     #\n#######\n";
    let folder = Folder::with(&[("room", room), ("walls", &room.replace('.', " "))]);
    let run = folder.run("generate sokoban --room room --count 3 --pushes 4- --render page.html");
    assert_eq!((run.code, run.stdout.matches("#######").count()), (0, 6));
    assert!(["Puzzle 3", "difficulty"].iter().all(|it| folder.read("page.html").contains(it)));
    folder.run("generate sokoban --room room --boxes 3").assert_says(2, "another number of boxes");
    let run = folder.run("generate sokoban --room walls --boxes 2 --count 3");
    assert_eq!((run.code, run.stdout.matches("#######").count()), (0, 6));
}

#[test]
fn a_request_that_cannot_be_met_ends_with_what_was_made_and_the_nearest() {
    let run = solve("generate sokoban --size 5x5 --pushes 500", "");
    run.assert_says(3, "The nearest takes 2 pushes");
    assert_eq!(run.stdout, "");
    let run = solve("generate sokoban --size 6x3 --count 9 --format json", "");
    run.assert_says(3, "puzzle 3 could not be made: there seem to be no more");
    assert_eq!(run.column("level"), ["1", "2"]);
    solve("generate klotski --moves 139- --work-limit 5M --lang zh", "").assert_says(3, "最接近");
    solve("generate sokoban --size 5x5 --boxes 20", "").assert_says(3, "none was found");
}

#[test]
fn a_wrong_call_is_refused_before_any_file_is_touched() {
    let folder = Folder::with(&[("out", "kept")]);
    for (options, cause) in [
        ("sokoban --pushes 9-3", "a range such as"),
        ("sokoban --boxes 0", "a number from 1"),
        ("sokoban --boxes 1-9999", "at most 200"),
        ("sokoban --difficulty nan", "a range such as"),
        ("sokoban --size 10x", "as 10x8"),
        ("sokoban --size 2x99", "from 3 to 50"),
        ("sokoban --rising --hardest", "cannot be used with"),
        ("sokoban --level 2", "--count"),
        ("klotski --kind rush-hour --size 7x7", "for --kind tiles"),
        ("klotski --format sok", "klo, json, csv"),
    ] {
        let run = folder.run(&format!("generate {options} --output out --force"));
        run.assert_says(2, cause);
        assert_eq!(folder.read("out"), "kept");
    }
}
