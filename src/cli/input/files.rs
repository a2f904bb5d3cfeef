//! Opens the inputs of a run, and records their paths so that no output overwrites one.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::bytes::{STDIN, Store};
use super::puzzle::{Parser, Puzzle};
use super::sources::Input;
use super::text::Settings;
use super::whole::text_of;
use crate::cli::args::Common;
use crate::cli::args::values::PictureKind;
use crate::cli::error::Error;

pub const STDIN_TWICE: &str = "standard input can give only one thing: name a file for the other";

/// The arguments that say where a command's puzzles are.
pub trait PuzzleArgs<P> {
    const IS_SOKOBAN: bool;

    fn open(&self, files: &mut Files) -> Result<Input<P>, Error>;
}

pub struct Files<'a> {
    options: &'a Common,
    pub settings: Settings,
    pub paths: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(options: &'a Common) -> Self {
        let settings = Settings::new(options.encoding, options.memory_limit);
        Self { options, settings, paths: Vec::new() }
    }

    /// See [`read_text`].
    pub fn text(&mut self, option: &str, path: &Path) -> Result<String, Error> {
        self.record(&[path.to_owned()])?;
        read_text(option, path, self.settings)
    }

    /// A file that cannot be read is reported, and the others are still read.
    pub fn puzzles<P: Puzzle>(
        &mut self,
        paths: &[PathBuf],
        parser: Parser<P>,
    ) -> Result<Input<P>, Error> {
        self.puzzles_or_named(paths, parser, &|_| None)
    }

    /// The same, but a path for which `named` gives a puzzle stands for that puzzle.
    pub fn puzzles_or_named<P: Puzzle>(
        &mut self,
        paths: &[PathBuf],
        parser: Parser<P>,
        named: &dyn Fn(&Path) -> Option<P>,
    ) -> Result<Input<P>, Error> {
        if paths.is_empty() && io::stdin().is_terminal() {
            return Error::usage("no puzzle given: name a file, or pipe one in (see --help)");
        }
        let paths = if paths.is_empty() { &[STDIN.into()] } else { paths };
        self.record(paths)?;
        let mut input = Input::new(
            Some(parser),
            self.settings,
            self.options.level.clone(),
            self.options.language(),
        );
        for (left, path) in (0..paths.len()).rev().zip(paths) {
            match named(path) {
                Some(puzzle) => input.add_given(puzzle),
                // A pipe that was left half read could keep its writer from opening the next.
                None => input.add_file(path, left == 0 && !self.must_read_pipes_first()),
            }
        }
        Ok(input)
    }

    pub fn given<P: Puzzle>(&self, puzzle: P) -> Input<P> {
        let mut input =
            Input::new(None, self.settings, self.options.level.clone(), self.options.language());
        input.add_given(puzzle);
        input
    }

    /// Resuming reads twice, a GIF is refused for two levels, and a pipe may be fed from the very
    /// file that `--force` empties.
    fn must_read_pipes_first(&self) -> bool {
        let Common { resume, force, output, render, .. } = self.options;
        let has_text = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
        let is_gif = render.as_ref().is_some_and(|picture| picture.kind == PictureKind::Gif);
        *resume || is_gif || (*force && output.as_ref().is_some_and(has_text))
    }

    fn record(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        let has_stdin = |paths: &[PathBuf]| paths.iter().any(|path| path == STDIN);
        if has_stdin(&self.paths) && has_stdin(paths) {
            return Error::usage(STDIN_TWICE);
        }
        self.paths.extend_from_slice(paths);
        Ok(())
    }
}

/// The whole text of the file that `option` names.
pub fn read_text(option: &str, path: &Path, settings: Settings) -> Result<String, Error> {
    Store::open(path, true)
        .and_then(|store| text_of(&store, settings))
        .or_else(|cause| Error::usage(format!("{option}: {}: {cause}", path.display())))
}
