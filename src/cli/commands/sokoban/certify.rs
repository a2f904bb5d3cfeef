//! `solve sokoban --certificate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sokoban_klotski::{CertificateClaim, Message, Sokoban, ToMessage};

use crate::cli::args::Common;
use crate::cli::batch::SideOutput;
use crate::cli::error::Error;
use crate::cli::input::{Files, Puzzle, Settings, read_text};
use crate::cli::system::files;
use crate::cli::system::stderr::complain;

pub const OPTION: &str = "--certificate";

pub struct CertificateFile {
    path: PathBuf,
    force: bool,
    settings: Settings,
    has_failed: AtomicBool,
}

impl CertificateFile {
    pub fn new(path: PathBuf, options: &Common) -> Self {
        let settings = Files::new(options).settings;
        Self { path, force: options.force, settings, has_failed: false.into() }
    }

    /// The claim in the existing file, which a new one must match or beat. Any other content is an error.
    fn old_claim(&self, level: &Sokoban) -> Result<Option<CertificateClaim>, Error> {
        if self.force || !self.path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Ok(None);
        }
        // A file that is named `-` is not standard input here.
        let path = Path::new(".").join(&self.path);
        let text = read_text(OPTION, &path, self.settings).map_err(|error| error.to_string());
        let claim = text.and_then(|it| level.certificate_claim(&it).map_err(|it| it.to_string()));
        claim.map(Some).or_else(|cause| {
            Error::usage(format!("add --force to overwrite {}: {cause}", self.path.display()))
        })
    }

    /// The file is read again, as another run may have written it.
    pub fn save(&self, level: &Sokoban, text: &str) -> Result<(), Message> {
        let fail = |error: Error| {
            self.has_failed.store(true, Relaxed);
            complain(&error);
            error.to_string().to_message()
        };
        let new = level.certificate_claim(text).expect("it has just been checked");
        if let Some(old) = self.old_claim(level).map_err(fail)?
            && let Some(more) = what_is_lost(old, new)
        {
            return Err(more.with("path", self.path.display().to_string()));
        }
        let written = files::replace(&self.path, |file| file.write_all(text.as_bytes()));
        written.map_err(Error::to_file(&self.path)).map_err(fail)
    }
}

impl SideOutput for CertificateFile {
    fn option(&self) -> &'static str {
        OPTION
    }

    fn path(&self) -> &Path {
        &self.path
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    fn takes_force(&self) -> bool {
        true
    }

    fn check(&self, puzzle: &dyn Puzzle) -> Result<(), Error> {
        let level = puzzle.as_sokoban().and_then(|entry| entry.puzzle().ok());
        level.map_or(Ok(()), |level| self.old_claim(&level).map(drop))
    }
}

fn what_is_lost(old: CertificateClaim, new: CertificateClaim) -> Option<Message> {
    if old.lower_bound > new.lower_bound {
        return Some(about_pushes("certificate-keeps-bound", old.lower_bound));
    }
    let better = old.solution_pushes.filter(|&old| new.solution_pushes.is_none_or(|new| old < new));
    better.map(|pushes| about_pushes("certificate-keeps-solution", pushes))
}

fn about_pushes(id: &'static str, pushes: usize) -> Message {
    Message::new(id).with("length", Message::length(pushes, "pushes"))
}
