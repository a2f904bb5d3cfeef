//! Takes off what people and programs put round a board, and tells prose from rows.
//!
//! ```text
//! > 3. [[1, 2, 3], [4, 0, 5]]  // easy          1, 2, 3/4, 0, 5
//! │ X X . . E . │ =>                            | X X . . E . |      and an exit on the right
//! ```

use super::cells::{self, is_number, is_one_symbol};
use super::chinese;
use crate::grid::Direction;
use crate::text::wrapping::{quote_marks, to_ascii, without_brackets};

const ARROWHEADS: &str = "<>←→↑↓⇐⇒⬅➡▶►◀";

/// Without the marks of a quoted reply. Files that were joined have byte order marks in the middle.
pub fn unquoted(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}');
    &line[quote_marks(line).1..]
}

/// The cells of a line and their separators, with `/` between any rows and with its indentation;
/// and the end of it at which an exit is marked.
pub fn unwrap(line: &str) -> (String, Option<Direction>) {
    // Most lines are bare rows, and a run on one board of a file reads them all.
    let is_bare = line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".#".contains(&byte));
    if is_bare && !is_exit_mark(line) {
        return (line.to_owned(), None);
    } else if is_exit_mark(&line.replace(' ', "")) {
        return (String::new(), Some(Direction::Right));
    }
    let text: String = line.chars().filter_map(to_ascii).collect();
    let text = text.replace('…', "...").replace("\\n", "/");
    let text = without_numbering(&text);
    let row = without_comment(text);
    let has_remark = text[row.len()..].to_lowercase().contains("exit");
    // These join strings in a program.
    let row = [" +", "\\"].iter().find_map(|end| row.trim_end().strip_suffix(end)).unwrap_or(row);
    let (row, side) = without_exit(row);
    // In a letter string, `[` is a piece.
    let is_letters = |it: char| it.is_ascii_uppercase() || "@./[".contains(it);
    let is_string = row.trim().len() > 3 && row.trim().chars().all(is_letters);
    let row = if is_string { row } else { without_brackets(&row) };
    (row.replace(['"', '\'', '`'], " "), side.or(has_remark.then_some(Direction::Right)))
}

/// Without the `3.`, `3)` or `3:` of a list, or a bullet before a whole board.
fn without_numbering(text: &str) -> &str {
    let Some((first, rest)) = text.trim_start().split_once(char::is_whitespace) else {
        return text;
    };
    let is_numbering = first.strip_suffix(['.', ')', ':']).is_some_and(is_number);
    let is_bullet = ["-", "*", "•"].contains(&first)
        && (rest.contains('/') || !cells::tokens(rest).all(|it| is_one_symbol(it) || it.len() < 4));
    if is_numbering || is_bullet { rest } else { text }
}

/// `#` may be a wall and `;` may part rows, so these start a comment only if words follow.
fn without_comment(mut text: &str) -> &str {
    text = text.split_once(" //").map_or(text, |(before, _)| before);
    for mark in [" #", "\t#", " ;", "\t;", " %", " (", " --", " <-"] {
        let Some((before, after)) = text.split_once(mark) else { continue };
        let has_letters = |token: &str| token.chars().filter(|it| it.is_alphabetic()).count() > 1;
        let is_comment = match mark.trim_start() {
            "#" => {
                cells::tokens(after).any(has_letters)
                    || cells::count(before) > 2 && cells::tokens(before).all(is_number)
            }
            ";" => cells::tokens(after).any(has_letters) && !after.contains(';'),
            _ => cells::tokens(after).any(is_word),
        };
        if is_comment && cells::count(before) > 0 {
            text = before;
        }
    }
    text
}

/// An arrow or a word for the exit, perhaps with some of a border round it.
fn is_exit_mark(token: &str) -> bool {
    let core = token.trim_matches(|it| "-=+[]()─└┘┌┐".contains(it));
    let is_arrow = !core.is_empty() && core.chars().all(|it| ARROWHEADS.contains(it));
    is_arrow || core.eq_ignore_ascii_case("exit") || core == "出口"
}

/// With spaces in place of the marks of an exit at either end, and the end that had them.
fn without_exit(text: &str) -> (String, Option<Direction>) {
    // In a shape grid, `<>` is a wide piece.
    let is_shapes =
        cells::symbols(text).all(|it| "12<>^v./\"'[]".contains(it)) && text.contains('<');
    let (mut row, is_mark) = (text.trim_end(), |token: &&str| !is_shapes && is_exit_mark(token));
    let is_head = |it| !is_shapes && ARROWHEADS.contains(it);
    while let Some(mark) = row.split_whitespace().next_back().filter(is_mark) {
        row = row[..row.len() - mark.len()].trim_end();
    }
    let right =
        if row.contains('<') && row.ends_with('>') { row } else { row.trim_end_matches(is_head) };
    row = right.trim_start();
    while let Some(mark) = row.split_whitespace().next().filter(is_mark) {
        row = row[mark.len()..].trim_start();
    }
    row = if row.contains('>') { row } else { row.trim_start_matches(is_head) };
    match (row.len() < right.trim_start().len(), right.len() < text.trim_end().len()) {
        (true, _) => {
            (" ".repeat(right.chars().count() - row.chars().count()) + row, Some(Direction::Left))
        }
        (_, true) => (right.to_owned(), Some(Direction::Right)),
        _ => (text.to_owned(), None),
    }
}

/// Whether `token` reads as a word of a language, and not as the labels of some cells.
pub fn is_word(token: &str) -> bool {
    const LONGEST: usize = 15;
    let letters: Vec<_> = token.trim_matches(|it: char| !it.is_alphanumeric()).chars().collect();
    let is_han = |it: &&char| ('\u{3400}'..='\u{9fff}').contains(*it);
    let han = letters.iter().filter(is_han);
    if han.clone().next().is_some() {
        return letters.len() > 1
            && 2 * han.filter(|it| !chinese::is_usual(**it)).count() >= letters.len();
    }
    // Rush Hour rows are full of `o` and `x`.
    (3..=LONGEST).contains(&letters.len())
        && letters[0].is_alphabetic()
        && letters[1..].iter().all(|it| it.is_lowercase() || "_-'".contains(*it))
        && letters[1..].iter().any(|it| !"ox_-".contains(*it) && *it != letters[0])
        && !token.contains("..")
}

/// Whether the text is a heading or a sentence, and neither holds a board nor is a damaged row.
pub fn is_prose(text: &str) -> bool {
    const BOARD_SYMBOLS: usize = 16;
    const BOARD_CELLS: usize = 8;
    let tokens: Vec<_> = cells::tokens(text).collect();
    let is_board = |token: &&str| {
        let is_code = token.len() == 9 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_code || (token.chars().count() >= BOARD_SYMBOLS && !is_word(token))
    };
    let cells = tokens.iter().filter(|token| is_number(token) || is_one_symbol(token)).count();
    let lists_rows = text.matches('/').count() > 1
        || (tokens.len() > 3 && tokens.iter().all(|token| token.len() == tokens[0].len()));
    if lists_rows || tokens.iter().any(is_board) || cells >= BOARD_CELLS.max(tokens.len() / 2) {
        return false;
    }
    let is_heading = |word: &str| {
        is_word(word)
            && !word.starts_with(char::is_lowercase)
            && word != "None"
            && !word.trim_end_matches('.').contains(['.', '#', '-'])
    };
    match tokens[..] {
        [first, ..] if is_heading(first) => true,
        [] | [_] => false,
        [word, number] if is_number(number.trim_matches(['#', ':', '.'])) => {
            word.len() > 2 && word.chars().all(char::is_alphabetic)
        }
        _ => 2 * cells <= tokens.len() && tokens.iter().any(|token| is_word(token)),
    }
}
