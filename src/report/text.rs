//! A result for a person: its title, the verdict, the moves, then the statistics.

use anstyle::{AnsiColor, Style};

use super::record::{Answer, Figures, KlotskiLength, SokobanLength, Space, Stats, Status};
use super::subject::Subject;
use super::words::{counted, duration, grouped, size};
use crate::render::{Scene, Screen, Timeline, printable, sheet};

/// With `sheet_bytes`, it shows as many boards as fit in that much text.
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
    let mut text = screen.paint(Style::new().bold(), &printable(&subject.to_string())) + "\n";
    text += &screen.paint(colour.on_default(), &printable(&verdict(answer)));
    text.push('\n');
    for assumption in &subject.assumed {
        text += &format!("Assumed: {}\n", printable(assumption));
    }

    let is_hint = answer.hint.is_some();
    if let Some(moves) = answer.solution.as_ref().filter(|_| shows_lurd(answer)) {
        text.extend([moves, "\n"]);
    }
    if let Some(bests) = answer.bests() {
        for ((metric, length), moves) in
            ["pushes", "moves"].iter().zip(&bests.lengths).zip(bests.solutions())
        {
            let length = sokoban(length.pushes, length.moves).unwrap_or_default();
            text += &match Some(moves) == answer.solution.as_ref() {
                true => format!("Best by {metric}: the same\n"),
                false => format!("Best by {metric}: {length}\n{moves}\n"),
            };
        }
    }
    match (&answer.scene, sheet_bytes) {
        (Some(scene), Some(max_bytes)) => {
            text += &sheet::boards(&Timeline::new(scene), screen, max_bytes);
            text += &goal(scene);
        }
        (Some(scene @ Scene::Klotski(..)), None) => {
            text += &sheet::start_and_moves(&Timeline::new(scene), &goal(scene), !is_hint, screen)
        }
        _ => {}
    }
    if let Figures::Space(space) = &answer.figures {
        text += &hardest(space).unwrap_or_default();
    }
    if let Some(statistics) = statistics(&answer.stats).filter(|_| !is_hint) {
        text += &screen.paint(Style::new().dimmed(), &statistics);
        text.push('\n');
    }
    text
}

/// Whether the result has a line of Sokoban moves.
pub fn shows_lurd(answer: &Answer) -> bool {
    let has_moves = answer.solution.as_ref().is_some_and(|moves| !moves.is_empty());
    has_moves && answer.hint.is_none() && matches!(answer.scene, Some(Scene::Sokoban(..)))
}

/// Where sliding blocks have to end, as a layout file would have it.
fn goal(scene: &Scene) -> String {
    let Scene::Klotski(layout, _) = scene else { return String::new() };
    format!("Goal:\n {}\n\n", layout.goal_rows().join("\n "))
}

/// The result in one line.
pub fn verdict(answer: &Answer) -> String {
    if let Some(hint) = &answer.hint {
        return hint.words.clone();
    }
    let length = length(&answer.figures);
    let mut text = match (answer.status, &length) {
        (Status::Solved, Some(length)) if answer.stats.algorithm.is_none() => {
            format!("Valid solution: {length}")
        }
        (Status::Solved, Some(length)) => format!("Solved in {length}"),
        (Status::Solved, None) => "Solvable".to_owned(),
        (Status::Unsolvable, _) => "Unsolvable".to_owned(),
        (Status::Limit, _) => "Gave up".to_owned(),
        (Status::Invalid, _) => "Invalid".to_owned(),
        (Status::Rejected, _) => "Rejected".to_owned(),
        (Status::Valid, _) => "Valid".to_owned(),
        (Status::Missing, _) => "Missing".to_owned(),
    };
    if let Some(metric) = &answer.optimal {
        text += &format!(" (fewest {metric}, proved)");
    }
    if let Some(message) = &answer.message {
        text += if answer.status == Status::Solved { "; " } else { ": " };
        text += message;
    }
    if let (Status::Limit, Some(length)) = (answer.status, &length) {
        text += &format!(". Best found: {length}");
    }
    if let (Status::Limit, Some(bound @ 2..)) = (answer.status, answer.lower_bound) {
        text += &format!(". At least {} {} are needed", grouped(bound), answer.metric);
    }
    if let Figures::Space(space) = &answer.figures {
        text.extend(extent(space));
    }
    text
}

fn sokoban(pushes: Option<usize>, moves: Option<usize>) -> Option<String> {
    Some(format!("{}, {}", counted(pushes?, "push"), counted(moves?, "move")))
}

fn length(figures: &Figures) -> Option<String> {
    let with_changes = |&SokobanLength { moves, pushes, box_changes, .. }: &_| {
        Some(format!("{}, {}", sokoban(pushes, moves)?, counted(box_changes?, "box change")))
    };
    let klotski = |moves: Option<usize>, slides: Option<usize>, steps: Option<usize>| {
        let counts = [(moves?, "move"), (slides?, "slide"), (steps?, "step")];
        Some(counts.map(|(count, noun)| counted(count, noun)).join(", "))
    };
    let change = |now: String, before: String| match now == before {
        true => format!("{now}, as before"),
        false => format!("{now}, from {before}"),
    };
    match *figures {
        Figures::Sokoban(ref length) => with_changes(length),
        Figures::Audit(ref audit) => with_changes(&audit.length),
        Figures::Shortened { ref length, start_moves, start_pushes, .. } => {
            Some(change(sokoban(length.pushes, length.moves)?, sokoban(start_pushes, start_moves)?))
        }
        Figures::Klotski(KlotskiLength { moves, slides, steps, .. }) => {
            klotski(moves, slides, steps)
        }
        Figures::KlotskiShortened { ref length, start_moves, start_slides, start_steps } => {
            let now = klotski(length.moves, length.slides, length.steps)?;
            Some(change(now, klotski(start_moves, start_slides, start_steps)?))
        }
        Figures::Space(_) => None,
    }
}

fn extent(space: &Space) -> Option<String> {
    let reachable = counted(space.reachable?, "reachable position");
    let mut text = format!(": {reachable}, {} of them solved", grouped(space.solved_positions?));
    if let (Some(shortest), Some(count)) = (space.shortest, space.shortest_solutions) {
        let at_least = if count == u128::MAX { "at least " } else { "" };
        let solutions = counted(count, "shortest solution");
        text += &format!("; {at_least}{solutions} of {}", in_metric(shortest, space));
    }
    Some(text)
}

fn hardest(space: &Space) -> Option<String> {
    let length = in_metric(space.hardest_length?, space);
    Some(format!("The hardest start takes {length}:\n\n{}\n", space.hardest_file.as_ref()?))
}

fn in_metric(length: usize, space: &Space) -> String {
    counted(length, space.metric.as_deref().unwrap_or_default().trim_end_matches('s'))
}

fn statistics(stats: &Stats) -> Option<String> {
    let mut parts = vec![
        format!("{} expanded", grouped(stats.expanded)),
        format!("{} generated", grouped(stats.generated)),
    ];
    if stats.table_entries > 0 {
        parts.push(format!("{} in tables", grouped(stats.table_entries)));
    }
    parts.extend([duration(stats.seconds), size(stats.peak_memory_bytes)]);
    Some(format!("{}: {}", stats.algorithm?, parts.join(", ")))
}
