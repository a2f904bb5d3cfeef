//! What a run tells a person: its progress, and the options to try next.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;

use crate::support::{EASY, ENDLESS, Folder, PAIR, spawn};

fn on_terminal(folder: &Folder, arguments: &str) -> Child {
    let line = format!("stty rows 24 cols 120; exec '{}' {arguments}", env!("CARGO_BIN_EXE_solve"));
    let mut command = folder.program("script");
    command.env("SHELL", "/bin/sh").env("TERM", "xterm").args(["-qc", &line, "/dev/null"]);
    spawn(command)
}

#[test]
fn a_long_search_shows_its_limits_and_says_that_it_was_interrupted() {
    let folder = Folder::with(&[("in", ENDLESS)]);
    let limits = "--time-limit 2m --work-limit 900G --memory-limit 200M --threads 1";
    let mut child =
        on_terminal(&folder, &format!("sokoban in --algorithm ida --optimal moves {limits}"));
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    let mut lines = (&mut screen).split(b'\r').map(|it| String::from_utf8(it.unwrap()).unwrap());
    let line = lines.find(|line| line.contains("level 1:")).unwrap();
    assert!(
        ["s of 2 min", "% of the work", "of 200 MiB"].iter().all(|it| line.contains(it)),
        "{line}"
    );
    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("Interrupted."), "{rest}");
    child.wait().unwrap();
}

#[test]
fn a_limit_names_its_option_once() {
    let folder = Folder::with(&[("in", &[ENDLESS, ENDLESS].join("\n"))]);
    for (option, value) in
        [("--time-limit", "20ms"), ("--work-limit", "1M"), ("--memory-limit", "16M")]
    {
        let call = format!("sokoban in --algorithm bfs {option} {value}");
        let run = folder.run(&call);
        assert_eq!((run.code, run.stderr.matches(option).count()), (3, 1), "{run:?}");
        assert_eq!(folder.run(&format!("{call} --quiet")).stderr, "");
    }
}

#[test]
fn solutions_in_lurd_point_to_show_once_and_only_on_a_terminal() {
    let folder = Folder::with(&[("in", &[EASY, PAIR].join("\n"))]);
    for (options, times) in [("", 1), ("--show", 0), ("--format moves", 0), ("--hint", 0)] {
        let mut child = on_terminal(&folder, &format!("sokoban in {options}"));
        let mut screen = String::new();
        child.stdout.take().unwrap().read_to_string(&mut screen).unwrap();
        child.wait().unwrap();
        assert_eq!(screen.matches("--show").count(), times, "{screen}");
    }
    assert!(!folder.run("sokoban in").stderr.contains("--show"));
}
