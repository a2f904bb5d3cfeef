//! What one line of a file is, as far as that can be told without its neighbours.

use super::cells::{self, is_number};
use super::error::Cause;
use super::grid::Row;
use super::labels;
use super::wrapping::{self, is_prose, is_word};
use crate::grid::Direction;
use crate::klotski::layout::Rules;
use crate::text::wrapping::is_fence;

/// The longest line of a board. Every board within the size limit fits.
const MAX_LINE_BYTES: usize = 1 << 14;

pub enum Item {
    /// A blank line, or the fence of a Markdown block.
    Gap,
    /// A comment that cannot be a row. If it is only a label such as `// goal`, it has that key.
    Comment(Option<Key>),
    /// A `Solution:` key, with the rest of its line.
    Solution(String),
    Key(Key),
    Line(Line),
}

pub enum Key {
    Title(String),
    Name(String),
    Rule(Rules),
    /// The start of a goal grid, with the rest of its line.
    Goal(Option<Line>),
    /// The start of a board, under any other label.
    Start {
        label: Option<String>,
        rest: Option<Line>,
    },
    Ignored,
    Faulty(Cause),
}

#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub written: String,
    pub unwrapped: String,
    pub kind: LineKind,
    /// The end of the line at which an arrow or a word marked an exit.
    pub exit: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// A row, or a whole board.
    Row,
    /// `####`, `------` or `#12`: a row if it fits the grid, and otherwise a border or a comment.
    Edge,
    /// A heading or a sentence.
    Prose,
    Comment,
}

impl Line {
    pub fn new(number: usize, written: &str) -> Self {
        let (unwrapped, exit) = wrapping::unwrap(written);
        Self { number, written: written.to_owned(), kind: kind(&unwrapped), unwrapped, exit }
    }

    pub fn row(&self) -> Row<'_> {
        Row { line: self.number, text: &self.unwrapped }
    }

    pub fn width(&self) -> usize {
        cells::count(&self.unwrapped)
    }

    /// Whether it has nothing but the mark of an exit.
    pub fn is_arrow(&self) -> bool {
        self.exit.is_some() && self.width() == 0
    }

    /// The numbers of a line such as `3`, `6 6` or `4x5`.
    pub fn sizes(&self) -> Option<Vec<usize>> {
        let numbers = cells::tokens(&self.unwrapped).flat_map(|token| token.split(['x', 'X', '×']));
        let numbers: Vec<_> = numbers.filter(|number| !number.is_empty()).take(3).collect();
        let is_size = |number: &&str| is_number(number) && number.len() <= 2;
        (matches!(numbers.len(), 1 | 2) && numbers.iter().all(is_size))
            .then(|| numbers.iter().filter_map(|number| number.parse().ok()).collect())
    }
}

impl Item {
    pub fn of(number: usize, line: &str) -> Self {
        let text = wrapping::unquoted(line);
        let trimmed = text.trim();
        if trimmed.is_empty() || is_fence(trimmed) {
            Self::Gap
        } else if [";", "//", "%", "<!--", "/*"].iter().any(|mark| trimmed.starts_with(mark)) {
            Self::Comment(label(trimmed))
        } else if let Some(item) = keyed(number, trimmed) {
            item
        } else if text.len() <= MAX_LINE_BYTES {
            Self::Line(Line::new(number, text))
        } else if trimmed.starts_with("# ") {
            Self::Comment(None)
        } else {
            Self::Key(Key::Faulty(Cause::TooLarge))
        }
    }
}

fn kind(text: &str) -> LineKind {
    let text = text.trim();
    if !text.contains(|it: char| it.is_alphanumeric() || ".@<>^".contains(it)) {
        return LineKind::Edge;
    }
    let Some(rest) = text.strip_prefix('#') else {
        let is_numbering = text.strip_suffix(['.', ':']).is_some_and(is_number);
        return match text {
            _ if is_numbering => LineKind::Edge,
            _ if is_prose(text) || text.contains("://") => LineKind::Prose,
            _ => LineKind::Row,
        };
    };
    let is_cell = |it: char| it.is_alphanumeric() || ".#-/".contains(it);
    // A one-line board that has been commented out is one symbol too long.
    let is_one_too_long = !text.contains('/') && [21, 37].contains(&cells::count(text));
    let is_joined = text.contains('/') && !cells::tokens(text).any(is_word);
    if is_one_too_long || !cells::symbols(text).all(is_cell) || !cells::is_evenly_spaced(text) {
        LineKind::Comment
    } else if rest.contains('.') || rest.ends_with('#') || is_joined {
        LineKind::Row
    } else if is_word(rest) {
        LineKind::Comment
    } else {
        LineKind::Edge
    }
}

/// The key that a line is, if it is a bare label for the goal or the start.
fn label(text: &str) -> Option<Key> {
    let start = || labels::is_start(text).then_some(Key::Start { label: None, rest: None });
    labels::is_goal(text).then_some(Key::Goal(None)).or_else(start)
}

/// A line such as `Title: text`, `board = [...]` or `Goal state`.
fn keyed(number: usize, text: &str) -> Option<Item> {
    const LONGEST_KEY: usize = 80;
    let (name, value, is_marked) = match text.split_once([':', '：', '=']) {
        Some((name, value)) => (name, value.trim(), true),
        None => (text, "", false),
    };
    let is_assignment = text[name.len()..].starts_with('=');
    // Markdown, JSON and CSV put these round a key.
    let label = name.trim_matches(|it: char| it.is_whitespace() || "#*_-\"'{,".contains(it));
    let value = if name.starts_with("**") { value.trim_start_matches(['*', ' ']) } else { value };
    let is_comment = text.starts_with('#') && !value.is_empty();
    let is_other_mark = value.starts_with("//") || (is_assignment && value.starts_with(['>', '=']));
    if is_comment
        || is_other_mark
        || name.len() > LONGEST_KEY
        || name.contains('[')
        || !label.starts_with(char::is_alphabetic)
    {
        return None;
    }

    let lower = label.to_lowercase();
    let words = label.split_whitespace().count();
    let rest = || {
        (value.len() <= MAX_LINE_BYTES)
            .then(|| Line::new(number, value))
            .filter(|it| it.width() > 0)
    };
    if !is_marked {
        let first = lower.split(' ').next()?;
        let is_known = words <= 2 && ["goal", "target", "start", "initial"].contains(&first);
        // Short rows of pieces are the usual case, and are not looked up.
        let may_be_label = is_known || first.len() > 4 || label.split(' ').any(is_word);
        let is_plain = lower.chars().all(|it| it.is_alphabetic() || it == ' ');
        let key =
            (may_be_label && is_plain).then(|| self::label(if is_known { first } else { &lower }));
        return key?.map(Item::Key);
    }
    let is_goal = || {
        labels::is_goal_key(label) && (words <= 2 || cells::tokens(value).all(|it| !is_word(it)))
    };
    let excerpt = |text: &str| text.chars().take(24).collect();
    Some(Item::Key(match lower.as_str() {
        "short" => return None,
        "solution" => return Some(Item::Solution(value.to_owned())),
        "title" => Key::Title(value.to_owned()),
        "name" => Key::Name(value.to_owned()),
        "rule" => rules(value).map_or(Key::Faulty(Cause::UnknownRule(excerpt(value))), Key::Rule),
        "author" | "comment" | "date" | "note" | "source" | "difficulty" | "size" | "moves"
        | "steps" | "optimal" | "from" | "to" | "subject" => Key::Ignored,
        _ if value.len() > MAX_LINE_BYTES => Key::Faulty(Cause::TooLarge),
        _ if is_goal() => Key::Goal(rest()),
        _ => {
            let rest = rest();
            let is_remark = rest
                .as_ref()
                .is_some_and(|rest| rest.kind != LineKind::Row || rest.sizes().is_some());
            // Passing over a misspelt `Rule` or `Goal` would answer another puzzle than was meant.
            let is_near = |key| strsim::damerau_levenshtein(&lower, key) <= 1;
            let is_board = is_assignment || labels::is_start(&lower) || labels::is_noun(&lower);
            let is_short =
                rest.as_ref().is_some_and(|rest| rest.width() < 9 || is_word(&rest.unwrapped));
            if is_near("rule")
                || is_near("goal")
                || is_near("title")
                || (words == 1 && !is_board && (is_remark || is_short))
            {
                Key::Faulty(Cause::UnknownKey(excerpt(label)))
            } else if is_remark {
                return None;
            } else {
                let is_title = !is_board && words <= 4;
                Key::Start { label: is_title.then(|| label.to_owned()), rest }
            }
        }
    }))
}

fn rules(names: &str) -> Option<Rules> {
    cells::tokens(names).try_fold(Rules::default(), |rules, name| {
        match name.to_ascii_lowercase().as_str() {
            "rush-hour" => Some(Rules { rush_hour: true, ..rules }),
            "by-shape" => Some(Rules { by_shape: true, ..rules }),
            _ => None,
        }
    })
}
