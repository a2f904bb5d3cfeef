//! What `analyze sokoban` finds, for a person: a row of a table, and perhaps the board with its marks.

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::figures::Audit;
use super::record::{Answer, Status};
use super::subject::Subject;
use crate::grid::Point;
use crate::language::{Language, Message, ToMessage, grouped, message};
use crate::render::printable;

type Figure = fn(&Audit, &Answer) -> Option<String>;

/// Each column's message, width and figure.
const COLUMNS: [(&str, usize, Figure); 12] = [
    ("column-boxes", 5, |it, _| it.boxes.map(grouped)),
    ("column-floor", 6, |it, _| it.floor.map(grouped)),
    ("column-dead", 5, |it, _| it.dead_squares.map(grouped)),
    ("column-pushes", 7, |it, _| it.length.pushes.map(grouped)),
    ("column-moves", 6, |it, _| it.length.moves.map(grouped)),
    ("column-bound", 6, |_, answer| answer.lower_bound.map(grouped)),
    ("column-idle", 5, |it, _| it.idle_boxes.as_ref().map(Vec::len).map(grouped)),
    ("column-unused", 7, |it, _| it.unused_floor.as_ref().map(Vec::len).map(grouped)),
    ("column-reachable", 11, |it, _| it.reachable.map(grouped)),
    ("column-lost", 7, |it, _| it.lost_share.map(percentage)),
    ("column-ways", 8, |it, _| it.shortest_solutions.map(briefly)),
    ("column-difficulty", 11, |it, _| it.difficulty.map(|figure| format!("{figure:.2}"))),
];
/// How many of them need no search.
const COUNTS: usize = 3;

/// The table's first line. `blank` says whether levels are searched.
pub fn heading(blank: &Audit, language: Language) -> String {
    let say = |id: &'static str| message!(id).text(language);
    line(&say("column-status"), columns(blank).iter().map(|it| say(it.0)), &say("column-level"))
}

/// One level's row. `audit` is that of `answer`.
pub fn row(subject: &Subject, audit: &Audit, answer: &Answer, language: Language) -> String {
    let figure = |column: &(_, _, Figure)| column.2(audit, answer).unwrap_or("-".to_owned());
    let mut words = subject.to_message();
    if let Some(original) = &audit.duplicate_of {
        words = words.then("semicolon", message!("note-duplicate", original));
    }
    if let Some(note) = &answer.message {
        words =
            words.then(if answer.status == Status::Solved { "semicolon" } else { "colon" }, note);
    }
    let [status, words] = [answer.status.to_message(), words].map(|it| it.text(language));
    let row = line(&status, columns(audit).iter().map(figure), &printable(&words));
    match &audit.board {
        Some(board) => format!("{row}\n{}\n", marked(board, audit, language)),
        None => row,
    }
}

fn columns(audit: &Audit) -> &'static [(&'static str, usize, Figure)] {
    if audit.metric.is_some() { &COLUMNS } else { &COLUMNS[..COUNTS] }
}

fn line(status: &str, cells: impl Iterator<Item = String>, words: &str) -> String {
    const STATUS_WIDTH: usize = 10;
    let padding = |text: &str, width: usize| " ".repeat(width.saturating_sub(text.width()));
    let cells =
        cells.zip(COLUMNS).map(|(cell, (_, width, _))| format!(" {}{cell}", padding(&cell, width)));
    format!("{status}{}{}  {words}\n", padding(status, STATUS_WIDTH), cells.collect::<String>())
}

/// Rounds down, so that 100% means that every position is lost.
fn percentage(share: f64) -> String {
    format!("{:.1}%", (1000.0 * share).floor() / 10.0)
}

fn briefly(count: u128) -> String {
    if count < 1_000_000 { grouped(count) } else { format!("{:.1e}", count as f64) }
}

/// XSB, with letters that it has no use for on the idle boxes and the bare floor.
fn marked((xsb, dead): &(String, Vec<Point>), audit: &Audit, language: Language) -> String {
    let set = |squares: &Option<Vec<_>>| squares.iter().flatten().copied().collect::<HashSet<_>>();
    let (idle, unused) = (set(&audit.idle_boxes), set(&audit.unused_floor));
    let mut text = String::new();
    for (row, symbols) in xsb.lines().enumerate() {
        text.extend(symbols.chars().enumerate().map(|(column, symbol)| {
            let (square, point) = ([row + 1, column + 1], Point { row, column });
            match (symbol, dead.binary_search(&point).is_ok(), unused.contains(&square)) {
                _ if idle.contains(&square) => 'I',
                (' ', true, true) => 'X',
                (' ', true, false) => 'x',
                (' ', false, true) => 'o',
                ('$', true, _) => '!',
                ('@', true, _) => '&',
                _ => symbol,
            }
        }));
        text.push('\n');
    }
    let meanings = [
        ('x', "mark-dead"),
        ('o', "mark-unused"),
        ('X', "mark-dead-unused"),
        ('I', "mark-idle"),
        ('!', "mark-dead-box"),
        ('&', "mark-dead-player"),
    ];
    let used = meanings.iter().filter(|(mark, _)| text.contains(*mark));
    let legend = used.map(|&(mark, id)| format!("{mark} {}", message!(id).text(language)));
    let legend = Message::list("pair", legend).text(language);
    if legend.is_empty() { text } else { format!("{text}{legend}\n") }
}
