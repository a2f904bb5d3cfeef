//! SLC, the XML form of a collection. No DTD is ever opened.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::collection::{Collection, Entry, FileError, Origin};
use super::lines::{closes_comment, opens_comment};

/// The deepest that elements may nest. A row is at depth 4.
const MAX_DEPTH: usize = 64;

pub fn read(text: &str) -> Result<Collection, FileError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut builder = Builder { cursor: Cursor::new(text), ..Builder::default() };
    loop {
        let taken = match reader.read_event() {
            Ok(Event::Eof) if builder.depth == 0 => break,
            Ok(event) => builder.take(event, reader.buffer_position() as usize),
            Err(error) => Err(error.into()),
        };
        if let Err(cause) = taken {
            let (line, _) = builder.cursor.advance(reader.buffer_position() as usize);
            return Err(FileError::Xml { line, cause: cause.to_string() });
        }
        if builder.entries.len() > Collection::MAX_LEVELS {
            return Err(FileError::TooManyLevels);
        }
    }
    Ok(Collection { notes: builder.notes, entries: builder.entries })
}

type Fault = Box<dyn std::error::Error>;

#[derive(Default)]
struct Builder<'a> {
    cursor: Cursor<'a>,
    depth: usize,
    /// The text since the last start tag.
    content: String,
    /// The `Level` element that is open, if any.
    level: Option<Draft>,
    notes: String,
    entries: Vec<Entry>,
}

struct Draft {
    title: Option<String>,
    notes: String,
    line: usize,
    board: String,
    row_starts: Vec<(usize, usize)>,
}

impl Builder<'_> {
    /// `end` is where the event ends in the text.
    fn take(&mut self, event: Event, end: usize) -> Result<(), Fault> {
        match event {
            Event::Start(_) if self.depth == MAX_DEPTH => {
                return Err(format!("too large: elements may nest {MAX_DEPTH} deep").into());
            }
            Event::Start(tag) => self.open(&tag, end)?,
            Event::End(tag) => self.close(tag.local_name().as_ref()),
            Event::Text(text) => self.content.push_str(&text),
            Event::CData(text) => self.content.push_str(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref()? {
                Some(symbol) => self.content.push(symbol),
                None => {
                    let known = resolve_predefined_entity(&name);
                    self.content += known.ok_or_else(|| format!("unknown entity &{};", &*name))?;
                }
            },
            Event::Eof => return Err("the file ends inside an element".into()),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, end: usize) -> Result<(), Fault> {
        self.depth += 1;
        self.content.clear();
        let author = || attribute(tag, "Copyright").map(|author| key_line("Author", author));
        match (tag.local_name().as_ref(), &mut self.level) {
            ("LevelCollection", _) => self.notes += &author()?,
            ("Level", _) => {
                self.level = Some(Draft {
                    title: attribute(tag, "Id")?,
                    notes: author()?,
                    line: self.cursor.advance(end).0,
                    board: String::new(),
                    row_starts: Vec::new(),
                });
            }
            ("L", Some(level)) => level.row_starts.push(self.cursor.advance(end)),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.depth -= 1;
        match (name, &mut self.level) {
            ("L", Some(level)) => {
                level.board.extend(self.content.split('\n'));
                level.board.push('\n');
            }
            ("Level", level) => self.entries.extend(level.take().map(Draft::into_entry)),
            ("Title" | "Email" | "Url", None) => {
                self.notes += &key_line(name, one_line(&self.content));
            }
            ("Description", None) => self.notes += &comment_block(&self.content),
            _ => {}
        }
        self.content.clear();
    }
}

impl Draft {
    fn into_entry(self) -> Entry {
        let origin = match self.row_starts.is_empty() {
            true => Origin::Line(self.line),
            false => Origin::Rows(self.row_starts),
        };
        let title = self.title.map(String::into_boxed_str);
        Entry { title, board: self.board.into(), origin, notes: self.notes }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Fault> {
    let Some(attribute) = tag.try_get_attribute(name)? else { return Ok(None) };
    Ok(one_line(&attribute.normalized_value(XmlVersion::Implicit1_0)?))
}

fn one_line(text: &str) -> Option<String> {
    Some(text.trim().replace(['\n', '\r'], " ")).filter(|text| !text.is_empty())
}

fn key_line(key: &str, value: Option<String>) -> String {
    value.map(|value| format!("{key}: {value}\n")).unwrap_or_default()
}

/// Free text as a SOK note, in which nothing is taken for a board or a key.
fn comment_block(text: &str) -> String {
    let mut block = String::new();
    for line in text.trim().lines() {
        let quote = if opens_comment(line) || closes_comment(line) { "> " } else { "" };
        block.extend([quote, line.trim_end(), "\n"]);
    }
    if block.is_empty() { block } else { format!("Comment:\n{block}Comment-End:\n") }
}

/// Turns byte offsets, which only grow, into a line and the characters before the offset on it.
#[derive(Default)]
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    lines_passed: usize,
    characters: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    fn advance(&mut self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset).max(self.offset);
        for symbol in self.text[self.offset..offset].chars() {
            self.lines_passed += usize::from(symbol == '\n');
            self.characters = if symbol == '\n' { 0 } else { self.characters + 1 };
        }
        self.offset = offset;
        (self.lines_passed + 1, self.characters)
    }
}
