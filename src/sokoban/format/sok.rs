//! Line-based collections (XSB, SOK, Boxoban, BoxMan): which text belongs to which board.
//!
//! Files put a title above its board, below it, or behind a `Title:` key, and seldom say which.
//! What decides is how the text between two boards falls into paragraphs, and which board each touches.

use super::collection::{Collection, Entry, FileError, Origin};
use super::lines::{self, Line, lines, value_of};
use super::stored;

pub fn read(text: &str) -> Result<Collection, FileError> {
    let boards: Vec<_> = lines::boards(text).take(Collection::MAX_LEVELS + 1).collect();
    if boards.len() > Collection::MAX_LEVELS {
        return Err(FileError::TooManyLevels);
    }
    let Some(first) = boards.first() else { return Err(FileError::NoLevel) };

    let mut before = Gap::new(&text[..first.bytes.start], false, true);
    let mut collection = Collection {
        notes: join(lines(before.upper).filter(|line| !before.is_heading(line))),
        entries: Vec::with_capacity(boards.len()),
    };
    for (index, board) in boards.iter().enumerate() {
        let next = boards.get(index + 1).map(|next| next.bytes.start);
        let after = &text[board.bytes.end..next.unwrap_or(text.len())];
        let after = Gap::new(after, true, next.is_some());
        let (title, notes) = title_and_notes(&before, &after);
        collection.entries.push(Entry {
            title: title.map(String::into_boxed_str),
            board: text[board.bytes.clone()].into(),
            origin: Origin::Line(board.first_line),
            notes,
        });
        before = after;
    }
    Ok(collection)
}

/// The text between two boards, or before the first, or after the last.
struct Gap<'a> {
    /// What belongs to the board above, or to the collection, but for the heading.
    upper: &'a str,
    /// A last paragraph that touches only the board below.
    lower: &'a str,
    /// A title for the board below.
    heading: Option<Heading>,
    /// A `;` line that touches only the board above.
    caption: Option<&'a str>,
}

struct Heading {
    title: String,
    /// Where its first line starts in the gap. Nothing but blanks comes after it.
    start: usize,
}

impl<'a> Gap<'a> {
    fn new(text: &'a str, board_above: bool, board_below: bool) -> Self {
        // The last paragraph: where it starts, its first and last lines, and how many it has.
        let mut paragraph: Option<(Line, Line, usize)> = None;
        for line in lines(text).filter(|line| !line.is_blank()) {
            paragraph = Some(match paragraph {
                Some((first, last, length)) if last.end == line.start => (first, line, length + 1),
                _ => (line, line, 1),
            });
        }
        let mut gap = Self { upper: text, lower: "", heading: None, caption: None };
        if let Some((first, last, length)) = paragraph.filter(|_| board_below) {
            let touches_above = board_above && first.start == 0;
            let touches_below = last.end == text.len();
            let title = match length {
                1 if touches_below || !touches_above => heading(last).map(str::to_owned),
                2 if touches_below || !touches_above => numbered_name(first, last),
                _ => None,
            };
            gap.heading = title.map(|title| Heading { title, start: first.start });
            if gap.heading.is_none() && touches_below && !touches_above {
                (gap.upper, gap.lower) = text.split_at(first.start);
            }
        }
        let first = lines(text).next().filter(|line| !gap.is_heading(line));
        gap.caption = first.and_then(|line| behind_semicolon(line.text));
        gap
    }

    fn is_heading(&self, line: &Line) -> bool {
        self.heading.as_ref().is_some_and(|heading| line.start >= heading.start)
    }
}

fn title_and_notes(before: &Gap, after: &Gap) -> (Option<String>, String) {
    let own_lines =
        || lines(before.lower).chain(lines(after.upper).filter(|line| !after.is_heading(line)));
    let keyed = own_lines().find_map(title_key);
    let heading = before.heading.as_ref().map(|heading| heading.title.as_str());
    let title = keyed.or(heading).or(after.caption);
    let is_title = |line: &Line| {
        title.is_some() && (title_key(*line) == title || behind_semicolon(line.text) == title)
    };
    let mut notes = join(own_lines().filter(|line| line.in_comment || !is_title(line)));
    // A heading that lost to a key is often the author's own number for the level.
    if let Some(heading) = heading.filter(|&heading| Some(heading) != title) {
        notes.insert_str(0, &format!("; {heading}\n"));
    }
    (title.map(str::to_owned), notes)
}

fn title_key(line: Line<'_>) -> Option<&str> {
    value_of(line.text, "title").filter(|title| !line.in_comment && !title.is_empty())
}

fn behind_semicolon(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(';').map(str::trim_start).filter(|text| !is_ruler(text))
}

/// The title in a line that stands alone before a board.
fn heading(line: Line<'_>) -> Option<&str> {
    let text = line.text.trim_start();
    if text.starts_with(';') {
        return behind_semicolon(text);
    }
    let is_key = |key: &str| key.chars().all(|c| c.is_alphabetic() || " -_/".contains(c));
    let is_keyed = text.split_once(':').is_some_and(|(key, _)| is_key(key));
    let is_other = line.in_comment || is_keyed || is_ruler(text) || stored::is_plainly_moves(text);
    (!is_other).then_some(text)
}

/// `; 44` above `'Duh!'`.
fn numbered_name(first: Line, second: Line) -> Option<String> {
    let (number, name) = (behind_semicolon(first.text)?, second.text.trim_start());
    let is_quoted = ['\'', '"'].iter().any(|&mark| name.starts_with(mark) && name.ends_with(mark));
    is_quoted.then(|| format!("{number} {name}"))
}

fn is_ruler(text: &str) -> bool {
    text.chars().all(|symbol| "#-=_~; ".contains(symbol))
}

/// Lines as notes: with no blank ones at either end or twice over, and none of SOK's `::` remarks.
fn join<'a>(lines: impl Iterator<Item = Line<'a>>) -> String {
    let (mut notes, mut after_blank) = (String::new(), false);
    for line in lines.filter(|line| line.in_comment || !line.text.starts_with("::")) {
        if !line.is_blank() {
            if after_blank && !notes.is_empty() {
                notes.push('\n');
            }
            notes.extend([line.text, "\n"]);
        }
        after_blank = line.is_blank();
    }
    notes
}
