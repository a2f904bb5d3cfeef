use std::fs;
use std::path::Path;

use sokoban_klotski::internal::klotski::{Algorithm, Metric};

use crate::{named, options, run};

/// Solves a 15-puzzle, with fresh options, on tables that are slow enough to be kept.
fn solve_with(directory: &Path) {
    let mut options = options(Algorithm::Ida, Metric::Steps);
    options.pattern_pieces = Some(6);
    options.cache_directory = Some(directory.to_owned());
    let outcome = run(&named("10 5 1 0 15 9 13 14 2 8 4 7 6 12 11 3"), &options);
    assert_eq!(outcome.solution.unwrap().steps(), 55);
}

#[test]
fn a_database_is_kept_reused_and_rebuilt_when_damaged() {
    let directory = tempfile::tempdir().unwrap();
    let cache = directory.path().join("not/made/yet");
    std::thread::scope(|scope| {
        scope.spawn(|| solve_with(&cache));
        solve_with(&cache);
    });
    let [file] = fs::read_dir(&cache).unwrap().collect::<Vec<_>>().try_into().unwrap();
    let path = file.unwrap().path();
    let written = || fs::metadata(&path).unwrap().modified().unwrap();
    let (sound, first_written) = (fs::read(&path).unwrap(), written());

    solve_with(&cache);
    assert_eq!(written(), first_written);

    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 0x40;
    for damaged in [&flipped[..], &sound[..sound.len() / 3]] {
        fs::write(&path, damaged).unwrap();
        solve_with(&cache);
        assert!(fs::read(&path).unwrap() == sound);
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    solve_with(&file.path().join("below-a-file"));
}
