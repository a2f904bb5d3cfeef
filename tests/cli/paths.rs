//! No file that a run reads or writes is written over by another, under any name.

use crate::support::{EASY, Folder};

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

/// Windows lets few users make a symbolic link, and Wine 8 makes none.
#[cfg(unix)]
#[test]
fn two_names_for_one_file_are_refused_before_any_work() {
    let folder = Folder::with(&[("in", EASY), ("moves", "rRR"), ("r.dropped", EASY)]);
    std::fs::create_dir(folder.path("sub")).unwrap();
    for (link, target) in [("dangling", "z.html"), ("here", "."), ("s.dropped", "s")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    for output in ["./z.html", "sub/../z.html", "here/z.html", "dangling"] {
        let run = folder.run(&format!("sokoban in --output {output} --render z.html"));
        run.assert_says(2, "--output and --render name the same file");
        assert!(!folder.path("z.html").exists());
    }
    for (call, words) in [
        ("verify sokoban in --solution-file moves --output ./moves --force", "is an input"),
        ("klotski --layout hengdao --goal moves --output moves --force", "is an input"),
        ("sokoban r.dropped --format json --output r --resume", "r.dropped is an input"),
        ("sokoban in --format json --output s --resume", "name the same file"),
    ] {
        folder.run(call).assert_says(2, words);
    }
    assert_eq!([folder.read("moves"), folder.read("r.dropped")], ["rRR", EASY]);

    let mut command = folder.command("sokoban in --render z.html");
    command.stdout(std::fs::File::create(folder.path("z.html")).unwrap());
    crate::support::Run::new(command.output().unwrap()).assert_says(2, "standard output and");
}

#[test]
fn a_layout_that_reads_as_the_path_of_a_folder_is_a_layout() {
    let folder = Folder::with(&[]);
    std::fs::create_dir(folder.path("A.")).unwrap();
    assert_eq!(folder.run("klotski --layout A./.. --goal ../A. --format moves").stdout, "A:D\n");
}
