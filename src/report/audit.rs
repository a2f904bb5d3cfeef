//! What `analyze sokoban` finds, for a person: a row of a table, and perhaps the board with its marks.

use std::collections::HashSet;

use super::record::{Answer, Audit, Status};
use super::subject::Subject;
use super::words::grouped;
use crate::Point;
use crate::render::printable;

type Figure = fn(&Audit, &Answer) -> Option<String>;

/// Each column's heading, width and figure.
const COLUMNS: [(&str, usize, Figure); 12] = [
    ("boxes", 5, |it, _| it.boxes.map(grouped)),
    ("floor", 6, |it, _| it.floor.map(grouped)),
    ("dead", 5, |it, _| it.dead_squares.map(grouped)),
    ("pushes", 7, |it, _| it.length.pushes.map(grouped)),
    ("moves", 6, |it, _| it.length.moves.map(grouped)),
    ("bound", 6, |_, answer| answer.lower_bound.map(grouped)),
    ("idle", 5, |it, _| it.idle_boxes.as_ref().map(Vec::len).map(grouped)),
    ("unused", 7, |it, _| it.unused_floor.as_ref().map(Vec::len).map(grouped)),
    ("reachable", 11, |it, _| it.reachable.map(grouped)),
    ("lost", 7, |it, _| it.lost_share.map(percentage)),
    ("ways", 8, |it, _| it.shortest_solutions.map(briefly)),
    ("difficulty", 11, |it, _| it.difficulty.map(|figure| format!("{figure:.2}"))),
];
/// How many of them need no search.
const COUNTS: usize = 3;

pub fn heading(blank: &Audit) -> String {
    line("status", columns(blank).iter().map(|column| column.0.to_owned()), "level")
}

pub fn row(subject: &Subject, audit: &Audit, answer: &Answer) -> String {
    let figure = |column: &(_, _, Figure)| column.2(audit, answer).unwrap_or("-".to_owned());
    let mut words = subject.to_string();
    words.extend(audit.duplicate_of.as_ref().map(|original| format!("; duplicate of {original}")));
    let joint = if answer.status == Status::Solved { ';' } else { ':' };
    words.extend(answer.message.as_ref().map(|message| format!("{joint} {message}")));
    let row = line(answer.status.name(), columns(audit).iter().map(figure), &printable(&words));
    match &audit.board {
        Some(board) => format!("{row}\n{}\n", marked(board, audit)),
        None => row,
    }
}

fn columns(audit: &Audit) -> &'static [(&'static str, usize, Figure)] {
    if audit.metric.is_some() { &COLUMNS } else { &COLUMNS[..COUNTS] }
}

fn line(status: &str, cells: impl Iterator<Item = String>, words: &str) -> String {
    let cells = cells.zip(COLUMNS).map(|(cell, (_, width, _))| format!(" {cell:>width$}"));
    format!("{status:<10}{}  {words}\n", cells.collect::<String>())
}

/// Only what is wholly lost reads as 100%.
fn percentage(share: f64) -> String {
    format!("{:.1}%", (1000.0 * share).floor() / 10.0)
}

fn briefly(count: u128) -> String {
    if count < 1_000_000 { grouped(count) } else { format!("{:.1e}", count as f64) }
}

/// XSB, with letters that it has no use for on the idle boxes and the bare floor.
fn marked((xsb, dead): &(String, Vec<Point>), audit: &Audit) -> String {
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
        ('x', "dead"),
        ('o', "unused"),
        ('X', "dead and unused"),
        ('I', "idle box"),
        ('!', "box on a dead square"),
        ('&', "player on a dead square"),
    ];
    let used = meanings.iter().filter(|(mark, _)| text.contains(*mark));
    let legend: Vec<_> = used.map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
    if legend.is_empty() { text } else { format!("{text}{}\n", legend.join(", ")) }
}
