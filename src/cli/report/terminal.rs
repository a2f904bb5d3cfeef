//! The size and the colours of standard output.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use sokoban_klotski::Language;
use sokoban_klotski::render::Screen;

/// Whether the terminal obeys escape sequences. A Windows console has to be told to.
pub fn enable_escapes() -> bool {
    cfg_select! {
        windows => crossterm::ansi_support::supports_ansi(),
        _ => true,
    }
}

pub fn stdout_screen(language: Language) -> Screen {
    let is_terminal = io::stdout().is_terminal();
    let size = is_terminal.then(crossterm::terminal::size).and_then(Result::ok);
    let size = size.map(|(columns, rows)| (columns.into(), rows.into()));
    let size = size.filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or((Screen::PLAIN.columns, Screen::PLAIN.rows));
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never
        && (!is_terminal || enable_escapes());
    Screen { has_colour, columns, rows, is_terminal, language }
}
