//! What each release wrote still opens whole. The fixtures are its own output, for the levels and
//! layouts that the first one was given.

use std::path::Path;

use crate::support::{Folder, column, results};

const RELEASES: [&str; 3] = ["0.1.0", "0.2.0", "0.3.0"];

fn fixtures(release: &str) -> Folder {
    let folder = Folder::with(&[]);
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/fixtures");
    for release in [RELEASES[0], release] {
        for file in kept.join(release).read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
        }
    }
    folder
}

fn assert_resumes(folder: &Folder, call: &str, file: &str, finished: usize) {
    let before = folder.read(file);
    let run = folder.run(&format!("{call} --work-limit 1 --format json --output {file} --resume"));
    let plural = if finished == 1 { "" } else { "s" };
    assert!(run.stderr.contains(&format!("kept {finished} result{plural}, dropped 0")), "{run:#?}");
    let after = folder.read(file);
    assert!(before.lines().take(finished).eq(after.lines().take(finished)), "{after}");
    assert_eq!(column(&after, "id"), column(&before, "id"));
    let last_bound = |lines| column(lines, "lower_bound").last()?.parse::<u32>().ok();
    assert!(last_bound(&after) >= last_bound(&before), "{after}");
}

#[test]
fn results_resume_with_the_same_ids() {
    for (folder, moves) in RELEASES.map(fixtures).into_iter().zip(["72", "72", "68"]) {
        assert_resumes(&folder, "sokoban levels.sok --algorithm bfs", "sokoban.jsonl", 4);
        assert_resumes(&folder, "verify sokoban levels.sok", "verify.jsonl", 5);
        assert_resumes(&folder, "klotski layouts.klo", "klotski.jsonl", 2);
        let optimize = "optimize sokoban levels.sok --level 5 --metric moves";
        assert_resumes(&folder, optimize, "interrupted.jsonl", 0);
        let optimised = folder.read("interrupted.jsonl");
        assert_eq!(column(&optimised, "moves"), [moves]);
        assert_eq!(column(&optimised, "interrupted"), ["false"]);
    }
    for folder in ["0.2.0", "0.3.0"].map(fixtures) {
        let combine = "optimize sokoban levels.sok --level 1 --combine";
        assert_resumes(&folder, combine, "combined.jsonl", 1);
    }
    let folder = fixtures("0.3.0");
    assert_resumes(&folder, "analyze sokoban levels.sok --level 1-4", "analyze.jsonl", 4);
    let generate = "generate sokoban --size 7x7 --boxes 2 --count 2";
    assert_resumes(&folder, generate, "generated.jsonl", 2);
}

#[test]
fn an_old_difficulty_is_set_aside_and_rated_again_and_nothing_else_changes() {
    let (folder, call) = (fixtures("0.2.0"), "analyze sokoban levels.sok --format json");
    let by_level = |lines: &str| {
        let mut results = results(lines);
        results.sort_by_key(|result| result["level"].as_u64());
        results
    };
    let saved = || by_level(&folder.read("analyze.jsonl"));
    let resume = |options| folder.run(&format!("{call} {options} --output analyze.jsonl --resume"));
    let (mut due, fresh) = (saved(), folder.run(&format!("{call} --level 1-2")).results());
    // The third level is unsolvable, and the fourth is invalid and had no rating.
    for result in &mut due[..3] {
        result["old_difficulty"] = result["difficulty"].take();
    }

    // A level that is not chosen is not rated, but its old figure no longer passes for a new one.
    resume("--level 1").assert_says(0, "now under old_difficulty");
    due[0]["difficulty"] = fresh[0]["difficulty"].clone();
    assert_eq!(saved(), due);
    resume("--level 1-4 --work-limit 1")
        .assert_says(2, "kept 3 results, dropped 0; 1 to try again");
    assert_eq!(saved(), due);
    resume("--level 1-4").assert_says(2, "2 solved, 1 unsolvable");
    due[1]["difficulty"] = fresh[1]["difficulty"].clone();
    assert_eq!(saved(), due);
    assert!(due[..2].iter().all(|it| it["difficulty"].as_f64() > it["old_difficulty"].as_f64()));

    let run = resume("--level 1-4");
    run.assert_says(2, "kept 4 results, dropped 0\n");
    assert!(!run.stderr.contains("old_difficulty") && saved() == due);
    // Today's ratings stay where they are.
    folder.run(&format!("{call} --level 1 --output analyze.jsonl --force"));
    assert!(!resume("--level 1").stderr.contains("old_difficulty"));
}

#[test]
fn sok_output_opens_whole() {
    for folder in RELEASES.map(fixtures) {
        let run = folder.run("verify sokoban solved.sok --format json");
        assert_eq!(run.column("title"), ["Hall", "Hall", "Pair", "Corner", "Typo", "Field"]);
        assert_eq!(
            run.column("status"),
            ["solved", "solved", "solved", "missing", "invalid", "solved"]
        );
        assert_eq!(
            folder.run("verify sokoban solved.sok --format sok").stdout,
            folder
                .read("solved.sok")
                .replace("Hall\nSol", "Hall\n\nSol")
                .replace("Field\nSol", "Field\n\nSol")
        );
    }
    for folder in ["0.2.0", "0.3.0"].map(fixtures) {
        let run = folder.run("verify sokoban improvements.sok --format json");
        assert_eq!([run.column("title"), run.column("status")], [["Hall"], ["solved"]]);
    }
}

#[test]
fn generated_puzzles_open_with_their_solutions() {
    let folder = fixtures("0.3.0");
    for (file, moves) in
        [("sokoban generated.sok", ["25", "42"]), ("klotski generated.klo", ["5", "5"])]
    {
        let run = folder.run(&format!("verify {file} --format json"));
        assert_eq!(run.column("title"), ["Puzzle 1", "Puzzle 2"]);
        assert_eq!([run.column("status"), run.column("moves")], [["solved"; 2], moves]);
    }
}

#[test]
fn a_certificate_is_still_accepted() {
    for folder in ["0.2.0", "0.3.0"].map(fixtures) {
        let proof = folder.read("proof.txt");
        let level = proof.lines().find_map(|line| line.strip_prefix("level ")).unwrap();
        folder.write("level.xsb", level);
        let run = folder.run("verify sokoban level.xsb --certificate proof.txt --format json");
        assert_eq!([run.column("lower_bound"), run.column("optimal")], [["18"], ["pushes"]]);
    }
}

#[test]
fn csv_columns_keep_their_places() {
    let (sokoban, klotski) = ("sokoban levels.sok --level 1-4", "klotski layouts.klo");
    for (release, call, file, added) in [
        ("0.1.0", sokoban, "sokoban.csv", ",work,interrupted,version,seed,assumed,"),
        ("0.1.0", klotski, "klotski.csv", ",work,goal,interrupted,version,seed,assumed,"),
        ("0.2.0", sokoban, "sokoban.csv", ",assumed,"),
        ("0.2.0", klotski, "klotski.csv", ",assumed,"),
        ("0.3.0", sokoban, "sokoban.csv", ""),
        ("0.3.0", klotski, "klotski.csv", ""),
    ] {
        let folder = fixtures(release);
        let (old, new) = (folder.read(file), folder.run(&format!("{call} --format csv")).stdout);
        let header = old.lines().next().unwrap();
        assert!(new.starts_with(&format!("{header}{added}")), "{new}");
        let after_id = header.rsplit(',').position(|name| name == "id").unwrap();
        for (old, new) in old.lines().zip(new.lines()).skip(1) {
            let start = &old[..old.match_indices(',').nth(5).unwrap().0];
            let id = old.rsplit(',').nth(after_id).unwrap();
            assert!(new.starts_with(start) && new.contains(id), "{old}\n{new}");
        }
    }
}
