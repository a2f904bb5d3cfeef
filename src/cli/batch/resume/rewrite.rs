//! Replaces a results file in one step, so that a crash leaves the old one or the new.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::saved::Lines;
use crate::cli::error::Error;
use crate::cli::system::files;

/// The files that resuming may write beside the results.
pub fn side_files(results: &Path) -> [PathBuf; 2] {
    [dropped_path(results), draft_path(results)]
}

pub fn dropped_path(results: &Path) -> PathBuf {
    results.with_added_extension("dropped")
}

/// Only the run that holds the lock writes it. Its name is fixed, so killed runs leave one file at most.
fn draft_path(results: &Path) -> PathBuf {
    results.canonicalize().as_deref().unwrap_or(results).with_added_extension("resuming")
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
        let mut options = File::options();
        let file = open_beside(results, &draft_path(results), options.write(true).truncate(true))?;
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
        file.sync_all()?;
        Ok(file)
    }

    /// Renames a draft to `results`, and returns the file locked and open for appending.
    pub fn replace(self, results: &Path) -> io::Result<File> {
        let file = self.save()?;
        let _ = file.try_lock();
        std::fs::rename(draft_path(results), results.canonicalize()?)?;
        Ok(file)
    }
}

/// Removes the lines that start at `offsets`.
pub fn remove_lines(results: &Path, offsets: &mut [u64]) -> Result<(), Error> {
    offsets.sort_unstable();
    let rewrite = || {
        let (mut lines, mut draft) = (Lines::open(results)?, LineWriter::draft_of(results)?);
        while let Some((offset, line)) = lines.read()? {
            if offsets.binary_search(&offset).is_err() {
                draft.write(line)?;
            }
        }
        draft.replace(results).map(drop)
    };
    rewrite().map_err(Error::to_file(results))
}
