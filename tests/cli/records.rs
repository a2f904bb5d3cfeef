//! What a record hunter uses: certificates, `--combine` and `--save-improvements`.

use sokoban_klotski::internal::sokoban::certificate::checksum_line;

use crate::support::{EASY, FIELD, Folder, LOST, PAIR, solve};

/// The two boxes are in each other's way, which no matching sees.
const CROWDED: &str = "9#|2(#7-#|)#@$$-..-#|2(#7-#|)9#\n";
/// Its fewest pushes go a long way round.
const TWO_WAYS: &str = "#######\n# .   #\n# $   #\n#@#   #\n#     #\n#######\n";

fn certified(level: &str) -> Folder {
    let folder = Folder::with(&[("level.xsb", level), ("other.xsb", EASY)]);
    let run = folder.run("sokoban level.xsb --optimal pushes --certificate proof --format json");
    assert_eq!((run.code, run.column("certified_bound")), (0, run.column("pushes")), "{run:?}");
    folder
}

#[test]
fn a_certificate_shows_its_solution_shortest() {
    for level in [EASY, PAIR, CROWDED, "####\n#@*#\n####\n"] {
        let run =
            certified(level).run("verify sokoban level.xsb --certificate proof --format json");
        assert_eq!((run.code, run.column("optimal")), (0, vec!["pushes".to_owned()]), "{run:?}");
        assert_eq!(run.column("lower_bound"), run.column("pushes"));
    }
}

#[test]
fn a_certificate_may_have_any_line_ends_and_be_set_beside_another_solution() {
    let folder = certified(PAIR);
    folder.write("proof", folder.read("proof").replace('\n', "\r\n"));
    folder
        .run("verify sokoban level.xsb --certificate proof")
        .assert_says(0, "fewest pushes, proved");
    let run = folder.run("verify sokoban level.xsb --certificate proof --solution RRllldRRRdrruLd");
    assert!(!run.stdout.contains("proved"), "{run:?}");
}

#[test]
fn a_certificate_that_is_damaged_or_for_another_level_is_rejected() {
    let folder = certified(CROWDED);
    let proof = folder.read("proof");
    folder.run("verify sokoban other.xsb --certificate proof").assert_says(1, "for another level");
    for (text, cause) in [
        (&proof[..proof.len() / 2], "damaged"),
        (&proof.replace("\nbound ", "\nbound 1"), "damaged"),
        (&proof.replacen("certificate 1", "certificate 2", 1), "another version"),
        (CROWDED, "not a certificate"),
        ("", "not a certificate"),
    ] {
        folder.write("bad", text);
        let run = folder.run("verify sokoban level.xsb --certificate bad --format json");
        run.assert_says(1, cause);
        assert_eq!([run.column("status"), run.column("lower_bound")], [["rejected"], ["null"]]);
    }
}

#[test]
fn a_certificate_is_refused_before_any_work_where_it_cannot_be_written() {
    let folder = Folder::with(&[("one.xsb", EASY), ("two.xsb", &format!("{EASY}\n{PAIR}"))]);
    for (arguments, cause) in [
        ("one.xsb --certificate proof", "needs --optimal pushes"),
        ("one.xsb --optimal moves --certificate proof", "needs --optimal pushes"),
        ("two.xsb --optimal pushes --certificate proof", "is for one level"),
        ("one.xsb --optimal pushes --certificate ./one.xsb", "is an input"),
        ("one.xsb --optimal pushes --certificate a/b", "no such folder"),
        ("one.xsb --optimal pushes --certificate proof --output proof", "the same file"),
    ] {
        folder.run(&format!("sokoban {arguments}")).assert_says(2, cause);
    }
    assert_eq!((folder.read("one.xsb"), folder.path("proof").exists()), (EASY.to_owned(), false));
}

#[test]
fn without_force_a_certificate_replaces_only_one_for_its_level_that_shows_no_more() {
    let folder = certified(CROWDED);
    let (proof, call) = (folder.read("proof"), "--optimal pushes --format json --certificate");
    folder.run(&format!("sokoban level.xsb {call} other.xsb")).assert_says(2, "--force");
    folder.run(&format!("sokoban other.xsb {call} proof")).assert_says(2, "for another level");
    assert_eq!([folder.read("other.xsb"), folder.read("proof")], [EASY, &proof]);
    let again = folder.run(&format!("sokoban level.xsb {call} proof"));
    assert_eq!(again.column("certified_bound"), ["8"]);
    folder.run(&format!("sokoban other.xsb {call} proof --force")).assert_says(0, "solved");
    folder.run("verify sokoban other.xsb --certificate proof").assert_says(0, "proved");
    folder.run("sokoban other.xsb --force").assert_says(2, "--force needs a file");

    // The old file's argument is not checked, so another bound stands for a longer or shorter run.
    for (old, options, is_kept) in [(6, "", false), (10, "", true), (10, "--force", false)] {
        let body =
            proof[..proof.find("checksum").unwrap()].replace("bound 8", &format!("bound {old}"));
        let old = format!("{body}{}\n", checksum_line(&body));
        folder.write("proof", &old);
        let run = folder.run(&format!("sokoban level.xsb {call} proof {options}"));
        assert_eq!(folder.read("proof") == old, is_kept);
        assert_eq!(run.column("certified_bound"), [if is_kept { "null" } else { "8" }]);
        assert_eq!(run.stdout.contains("has a bound of 10 pushes"), is_kept, "{run:?}");
    }
}

#[test]
fn a_result_is_kept_where_its_certificate_cannot_be_had() {
    let wide = "40#|20(#38-#|)#@$.35-#|40#\n";
    let run = solve("sokoban --optimal pushes --certificate proof --format json", wide);
    run.assert_says(0, "no certificate was written: the level is too large");
    assert_eq!([run.column("optimal"), run.column("certified_bound")], [["pushes"], ["null"]]);
    solve("sokoban --optimal pushes --certificate proof", LOST).assert_says(1, "no certificate");
}

#[test]
fn combining_gives_one_result_with_the_best_of_each_kind() {
    let lengths = |metric: &str| {
        let run = solve(&format!("sokoban --optimal {metric} --format json"), TWO_WAYS);
        (run.column("solution").remove(0), run.column(metric).remove(0))
    };
    let ((by_pushes, pushes), (by_moves, moves)) = (lengths("pushes"), lengths("moves"));
    assert_ne!(by_pushes, by_moves);
    let stored = format!(
        "{TWO_WAYS}\nSolution\ndu{by_moves}\n\nSolution\nllll\n\nSolution\ndudu{by_moves}\n"
    );
    assert_eq!(solve("optimize sokoban --format json", &stored).results().len(), 3);

    let run = solve("optimize sokoban --combine --format json", &stored);
    run.assert_says(0, "solution 2 is rejected");
    assert_eq!(
        (run.column("pushes"), run.column("solution")),
        (vec![pushes], run.column("best_by_pushes"))
    );
    assert_eq!(run.column("best_by_moves")[0].len().to_string(), moves);
    let sok = solve("optimize sokoban --combine --format sok", &stored).stdout;
    assert_eq!(sok.matches("Solution").count(), 5, "{sok}");
    assert_eq!(solve("optimize sokoban --combine --format sok", &sok).stdout, sok);
}

#[test]
fn improvements_are_saved_as_a_file_that_can_be_read_back() {
    let folder =
        Folder::with(&[("level.xsb", FIELD), ("best.sok", &format!("{EASY}\nSolution\nrRR\n"))]);
    let run = folder.run(
        "optimize sokoban level.xsb --work-limit 50M --save-improvements best.sok --format json",
    );
    let saved = folder.run("verify sokoban best.sok --format json");
    assert_eq!((saved.code, &*saved.column("solution")[0]), (0, "rRR"), "{saved:?}");
    let rank = |it: &serde_json::Value| (it["pushes"].as_u64(), it["moves"].as_u64());
    assert_eq!(saved.results()[1..].iter().map(rank).min(), Some(rank(&run.results()[0])));
    folder
        .run("optimize sokoban best.sok --save-improvements best.sok")
        .assert_says(2, "is an input");
}

#[test]
fn a_refused_run_makes_no_file_of_improvements() {
    let folder = Folder::with(&[("level.xsb", EASY)]);
    folder
        .run("sokoban level.xsb --save-improvements best.sok --output best.sok")
        .assert_says(2, "same file");
    assert_eq!(folder.run("sokoban missing.xsb --save-improvements best.sok").code, 2);
    assert!(!folder.path("best.sok").exists());
}

#[test]
fn a_killed_run_leaves_its_improvements() {
    let folder = Folder::with(&[("level.xsb", crate::support::ENDLESS)]);
    let arguments = "sokoban level.xsb --optimal moves --time-limit 0 --save-improvements best.sok";
    let mut child = crate::support::spawn(folder.command(arguments));
    while !folder.read("best.sok").contains("Solution") {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it saved anything");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    folder.run("verify sokoban best.sok").assert_says(0, "Valid solution");
}
