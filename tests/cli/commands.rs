//! Each command on one puzzle.

use serde_json::json;

use crate::support::{EASY, ENDLESS, Folder, LOST, NO_PLAYER, PAIR, Run, solve};

const TILES: &str = "--layout 1~2~3/4~0~6/7~5~8";

#[test]
fn a_json_result_has_the_promised_keys() {
    let mut result = solve("sokoban --optimal pushes --format json", format!("; Hall\n{EASY}"))
        .results()
        .remove(0);
    let stats = result["stats"].take();
    let due = json!({
        "schema": 1, "id": "964348d23b21de2c", "file": "-", "level": 1, "title": "Hall", "status": "solved",
        "solution": "rRR", "moves": 3, "pushes": 2, "box_changes": 1,
        "box_lines": 1, "pushing_sessions": 1, "player_lines": 1,
        "solution_number": null, "solution_title": null, "optimal": "pushes",
        "lower_bound": 2, "message": null, "stats": null, "interrupted": false,
        "version": env!("CARGO_PKG_VERSION"), "seed": 1, "assumed": [],
    });
    assert_eq!(result, due);
    for key in [
        "algorithm",
        "expanded",
        "generated",
        "seconds",
        "peak_memory_bytes",
        "table_entries",
        "table_seconds",
        "work",
    ] {
        assert!(!stats[key].is_null(), "{key}");
    }
}

#[test]
fn an_id_follows_the_board_and_the_question_and_nothing_else() {
    let id = |options: &str, text: &str| {
        solve(&format!("sokoban --format json {options}"), text).column("id")
    };
    assert_eq!(id("", EASY), id("--threads 1 --time-limit 5", "; Other\n7#|#@-$-.#|7#"));
    assert_ne!(id("", EASY), id("", PAIR));
    assert_ne!(id("", EASY), id("--optimal moves", EASY));
}

#[test]
fn the_exit_status_is_the_first_that_applies() {
    let code =
        |levels: &[&str]| solve("sokoban --algorithm bfs --time-limit 0.1", levels.join("\n")).code;
    assert_eq!(solve("sokoban", EASY).code, 0);
    assert_eq!(solve("sokoban", [EASY, LOST].join("\n")).code, 1);
    assert_eq!(code(&[LOST, ENDLESS]), 3);
    assert_eq!(code(&[ENDLESS, NO_PLAYER]), 2);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    for (call, words) in [
        ("sokoban --algorithm fess --optimal moves", "fess proves no optimum"),
        ("sokoban --after rx", "'x' is not a move"),
        ("sokoban --after ll", "move 1 (left) is illegal"),
        ("sokoban --level 2", "there is no level 2"),
        ("sokoban --memory-limit 512", "with its unit"),
        ("sokoban --output out --resume", "--format json"),
        ("sokoban --render out.png", ".html or .gif"),
        ("sokoban --replay", "needs a terminal"),
        ("klotski --layout hengdoa", "did you mean hengdao"),
        ("klotski --layout hengdao --format sok", "is for Sokoban"),
    ] {
        solve(call, EASY).assert_says(2, words);
    }
}

#[test]
fn a_level_that_starts_solved_takes_no_moves_and_says_so() {
    let run = solve("sokoban --format json", "4#|#@*#|4#");
    assert_eq!(run.column("solution"), [""]);
    run.assert_says(0, "starts solved");
}

#[test]
fn a_hint_gives_only_the_next_push() {
    let run = solve("sokoban --after RR --hint", PAIR);
    assert_eq!(
        run.stdout,
        "standard input, level 1\nPush the box at row 3, column 3 right by 2 squares\n"
    );
    assert_eq!(solve("sokoban --after r --format moves", EASY).stdout, "RR\n");
    assert_eq!(solve(&format!("klotski {TILES} --hint --format moves"), "").stdout, "5:U\n");
    solve(&format!("klotski {TILES} --after 5:U --hint"), "").assert_says(0, "Move 8 left");
}

#[test]
fn a_lost_position_says_why_and_since_when() {
    let run = solve("sokoban --after RRRd", PAIR);
    run.assert_says(1, "row 2, column 6");
    run.assert_says(1, "could still be solved after move 2, and move 3 lost it");
    solve("sokoban --after r", LOST).assert_says(1, "no solution from its start");
}

#[test]
fn verify_gives_a_result_for_each_stored_solution() {
    let text = format!(
        "{EASY}\nSolution\nr2r\n\nSolution\nrRRR\n\nSnapshot\nr*R\n\nSolution\nrR\n\n{PAIR}"
    );
    let run = solve("verify sokoban --format json", text);
    assert_eq!(run.column("status"), ["solved", "rejected", "rejected", "missing"]);
    assert_eq!(run.column("level"), ["1", "1", "1", "2"]);
    run.assert_says(1, "move 4 (right) is illegal");
    run.assert_says(1, "1 box off a goal, at row 2, column 5");
    solve("verify sokoban --solution rrlldrr", PAIR)
        .assert_says(0, "4 pushes, 7 moves, 2 box changes");
}

#[test]
fn a_solution_may_come_from_a_file_wherever_it_may_be_given() {
    let long = format!("{}rRR\n", "rl\r\n".repeat(100_000));
    let folder =
        Folder::with(&[("in", EASY), ("long", &long), ("short", "rRR\n"), ("tiles", "5:U\n8:L\n")]);
    folder.run("verify sokoban in --solution-file long").assert_says(0, "200,003 moves");
    folder.run("optimize sokoban in --solution-file short").assert_says(0, "as before");
    folder.run(&format!("verify klotski {TILES} --solution-file tiles")).assert_says(0, "2 moves");
    let id = |given| folder.run(&format!("verify sokoban in {given} --format json")).column("id");
    assert_eq!(id("--solution-file short"), id("--solution rRR"));
    Run::of(folder.command("verify sokoban in --solution-file -"), "rRR").assert_says(0, "3 moves");
    solve("verify sokoban --solution-file -", EASY).assert_says(2, "only one thing");
    folder
        .run("verify sokoban in --solution-file absent")
        .assert_says(2, "--solution-file: absent");
}

#[test]
fn verify_klotski_replays_the_moves() {
    let verify = |moves| solve(&format!("verify klotski {TILES} {moves}"), "");
    verify("--solution 5:U~8:L").assert_says(0, "2 moves");
    verify("--solution 5:U~7:U").assert_says(1, "move 2");
    verify("").assert_says(1, "Missing");
}

#[test]
fn optimize_klotski_shortens_what_it_is_given_or_finds() {
    let optimize =
        |flags| solve(&format!("optimize klotski {flags}"), "A..\n.B.\nGoal:\n..A\n...\n");
    let result = &optimize("--solution A:DURR --metric steps --format json").results()[0];
    assert_eq!([&result["start_steps"], &result["steps"], &result["lower_bound"]], [4, 2, 2]);
    assert_eq!(result["optimal"], "steps");
    optimize("--solution A:DURR --metric slides").assert_says(0, "2 steps, from 1 move, 3 slides");
    assert_eq!(optimize("--format moves").stdout, "A:RR\n");
    optimize("--solution A:DR").assert_says(1, "blocked by B");
}

#[test]
fn optimize_shortens_what_it_is_given_and_refuses_what_is_no_solution() {
    let result =
        &solve("optimize sokoban --solution RldRRluRdl --metric moves --format json", PAIR)
            .results()[0];
    assert_eq!((&result["start_moves"], &result["moves"]), (&json!(10), &json!(7)));
    assert_eq!(solve("optimize sokoban --format moves", EASY).stdout, "rRR\n");
    let lone_box = solve("optimize sokoban --solution rlrRR --format json", EASY);
    assert_eq!([lone_box.column("optimal"), lone_box.column("lower_bound")], [["pushes"], ["2"]]);
    solve("optimize sokoban --solution r", EASY).assert_says(1, "Rejected");
}

#[test]
fn klotski_text_draws_the_board_and_names_the_pieces() {
    let run = solve("klotski --layout 横刀立马", "");
    run.assert_says(0, "Solved in 81 moves");
    run.assert_says(0, " D E E F\n D G H F\n I . . J\n");
    assert!(run.stdout.lines().any(|line| line.starts_with("81. A ") && line.ends_with("(曹操)")));
}

#[test]
fn a_layout_may_be_a_file_and_the_blank_may_go_first() {
    let folder = Folder::with(&[("tiles", "1 0\n2 3\n")]);
    assert_eq!(folder.run("klotski --layout tiles --blank first --format moves").stdout, "1:R\n");
}

#[test]
fn analyze_counts_the_whole_space() {
    let run = solve("analyze klotski --layout hengdao --format json", "");
    assert_eq!([run.column("reachable"), run.column("shortest")], [["25955"], ["81"]]);
}

#[test]
fn the_command_explains_itself() {
    assert!(solve("--help", "").stdout.starts_with("Examples:"));
    solve("verify sokoban --help", "").assert_says(0, "Check Sokoban solutions");
    solve("completions bash", "").assert_says(0, "--time-limit");
    solve("man", "").assert_says(0, "SOLVE VERIFY SOKOBAN");
    solve("man", "").assert_says(0, r"\-\-pattern\-pieces");
    let list = solve("klotski --list", "").stdout;
    assert!(list.starts_with("hengdao") && list.contains("横刀立马") && list.contains(" D E E F"));
}
