//! Signals and closed pipes.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use signal_hook::consts::{SIGINT, SIGPIPE, SIGTERM};

use crate::support::{EASY, ENDLESS, Folder, NO_PLAYER, column, corridors, results};

/// IDA* needs little memory, so only the test ends it.
const FOR_EVER: &str =
    "sokoban in --algorithm ida --optimal moves --time-limit 60 --threads 2 --format json";

fn start(folder: &Folder, arguments: &str) -> Child {
    folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn send(signal: i32, child: &Child) {
    let line = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

fn wait_for_lines(folder: &Folder, child: &mut Child, lines: usize) {
    while folder.read("out").lines().count() < lines && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_signal_keeps_the_results_that_wait_behind_a_slow_level() {
    for signal in [SIGINT, SIGTERM] {
        let folder = Folder::with(&[("in", &[ENDLESS, EASY, NO_PLAYER].join("\n"))]);
        let mut child = start(&folder, FOR_EVER);
        let mut complaint = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut complaint).unwrap();
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        let statuses = column(&String::from_utf8(output.stdout).unwrap(), "status");
        assert!(statuses.ends_with(&["solved".into(), "invalid".into()]), "{statuses:?}");
    }
}

#[test]
fn json_is_saved_while_an_earlier_level_runs_and_a_second_run_is_kept_out() {
    let folder = Folder::with(&[("in", &[ENDLESS, EASY].join("\n"))]);
    let call = format!("{FOR_EVER} --output out --resume");
    let mut child = start(&folder, &call);
    wait_for_lines(&folder, &mut child, 1);
    let second = folder.run(&call);
    child.kill().unwrap();
    child.wait().unwrap();
    second.assert_says(2, "another run is writing");
    assert_eq!(column(&folder.read("out"), "level"), ["2"]);
}

#[test]
fn a_batch_that_is_killed_again_and_again_ends_with_the_same_results() {
    const LEVELS: usize = 800;
    let folder = Folder::with(&[("in", &corridors(LEVELS / 2).repeat(2))]);
    let call = "sokoban in --optimal pushes --threads 2 --format json";
    let answers = |lines: &str| {
        let mut results = results(lines);
        results.iter_mut().for_each(|result| drop(result["stats"].take()));
        results.sort_by_key(|result| result["level"].as_u64());
        results
    };
    let resume = format!("{call} --output out --resume");
    let (mut random, mut cut_short) = (ChaCha8Rng::seed_from_u64(1), 0);
    for round in 0..12 {
        let mut child = start(&folder, &resume);
        // Every other kill comes early, while the file is being read or rewritten.
        if round % 2 == 0 {
            wait_for_lines(&folder, &mut child, folder.read("out").lines().count() + 20);
        }
        sleep(Duration::from_micros(random.random_range(0..8000)));
        child.kill().unwrap();
        cut_short += usize::from(!child.wait().unwrap().success());
    }
    assert!(cut_short > 0);
    assert_eq!(folder.run(&resume).code, 0);
    assert_eq!(answers(&folder.read("out")), answers(&folder.run(call).stdout));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_without_waiting_for_the_next_result() {
    let folder = Folder::with(&[("in", &[EASY, ENDLESS].join("\n"))]);
    let mut child = start(&folder, FOR_EVER);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stderr), (Some(SIGPIPE), Vec::new()));
}
