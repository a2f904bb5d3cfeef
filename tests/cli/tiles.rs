//! Numbered tiles: the default and `--optimal`, and moves as people and judges want them.

use crate::support::{Folder, solve};

const SHIFTED: &str = "1 2 3 4\n0 5 6 7\n9 10 11 8\n13 14 15 12\n";
const REVERSED: &str = "24 23 22 21 20\n19 18 17 16 15\n14 13 12 11 10\n9 8 7 6 5\n4 3 2 1 0\n";

#[test]
fn the_default_answers_with_a_bound_and_optimal_ends_in_limit_with_its_best() {
    for (flag, code, status) in [("", 0, "solved"), ("--optimal", 3, "limit")] {
        let run =
            solve(&format!("klotski --work-limit 60M --threads 1 --format json {flag}"), REVERSED);
        let result = &run.results()[0];
        assert_eq!((run.code, result["status"].as_str()), (code, Some(status)));
        assert!(result["optimal"].is_null());
        assert!(result["lower_bound"].as_u64().unwrap() < result["steps"].as_u64().unwrap());
    }
    solve("klotski --work-limit 60M --threads 1", REVERSED).assert_says(0, "steps are needed");
    solve("klotski --optimal --quick", SHIFTED).assert_says(2, "cannot be used with");
}

#[test]
fn a_line_of_text_is_a_slide_of_a_row_or_column_and_reads_back() {
    let folder = Folder::with(&[("board.txt", SHIFTED)]);
    for (language, slides) in
        [("en", "1. 5, 6, 7 left\n2. 8, 12 up\n"), ("zh", "1. 5、6、7 向左\n2. 8、12 向上\n")]
    {
        let run = folder.run(&format!("klotski board.txt --lang {language}"));
        run.assert_says(0, slides);
        run.assert_says(0, "\n  1  2  3  4\n  5  6  7  8\n  9 10 11 12\n 13 14 15  .\n");
        folder.write("moves.txt", &run.stdout);
        folder.run("verify klotski board.txt --solution-file moves.txt").assert_says(0, "5 steps");
    }
}

#[test]
fn the_moves_of_rush_hour_may_be_signed() {
    let board = "ooooooooBoooAABooooooooooooooooooooo";
    let signed =
        |more: &str| solve(&format!("klotski --moves-as rush-hour --format moves{more}"), board);
    let moves = signed("").stdout;
    assert!(["B-1 A+4\n", "B+2 A+4\n", "B+3 A+4\n"].contains(&&*moves), "{moves}");
    assert_eq!(signed(" --hint").stdout, format!("{}\n", &moves[..3]));
    solve("klotski --layout hengdao --moves-as rush-hour", "").assert_says(2, "only for Rush Hour");
}

#[test]
fn moves_may_be_the_directions_of_the_blank() {
    for command in ["klotski", "optimize klotski --solution RLRRRDD"] {
        assert_eq!(
            solve(&format!("{command} --moves-as blank --format moves"), SHIFTED).stdout,
            "RRRDD\n"
        );
        solve(&format!("{command} --moves-as blank"), SHIFTED).assert_says(0, "\nRRRDD\n");
    }
    assert_eq!(solve("klotski --moves-as blank --hint --format moves", SHIFTED).stdout, "R\n");
    solve("klotski --layout hengdao --moves-as blank", "")
        .assert_says(2, "only for numbered tiles");
}
