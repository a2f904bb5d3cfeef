//! Separates the sliding-block puzzles of a text from its Sokoban levels.

use crate::klotski::Reader;

/// Each text has blank lines in place of the other's, so errors name the right line.
pub struct Separated {
    pub levels: String,
    pub layouts: String,
}

/// Gives nothing if no layout stands between the levels of `text`.
pub fn separate(text: &str) -> Option<Separated> {
    let lines: Vec<_> = text.lines().collect();
    let is_blank = |line: &str| line.trim().is_empty();
    let mut paragraphs: Vec<Vec<&str>> = Vec::new();
    for run in lines.chunk_by(|line, next| is_blank(next) || !is_blank(line)) {
        match paragraphs.last_mut() {
            Some(last) if run[0].trim_start().starts_with("Goal:") => last.extend(run),
            _ => paragraphs.push(run.to_vec()),
        }
    }

    let (mut levels, mut layouts) = (String::new(), String::new());
    for paragraph in paragraphs {
        let has_level = looks_like_sokoban(&paragraph.concat());
        let is_level_row = |line: &str| has_level && line.contains('#');
        for block in paragraph.chunk_by(|line, next| is_level_row(line) == is_level_row(next)) {
            let (own, other) = match !is_level_row(block[0]) && is_layout(block) {
                true => (&mut layouts, &mut levels),
                false => (&mut levels, &mut layouts),
            };
            own.extend(block.iter().flat_map(|line| [line, "\n"]));
            other.extend(block.iter().map(|_| "\n"));
        }
    }
    (!is_blank(&layouts)).then_some(Separated { levels, layouts })
}

pub fn looks_like_sokoban(text: &str) -> bool {
    text.contains('#') && text.contains(['@', '$', '*', '+'])
}

/// It needs a character for each cell, since a level's title may happen to be a valid code.
fn is_layout(lines: &[&str]) -> bool {
    let rows = lines.iter().filter(|line| !line.contains([':', ';']));
    let characters = rows.flat_map(|row| row.chars()).filter(|it| !it.is_whitespace()).count();
    let mut entries = Reader::default().entries(lines.iter().copied()).peekable();
    characters > 0
        && entries.peek().is_some()
        && entries.all(|entry| entry.layout.is_ok_and(|it| it.width() * it.height() <= characters))
}
