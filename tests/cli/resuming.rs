//! `--resume`: what is kept, what is tried again, and that nothing is lost.

use serde_json::{Value, json};

use crate::support::{EASY, FIELD, Folder, LOST, PAIR, column, corridors, results};

const RESUME: &str = "sokoban in --threads 1 --format json --output out --resume";

#[test]
fn the_files_of_shards_join_into_one_that_resumes() {
    let folder = Folder::with(&[("in", &corridors(9))]);
    let shard = |n| folder.run(&format!("sokoban in --shard {n}/3 --format json")).stdout;
    let joined = shard(3) + &shard(1);
    folder.write("out", &joined);
    folder.run(RESUME).assert_says(0, "kept 6 results, dropped 0");
    assert_eq!(column(folder.read("out").strip_prefix(&joined).unwrap(), "level"), ["2", "5", "8"]);
}

#[test]
fn resume_redoes_only_torn_changed_and_limited_results() {
    let folder = Folder::with(&[("in", &[EASY, EASY, LOST, EASY, EASY].join("\n"))]);
    folder.run(RESUME);
    let first = folder.read("out");
    let lines: Vec<_> = first.lines().collect();
    let limited = lines[1].replace("solved", "limit");
    folder.write(
        "out",
        [lines[0], lines[0], &limited, lines[2], lines[3], &lines[4][..40]].join("\n"),
    );
    folder.write("in", [EASY, EASY, LOST, "7#|#@$2-.#|7#\n", PAIR].join("\n"));
    folder.run(&format!("{RESUME} --level 1-5")).assert_says(1, "4 solved, 1 unsolvable");

    let second = folder.read("out");
    let mut levels = column(&second, "level");
    levels.sort();
    assert_eq!(levels, ["1", "2", "3", "4", "5"]);
    assert!(second.starts_with(&format!("{}\n{}\n", lines[0], lines[2])), "{second}");
    assert!(second.contains(r#""solution":"RRR""#) && !second.contains("limit"));
}

#[test]
fn resume_follows_a_level_that_has_moved_and_spares_what_it_cannot_check() {
    let folder = Folder::with(&[("in", EASY)]);
    folder.run(RESUME);
    folder.write("in", format!("{PAIR}\n; Moved\n{EASY}"));
    folder.run(RESUME).assert_says(0, "kept 1 result, dropped 0");
    let saved = folder.read("out");
    assert_eq!([column(&saved, "level"), column(&saved, "title")], [["2", "1"], ["Moved", "null"]]);

    folder.run(&format!("{RESUME} --level 1"));
    assert_eq!(folder.read("out"), saved);
    folder.write("in", "");
    folder.write("other", LOST);
    folder.run(&format!("{RESUME} other")).assert_says(2, "in: no level found");
    assert!(folder.read("out").starts_with(&saved));
}

#[test]
fn other_options_spare_what_is_not_selected_and_save_what_they_drop() {
    let folder = Folder::with(&[("in", &corridors(6)), ("more", PAIR)]);
    folder.run(&format!("{RESUME} more --level 1-4 --optimal moves"));
    let before = folder.read("out");
    let lines: Vec<_> = before.split_inclusive('\n').collect();
    let run = folder.run(&format!("{} --level 3-6", RESUME.replace(" in ", " ./in ")));
    run.assert_says(0, "dropped 2 (saved in out.dropped)");
    assert_eq!(folder.read("out.dropped"), lines[2..4].concat());
    let new = folder.read("out");
    let new = new.strip_prefix(&[lines[0], lines[1], lines[4]].concat()).unwrap();
    assert_eq!(column(new, "level"), ["3", "4", "5", "6"]);

    folder.write("in", corridors(5));
    folder.run(&format!("{RESUME} --level 5-")).assert_says(0, "kept 1 result, dropped 1");
    assert_eq!(column(&folder.read("out.dropped"), "level"), ["3", "4", "6"]);
}

#[test]
fn a_renamed_file_takes_its_results_along_and_a_copy_leaves_them() {
    let folder = Folder::with(&[("old", EASY), ("copy", EASY)]);
    let resume = |file| folder.run(&RESUME.replace(" in ", &format!(" {file} ")));
    resume("old");
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
    resume("new").assert_says(0, "kept 1 result");
    resume("copy").assert_says(0, "kept 1 result");
    assert_eq!(column(&folder.read("out"), "file"), ["copy", "new"]);
}

#[test]
fn a_result_is_found_behind_a_torn_one_and_a_strange_line_is_saved() {
    let folder = Folder::with(&[("in", EASY)]);
    folder.run(RESUME);
    let line = folder.read("out");
    folder.write("out", format!("{}{line}{{\"schema\":2}}\n", &line[..40]));
    folder.run(RESUME).assert_says(0, "kept 1 result, dropped 1");
    assert_eq!([folder.read("out"), folder.read("out.dropped")], [&line, "{\"schema\":2}\n"]);
}

/// Runs `call`, makes its result one that ended at a limit with `found`, and resumes with no work.
fn resumed_from(call: &str, puzzle: &str, found: Value) -> Value {
    let folder = Folder::with(&[("in", puzzle)]);
    let call = format!("{call} in --threads 1 --work-limit 1 --format json --output out --resume");
    folder.run(&call);
    let mut saved = results(&folder.read("out")).remove(0);
    saved["status"] = "limit".into();
    found.as_object().unwrap().iter().for_each(|(key, value)| saved[key] = value.clone());
    folder.write("out", format!("{saved}\n"));
    assert!(folder.run(&call).stderr.contains("1 to try again"));
    let [result] = results(&folder.read("out")).try_into().unwrap();
    assert!(!folder.path("out.dropped").exists());
    result
}

#[test]
fn a_shorter_limit_keeps_the_best_solution_and_the_highest_bound() {
    let moves = crate::support::solve("sokoban --format moves", FIELD).stdout.trim().to_owned();
    let resumed = |solution: &str, bound: usize| {
        let found = json!({"solution": solution, "lower_bound": bound});
        let result = resumed_from("sokoban --optimal moves", FIELD, found);
        json!(["status", "solution", "lower_bound", "optimal"].map(|key| &result[key]))
    };
    assert_eq!(resumed(&moves, 50), json!(["limit", moves, 50, null]));
    assert_eq!(resumed(&moves, moves.len()), json!(["solved", moves, moves.len(), "moves"]));
    assert_eq!(resumed("rR", 50), json!(["limit", null, 50, null]), "it does not replay");
    assert!(resumed(&moves, 999)[2].as_u64() < Some(50), "the solution refutes the bound");
}

#[test]
fn sliding_blocks_and_the_optimiser_keep_their_best_too() {
    let layout = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n";
    let moves = crate::support::solve("klotski --format moves", layout).stdout.trim().to_owned();
    let found = json!({"solution": moves, "lower_bound": 70});
    let result = resumed_from("klotski --algorithm ida", layout, found);
    assert_eq!([&result["moves"], &result["lower_bound"]], [81, 70]);

    let call = "optimize sokoban --solution RldRRluRdl --metric moves";
    let found = json!({"status": "solved", "interrupted": true, "solution": "RRlldRR"});
    let result = resumed_from(call, PAIR, found);
    assert_eq!([&result["start_moves"], &result["moves"]], [10, 7]);
    assert_eq!(result["interrupted"], false);
}

#[test]
fn the_field_and_not_the_message_says_that_a_result_was_interrupted() {
    let folder = Folder::with(&[("in", EASY)]);
    folder.run(RESUME);
    folder.write(
        "out",
        folder.read("out").replace("\"message\":null", "\"message\":\"interrupted\""),
    );
    folder.run(RESUME).assert_says(0, "kept 1 result");
}

#[test]
fn a_proof_says_when_it_rests_on_a_stored_bound() {
    let folder = Folder::with(&[("in", crate::support::PAIR)]);
    let call = "sokoban in --optimal moves --format json";
    // The shortest solution has 7 moves, so a bound of 10 is refuted and not used.
    for (bound, is_said) in [(7, true), (10, false), (2, false)] {
        let mut saved = folder.run(&format!("{call} --work-limit 1")).results().remove(0);
        (saved["solution"], saved["lower_bound"]) = ("RldRRluRldr".into(), bound.into());
        saved["status"] = "limit".into();
        folder.write("out", format!("{saved}\n"));
        assert_eq!(folder.run(&format!("{call} --output out --resume")).code, 0);
        let result = folder.read("out");
        assert!(result.contains(r#""optimal":"moves""#), "{result}");
        assert_eq!(result.contains("rests on a stored bound of"), is_said, "{result}");
    }
}
