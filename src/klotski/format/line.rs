//! What one line of a file is, as far as that can be told without its neighbours.

use super::cells::{self, is_number, is_one_symbol};
use super::error::Cause;
use super::grid::Row;
use super::wrapping::{self, is_prose, is_word, names_goal};
use crate::klotski::layout::Rules;

/// No board within the limits takes so long a line.
const MOST_BYTES: usize = 1 << 14;

pub enum Item {
    /// A blank line, or the fence of a Markdown block.
    Gap,
    /// A comment that can be nothing else.
    Nothing,
    Key(Key),
    Line(Line),
}

pub enum Key {
    Title(String),
    Name(String),
    Rule(Rules),
    /// With what follows it on the line.
    Goal(Option<Line>),
    /// The same, for a board under any other label.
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
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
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
        let unwrapped = wrapping::unwrap(written);
        Self { number, written: written.to_owned(), role: role(&unwrapped), unwrapped }
    }

    pub fn row(&self) -> Row<'_> {
        Row { line: self.number, text: &self.unwrapped }
    }

    pub fn width(&self) -> usize {
        cells::count(&self.unwrapped)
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
        let is_fence = trimmed.starts_with("~~~") && !trimmed.starts_with("~~~~")
            || trimmed.starts_with("```") && trimmed.matches("```").count() == 1;
        if trimmed.is_empty() || is_fence {
            Self::Gap
        } else if [";", "//", "%", "<!--", "/*"].iter().any(|mark| trimmed.starts_with(mark)) {
            Self::Nothing
        } else if let Some(key) = key(number, trimmed) {
            Self::Key(key)
        } else if text.len() <= MOST_BYTES {
            Self::Line(Line::new(number, text))
        } else if trimmed.starts_with("# ") {
            Self::Nothing
        } else {
            Self::Key(Key::Faulty(Cause::TooLarge))
        }
    }
}

fn role(text: &str) -> Role {
    let text = text.trim();
    if !text.contains(|it: char| it.is_alphanumeric() || ".@<>^".contains(it)) {
        return Role::Edge;
    }
    let Some(rest) = text.strip_prefix('#') else {
        let is_numbering = text.strip_suffix(['.', ':']).is_some_and(is_number);
        return match text {
            _ if is_numbering => Role::Edge,
            _ if is_prose(text) || text.contains("://") => Role::Prose,
            _ => Role::Row,
        };
    };
    let is_cell = |it: char| it.is_alphanumeric() || ".#-/".contains(it);
    let is_even = cells::tokens(text).nth(1).is_none() || cells::tokens(text).all(is_one_symbol);
    // A one-line board that has been commented out is one symbol too long.
    let is_one_too_long = !text.contains('/') && [21, 37].contains(&cells::count(text));
    let is_joined = text.contains('/') && !cells::tokens(text).any(is_word);
    if is_one_too_long || !cells::symbols(text).all(is_cell) || !is_even {
        Role::Comment
    } else if rest.contains('.') || rest.ends_with('#') || is_joined {
        Role::Row
    } else if is_word(rest) {
        Role::Comment
    } else {
        Role::Edge
    }
}

fn key(number: usize, text: &str) -> Option<Key> {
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
        || !label.starts_with(char::is_alphabetic)
    {
        return None;
    }

    let lower = label.to_lowercase();
    let words = label.split_whitespace().count();
    let rest = || {
        (value.len() <= MOST_BYTES).then(|| Line::new(number, value)).filter(|it| it.width() > 0)
    };
    if !is_marked {
        let first = lower.split_whitespace().next().unwrap_or_default();
        let is_plain = words <= 2 && lower.chars().all(|it| it.is_alphabetic() || it == ' ');
        return match first {
            "goal" | "target" | "目标" if is_plain => Some(Key::Goal(None)),
            "start" | "initial" if is_plain => Some(Key::Start { label: None, rest: None }),
            _ => None,
        };
    }
    let is_goal =
        || names_goal(label) && (words <= 2 || cells::tokens(value).all(|it| !is_word(it)));
    let excerpt = |text: &str| text.chars().take(24).collect();
    Some(match lower.as_str() {
        "short" => return None,
        "title" => Key::Title(value.to_owned()),
        "name" => Key::Name(value.to_owned()),
        "rule" => rules(value).map_or(Key::Faulty(Cause::UnknownRule(excerpt(value))), Key::Rule),
        "author" | "comment" | "date" | "note" | "source" | "difficulty" | "size" | "moves"
        | "steps" | "solution" | "optimal" | "from" | "to" | "subject" => Key::Ignored,
        _ if value.len() > MOST_BYTES => Key::Faulty(Cause::TooLarge),
        _ if is_goal() => Key::Goal(rest()),
        _ => {
            let rest = rest();
            let is_remark =
                rest.as_ref().is_some_and(|rest| rest.role != Role::Row || rest.sizes().is_some());
            // Passing over a misspelt `Rule` or `Goal` would answer another puzzle than was meant.
            let is_near = |key| strsim::damerau_levenshtein(&lower, key) <= 1;
            let is_board = is_assignment || names_start(&lower);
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
    })
}

fn names_start(key: &str) -> bool {
    const WORDS: [&str; 10] = [
        "start", "initial", "board", "grid", "layout", "state", "tiles", "input", "puzzle", "level",
    ];
    key.split([' ', '_']).all(|word| WORDS.contains(&word)) || key.starts_with("初始")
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
