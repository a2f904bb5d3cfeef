//! What is kept of each result, and how it is shown.

use std::io::{self, IsTerminal};

use sokoban_klotski::render::Scene;
use sokoban_klotski::report::words::{counted, size};
use sokoban_klotski::report::{ShownResult, html};
use sokoban_klotski::{Language, Memory};

use super::replay::replay;
use crate::cli::args::Common;
use crate::cli::args::values::{Picture, PictureKind};
use crate::cli::error::Error;
use crate::cli::report::enable_escapes;
use crate::cli::system::files;
use crate::cli::system::signals::Signals;

pub fn is_wanted(options: &Common) -> bool {
    options.replay || options.render.is_some()
}

/// Fails before the search if the results could not be shown after it.
pub fn check(options: &Common) -> Result<(), Error> {
    if options.replay && !(io::stdout().is_terminal() && enable_escapes()) {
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
    let need = if is_gif { Scene::gif_bytes } else { Scene::drawing_bytes };
    let need = results.iter().filter_map(|result| result.scene.as_ref()).map(need).max();
    if let Some(need) = need.filter(|&need| memory.reserve(need).is_err()) {
        let short = size(need.saturating_sub(memory.available()) + (1 << 20));
        return Error::usage(format!("drawing needs about {short} more than the memory limit"));
    }
    if let Some(picture) = options.render.as_ref().filter(|_| !results.is_empty() || not_shown == 0)
    {
        render(picture, results, options.language()).map_err(Error::to_file(&picture.path))?;
    }
    if options.replay && !signals.is_pending() {
        signals.watch_terminal();
        replay(results, options.language(), signals).map_err(Error::to_stdout)?;
    }
    if not_shown > 0 {
        let left_out = counted(not_shown, "result");
        return Error::usage(format!(
            "the memory limit left no room to draw {left_out}: raise it, or choose with --level"
        ));
    }
    Ok(())
}

fn render(picture: &Picture, results: &[ShownResult], language: Language) -> io::Result<()> {
    let scene = match (picture.kind, results) {
        (PictureKind::Html, [_, ..]) => None,
        (PictureKind::Gif, [ShownResult { scene: Some(scene), .. }]) => Some(scene),
        _ => return Err(io::Error::other("there is no board to draw")),
    };
    files::replace(&picture.path, |file| match scene {
        Some(scene) => scene.write_gif(language, file),
        None => html::write(results, file),
    })
}
