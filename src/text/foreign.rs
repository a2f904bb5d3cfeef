//! Recognises files that a reader cannot use, so that each gets one refusal that names it.

use crate::language::{Message, ToMessage, message};

/// A reader asks only about a text that does not start with a valid puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreign {
    Binary,
    Pddl,
    PieceList,
    Sokoban,
    SlidingBlocks,
}

impl ToMessage for Foreign {
    fn to_message(&self) -> Message {
        match self {
            Self::Binary => message!("file-binary"),
            Self::Pddl => message!("file-pddl"),
            Self::PieceList => message!("file-piece-list"),
            Self::Sokoban => message!("file-sokoban"),
            Self::SlidingBlocks => message!("file-sliding-blocks"),
        }
    }
}

impl Foreign {
    /// How much of the start of a text is enough to judge it by.
    pub const HEAD_BYTES: usize = 16 << 10;

    pub fn of(head: &str) -> Option<Self> {
        let head = &head[..head.floor_char_boundary(Self::HEAD_BYTES)].to_lowercase();
        let has_line = |test: fn(&str) -> bool| head.lines().map(str::trim).any(test);
        Some(if head.starts_with("%pdf-") || head.contains("<svg") || has_line(is_binary) {
            Self::Binary
        } else if has_line(|line| line.starts_with("(define") || line.starts_with("(:init")) {
            Self::Pddl
        } else if head.contains("<sokobanlevels") || has_line(is_sokoban_row) {
            Self::Sokoban
        } else if is_piece_list(head) {
            Self::PieceList
        } else {
            return has_line(|line| line == "goal:").then_some(Self::SlidingBlocks);
        })
    }
}

/// Some old text files are padded with NULs, and a title may hold a terminal's escape codes.
fn is_binary(line: &str) -> bool {
    let line = line.trim_end_matches('\0');
    let controls = line.matches(|it: char| it.is_control() && !it.is_whitespace());
    line.contains(['\0', char::REPLACEMENT_CHARACTER]) && controls.count() > 2
}

fn is_sokoban_row(line: &str) -> bool {
    let is_xsb = line.chars().all(|it| it.is_ascii_digit() || "#@+$*.-_|() ".contains(it));
    is_xsb && line.contains('#') && line.contains('$')
}

/// JSON, YAML or code with keys such as `"shape":` and `row=`, or records such as `A,H,2,1,2`.
fn is_piece_list(head: &str) -> bool {
    const KEYS: &str = "shape position pos x y row col column length orientation direction \
        walls boxes player";
    let is_in_word = |it: char| it.is_alphabetic();
    let is_key = |key: &&str| {
        head.match_indices(*key).any(|(at, _)| {
            let after = head[at + key.len()..].trim_start_matches(['"', '\'', ' ']);
            after.starts_with([':', '=']) && !head[..at].ends_with(is_in_word)
        })
    };
    let is_record = |record: &&str| {
        let mut words = record.split(|it| !is_in_word(it));
        words.any(|word| ["h", "v", "horizontal", "vertical"].contains(&word))
            && record.matches(char::is_numeric).count() > 1
    };
    KEYS.split(' ').filter(is_key).count() > 1
        || head.split(['\n', ']', ')', '}']).filter(is_record).count() > 2
}
