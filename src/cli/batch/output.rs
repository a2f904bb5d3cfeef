//! Where results go, and in what order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::cli::args::Format;
use crate::cli::error::Error;
use crate::cli::report::{Joiner, Part};
use crate::cli::system::{files, locks, stderr};

/// Sorts as the value of a result's key does, and after all those if there is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// The bits of numbers that are not negative sort as the numbers do.
    pub fn of(value: Option<f64>) -> Self {
        Self(value.map_or(u64::MAX, f64::to_bits))
    }
}

pub struct Output {
    file: Option<(File, PathBuf)>,
    is_terminal: bool,
    joiner: Joiner,
    /// Whether a result waits for all the earlier ones.
    in_order: bool,
    next: usize,
    waiting: BTreeMap<usize, Part>,
    /// For `--sort`, every result, until the end.
    sorted: Option<BTreeMap<(Rank, usize), Part>>,
    waiting_bytes: usize,
}

impl Output {
    /// To standard output, if there is no file.
    pub fn new(file: Option<(File, PathBuf)>, format: Format) -> Self {
        Self {
            is_terminal: file.is_none() && io::stdout().is_terminal(),
            joiner: Joiner::new(format),
            in_order: file.is_none() || format != Format::Json,
            file,
            next: 0,
            waiting: BTreeMap::new(),
            sorted: None,
            waiting_bytes: 0,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Holds every result, and writes them by their ranks at the end.
    pub fn sort(&mut self) {
        self.sorted = Some(BTreeMap::new());
    }

    pub fn is_sorted(&self) -> bool {
        self.sorted.is_some()
    }

    /// Writes or queues the result of the job at `index` in the run, from 0.
    pub fn put(&mut self, index: usize, rank: Rank, part: Part) -> Result<(), Error> {
        if let Some(sorted) = &mut self.sorted {
            self.waiting_bytes += part.bytes();
            sorted.insert((rank, index), part);
            return Ok(());
        }
        if self.in_order && index != self.next {
            self.waiting_bytes += part.bytes();
            self.waiting.insert(index, part);
            return Ok(());
        }
        self.write_next(part)?;
        while let Some(part) = self.waiting.remove(&self.next) {
            self.waiting_bytes -= part.bytes();
            self.write_next(part)?;
        }
        Ok(())
    }

    pub fn waiting_bytes(&self) -> usize {
        self.waiting_bytes
    }

    /// Writes the results that still wait for an earlier one, which will now never come.
    pub fn finish(&mut self) -> Result<(), Error> {
        for part in self.sorted.take().into_iter().flat_map(BTreeMap::into_values) {
            self.write_next(part)?;
        }
        while !self.waiting.is_empty() {
            self.put(self.next, Rank::default(), Part::Absent)?;
        }
        let rest = self.joiner.finish();
        self.write(&rest)
    }

    /// Has `rewrite` replace the file, if there is one, and continues with the file that it returns.
    pub fn rewrite(
        &mut self,
        rewrite: impl FnOnce(&Path, File) -> io::Result<File>,
    ) -> Result<(), Error> {
        if let Some((file, path)) = self.file.take() {
            self.file = Some((rewrite(&path, file).map_err(Error::to_file(&path))?, path));
        }
        Ok(())
    }

    fn write_next(&mut self, part: Part) -> Result<(), Error> {
        self.next += 1;
        let text = self.joiner.join(part);
        self.write(&text)
    }

    /// Nothing is buffered, so that even `kill -9` loses no result that has been written.
    pub fn write(&mut self, text: &str) -> Result<(), Error> {
        let to_stdout = || io::stdout().write_all(text.as_bytes()).map_err(Error::to_stdout);
        match &self.file {
            Some((file, path)) => {
                files::append(file, text.as_bytes()).map_err(Error::to_file(path))
            }
            None if self.is_terminal => stderr::above_progress(to_stdout),
            None => to_stdout(),
        }
    }
}

/// Opens a file of results, changing nothing in it, and locks it against other runs.
pub fn open(path: &Path) -> Result<File, Error> {
    locks::open(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::WouldBlock => {
            let or = if cfg!(windows) { ", or a program has it open" } else { "" };
            Error::Usage(format!("another run is writing to {}{or}", path.display()))
        }
        _ => Error::to_file(path)(cause),
    })
}

/// Opens a file that has to be empty, unless `force` allows emptying it.
pub fn create(path: &Path, force: bool) -> Result<File, Error> {
    let file = open(path)?;
    if files::length(&file).map_err(Error::to_file(path))? > Some(0) {
        if !force {
            return Error::usage(format!(
                "{} is not empty: add --resume to carry on with it, or --force to overwrite it",
                path.display()
            ));
        }
        file.set_len(0).map_err(Error::to_file(path))?;
    }
    Ok(file)
}
