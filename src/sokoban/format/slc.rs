//! SLC, the XML form of a collection. No DTD is ever opened.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::{EscapeError, resolve_predefined_entity};
use quick_xml::events::{BytesStart, Event};

use super::entry::{Entry, Origin};
use super::keys::{after_prefix, comment_block};
use super::lines::Text;
use super::xsb::RowStart;
use crate::error::{Error, ErrorKind};
use crate::language::message;

/// The deepest that elements may nest. A row is at depth 4.
const MAX_DEPTH: usize = 64;

pub struct Reader<'a> {
    xml: quick_xml::Reader<Positioned<'a>>,
    buffer: Vec<u8>,
    builder: Builder,
}

impl<'a> Reader<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let mut xml = quick_xml::Reader::from_reader(Positioned { text, line: 1, characters: 0 });
        xml.config_mut().expand_empty_elements = true;
        Self { xml, buffer: Vec::new(), builder: Builder::default() }
    }

    pub fn notes(&self) -> &str {
        &self.builder.notes
    }

    pub fn read_entry(&mut self) -> Result<Option<Entry>, Error> {
        while self.builder.finished.is_none() {
            self.buffer.clear();
            let event = self.xml.read_event_into(&mut self.buffer);
            let Positioned { line, characters, .. } = *self.xml.get_ref();
            let taken = match event {
                Ok(Event::Eof) if self.builder.open.is_empty() => break,
                Ok(event) => self.builder.take(event, RowStart { line, margin: Some(characters) }),
                Err(quick_xml::Error::Io(error)) => {
                    return Err(Error::new(ErrorKind::InvalidFile, &*error));
                }
                Err(error) => Err(error.into()),
            };
            taken.map_err(|cause| {
                let cause = message!("file-bad-xml", cause = cause.to_string());
                Error::new(ErrorKind::InvalidFile, message!("at-line", line, cause))
            })?;
        }
        Ok(self.builder.finished.take())
    }
}

type Fault = Box<dyn std::error::Error>;

struct Element {
    name: String,
    /// Whether it only marks up some of its parent's text, as `<b>` does.
    is_inline: bool,
}

#[derive(Default)]
struct Builder {
    /// The elements that are open, the outermost first.
    open: Vec<Element>,
    doctype: String,
    /// The text of the innermost element that is not inline.
    content: String,
    /// The `Level` element that is open, if any.
    level: Option<Entry>,
    finished: Option<Entry>,
    notes: String,
}

impl Builder {
    /// `end` is where the event ends in the text.
    fn take(&mut self, event: Event, end: RowStart) -> Result<(), Fault> {
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => {
                return Err(format!("too large: elements may nest {MAX_DEPTH} deep").into());
            }
            Event::Start(tag) => self.open(&tag, end)?,
            Event::End(_) => self.close(),
            Event::DocType(text) => self.doctype = (*text).to_owned(),
            Event::Text(text) => self.content.push_str(&text),
            Event::CData(text) => self.content.push_str(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref()? {
                Some(symbol) => self.content.push(symbol),
                None => {
                    let known = resolve_predefined_entity(&name);
                    self.content += known.ok_or_else(|| self.unknown_entity(&name))?;
                }
            },
            Event::Eof => return Err("the file ends inside an element".into()),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, end: RowStart) -> Result<(), Fault> {
        let name = tag.local_name();
        let name: &str = name.as_ref();
        let is_inline = self.is_inline(name);
        self.open.push(Element { name: name.to_owned(), is_inline });
        if is_inline {
            return Ok(());
        }
        self.keep_loose_text();
        let author = |it: &Self| it.attribute(tag, "Copyright").map(|it| key_line("Author", it));
        match (name, &mut self.level) {
            ("LevelCollection", _) => {
                let author = author(self)?;
                self.notes += &author;
            }
            ("Level", _) => {
                let (title, origin) = (self.attribute(tag, "Id")?, Origin::Line(end.line));
                self.level = Some(Entry::of_text(title, String::new(), origin, author(self)?));
            }
            ("L", Some(Entry { origin: Origin::Rows(starts), .. })) => starts.push(end),
            ("L", Some(level)) => level.origin = Origin::Rows(vec![end]),
            _ => {}
        }
        Ok(())
    }

    fn is_inline(&self, name: &str) -> bool {
        let [_root, .., parent] = &self.open[..] else { return false };
        let holds_text = parent.is_inline
            || ["L", "Title", "Description"].contains(&&*parent.name)
            || !self.content.trim_start().is_empty();
        let is_container = |name| ["LevelCollection", "Level"].contains(&name);
        holds_text && name != "L" && !is_container(name) && !is_container(&parent.name)
    }

    /// Text that stands between elements becomes a comment.
    fn keep_loose_text(&mut self) {
        let notes = self.level.as_mut().map_or(&mut self.notes, |level| &mut level.notes);
        *notes += &comment_block(self.content.trim());
        self.content.clear();
    }

    fn close(&mut self) {
        let Some(Element { name, is_inline }) = self.open.pop() else { return };
        let name = name.as_str();
        if is_inline {
            self.content.extend(["br", "p", "div", "li"].contains(&name).then_some('\n'));
            return;
        } else if name == "Level" {
            self.keep_loose_text();
        }
        match (name, &mut self.level) {
            ("L", Some(level)) => {
                level.board.extend(self.content.split('\n'));
                level.board.push('\n');
            }
            ("Level", level) => self.finished = level.take(),
            (_, Some(level)) if level.title.is_none() && name.eq_ignore_ascii_case("title") => {
                level.title = one_line(&self.content);
            }
            (_, Some(level)) => level.notes += &note(name, &self.content),
            (_, None) => self.notes += &note(name, &self.content),
        }
        self.content.clear();
    }

    fn attribute(&self, tag: &BytesStart, name: &str) -> Result<Option<String>, Fault> {
        let Some(attribute) = tag.try_get_attribute(name)? else { return Ok(None) };
        match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Err(quick_xml::Error::Escape(EscapeError::UnrecognizedEntity(_, entity))) => {
                Err(self.unknown_entity(&entity))
            }
            value => Ok(one_line(&value?)),
        }
    }

    /// A file's own entities are not expanded, since a few of them can stand for gigabytes.
    fn unknown_entity(&self, name: &str) -> Fault {
        let mut declarations = self.doctype.split("<!ENTITY").skip(1);
        match declarations.any(|it| it.split_whitespace().next() == Some(name)) {
            true => format!(
                "the file declares the entity &{name}; itself, and such entities are not \
                 expanded: write its text in its place"
            ),
            false => format!("unknown entity &{name};"),
        }
        .into()
    }
}

/// Any other element as a SOK note.
fn note(name: &str, content: &str) -> String {
    let is_key = name.chars().all(char::is_alphabetic) && after_prefix(name, "comment").is_none();
    if is_key && name != "Description" && !content.contains('#') || name == "Title" {
        key_line(name, one_line(content))
    } else {
        comment_block(content.trim())
    }
}

fn one_line(text: &str) -> Option<String> {
    Some(text.trim().replace(['\n', '\r'], " ")).filter(|text| !text.is_empty())
}

fn key_line(key: &str, value: Option<String>) -> String {
    value.map(|value| format!("{key}: {value}\n")).unwrap_or_default()
}

/// A text that tracks the line and the column that have been reached.
struct Positioned<'a> {
    text: Text<'a>,
    line: usize,
    characters: usize,
}

impl BufRead for Positioned<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        // These bytes are in the buffer already, so nothing is read for them.
        let passed = if amount > 0 { self.text.fill_buf().unwrap_or_default() } else { &[] };
        for &byte in passed.iter().take(amount) {
            match byte {
                b'\n' => (self.line, self.characters) = (self.line + 1, 0),
                0x80..0xc0 => {}
                _ => self.characters += 1,
            }
        }
        self.text.consume(amount);
    }
}

impl Read for Positioned<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
