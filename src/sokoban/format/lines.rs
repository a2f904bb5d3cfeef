//! Tells boards from the text around them, a line at a time.

use std::ops::Range;

use super::run_length;
use super::xsb::{self, is_board_character};

/// A line without its trailing blanks.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Where it starts, and where the next line does, in bytes.
    pub start: usize,
    pub end: usize,
    /// Whether it is part of a `Comment:` block, in which nothing has a meaning.
    pub in_comment: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.in_comment
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut end, mut comment_end) = (0, 0);
    text.split_inclusive('\n').map(move |whole| {
        let start = end;
        end += whole.len();
        let line = xsb::trim(whole);
        if start >= comment_end && opens_comment(line) {
            comment_end = comment_length(&text[end..]).map_or(0, |length| end + length);
        }
        Line { text: line, start, end, in_comment: start < comment_end }
    })
}

/// What follows `prefix`, in any case and after any indentation.
pub fn after_prefix<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = line.trim_start().split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The value on a `key: value` line.
pub fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    Some(after_prefix(line, key)?.trim_start().strip_prefix(':')?.trim())
}

pub fn opens_comment(line: &str) -> bool {
    value_of(line, "comment").is_some()
}

pub fn closes_comment(line: &str) -> bool {
    ["comment-end", "comment_end"].iter().any(|end| after_prefix(line, end).is_some())
}

/// The bytes up to the end of the block, unless another starts first.
fn comment_length(rest: &str) -> Option<usize> {
    let mut length = 0;
    for line in rest.split_inclusive('\n').take_while(|line| !opens_comment(xsb::trim(line))) {
        length += line.len();
        if closes_comment(line) {
            return Some(length);
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Row,
    /// Walled at both ends and holding a player or box, but with a fault in it.
    Damaged,
    /// Part of a board only if there are rows above and below: `# x #`, `-` or `* * *`.
    Between,
    Text,
}

fn kind(line: &str) -> Kind {
    if line.is_empty() {
        return Kind::Text;
    }
    if line.chars().all(is_board_character) && run_length::check(line.char_indices()).is_ok() {
        return if line.contains('#') { Kind::Row } else { Kind::Between };
    }
    let is_floor = |symbol| matches!(symbol, ' ' | '-' | '_' | '\u{a0}' | '\t');
    let walled = line.trim_start_matches(|c: char| is_floor(c) || c.is_ascii_digit());
    let walled = walled.trim_end_matches(|c| is_floor(c) || c == '|');
    match walled.starts_with('#') && walled.ends_with('#') {
        true if line.contains(['@', '$']) => Kind::Damaged,
        true => Kind::Between,
        false => Kind::Text,
    }
}

/// Whether the line has a player, box or goal, as a ruler or a banner has not.
fn has_pieces(line: &str) -> bool {
    let has_letters =
        || line.contains(['p', 'P', 'b', 'B']) && line.chars().all(is_board_character);
    line.contains(['@', '+', '$', '*', '.']) || has_letters()
}

/// A run of rows that holds a player, box or goal.
pub struct Board {
    pub first_line: usize,
    pub bytes: Range<usize>,
}

pub fn boards(text: &str) -> impl Iterator<Item = Board> {
    let mut lines = (1..).zip(lines(text)).map(|(number, line)| {
        (number, line, if line.in_comment { Kind::Text } else { kind(line.text) })
    });
    std::iter::from_fn(move || {
        loop {
            let (first_line, first, _) =
                lines.find(|(.., kind)| matches!(kind, Kind::Row | Kind::Damaged))?;
            let mut board = Board { first_line, bytes: first.start..first.end };
            let mut seen_pieces = has_pieces(first.text);
            let mut is_level = seen_pieces;
            for (_, line, kind) in lines.by_ref().take_while(|(.., kind)| *kind != Kind::Text) {
                seen_pieces = seen_pieces || has_pieces(line.text);
                if kind != Kind::Between {
                    (board.bytes.end, is_level) = (line.end, seen_pieces);
                }
            }
            if is_level {
                return Some(board);
            }
        }
    })
}
