//! Takes off what mail, forums and source code put around a row.
//!
//! ```text
//! > > #####        level = ["#####",        "#####\n#@$.#\n#####"        [code]#####
//! > > #@$.#                 "#@$.#",                                     #@$.#
//! > > #####                 "#####"]        ['#', '@', '$', '.', '#']    #####[/code]
//! ```

use super::keys::{behind_comment_mark, is_keyed_note, is_remark};
use super::legend::Legend;
use super::rows::{self, Kind, WALL};
use crate::text::tokens::{is_cell, tokens};
use crate::text::wrapping::{OPENERS, as_integers, is_fence, without_brackets};

const QUOTES: [char; 4] = ['"', '\'', '`', '“'];
const OPENING_TAGS: [&str; 3] = ["[code]", "<pre>", "<code>"];
const ROW_ENDINGS: [&str; 4] = ["[/", "</", "<br", "\\n"];

/// What stood inside some wrapping. With no text, it ends a board.
#[derive(Clone, Default)]
pub struct Unwrapped {
    pub text: String,
    /// How many characters come before it on its line, if it stands there in one piece.
    pub margin: Option<usize>,
    pub is_string: bool,
}

/// The rows inside a line. There are none if it is a row as it stands, or ordinary text.
pub fn unwrap(line: &str, legends: &[Legend]) -> Vec<Unwrapped> {
    if line.trim_start().starts_with(char::is_numeric)
        && let Some(text) = as_integers(line)
    {
        return vec![Unwrapped { text, margin: None, is_string: false }];
    }
    let may_wrap = |c| QUOTES.contains(&c) || matches!(c, '[' | '{' | '<' | '\\');
    if !line.contains(may_wrap) || rows::kind(line, WALL, legends) != Kind::Text {
        return Vec::new();
    }
    let is_commented_out = behind_comment_mark(line).is_some() && !line.trim().starts_with(WALL);
    if is_commented_out || is_remark(line) || is_keyed_note(line) {
        return Vec::new();
    }
    let literals = literals(line);
    let is_cell = |literal: &Literal| literal.text.chars().count() == 1;
    let rows = match rows_of_array(line) {
        Some(rows) => rows,
        None if literals.iter().all(is_cell) => {
            literals.split_inclusive(Literal::ends_list).map(row_of_cells).collect()
        }
        None => literals.iter().flat_map(rows_of_string).collect(),
    };
    let is_row = |row: &Unwrapped| row.text.len() > 1 && rows::is_row_like(&row.text, legends);
    if rows.iter().any(is_row) { rows } else { between_tags(line, legends).into_iter().collect() }
}

/// Whether the line only opens or closes a block: a fence, a tag, `level = [` or `];`.
pub fn is_markup(line: &str) -> bool {
    let line = line.trim();
    if line.is_empty() || line.starts_with(';') || is_remark(line) {
        return false;
    }
    let is_tag = |tag: &str| {
        let name = line.strip_prefix(['[', '<']).unwrap_or_default().trim_start_matches('/');
        name.to_ascii_lowercase().starts_with(tag) && line.ends_with([']', '>'])
    };
    let is_punctuation = line.chars().all(|c| "[]{}(),;\"'`\\".contains(c));
    let opening = line.trim_end_matches(['\\', '"', '\'', '`', '#', 'r', ' ']);
    let opens = line.ends_with(['[', '{', '(']) || (opening.ends_with('=') && line.contains(' '));
    let is_ruler = opening.ends_with("==");
    !is_ruler && (is_fence(line) || is_punctuation || opens || is_tag("code") || is_tag("pre"))
}

/// A quoted string of a program.
struct Literal<'a> {
    text: &'a str,
    margin: usize,
    /// The code between it and the next.
    after: &'a str,
}

impl Literal<'_> {
    fn ends_list(&self) -> bool {
        self.after.contains([']', '}'])
    }
}

fn literals(line: &str) -> Vec<Literal<'_>> {
    let (mut literals, mut rest, mut margin) = (Vec::new(), line, 0);
    while let Some((code, quoted)) = rest.split_once(QUOTES) {
        let closing = rest[code.len()..].chars().next().filter(|&it| it != '“').unwrap_or('”');
        let Some((text, later)) = quoted.split_once(closing) else { break };
        margin += code.chars().count() + 1;
        literals.push(Literal { text, margin, after: later.split(QUOTES).next().unwrap_or("") });
        margin += text.chars().count() + 1;
        rest = later;
    }
    literals
}

/// The rows of `[[0, 1, 0], [0, 5, 0]]`, or of one line of such an array, in which nothing is quoted.
fn rows_of_array(line: &str) -> Option<Vec<Unwrapped>> {
    let start = line.find('[').or_else(|| line.find(OPENERS))?;
    let array = &line[start..=line.rfind([']', '}']).filter(|&end| end > start)?];
    let array = array.trim_end_matches('}').trim_start_matches("[][]");
    let row =
        |text: &str| Unwrapped { text: text.trim().to_owned(), margin: None, is_string: true };
    let mut rows = Vec::new();
    for board in array.split_inclusive("]]").filter(|_| !array.contains(QUOTES)) {
        let cells = without_brackets(board.trim_start_matches([',', ' ']));
        rows.extend(cells.split('/').map(row).filter(|row| !row.text.is_empty()));
        rows.extend(board.ends_with("]]").then(Unwrapped::default));
    }
    let is_row = |row: &Unwrapped| tokens(&row.text).all(is_cell) && tokens(&row.text).count() != 1;
    (!rows.is_empty() && rows.iter().all(is_row)).then_some(rows)
}

fn row_of_cells(cells: &[Literal]) -> Unwrapped {
    Unwrapped { text: cells.iter().map(|cell| cell.text).collect(), margin: None, is_string: true }
}

fn rows_of_string(literal: &Literal) -> Vec<Unwrapped> {
    let mut margin = literal.margin;
    let row = |text: &str| {
        let start = margin;
        margin += text.chars().count();
        let text = text.trim_end_matches("\\n").trim_end_matches("\\r").to_owned();
        Unwrapped { text, margin: Some(start), is_string: true }
    };
    let mut rows: Vec<_> = literal.text.split_inclusive("\\n").map(row).collect();
    let is_whole_board = rows.len() > 1 || literal.text.trim_end_matches('|').contains('|');
    if literal.ends_list() || (is_whole_board && literal.after.contains([',', ';'])) {
        rows.push(Unwrapped::default());
    }
    rows
}

/// A row that shares its line with the start or the end of a block, or with a written line break.
fn between_tags(line: &str, legends: &[Legend]) -> Option<Unwrapped> {
    let (first_wall, last_wall) = (line.find(WALL)?, line.rfind(WALL)?);
    let (before, after) = (line[..first_wall].to_ascii_lowercase(), &line[last_wall + 1..]);
    let tags = OPENING_TAGS.iter().filter_map(|tag| Some(before.rfind(tag)? + tag.len()));
    let start = tags.chain(before.rfind(['"', '\'', '`']).map(|at| at + 1)).max().unwrap_or(0);
    let is_ended = after.starts_with(['"', '\'', '`', '\\'])
        || ROW_ENDINGS.iter().any(|ending| after.trim_start().starts_with(ending));
    let text = &line[start..if is_ended { last_wall + 1 } else { line.len() }];
    (first_wall < last_wall && rows::kind(text, WALL, legends) == Kind::Row).then(|| Unwrapped {
        text: text.to_owned(),
        margin: Some(line[..start].chars().count()),
        is_string: false,
    })
}
