//! The examples in the README and the manual. The README's Rust example is a doctest.
//! They need a POSIX shell.
#![cfg(unix)]

use std::path::Path;

use crate::support::{Folder, Run};

/// Whether `output` is `pattern`, in which `...` stands for anything.
fn matches(pattern: &str, output: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == output };
    output.strip_prefix(start).is_some_and(|output| {
        (0..=output.len()).filter_map(|at| output.get(at..)).any(|end| matches(rest, end))
    })
}

/// Runs each `$` line of the page's `console` blocks in a shell, and compares what it prints.
fn run_examples(page: &str) {
    let folder = Folder::with(&[]);
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    std::os::unix::fs::symlink(levels, folder.path("levels")).unwrap();
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (line, due) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = folder.program("sh");
        let script = format!("solve() {{ \"$0\" \"$@\"; }}; {line}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_solve")]);
        let run = Run::of(shell, "");
        assert!(run.code == 0 && matches(due, run.stdout.trim_end()), "{line}\n{run:#?}");
    }
}

#[test]
fn the_readme_shows_what_the_command_prints() {
    let readme = include_str!("../../README.md");
    let mut calls = readme.lines().filter_map(|line| line.strip_prefix("cargo run --release -- "));
    let first = calls.find(|call| !call.starts_with("play")).unwrap();
    run_examples(&format!("{readme}```console\n$ solve {first}\n...Solved in ...\n```"));
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    run_examples(include_str!("../../docs/command-line.md"));
    run_examples(include_str!("../../docs/evaluate.md"));
    run_examples(include_str!("../../docs/analyze.md"));
    run_examples(include_str!("../../docs/generate.md"));
    run_examples(include_str!("../../docs/sokoban-certificates.md"));
}

#[test]
fn the_python_example_prints_what_the_manual_says() {
    let page = include_str!("../../docs/evaluate.md");
    let (script, rest) = page.split_once("```python\n").unwrap().1.split_once("```\n").unwrap();
    let due = rest.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;
    let own = Path::new(env!("CARGO_BIN_EXE_solve")).parent().unwrap();
    let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
    let folder = Folder::with(&[("example.py", script)]);
    let mut python = folder.program("python3");
    python.arg("example.py").env("PATH", path);
    let run = Run::of(python, "");
    assert_eq!((run.code, &*run.stdout), (0, due), "{}", run.stderr);
}
