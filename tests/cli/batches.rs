//! Many levels in one call: order, limits, shards, output files and resuming.

use crate::support::{EASY, ENDLESS, Folder, LOST, NO_PLAYER, PAIR, column, corridors, solve};

const RESUME: &str = "sokoban in --threads 1 --format json --output out --resume";

#[test]
fn results_come_in_input_order_and_are_summed_up() {
    let levels = [ENDLESS, &corridors(200), LOST, NO_PLAYER].join("\n");
    let run = solve("sokoban --algorithm bfs --time-limit 1 --threads 3 --format json", &levels);
    assert_eq!(run.column("level"), (1..=203).map(|n| n.to_string()).collect::<Vec<_>>());
    run.assert_says(2, "200 solved, 1 unsolvable, 1 limit, 1 invalid");
    run.assert_says(2, "time limit reached");
    assert_eq!(solve("sokoban --quiet", corridors(2)).stderr, "");
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_for_the_whole_process_and_starves_no_small_level() {
    let levels = [ENDLESS, ENDLESS, &corridors(50)].join("\n");
    let run = solve("sokoban --algorithm bfs --memory-limit 20M --threads 3 --format json", levels);
    run.assert_says(3, "50 solved, 0 unsolvable, 2 limit");
    let peak = run.results().iter().map(|it| it["stats"]["peak_memory_bytes"].as_u64()).max();
    assert!((12 << 20..22 << 20).contains(&peak.flatten().unwrap()), "{peak:?}");
}

#[test]
fn shards_split_the_chosen_levels_across_files() {
    let folder = Folder::with(&[("a", &corridors(5)), ("b", &corridors(5))]);
    let levels = |shard| {
        folder
            .run(&format!("sokoban a b --level 2-3,5 --shard {shard} --format json"))
            .column("level")
    };
    assert_eq!([levels("1/2"), levels("2/2")], [["2", "5", "3"], ["3", "2", "5"]]);
}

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
fn no_input_and_no_earlier_work_is_overwritten_unasked() {
    let folder = Folder::with(&[("in.html", EASY), ("out", "notes\n")]);
    std::fs::hard_link(folder.path("in.html"), folder.path("link")).unwrap();
    folder.run("sokoban in.html --output link --force").assert_says(2, "is an input");
    folder.run("sokoban in.html --render ./in.html").assert_says(2, "is an input");
    folder.run("sokoban in.html --output out").assert_says(2, "is not empty");
    folder
        .run("sokoban in.html --output out --format json --resume")
        .assert_says(2, "not a file of JSON");
    folder.run("sokoban absent --output out --force").assert_says(2, "absent");
    assert_eq!([folder.read("in.html"), folder.read("out")], [EASY, "notes\n"]);
    assert_eq!(folder.run("sokoban in.html --output out --force --format moves").stdout, "");
    assert_eq!(folder.read("out"), "rRR\n");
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

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    solve("sokoban --output /dev/full", corridors(9)).assert_says(2, "cannot write to /dev/full");
}
