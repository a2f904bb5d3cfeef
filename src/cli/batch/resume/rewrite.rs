//! Replaces a results file in one step, so that a crash leaves the old one or the new.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::saved::{Lines, Saved};
use crate::cli::batch::unrated::set_difficulty_aside;
use crate::cli::system::{files, locks};

/// The files that resuming may write beside the results.
pub fn side_files(results: &Path) -> [PathBuf; 2] {
    [dropped_path(results), draft_path(results)]
}

pub fn dropped_path(results: &Path) -> PathBuf {
    results.with_added_extension("dropped")
}

/// Only the run that holds the lock writes it. Its name is fixed, so killed runs leave one file at most.
fn draft_path(results: &Path) -> PathBuf {
    files::follow_links(results).as_deref().unwrap_or(results).with_added_extension("resuming")
}

/// A file that holds copies of results gets the permissions of the results.
fn open_beside(results: &Path, path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    files::open_with(options.create(true), path, Some(results.metadata()?.permissions()))
}

pub struct LineWriter {
    file: BufWriter<File>,
    length: u64,
}

impl LineWriter {
    pub fn draft_of(results: &Path) -> io::Result<Self> {
        let file = open_beside(results, &draft_path(results), &mut locks::drafting())?;
        Ok(Self { file: BufWriter::new(file), length: 0 })
    }

    /// Appends to the file of dropped results.
    pub fn dropped_of(results: &Path) -> io::Result<Self> {
        use std::io::{Read, Seek, SeekFrom};
        let mut options = File::options();
        let mut file =
            open_beside(results, &dropped_path(results), options.read(true).append(true))?;
        let mut last = [b'\n'];
        if file.seek(SeekFrom::End(-1)).is_ok() && file.read(&mut last)? == 1 && last != *b"\n" {
            file.write_all(b"\n")?;
        }
        Ok(Self { file: BufWriter::new(file), length: 0 })
    }

    /// Returns the offset of the line, among those that this writer has written.
    pub fn write(&mut self, line: &[u8]) -> io::Result<u64> {
        let (start, line) = (self.length, line.trim_ascii());
        self.file.write_all(line)?;
        self.file.write_all(b"\n")?;
        self.length += line.len() as u64 + 1;
        Ok(start)
    }

    pub fn save(self) -> io::Result<File> {
        let file = self.file.into_inner()?;
        files::sync(&file)?;
        Ok(file)
    }

    /// Renames a draft to `results`, and returns the file locked and open for appending. For Windows,
    /// `lock` has to be the only handle of `results` that is still open.
    pub fn replace(self, results: &Path, lock: File) -> io::Result<File> {
        let file = self.save()?;
        locks::replace(lock, &files::follow_links(results)?, &file, &draft_path(results))?;
        Ok(file)
    }
}

/// Replaces `results` with what `copy` writes for each line and its offset.
fn rewrite(
    results: &Path,
    lock: File,
    mut copy: impl FnMut(u64, &[u8], &mut LineWriter) -> io::Result<()>,
) -> io::Result<File> {
    let (mut lines, mut draft) = (Lines::open(results)?, LineWriter::draft_of(results)?);
    while let Some((offset, line)) = lines.read()? {
        copy(offset, line, &mut draft)?;
    }
    drop(lines);
    draft.replace(results, lock)
}

/// Removes the lines that start at `offsets`.
pub fn remove_lines(results: &Path, lock: File, offsets: &mut [u64]) -> io::Result<File> {
    offsets.sort_unstable();
    rewrite(results, lock, |offset, line, draft| match offsets.binary_search(&offset) {
        Ok(_) => Ok(()),
        Err(_) => draft.write(line).map(drop),
    })
}

/// Moves every difficulty that is on the scale of release 0.2.0 to a key of its own.
pub fn migrate_difficulty(results: &Path, lock: File) -> io::Result<File> {
    rewrite(results, lock, |_, line, draft| {
        match Saved::find(line).filter(|(_, saved)| saved.has_old_scale()) {
            Some((start, _)) => draft.write(set_difficulty_aside(&line[start..])?.as_bytes()),
            None => draft.write(line),
        }
        .map(drop)
    })
}

/// Rewrites a file that has a byte order mark as UTF-8.
pub fn convert_to_utf8(results: &Path, lock: File) -> io::Result<File> {
    let mut draft = LineWriter::draft_of(results)?;
    for line in sokoban_klotski::decode(File::open(results)?, None)?.lines() {
        draft.write(line?.as_bytes())?;
    }
    draft.replace(results, lock)
}
