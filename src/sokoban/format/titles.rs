//! Splits the text between two boards into the notes of each, and finds the title in it.
//!
//! Files put a title above its board, below it, or behind a `Title:` key, and seldom say which.
//! What decides is how the text falls into paragraphs, and which board each touches.

use std::ops::Range;

use super::keys::{after_prefix, behind_comment_mark, is_keyed_note, is_remark, key_of, value_of};
use super::lines::Line;
use super::stored;
use super::wrapping::is_markup;

/// The text between two boards, or before the first, or after the last.
#[derive(Default)]
pub struct Gap {
    /// What belongs to the board above, or to the collection.
    pub upper: Vec<Line>,
    /// What belongs to the board below, but for its heading.
    pub lower: Vec<Line>,
    pub heading: Option<Heading>,
    /// A `;` line that touches only the board above.
    pub caption: Option<String>,
}

/// A title for the board below.
pub struct Heading {
    pub title: String,
    /// Whether it could be a note instead. A caption then takes priority.
    pub is_doubtful: bool,
}

/// The last paragraph of a gap, and the boards that it touches.
struct Paragraph<'a> {
    lines: &'a [Line],
    touches_above: bool,
    touches_below: bool,
    /// Whether it is source code, in which only a comment or a key is meant for people.
    is_code: bool,
}

impl Gap {
    /// `below` is the first row of the next board.
    pub fn new(mut lines: Vec<Line>, has_board_above: bool, below: Option<&Line>) -> Self {
        // Closing markup, such as a code fence, counts as a blank line. Opening markup is dropped.
        let is_markup = |line: &Line| !line.in_comment && is_markup(line.text());
        let closing = lines.iter_mut().take_while(|line| has_board_above && is_markup(line));
        closing.for_each(|line| *line = Line::default());
        while below.is_some() && lines.pop_if(|line| is_markup(line)).is_some() {}

        let mut gap = Self::default();
        let end = lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
        let start = lines[..end].iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1);
        let (touches_above, touches_below) = (has_board_above && start == 0, end == lines.len());
        if let Some(below) = below.filter(|_| touches_below || !touches_above) {
            let (own, is_code) = (&lines[start..end], below.is_string());
            let paragraph = Paragraph { lines: own, touches_above, touches_below, is_code };
            let found = paragraph.heading();
            // Text above the first board's title is the file's header.
            let is_header = !has_board_above && !own.iter().any(|line| title_key(line).is_some());
            let cut = match &found {
                Some((place, _)) if touches_above || is_header => start + place.start,
                Some(_) => start,
                None if touches_below && !touches_above => start,
                None => lines.len(),
            };
            if let Some((place, heading)) = found {
                lines.drain(start + place.start..start + place.end);
                gap.heading = Some(heading);
            }
            gap.lower = lines.split_off(cut);
        }
        let caption = lines.first().filter(|line| line.text().trim_start().starts_with(';'));
        Self { caption: caption.and_then(title_in).map(str::to_owned), upper: lines, ..gap }
    }
}

impl Paragraph<'_> {
    /// The title for the board below, and the lines that it takes.
    fn heading(&self) -> Option<(Range<usize>, Heading)> {
        if let [first, second] = self.lines
            && let Some(title) = numbered_name(first, second)
        {
            return Some((0..2, Heading { title, is_doubtful: false }));
        }
        let index = if self.lines.len() == 1 { 0 } else { self.title_among_notes()? };
        let (title, text) = (self.title(index)?.to_owned(), self.lines[index].text());
        let is_doubtful = self.lines.len() > 1 || key_of(text).is_some();
        Some((index..index + 1, Heading { title, is_doubtful }))
    }

    fn title(&self, index: usize) -> Option<&str> {
        let line = &self.lines[index];
        let is_meant = behind_comment_mark(line.text()).is_some() || is_named(line);
        title_in(line).filter(|_| is_meant || !self.is_code)
    }

    fn title_among_notes(&self) -> Option<usize> {
        let last = self.lines.len().checked_sub(1)?;
        let is_sure = |&index: &usize| {
            self.title(index).is_some_and(|it| is_number(it) || is_named(&self.lines[index]))
        };
        if self.touches_above || self.lines.iter().any(|line| stored::is_about_moves(line.text())) {
            return Some(last).filter(|last| self.touches_below && is_sure(last));
        }
        if !self.touches_below {
            let mut worded = (0..=last).filter(|&index| !is_ruler(self.lines[index].text()));
            let first = worded.next()?;
            let is_banner = first > 0 && worded.next().is_none();
            return Some(first).filter(|first| is_banner || is_sure(first));
        }
        let mut titles = (0..=last).rev().filter(|&index| self.title(index).is_some());
        titles.clone().find(is_sure).or_else(|| {
            let index = titles.next()?;
            let follows_words = index > 0 && self.title(index - 1).is_some();
            let title = self.title(index)?;
            let ends_sentence =
                title.ends_with(['.', ',']) || title.starts_with(char::is_lowercase);
            (!(follows_words && ends_sentence && title.contains(' '))).then_some(index)
        })
    }
}

pub fn title_key(line: &Line) -> Option<&str> {
    value_of(line.text(), "title").filter(|title| !line.in_comment && !title.is_empty())
}

/// The title that a line would be, if it stood alone before a board.
fn title_in(line: &Line) -> Option<&str> {
    let text = line.text().trim_start();
    if line.in_comment || line.unwrapped.is_some() || is_remark(text) || title_key(line).is_some() {
        return None;
    }
    let commented = behind_comment_mark(text);
    let words = commented.unwrap_or(text);
    let words = words.strip_prefix("**").and_then(|it| it.strip_suffix("**")).unwrap_or(words);
    let is_other = match commented {
        Some(_) => false,
        None => is_markup(words) || stored::is_plainly_moves(words) || words.ends_with(':'),
    };
    name_in(words).or((!is_other && !is_ruler(words) && !is_keyed_note(words)).then_some(words))
}

/// The value in `Name: Attic`, or in JSON's `"title": "Attic",`.
fn name_in(words: &str) -> Option<&str> {
    let quoted = |key| Some(value_of(words, key)?.trim_end_matches(',').trim_matches('"'));
    let name = ["title", "name"].into_iter().find_map(|key| value_of(words, key));
    let name = name.or_else(|| ["\"title\"", "\"name\""].into_iter().find_map(quoted));
    name.map(str::trim).filter(|name| !name.is_empty())
}

fn is_named(line: &Line) -> bool {
    name_in(behind_comment_mark(line.text()).unwrap_or(line.text())).is_some()
}

/// `12`, `#12` or `Level 12: Attic`.
fn is_number(title: &str) -> bool {
    let nouns = ["level", "maze", "puzzle", "screen", "stage", "第"];
    match nouns.iter().find_map(|noun| after_prefix(title, noun)) {
        Some(rest) => rest.trim_start_matches([' ', '#', ':', '.']).starts_with(char::is_numeric),
        None => title.trim_start_matches('#').parse::<u32>().is_ok(),
    }
}

/// `; 44` above `'Duh!'`.
fn numbered_name(first: &Line, second: &Line) -> Option<String> {
    let number = title_in(first).filter(|_| first.text().trim_start().starts_with(';'))?;
    let name = second.text().trim_start();
    let is_quoted = ['\'', '"'].iter().any(|&mark| name.starts_with(mark) && name.ends_with(mark));
    is_quoted.then(|| format!("{number} {name}"))
}

fn is_ruler(text: &str) -> bool {
    text.chars().all(|symbol| "#-=_~;*/ ".contains(symbol))
}
