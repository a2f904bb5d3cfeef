//! Takes off the quote marks, typography and array syntax that may surround any board.

use super::tokens::{is_spacing, tokens};

pub const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// How many `>` a line of a reply starts with, and the bytes up to the last of them.
pub fn quote_marks(line: &str) -> (usize, usize) {
    let start = line.bytes().take_while(|byte| matches!(byte, b'>' | b' ' | b'\t'));
    let marks = (1..).zip(start).filter(|&(_, byte)| byte == b'>');
    marks.fold((0, 0), |(depth, _), (end, _)| (depth + 1, end))
}

/// Whether a trimmed line opens or closes a Markdown code block.
pub fn is_fence(line: &str) -> bool {
    line.starts_with("~~~") && !line.starts_with("~~~~")
        || line.starts_with("```") && line.matches("```").count() == 1
}

/// The ASCII for a full-width or typographic character, and nothing for an invisible one.
pub fn to_ascii(symbol: char) -> Option<char> {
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

/// The cells of an array with `/` between its rows: `array([[1., 2.], [3., 0.]], dtype=float32)`
/// gives `1, 2 / 3, 0`. A bracket becomes a space, so columns keep their places.
pub fn without_brackets(text: &str) -> String {
    let text = without_call(text);
    // Brackets side by side hold a row each, or a cell each.
    let groups = text.split(OPENERS).filter_map(|part| Some(part.split_once(CLOSERS)?.0));
    let is_cell = |group: &str| tokens(group).nth(1).is_none() && group.trim().len() <= 2;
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
    let has_floats =
        text.contains(".0") || text.contains("e+") || (text.contains('.') && text.contains('['));
    has_floats.then(|| as_integers(&bare)).flatten().unwrap_or(bare)
}

/// Without the function's name and the keyword arguments in `array([...], dtype=int8)`.
fn without_call(mut text: &str) -> &str {
    if let Some(end) = text.rfind(']').filter(|&end| text[end..].contains('=')) {
        text = &text[..=end];
    }
    let Some((name, _)) = text.split_once(OPENERS) else { return text };
    let is_name = name.trim_start().chars().all(|it| it.is_alphabetic() || "._!".contains(it));
    if is_name && name.matches(char::is_lowercase).count() > 2 { &text[name.len()..] } else { text }
}

/// `None` unless every cell is a whole number that is printed as a float: `4.`, `4.0`, `4.0e+00`.
pub fn as_integers(text: &str) -> Option<String> {
    let is_separator = |symbol| is_spacing(symbol) || symbol == '/';
    let integer = |part: &str| match part.trim_end_matches(is_separator) {
        "" => Some(part.to_owned()),
        cell => {
            let value = cell.parse::<f64>().ok().filter(|it| it.fract() == 0.0)?;
            cell.contains(['.', '+']).then(|| format!("{value}{}", &part[cell.len()..]))
        }
    };
    tokens(text).nth(1).and_then(|_| text.split_inclusive(is_separator).map(integer).collect())
}
