//! Standard input as a stream.

use std::io::{BufRead, BufReader, Write};

use crate::support::{EASY, Folder, PAIR, Run, column, corridors, solve, spawn};

#[test]
fn a_puzzle_with_an_end_mark_is_answered_before_the_next_is_written() {
    let sokoban = [(EASY, "rRR"), ("5#|#@$.#|5#\nTitle: Short\n", "R")];
    let klotski = [("1 2\n0 3\n", "3:L"), ("1 0\n3 2\n", "2:U")];
    for (command, exchanges) in [("sokoban", sokoban), ("klotski", klotski)] {
        let folder = Folder::with(&[]);
        let mut child = spawn(folder.command(&format!("{command} --format moves")));
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (puzzle, moves) in exchanges {
            writeln!(child.stdin.as_ref().unwrap(), "{puzzle}\x04").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), moves);
        }
        assert!(child.wait().unwrap().success() && answers.next().is_none());
    }
}

#[test]
fn a_pause_of_the_writer_changes_no_answer() {
    let grid = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n\n";
    for (command, early, late, key, due) in [
        ("klotski", grid, "Goal:\n....\n....\n....\n....\n.G..\n", "moves", "1"),
        ("klotski", "Title: t\nAB.\nGoal:\n..A\n\n", "Rule: by-shape\n", "solution", "B:R"),
        ("klotski", "1 2\n0 3\n", "5 4\n", "board", r#"["1 2","0 3","5 4"]"#),
        ("sokoban", "5#|#@$.#|5#\n\n", "Title: Late\n", "title", "Late"),
    ] {
        let folder = Folder::with(&[]);
        let child = spawn(folder.command(&format!("{command} --format json")));
        write!(child.stdin.as_ref().unwrap(), "{early}").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(500));
        write!(child.stdin.as_ref().unwrap(), "{late}").unwrap();
        assert_eq!(Run::new(child.wait_with_output().unwrap()).column(key), [due], "{late}");
    }
}

#[test]
fn a_level_is_answered_when_the_next_begins() {
    let folder = Folder::with(&[]);
    let mut child = spawn(folder.command("verify sokoban --format moves"));
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    write!(child.stdin.as_ref().unwrap(), "{EASY}\nSolution\nrRR\n\n{PAIR}").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "rRR");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_long_pipe_gives_what_its_file_gives() {
    let text = format!("Author: Me\r\n\r\n{}", corridors(2500).replace('\n', "\r\n"));
    let folder = Folder::with(&[("in", &text)]);
    let call = "verify sokoban --level 2-5,2490- --format sok --quiet";
    assert_eq!(solve(call, &text).stdout, folder.run(&format!("{call} in")).stdout);
    solve("verify sokoban --level 2501", &text).assert_says(2, "the last is 2500");

    let resume = |levels| {
        let call = format!("sokoban --level {levels} --format json --output out --resume");
        Run::of(folder.command(&call), &text)
    };
    resume("2");
    resume("1-2").assert_says(0, "kept 1 result");
    assert_eq!(column(&folder.read("out"), "level"), ["2", "1"]);
}

#[test]
fn a_pipe_is_refused_when_it_passes_a_limit_and_its_answers_stand() {
    let notes = format!("{}\n", "x".repeat(4000)).repeat(1000);
    let run = solve("sokoban --memory-limit 64M --format moves", [EASY, PAIR, &notes].join("\n"));
    assert_eq!(run.stdout, "rRR\n");
    run.assert_says(2, "standard input: too large");

    // Resuming copies the pipe first, which reaches the limit on size without parsing it all.
    solve("sokoban --format json --output out --resume", vec![b' '; 65 << 20])
        .assert_says(2, "a file may hold 64 MiB");
}
