//! A result for a person: its title, the verdict, the moves, then the statistics.

use anstyle::{AnsiColor, Style};

use super::figures::{Bests, Figures, Space};
use super::record::{Answer, Stats, Status};
use super::subject::Subject;
use super::verdict::counts;
use super::words::{duration, size};
use crate::language::{Language, Message, ToMessage, message};
use crate::render::scene::Played;
use crate::render::{Scene, Screen, printable, sheet};

/// The whole text. With `sheet_bytes`, it shows as many boards as fit in that much text.
pub fn result(
    subject: &Subject,
    answer: &Answer,
    sheet_bytes: Option<usize>,
    screen: Screen,
) -> String {
    let colour = match answer.status {
        Status::Solved | Status::Valid => AnsiColor::Green,
        Status::Limit | Status::Missing => AnsiColor::Yellow,
        Status::Unsolvable | Status::Invalid | Status::Rejected => AnsiColor::Red,
    };
    let line = |style, message: Message| {
        screen.paint(style, &printable(&message.text(screen.language))) + "\n"
    };
    let mut text = line(Style::new().bold(), subject.to_message());
    text += &line(colour.on_default(), answer.verdict());
    for assumption in &subject.assumed {
        text += &line(Style::new(), message!("verdict-assumed", assumption));
    }

    let is_hint = answer.hint.is_some();
    let shows_notation = answer.is_notated && has_moves_to_show(answer);
    if let Some(moves) = answer.solution.as_ref().filter(|_| shows_lurd(answer) || shows_notation) {
        text.extend([moves, "\n"]);
    }
    text.extend(answer.bests().map(|it| bests(it, answer.solution.as_ref(), screen.language)));
    match (&answer.scene, sheet_bytes) {
        (Some(scene), Some(max_bytes)) => text += &scene.boards(screen, max_bytes),
        (Some(scene @ Scene(Played::Klotski(..))), None) => {
            text += &sheet::start_and_moves(scene, !is_hint && !shows_notation, screen)
        }
        _ => {}
    }
    if let Figures::Space(space) = &answer.figures {
        text.extend(hardest(space, screen.language));
    }
    if let Some(statistics) = statistics(&answer.stats).filter(|_| !is_hint) {
        text += &line(Style::new().dimmed(), statistics);
    }
    text
}

/// Whether the text has a line of Sokoban moves.
pub fn shows_lurd(answer: &Answer) -> bool {
    has_moves_to_show(answer) && matches!(answer.scene, Some(Scene(Played::Sokoban(..))))
}

/// A hint keeps the rest of its solution back.
fn has_moves_to_show(answer: &Answer) -> bool {
    answer.hint.is_none() && answer.solution.as_ref().is_some_and(|moves| !moves.is_empty())
}

/// The best by each metric, unless it is the solution that has been `shown`.
fn bests(bests: &Bests, shown: Option<&String>, language: Language) -> String {
    let mut text = String::new();
    let ids = ["text-best-pushes", "text-best-moves"];
    for ((id, length), moves) in ids.into_iter().zip(&bests.lengths).zip(bests.solutions()) {
        let length = counts(&[(length.pushes, "pushes"), (length.moves, "moves")]);
        text += &match length.filter(|_| Some(moves) != shown) {
            Some(length) => format!("{}\n{moves}\n", message!(id, length).text(language)),
            None => message!(id, length = message!("text-same")).text(language) + "\n",
        };
    }
    text
}

fn hardest(space: &Space, language: Language) -> Option<String> {
    let length = Message::length(space.hardest_length?, space.metric.as_deref()?);
    let heading = message!("text-hardest", length).text(language);
    Some(format!("{heading}\n\n{}\n", space.hardest_file.as_ref()?))
}

fn statistics(stats: &Stats) -> Option<Message> {
    let counted = |id: &'static str, count| message!(id, count = Message::count(count));
    let mut parts = vec![
        counted("stats-expanded", stats.expanded),
        counted("stats-generated", stats.generated),
    ];
    parts
        .extend((stats.table_entries > 0).then(|| counted("stats-in-tables", stats.table_entries)));
    parts
        .extend([duration(stats.seconds), size(stats.peak_memory_bytes)].map(|it| it.to_message()));
    Some(message!("colon", first = stats.algorithm?, second = Message::list("pair", parts)))
}
