//! A task of the library, with the files that the command writes beside its results.

use std::path::Path;
use std::sync::Arc;

use sokoban_klotski::task;

use crate::cli::error::Error;
use crate::cli::input::Puzzle;

/// A file that a task writes by itself, beside the results.
pub trait SideOutput: Send + Sync {
    /// The option that names it.
    fn option(&self) -> &'static str;

    fn path(&self) -> &Path;

    /// Whether a write has failed. The error has been reported already.
    fn has_failed(&self) -> bool;

    /// Whether `--force` applies to it.
    fn takes_force(&self) -> bool {
        false
    }

    /// Fails if work on the run's first puzzle would overwrite a file that it may not.
    fn check(&self, _: &dyn Puzzle) -> Result<(), Error> {
        Ok(())
    }

    /// Called once nothing else can refuse the run.
    fn open(&self) -> Result<(), Error> {
        Ok(())
    }
}

pub struct Task<P> {
    pub work: Box<dyn task::Task<Puzzle = P>>,
    /// What the environment adds to the signature.
    pub tuning: String,
    /// The JSON key by which the results are written, in place of the order of the input.
    pub sort_key: Option<String>,
    /// An option that was given, and makes sense for only one level.
    pub option_for_one_level: Option<&'static str>,
    pub side_outputs: Vec<Arc<dyn SideOutput>>,
}

impl<P> Task<P> {
    pub fn new(work: impl task::Task<Puzzle = P>, tuning: String) -> Result<Self, Error> {
        work.check()?;
        let (sort_key, option_for_one_level, side_outputs) = Default::default();
        Ok(Self { work: Box::new(work), tuning, sort_key, option_for_one_level, side_outputs })
    }
}

pub type SharedTask<P> = Arc<Task<P>>;
