//! Expands `*` and `?` in the names of input files, which shells on Windows leave to the program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

use super::commands::{Analyze, Command, Optimize, Verify};
use super::evaluate::Evaluate;
use super::generate::Generate;

/// A pattern that matches no file stays, and is reported as a missing file is.
pub fn expand_wildcards(mut command: Command) -> Command {
    if let Some(paths) = input_paths(&mut command) {
        let expand = |path: PathBuf| matching_files(&path).unwrap_or_else(|| vec![path]);
        *paths = paths.drain(..).flat_map(expand).collect();
    }
    command
}

/// In order of their names. No name on Windows has a `*` or a `?`, so quotes need not be respected.
fn matching_files(pattern: &Path) -> Option<Vec<PathBuf>> {
    // Brackets are common in names, and are no wildcards on Windows.
    let pattern = pattern.to_str().filter(|it| it.contains(['*', '?']))?.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    // A folder that cannot be listed is passed on, so that it is reported.
    let paths = glob::glob_with(&pattern, options).ok()?.filter_map(|found| match found {
        Ok(path) => path.is_file().then_some(path),
        Err(error) => Some(error.path().to_owned()),
    });
    Some(paths.collect::<Vec<_>>()).filter(|paths| !paths.is_empty())
}

fn input_paths(command: &mut Command) -> Option<&mut Vec<PathBuf>> {
    Some(match command {
        Command::Sokoban(args) => &mut args.files.files,
        Command::Klotski(args) => &mut args.layouts.files,
        Command::Play(args) => &mut args.files,
        Command::Verify(Verify::Sokoban(args)) => &mut args.files.files,
        Command::Verify(Verify::Klotski(args)) => &mut args.layouts.files,
        Command::Optimize(Optimize::Sokoban(args)) => &mut args.files.files,
        Command::Optimize(Optimize::Klotski(args)) => &mut args.layouts.files,
        Command::Analyze(Analyze::Sokoban(args)) => &mut args.files.files,
        Command::Analyze(Analyze::Klotski(args)) => &mut args.layouts.files,
        Command::Evaluate(Evaluate::Sokoban(args)) => &mut args.questions.files,
        Command::Evaluate(Evaluate::Klotski(args)) => &mut args.questions.files,
        Command::Generate(Generate::Sokoban(args)) => &mut args.series.exclude,
        Command::Generate(Generate::Klotski(args)) => &mut args.series.exclude,
        Command::Completions { .. } | Command::Man => return None,
    })
}
