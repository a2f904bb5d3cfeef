//! What is kept of each result, and how it is shown.

use std::io::{self, IsTerminal};
use std::path::Path;

use sokoban_klotski::Memory;

use super::replay::replay;
use crate::cli::args::Common;
use crate::cli::args::values::{Picture, PictureKind};
use crate::cli::error::Error;
use crate::cli::input::Place;
use crate::cli::report::record::{Answer, Figures, Status};
use crate::cli::report::text::verdict;
use crate::cli::report::words::{counted, size};
use crate::cli::system::files;
use crate::cli::system::signals::Signals;
use crate::render::{Scene, ShownResult, Timeline, animation, page};

pub fn is_wanted(options: &Common) -> bool {
    options.replay || options.render.is_some()
}

/// Finds out before the search what would go wrong after it.
pub fn check(options: &Common) -> Result<(), Error> {
    if options.replay && !io::stdout().is_terminal() {
        return Error::usage("--replay needs a terminal; --show prints the boards anywhere");
    }
    Ok(())
}

pub fn check_count(options: &Common, results: impl FnOnce() -> usize) -> Result<(), Error> {
    if options.render.as_ref().is_some_and(|it| it.kind == PictureKind::Gif) && results() > 1 {
        return Error::usage("a GIF shows one solution: choose with --level, or render X.html");
    }
    Ok(())
}

pub fn to_show(place: &Place, answer: &Answer) -> ShownResult {
    let file = place.source.label().map(Path::new).and_then(Path::file_name);
    let length = match &answer.figures {
        Figures::Sokoban(length) | Figures::Shortened { length, .. } => {
            length.pushes.map(|count| (count, "pushes"))
        }
        Figures::Klotski(length) | Figures::KlotskiShortened { length, .. } => {
            length.moves.map(|count| (count, "moves"))
        }
        Figures::Audit(audit) => audit.length.pushes.map(|count| (count, "pushes")),
        Figures::Space(_) => None,
    };
    let untitled = || match file {
        Some(_) => format!("Level {}", place.level),
        None => place.to_string(),
    };
    let lower_bound = answer.lower_bound.filter(|&it| it > 1 && answer.status == Status::Limit);
    ShownResult {
        number: place.level,
        title: place.own_title().map_or_else(untitled, str::to_owned),
        file: file.map(|file| file.display().to_string()),
        status: answer.status.name(),
        length: length.filter(|_| answer.status == Status::Solved),
        optimal: answer.optimal.clone(),
        verdict: verdict(answer),
        is_hint: answer.hint.is_some(),
        is_rest: answer.is_rest,
        lower_bound: lower_bound.map(|bound| (bound, answer.metric.clone())),
        message: answer.message.clone(),
        assumed: place.puzzle.assumed(),
        reason: answer.reason.clone(),
        scene: answer.scene.clone(),
    }
}

/// `not_shown` is how many more results there are, for which there was no room. The caller defers
/// signals.
pub fn show(
    options: &Common,
    results: &[ShownResult],
    not_shown: usize,
    memory: &Memory,
    signals: &Signals,
) -> Result<(), Error> {
    if !is_wanted(options) {
        return Ok(());
    }
    // A GIF may take long. And if the terminal hangs up just as crossterm begins to read it, that
    // read never returns.
    signals.start_watchdog();
    let is_gif = options.render.as_ref().is_some_and(|it| it.kind == PictureKind::Gif);
    let need = |scene: &Scene| {
        scene.timeline_bytes() + if is_gif { animation::bytes_needed(scene.size()) } else { 0 }
    };
    let need = results.iter().filter_map(|result| result.scene.as_ref()).map(need).max();
    if let Some(need) = need.filter(|&need| memory.lease(need).is_err()) {
        let short = size(need.saturating_sub(memory.available()) + (1 << 20));
        return Error::usage(format!("drawing needs about {short} more than the memory limit"));
    }
    if let Some(picture) = options.render.as_ref().filter(|_| !results.is_empty() || not_shown == 0)
    {
        render(picture, results).map_err(Error::to_file(&picture.path))?;
    }
    if options.replay && !signals.is_pending() {
        signals.watch_terminal();
        replay(results, signals).map_err(Error::to_stdout)?;
    }
    if not_shown > 0 {
        let left_out = counted(not_shown, "result");
        return Error::usage(format!(
            "the memory limit left no room to draw {left_out}: raise it, or choose with --level"
        ));
    }
    Ok(())
}

fn render(picture: &Picture, results: &[ShownResult]) -> io::Result<()> {
    let scene = match (picture.kind, results) {
        (PictureKind::Html, [_, ..]) => None,
        (PictureKind::Gif, [ShownResult { scene: Some(scene), .. }]) => Some(scene),
        _ => return Err(io::Error::other("there is no board to draw")),
    };
    files::replace(&picture.path, |file| match scene {
        Some(scene) => animation::write(&Timeline::new(scene), file),
        None => page::write(results, file),
    })
}
