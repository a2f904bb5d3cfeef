//! Many levels in one call: order, limits and shards.

use crate::support::{ENDLESS, FIELD, Folder, LOST, NO_PLAYER, corridors, solve};

#[test]
fn results_come_in_input_order_and_are_summed_up() {
    let levels = [ENDLESS, &corridors(200), LOST, NO_PLAYER].join("\n");
    let run = solve("sokoban --algorithm bfs --work-limit 100M --threads 3 --format json", &levels);
    assert_eq!(run.column("level"), (1..=203).map(|n| n.to_string()).collect::<Vec<_>>());
    run.assert_says(2, "200 solved, 1 unsolvable, 1 limit, 1 invalid");
    solve("sokoban --algorithm bfs --time-limit 20ms", ENDLESS)
        .assert_says(3, "time limit reached");
    assert_eq!(solve("sokoban --quiet", corridors(2)).stderr, "");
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
fn the_work_limit_gives_the_same_result_every_time() {
    let answer = || {
        let run =
            solve("sokoban --optimal moves --threads 1 --work-limit 20M --format json", FIELD);
        run.assert_says(3, "work limit reached");
        let mut result = run.results().remove(0);
        let stats = result["stats"].take();
        (result, stats["work"].as_u64().unwrap(), stats["expanded"].clone())
    };
    let first = answer();
    assert_eq!(first, answer());
    assert!(
        first.0["status"] == "limit" && (20_000_000..25_000_000).contains(&first.1),
        "{first:?}"
    );
}

#[test]
fn a_trace_goes_to_standard_error_even_when_quiet_and_changes_no_result() {
    let call = "sokoban --threads 1 --quiet --format moves";
    let (plain, traced) = (solve(call, FIELD), solve(&format!("{call} --trace"), FIELD));
    assert_eq!((plain.stdout, plain.stderr), (traced.stdout, String::new()));
    assert!(traced.stderr.starts_with("level 1: "), "{}", traced.stderr);
}

/// It needs `/dev/full`.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    solve("sokoban --output /dev/full", corridors(9)).assert_says(2, "cannot write to /dev/full");
}

#[test]
fn the_peak_of_memory_is_that_of_the_search_and_not_of_its_end() {
    let run =
        solve("sokoban --algorithm bfs --memory-limit 96M --threads 1 --format json", ENDLESS);
    run.assert_says(3, "memory limit");
    let peak = run.results()[0]["stats"]["peak_memory_bytes"].as_u64().unwrap();
    assert!((48 << 20..106 << 20).contains(&peak), "{peak}");
}
