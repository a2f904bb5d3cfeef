//! `--render` and `--replay`, which show the results once they are all in.

use std::io::{self, IsTerminal};

use super::args::Common;
use super::error::Error;
use super::input::Input;
use super::plan::Job;
use super::record::Answer;
use super::report::text::verdict;
use super::signals::Signals;
use super::task::Puzzle;
use super::values::PictureKind;
use crate::render::Exhibit;

pub fn is_wanted(options: &Common) -> bool {
    options.replay || options.render.is_some()
}

/// Finds out before the search what would go wrong after it.
pub fn check<P>(options: &Common, input: &Input<P>, results: usize) -> Result<(), Error> {
    if options.replay && !io::stdout().is_terminal() {
        return Error::usage("--replay needs a terminal; --show prints the boards anywhere");
    }
    let Some(picture) = &options.render else { return Ok(()) };
    input.protect(&picture.path)?;
    if picture.kind == PictureKind::Gif && results > 1 {
        return Error::usage("a GIF shows one solution: choose with --level, or render X.html");
    }
    Ok(())
}

pub fn exhibit<P: Puzzle>(job: &Job<P>, answer: &Answer) -> Exhibit {
    Exhibit {
        title: job.to_string(),
        status: answer.status.name(),
        verdict: verdict(answer),
        scene: answer.scene.clone(),
    }
}

pub fn show(options: &Common, _: &[Exhibit], _: &Signals) -> Result<(), Error> {
    if is_wanted(options) {
        Error::usage("--render and --replay are not built yet")
    } else {
        Ok(())
    }
}
