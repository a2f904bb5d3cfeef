//! Signals and closed pipes.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::signals::{SIGINT, SIGKILL, SIGPIPE, STOPS, send, sending, signal_of};
use crate::support::{EASY, ENDLESS, Folder, NO_PLAYER, column, corridors, results, spawn};

/// IDA* needs little memory, so only the test ends it.
const FOR_EVER: &str =
    "sokoban in --algorithm ida --optimal moves --time-limit 60 --threads 2 --format json";

fn start(folder: &Folder, arguments: &str) -> Child {
    spawn(folder.command(arguments))
}

/// Sends `signal` once an invalid level has been complained of, and gives the standard output.
fn output_after(signal: i32, mut child: Child) -> String {
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    send(signal, &mut child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(signal_of(output.status), Some(signal));
    String::from_utf8(output.stdout).unwrap()
}

fn wait_for_lines(folder: &Folder, child: &mut Child, lines: usize) {
    while folder.read("out").lines().count() < lines && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_signal_keeps_the_results_that_wait_behind_a_slow_level() {
    sending(|| {
        for &signal in STOPS {
            let folder = Folder::with(&[("in", &[ENDLESS, EASY, NO_PLAYER].join("\n"))]);
            let statuses = column(&output_after(signal, start(&folder, FOR_EVER)), "status");
            assert!(statuses.ends_with(&["solved".into(), "invalid".into()]), "{statuses:?}");
        }
    });
}

#[test]
fn after_a_signal_each_level_is_still_in_its_place() {
    sending(|| {
        let folder =
            Folder::with(&[("in", &["Author: Me\n", ENDLESS, EASY, NO_PLAYER].join("\n"))]);
        let output =
            |format| output_after(SIGINT, start(&folder, &FOR_EVER.replace("json", format)));
        assert_eq!(output("moves"), "\nrRR\n\n");
        let sok = output("sok");
        assert!(sok.starts_with("Author: Me\n"), "{sok}");
        assert_eq!(
            crate::support::solve("verify sokoban --level 2 --format moves", sok).stdout,
            "rRR\n"
        );
    });
}

#[test]
fn an_unfinished_result_outlives_a_run_that_is_stopped_or_killed_while_trying_it_again() {
    sending(|| {
        let folder = Folder::with(&[("in", &[ENDLESS, NO_PLAYER].join("\n"))]);
        let resume = format!("{FOR_EVER} --output out --resume");
        for (signal, is_replaced) in [(SIGINT, true), (SIGKILL, false)] {
            let mut saved =
                folder.run(&format!("{FOR_EVER} --level 1 --work-limit 1")).results().remove(0);
            saved["lower_bound"] = 9999.into();
            folder.write("out", format!("{saved}\n"));
            output_after(signal, start(&folder, &format!("{resume} --quiet")));
            let mut lines = results(&folder.read("out"));
            lines.retain(|result| result["level"] == 1);
            assert_eq!((lines.len(), &lines[0]["lower_bound"]), (1, &9999.into()));
            // The signal may have come before the level was begun.
            assert!(lines[0] == saved || (is_replaced && lines[0]["interrupted"] == true));
        }
    });
}

/// It needs `trap` and SIGTERM.
#[cfg(unix)]
#[test]
fn a_signal_ends_a_run_that_waits_for_input_unless_it_was_to_be_ignored() {
    use std::io::Write;

    use signal_hook::consts::SIGTERM;

    let folder = Folder::with(&[]);
    let mut shell = folder.program("sh");
    shell.args([
        "-c",
        "trap '' INT; exec \"$0\" sokoban --format moves",
        env!("CARGO_BIN_EXE_solve"),
    ]);
    let mut child = spawn(shell);
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for signal in [SIGINT, SIGTERM] {
        writeln!(input, "{EASY}\x04").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "rRR");
        send(signal, &mut child);
    }
    assert_eq!(signal_of(child.wait().unwrap()), Some(SIGTERM));
}

#[test]
fn json_is_saved_while_an_earlier_level_runs_and_a_second_run_is_kept_out() {
    let folder = Folder::with(&[("in", &[ENDLESS, EASY].join("\n"))]);
    let call = format!("{FOR_EVER} --output out --resume");
    let mut child = start(&folder, &call);
    wait_for_lines(&folder, &mut child, 1);
    let others = [call.clone(), call.replace("--resume", "--force")].map(|call| folder.run(&call));
    child.kill().unwrap();
    child.wait().unwrap();
    others.iter().for_each(|run| run.assert_says(2, "another run is writing"));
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
    assert_eq!((signal_of(output.status), output.stderr), (Some(SIGPIPE), Vec::new()));
}

#[test]
fn evaluate_shows_the_answers_before_a_slow_line_and_stops_at_a_signal_or_a_closed_pipe() {
    sending(|| {
        let folder = Folder::with(&[("in", &format!("5#|#@$.#|5#\n{ENDLESS}"))]);
        for &signal in STOPS.iter().chain(&[SIGPIPE]) {
            let mut child = start(&folder, "evaluate sokoban in --time-limit 60 --threads 1");
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
            assert_eq!(column(&answers.next().unwrap().unwrap(), "distance"), ["1"]);
            if signal != SIGPIPE {
                send(signal, &mut child);
                assert!(answers.next().is_none());
            }
            drop(answers);
            let output = child.wait_with_output().unwrap();
            assert_eq!((signal_of(output.status), output.stderr), (Some(signal), Vec::new()));
        }
    });
}

#[test]
fn a_closed_pipe_still_leaves_a_page_of_the_levels_that_were_finished() {
    let folder = Folder::with(&[("in", &[EASY, ENDLESS].join("\n"))]);
    let mut child = start(&folder, &format!("{FOR_EVER} --render page.html"));
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((signal_of(output.status), output.stderr), (Some(SIGPIPE), Vec::new()));
    let page = folder.read("page.html");
    assert!(page.contains(r#""moves":"rRR""#) && page.ends_with("</html>\n"), "{page}");
}

#[test]
fn after_a_signal_the_page_has_the_finished_levels_and_the_run_says_what_happened() {
    sending(|| {
        let folder = Folder::with(&[("in", &[EASY, ENDLESS].join("\n")), ("page.html", "old")]);
        let mut child = start(&folder, &format!("{FOR_EVER} --render page.html --output out"));
        wait_for_lines(&folder, &mut child, 1);
        send(SIGINT, &mut child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(signal_of(output.status), Some(SIGINT));
        assert!(String::from_utf8(output.stderr).unwrap().contains("Interrupted. --resume"));
        let page = folder.read("page.html");
        assert!(page.contains(r#""moves":"rRR""#) && page.ends_with("</html>\n"), "{page}");
    });
}

#[test]
fn a_generator_that_is_stopped_has_written_whole_puzzles_and_is_resumed() {
    sending(|| {
        let (folder, call) = (Folder::with(&[]), "generate sokoban --format json --threads 2");
        let mut child = start(&folder, &format!("{call} --count 1000000 --output out"));
        wait_for_lines(&folder, &mut child, 3);
        send(SIGINT, &mut child);
        assert_eq!(signal_of(child.wait().unwrap()), Some(SIGINT));
        let count = results(&folder.read("out")).len() + 2;
        let resumed = folder.run(&format!("{call} --count {count} --output out --resume"));
        resumed.assert_says(0, &format!("kept {} results", count - 2));
        let whole = folder.run(&format!("{call} --count {count}"));
        assert_eq!(column(&folder.read("out"), "board"), whole.column("board"));

        let mut child = start(&folder, &format!("{call} --count 1000000"));
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_eq!(signal_of(child.wait().unwrap()), Some(SIGPIPE));
    });
}
