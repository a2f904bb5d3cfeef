//! `--memory-limit` holds for the whole process, whatever takes the memory.

use std::time::Duration;

use crate::support::{EASY, ENDLESS, Folder, Run, corridors, solve};

/// Runs under a limit of `mebibytes`, and checks that the peak is within 10% of it.
#[track_caller]
fn within(mebibytes: usize, folder: &Folder, arguments: &str) -> Run {
    let mut command = folder.command(&format!("{arguments} --memory-limit {mebibytes}M"));
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let mut peak_kib = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kib = line.map_or(peak_kib, |it| it.trim_end_matches("kB").trim().parse().unwrap());
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(peak_kib > 0, "{arguments}: it ended before its memory was sampled");
    assert!(peak_kib <= mebibytes * 1024 * 11 / 10, "{arguments}: {peak_kib} KiB");
    let code = child.wait().unwrap().code().unwrap();
    Run { code, stdout: String::new(), stderr: folder.read("log") }
}

#[test]
fn the_memory_limit_holds_for_the_whole_process_and_starves_no_small_level() {
    let levels = [ENDLESS, ENDLESS, &corridors(50)].join("\n");
    let run = solve("sokoban --algorithm bfs --memory-limit 20M --threads 3 --format json", levels);
    run.assert_says(3, "50 solved, 0 unsolvable, 2 limit");
    let peak = run.results().iter().map(|it| it["stats"]["peak_memory_bytes"].as_u64()).max();
    assert!((12 << 20..22 << 20).contains(&peak.flatten().unwrap()), "{peak:?}");
}

#[test]
fn memory_does_not_grow_with_the_number_of_levels_in_any_format() {
    // Held at once, these levels would pass the limit, and so would their results.
    let level = format!("; {}\n5#|#@$.#|5#\n\n", "A long title. ".repeat(150));
    let folder = Folder::with(&[("in", &level.repeat(4000))]);
    let call = "sokoban in --algorithm bfs --threads 2 --output out";
    for format in ["text", "moves", "csv", "sok", "json --level 1-3000"] {
        let run = within(16, &folder, &format!("{call} --force --format {format}"));
        run.assert_says(0, "000 solved");
    }
    within(16, &folder, &format!("{call} --format json --resume")).assert_says(0, "4000 solved");

    folder.write("in", format!("Title: {}\n1 2\n0 3\n\n", "Long. ".repeat(350)).repeat(4000));
    within(16, &folder, "verify klotski in --solution 3:L --output out --force --format json")
        .assert_says(0, "4000 solved");
}

#[test]
fn results_do_not_pile_up_behind_a_slow_level() {
    let level = format!("\n; {}\n5#|#@$.#|5#\n", "A long title. ".repeat(1500));
    let folder = Folder::with(&[("in", &(ENDLESS.to_owned() + &level.repeat(1000)))]);
    let call =
        "sokoban in --algorithm ida --optimal moves --work-limit 100M --threads 2 --output out";
    within(16, &folder, call).assert_says(3, "1000 solved");
}

#[test]
fn many_threads_keep_to_a_small_limit() {
    let own = |name| format!("{}/levels/sokoban/{name}.xsb", env!("CARGO_MANIFEST_DIR"));
    let levels = ["hard", "rooms", "dense"].map(|name| std::fs::read_to_string(own(name)).unwrap());
    let folder = Folder::with(&[("in", &(levels.join("\n") + "\n").repeat(4))]);
    for (mebibytes, call) in [
        (64, "sokoban in --optimal pushes --threads 64"),
        (32, "sokoban in --optimal pushes --threads 8"),
        (64, "analyze sokoban in --threads 8"),
    ] {
        let run = within(mebibytes, &folder, &format!("{call} --work-limit 100M"));
        assert!(run.stderr.contains("32 results"), "{run:#?}");
    }
}

#[test]
fn a_small_limit_takes_fewer_threads() {
    let folder = Folder::with(&[("in", &corridors(200))]);
    let run = within(16, &folder, "sokoban in --threads 64 --output out");
    run.assert_says(0, "200 solved");
    run.assert_says(0, "the memory limit has room for");
}

#[test]
fn a_level_that_is_tried_again_alone_has_one_work_limit_for_both_tries() {
    let folder = Folder::with(&[("in", &[ENDLESS, EASY].join("\n"))]);
    let work_of = |options: &str| {
        let call = "sokoban in --algorithm bfs --memory-limit 24M --format json";
        let result = folder.run(&format!("{call} {options}")).results().remove(0);
        (result["stats"]["work"].as_u64().unwrap(), result["message"].to_string())
    };
    let limit = work_of("--threads 1").0 * 5 / 4;
    let (work, message) = work_of(&format!("--threads 2 --work-limit {limit}"));
    assert!(
        message.contains("work limit") && work < limit * 11 / 10,
        "{message}: {work} of {limit}"
    );
}

#[test]
fn the_largest_board_is_drawn_within_the_limit() {
    let folder = Folder::with(&[("in", "255#|#@$.250-#|252(#253-#|)255#")]);
    within(24, &folder, "verify sokoban in --solution R --render x.gif").assert_says(0, "Valid");
    let gif = gif::Decoder::new(std::fs::File::open(folder.path("x.gif")).unwrap()).unwrap();
    assert_eq!(gif.width(), 256 * 6);
}

#[test]
fn work_that_cannot_fit_says_so() {
    let long = format!("{EASY}{}", "A note.\n".repeat(1_000_000));
    let many = "255#|#@$.250-#|30(#253-#|)255#\n\n".repeat(600);
    let folder = Folder::with(&[("long", &long), ("many", &many), ("easy", EASY)]);
    within(16, &folder, "sokoban long").assert_says(2, "does not fit in the memory limit");
    within(16, &folder, "verify sokoban many --solution R --output out --render x.html")
        .assert_says(2, "no room to draw");
    folder.run("sokoban easy --algorithm bfs --memory-limit 1M").assert_says(3, "takes all of");
    folder
        .run("verify sokoban easy --memory-limit 1M --render x.gif")
        .assert_says(2, "drawing needs");
}

#[test]
fn the_tables_of_many_levels_are_dropped_within_the_limit() {
    // Each room has other goals, and a table of some hundreds of kilobytes.
    let room = |n: usize| {
        let goals = |at| format!("#{}.{}#", "-".repeat(at), "-".repeat(11 - at));
        format!("14#|{}|#@11-#|#--$-$7-#|#12-#|{}|14#\n", goals(n % 12), goals(n / 12))
    };
    let folder = Folder::with(&[("in", &(0..144).map(room).collect::<String>().repeat(2))]);
    within(16, &folder, "evaluate sokoban in --threads 1").assert_says(0, "288 solved");
}

#[test]
fn run_length_code_in_stored_solutions_stays_within_the_limit() {
    let stored = |heading: &str, moves: &str, count| {
        format!("{EASY}{}", format!("\n{heading}\n{moves}\n").repeat(count))
    };
    let folder = Folder::with(&[
        ("many", &stored("Solution", "4999990(rl)rRR", 200)),
        ("one", &stored("Snapshot", "4999990(rl)rRR", 1)),
        ("small", &stored("Solution", "4000(rl)rRR", 500)),
    ]);
    // The first level keeps the run alive for long enough to be sampled.
    folder.write("first", corridors(200));
    for call in ["optimize sokoban --combine", "verify sokoban --format sok", "optimize sokoban"] {
        let run = |file| {
            within(32, &folder, &format!("{call} first {file} --threads 2 --output out --force"))
        };
        assert_eq!(run("many").code, 2);
        assert_eq!(run("one").code, 3);
        assert_eq!(run("small").code == 3, call.contains("combine"));
    }
    folder.run("verify sokoban many").assert_says(2, "run-length code may add 10000000 moves");
    folder
        .run("verify sokoban one --memory-limit 32M")
        .assert_says(3, "the given moves do not fit");
    within(16, &folder, "sokoban first one many --format sok --output out --force")
        .assert_says(0, "202 solved");
}

/// A certificate whose one lemma is true, and is cited over and over to no effect.
fn citations(level: &str, boxes: &str, count: usize) -> String {
    use sokoban_klotski::internal::sokoban::certificate::{HEADING, checksum_line, level_line};
    let (level, start) = (level_line(&level.parse().unwrap()), vec!["0"; count].join(","));
    let body = format!(
        "{HEADING}\n{level}\nsolution -\nbound 9999\npart pushes 9999\nduals -\nleaves -\n\
         start {start}\nlemma 0 0 {boxes} - {start}\n"
    );
    format!("{body}{}\n", checksum_line(&body))
}

#[test]
fn a_certificate_of_citations_is_checked_within_the_limits() {
    let level = "42#|#@-$-.35-#|#40-#|12(#40*#|)42#";
    let boxes: Vec<_> = (80..560).map(|square| square.to_string()).collect();
    let proof = citations(level, &boxes.join(","), 500_000);
    let folder = Folder::with(&[("in", level), ("proof", &proof)]);
    let call = "verify sokoban in --certificate proof --work-limit 300M --format json --output out";
    // The citations name 240 million boxes, which have to count as work.
    assert_eq!(within(52, &folder, call).code, 3);
    let result = crate::support::results(&folder.read("out")).remove(0);
    assert!(result["stats"]["work"].as_u64().unwrap() < 301_000_000, "{result}");
    assert!(result["stats"]["peak_memory_bytes"].as_u64().unwrap() < 32 << 20, "{result}");
}

#[test]
fn a_long_solution_is_shortened_within_the_limit_or_keeps_its_earlier_result() {
    let level = "9#|#7-#|#@$4-.#|#7-#|9#\n\nSolution\n50000(RRRRurrdLLLLulld)RRRRR\n";
    let folder = Folder::with(&[("in", level)]);
    for options in ["", "--combine"] {
        let call = format!("optimize sokoban in {options} --work-limit 50M --output out --force");
        assert_eq!(within(56, &folder, &call).code, 0);
    }
    let call = "optimize sokoban in --format json --output json --resume";
    folder.run(&format!("{call} --work-limit 1"));
    let interrupted =
        folder.read("json").replace(r#""interrupted":false"#, r#""interrupted":true"#);
    folder.write("json", &interrupted);
    assert_eq!(folder.run(&format!("{call} --memory-limit 16M")).code, 3);
    assert!(folder.read("json").starts_with(&interrupted));
}
