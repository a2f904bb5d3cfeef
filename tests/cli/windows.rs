//! What is different on Windows: wildcards, consoles, devices and files that are open.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::time::Duration;

use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};
use windows_sys::Win32::System::Console::ENABLE_VIRTUAL_TERMINAL_PROCESSING;

use crate::console::{self, in_own_console};
use crate::signals::{SIGINT, signal_of};
use crate::support::{EASY, Folder, PAIR, Run, column, spawn};

#[test]
fn wildcards_are_expanded_in_the_names_of_inputs() {
    let folder = Folder::with(&[("b.xsb", EASY), ("A.XSB", EASY), ("c.txt", "5#|#@$.#|5#\n")]);
    for name in ["my [1]", "folder.xsb"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("my [1]/关.xsb", EASY);
    for call in ["sokoban", "verify sokoban", "optimize sokoban", "analyze sokoban"] {
        let run = folder.run(&format!(r"{call} *.xsb my~[1]\?.xsb --format json"));
        assert_eq!(run.column("file"), ["A.XSB", "b.xsb", r"my [1]\关.xsb"], "{run:#?}");
    }
    assert_eq!(folder.run("evaluate sokoban *.txt").column("distance"), ["1"]);
    folder.write("tiles.klo", "1 2\n0 3\n");
    assert_eq!(folder.run("klotski *.klo --format moves").stdout, "3:L\n");
    folder.run("sokoban *.xsb --output b.xsb --force").assert_says(2, "is an input");

    let run = folder.run("sokoban *.sok b.xsb folder.xsb");
    for words in ["*.sok: no file matches", "folder.xsb: is a directory", "Solved in"] {
        run.assert_says(2, words);
    }
}

#[test]
fn nul_is_an_output_and_an_empty_input() {
    let folder = Folder::with(&[("in", EASY)]);
    for option in ["--output", "--save-improvements", "--optimal pushes --certificate"] {
        let run = folder.run(&format!("sokoban in {option} NUL"));
        assert_eq!((run.code, &*run.stderr), (0, ""), "{option}");
    }
    let output = folder.command("sokoban -").stdin(File::open("NUL").unwrap()).output();
    Run::new(output.unwrap()).assert_says(2, "no level found");
}

#[test]
fn names_that_differ_only_in_case_are_one_file() {
    for call in [
        "sokoban in --output X.html",
        "sokoban in --save-improvements X.html",
        "generate sokoban --output X.html",
    ] {
        let run = Folder::with(&[("in", EASY)]).run(&format!("{call} --render x.html"));
        run.assert_says(2, "name the same file");
    }
}

#[test]
fn a_file_that_another_program_has_open_is_waited_for_and_never_damaged() {
    let folder = Folder::with(&[("in", &[EASY, PAIR].join("\n"))]);
    let resume = "sokoban in --format json --output out --resume";
    folder.run(&format!("{resume} --level 1"));
    let before = folder.read("out");
    let open = |mode| File::options().read(true).share_mode(mode).open(folder.path("out")).unwrap();

    let spreadsheet = open(FILE_SHARE_READ);
    folder.run(resume).assert_says(2, "a program has it open");
    drop(spreadsheet);
    let viewer = open(FILE_SHARE_READ | FILE_SHARE_WRITE);
    folder.run(resume).assert_says(2, "is it open in another program?");
    assert_eq!(folder.read("out"), before);

    fs::remove_file(folder.path("out.resuming")).unwrap();
    let mut child = spawn(folder.command(resume));
    while folder.read("out.resuming").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(50));
    drop(viewer);
    Run::new(child.wait_with_output().unwrap()).assert_says(0, "kept 1 result");
    assert_eq!(column(&folder.read("out"), "level"), ["1", "2"]);
}

#[test]
fn tables_are_cached_and_only_what_a_dead_writer_left_is_cleared() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("cache")).unwrap();
    let partial = ["cache/.partial-pdb-dead", "cache/.partial-pdb-living"];
    partial.iter().for_each(|name| folder.write(name, "half"));
    let living = File::options().write(true).open(folder.path(partial[1])).unwrap();
    living.lock().unwrap();
    let tables_after_a_run = || {
        let mut command = folder.command("klotski --layout 8~6~7/2~5~4/3~0~1 --algorithm ida");
        command.env("SOLVE_PARAMS", "worth_a_file=0");
        Run::of(command, "").assert_says(0, "31 steps");
        let paths = folder.path("cache").read_dir().unwrap().map(|it| it.unwrap().path());
        let tables = paths.filter(|path| path.extension().is_some_and(|it| it == "pdb"));
        tables.map(|path| path.metadata().unwrap().modified().unwrap()).collect::<Vec<_>>()
    };
    let written = tables_after_a_run();
    assert!(!written.is_empty() && tables_after_a_run() == written);
    assert_eq!(partial.map(|name| folder.path(name).exists()), [false, true]);
}

#[test]
fn colours_turn_on_the_escape_sequences_of_the_console() {
    in_own_console(|| {
        let (folder, screen) = (Folder::with(&[("in", EASY)]), console::screen());
        console::set_mode(&screen, console::mode(&screen) & !ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        let mut command = folder.command("sokoban in --show --lang en");
        assert!(command.env_remove("TERM").stdout(console::screen()).status().unwrap().success());
        console::await_text("Solved in");
        assert_ne!(console::mode(&screen) & ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0);
    });
}

/// Types while the command runs, checks its first answer, and ends it with Ctrl-C.
fn assert_answers_typing(call: &str, typed: &str, key: &str, due: &str) {
    in_own_console(|| {
        let folder = Folder::with(&[]);
        let mut command = folder.command(call);
        let mut child = command.stdin(console::keyboard()).stdout(Stdio::piped()).spawn().unwrap();
        console::type_text(typed);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(column(&answers.next().unwrap().unwrap(), key), [due]);
        console::press_ctrl_c();
        assert_eq!(signal_of(child.wait().unwrap()), Some(SIGINT));
    });
}

#[test]
fn a_level_that_is_typed_keeps_its_title_in_any_code_page() {
    let typed = "; 关\r5#|#@$.#|5#\r\r5#|#@$.#|5#\r";
    assert_answers_typing("sokoban - --format json", typed, "title", "关");
}

#[test]
fn a_position_that_is_typed_is_evaluated_at_once() {
    assert_answers_typing("evaluate klotski", "1 2/0 3\r", "distance", "1");
}

#[test]
fn replay_follows_the_keys_and_gives_the_console_back() {
    in_own_console(|| {
        let (folder, before) = (Folder::with(&[("in", PAIR)]), console::mode(&console::keyboard()));
        let mut command = folder.command("sokoban in --optimal moves --replay --lang en");
        let mut child = command.stdout(console::screen()).spawn().unwrap();
        console::await_text("Move 0 of 7");
        console::type_text("G");
        console::await_text("Move 7 of 7");
        console::type_text("q");
        assert!(child.wait().unwrap().success());
        assert_eq!(console::mode(&console::keyboard()), before);
    });
}
