//! Reads generated puzzles back from a file of JSON results.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use serde_json::{Value, json};
use sokoban_klotski::report::json::{Object, line};
use sokoban_klotski::task::Series;

use crate::cli::args::SeriesArgs;
use crate::cli::batch::resume::{LineWriter, Lines, Saved, is_torn, lock_results, summary};
use crate::cli::error::Error;
use crate::cli::system::stderr::remark;

/// The text of a result's board, whose rows are strings or lists of numbers.
pub fn board_text(saved: &Saved) -> Option<String> {
    let row = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(Value::to_string).collect::<Vec<_>>().join(" "),
        row => row.as_str().unwrap_or_default().to_owned(),
    };
    Some(saved.board.as_ref()?.iter().map(|it| row(it) + "\n").collect())
}

/// Rewrites the file with the puzzles of this series, in order, and returns it open at its end.
/// `keep(number, board)` says whether one stays. Any other line goes to the file of dropped ones.
pub fn resume(
    path: &Path,
    args: &SeriesArgs,
    id_of: &dyn Fn(usize) -> u64,
    keep: &mut dyn FnMut(usize, &str) -> bool,
) -> Result<File, Error> {
    let lock = lock_results(path)?;
    let numbers: HashMap<_, _> = (1..=args.count.get()).map(|it| (id_of(it), it)).collect();
    let rewrite = || {
        let number = |saved: Saved| numbers.get(&u64::from_str_radix(&saved.id, 16).ok()?).copied();
        let (mut lines, mut draft) = (Lines::open(path)?, LineWriter::draft_of(path)?);
        let (mut dropped, mut counts) = (None, (0, 0));
        for (number, offset) in sorted_lines(path, number)? {
            let line = lines.read_at(offset)?;
            let board = Saved::find(line).and_then(|(_, saved)| board_text(&saved));
            if number.zip(board).is_some_and(|(number, board)| keep(number, &board)) {
                counts.0 += 1;
                draft.write(line)?;
            } else if !is_torn(line) {
                counts.1 += 1;
                match &mut dropped {
                    Some(writer) => writer,
                    None => dropped.insert(LineWriter::dropped_of(path)?),
                }
                .write(line)?;
            }
        }
        dropped.map(LineWriter::save).transpose()?;
        if !args.common.quiet && counts != (0, 0) {
            remark(summary(path, counts.0, 0, counts.1));
        }
        drop(lines);
        draft.replace(path, lock)
    };
    rewrite().map_err(Error::to_file(path))
}

/// Puts the results of a rising series that was resumed in order of difficulty, and numbers them.
/// Equals go by their numbers in the series, as in a single run.
pub fn sort_by_difficulty(
    path: &Path,
    lock: File,
    args: &SeriesArgs,
    id_of: &dyn Fn(usize) -> u64,
) -> io::Result<File> {
    let numbers: HashMap<_, _> =
        (1..=args.count.get()).map(|it| (format!("{:016x}", id_of(it)), it)).collect();
    let rank =
        |saved: Saved| Some(((100.0 * saved.difficulty?).round() as u64, numbers.get(&saved.id)));
    let (mut lines, mut draft) = (Lines::open(path)?, LineWriter::draft_of(path)?);
    for (level, (_, offset)) in (1..).zip(sorted_lines(path, rank)?) {
        let mut result = Object::parse(lines.read_at(offset)?)?;
        result.update(Object::of(&json!({"level": level, "title": Series::title(level)})));
        draft.write(line(&result).as_bytes())?;
    }
    drop(lines);
    draft.replace(path, lock)
}

/// The key of each line's result and where that starts, in order of the keys.
fn sorted_lines<K: Ord>(
    path: &Path,
    key: impl Fn(Saved) -> Option<K>,
) -> io::Result<Vec<(Option<K>, u64)>> {
    let (mut lines, mut keyed) = (Lines::open(path)?, Vec::new());
    while let Some((offset, line)) = lines.read()? {
        let (start, saved) = Saved::find(line).unzip();
        keyed.push((saved.and_then(&key), offset + start.unwrap_or(0) as u64));
    }
    keyed.sort();
    Ok(keyed)
}
