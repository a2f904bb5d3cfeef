//! Takes off what people and programs put round a board, and tells prose from rows.
//!
//! ```text
//! > 3. [[1, 2, 3], [4, 0, 5]]  // easy          1, 2, 3/4, 0, 5
//! │ X X . . E . │ =>                            | X X . . E . |
//! ```

use super::cells::{self, is_number, is_one_symbol};
use super::chinese;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// Without the marks of a quoted reply. Files that were joined have byte order marks in the middle.
pub fn unquoted(mut line: &str) -> &str {
    line = line.trim_start_matches('\u{feff}');
    while let Some(rest) = line.trim_start().strip_prefix('>') {
        line = rest;
    }
    line
}

/// The cells of a line and what parts them, with `/` between any rows. Indentation is kept.
pub fn unwrap(line: &str) -> String {
    // Most lines are bare rows, and a run on one board of a file reads them all.
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".#".contains(&byte)) {
        return without_exit(line).to_owned();
    }
    let text: String = line.chars().filter_map(plain).collect();
    let text = text.replace('…', "...").replace("\\n", "/");
    let text = without_exit(without_comment(without_numbering(&text)));
    without_brackets(without_call(text)).replace(['"', '\'', '`'], " ")
}

/// The ASCII for a full-width or typographic character, and nothing for an invisible one.
fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' | '\u{1a}' => return None,
        '！'..='～' => char::from_u32(symbol as u32 - ('！' as u32 - '!' as u32))?,
        '│' | '┃' | '║' | '¦' => '|',
        '“' | '”' | '‘' | '’' | '「' | '」' => '"',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '。' => '.',
        '–' | '−' => '-',
        _ => symbol,
    })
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

/// Without an arrow or a word beside the exit, or what joins strings in a program.
fn without_exit(mut text: &str) -> &str {
    const MARKS: [&str; 9] = ["exit", "=>", "->", "-->", "==>", ">", "→", "+", "\\"];
    loop {
        let last = cells::tokens(text).next_back().unwrap_or_default();
        let is_mark = MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(last));
        match text.trim_end().strip_suffix(last) {
            // In a shape grid, `>` closes a wide piece.
            Some(before) if is_mark && !(last == ">" && before.contains('<')) => text = before,
            _ => return text,
        }
    }
}

/// Without the name in `array([...])` or `vec![...]`.
fn without_call(text: &str) -> &str {
    let is_name = |name: &str| {
        name.len() > 2 && name.chars().all(|it| it.is_ascii_lowercase() || "._!".contains(it))
    };
    match text.find(OPENERS) {
        Some(at) if is_name(text[..at].trim_start()) => &text[at..],
        _ => text,
    }
}

fn without_brackets(text: &str) -> String {
    // In a letter string, `[` is a piece.
    let is_letters = |it: char| it.is_ascii_uppercase() || "@./[".contains(it);
    if text.trim().len() > 3 && text.trim().chars().all(is_letters) {
        return text.to_owned();
    }
    // Brackets side by side hold a row each, or a cell each.
    let groups = text.split(OPENERS).filter_map(|part| Some(part.split_once(CLOSERS)?.0));
    let is_cell = |group: &str| cells::tokens(group).nth(1).is_none() && group.trim().len() <= 2;
    let between = if groups.clone().all(is_cell) { ',' } else { '/' };
    let (mut bare, mut is_closed) = (String::with_capacity(text.len()), false);
    for symbol in text.chars() {
        let (opens, closes) = (OPENERS.contains(&symbol), CLOSERS.contains(&symbol));
        bare.push(match symbol {
            _ if opens && is_closed => between,
            ',' if is_closed => ' ',
            _ if opens || closes => ' ',
            _ => symbol,
        });
        is_closed = closes || (is_closed && (symbol == ',' || symbol.is_whitespace()));
    }
    bare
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

/// Whether a key or a label says that a goal follows.
pub fn names_goal(text: &str) -> bool {
    const ENDS: [&str; 5] = ["final", "end", "finish", "solved", "desired"];
    const NOUNS: [&str; 5] = ["", "state", "board", "position", "configuration"];
    let text = text.to_lowercase();
    let words = || text.split(|it: char| !it.is_alphabetic());
    let joined: String = words().collect();
    words().any(|word| word.starts_with("goal") || word.starts_with("target"))
        || ENDS.iter().any(|end| joined.strip_prefix(end).is_some_and(|noun| NOUNS.contains(&noun)))
        || text.contains("目标")
        || text.contains("目標")
}
