//! A write that fails leaves the old file whole, and a file keeps its permissions.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{EASY, FIELD, Folder, PAIR, Run, corridors, results};

/// Runs with no file allowed to pass 512 bytes, which fails a write halfway, as a full disk does.
fn on_full_disk(folder: &Folder, arguments: &str) -> Run {
    let mut shell = folder.program("sh");
    let line = format!("ulimit -f 1; exec \"$0\" {arguments}");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_solve")]).env("POSIXLY_CORRECT", "1");
    Run::of(shell, "")
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn on_a_full_disk_the_old_file_stands_and_the_status_is_2() {
    let wide = "60#|#@$.56#|8(60#|)60#\n";
    let long_title = format!("; {}\n{EASY}", "Long. ".repeat(40));
    for (level, option, file) in [
        (wide, "--optimal pushes --force --certificate", "proof"),
        (FIELD, "--render", "page.html"),
        (FIELD, "--render", "film.gif"),
        (&long_title, "--save-improvements", "best.sok"),
    ] {
        let folder = Folder::with(&[("in", level), (file, "old\n")]);
        let run = on_full_disk(&folder, &format!("sokoban in {option} {file}"));
        run.assert_says(2, &format!("cannot write to {file}"));
        run.assert_says(2, "Solved in");
        assert_eq!(folder.read(file), "old\n");
        assert_eq!(folder.path("").read_dir().unwrap().count(), 2, "no temporary file is left");
    }
}

#[test]
fn on_a_full_disk_the_output_has_no_torn_line() {
    let folder = Folder::with(&[("in", &corridors(5))]);
    on_full_disk(&folder, "sokoban in --format json --output out").assert_says(2, "cannot write");
    assert!(results(&folder.read("out")).len() < 5);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_link() {
    let folder = Folder::with(&[("in", EASY), ("real.html", "old")]);
    fs::set_permissions(folder.path("real.html"), Permissions::from_mode(0o660)).unwrap();
    symlink("real.html", folder.path("link.html")).unwrap();
    assert_eq!(folder.run("sokoban in --render link.html").code, 0);
    assert!(folder.path("link.html").is_symlink() && folder.read("real.html").contains("rRR"));
    assert_eq!(folder.run("sokoban in --render new.html").code, 0);
    assert_eq!(
        [mode(&folder, "real.html"), mode(&folder, "new.html")],
        [0o660, mode(&folder, "in")]
    );
}

#[test]
fn dropped_results_are_no_more_readable_than_their_file() {
    let folder = Folder::with(&[("in", EASY)]);
    let call = "sokoban in --format json --output out --resume";
    folder.run(call);
    for (level, wanted) in [(PAIR, 0o640), (EASY, 0o600)] {
        fs::set_permissions(folder.path("out"), Permissions::from_mode(wanted)).unwrap();
        folder.write("in", level);
        folder.run(call).assert_says(0, "dropped 1");
        assert_eq!([mode(&folder, "out"), mode(&folder, "out.dropped")], [wanted; 2]);
    }
}
