//! Decodes the bytes of a file.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::Event;

use super::line_ends::LineEnds;

const READ_BYTES: usize = 4096;
const MAX_DECLARATION_BYTES: usize = 1024;

/// Decodes `bytes` to UTF-8 with LF line ends as they are read. It needs the `encoding` feature.
///
/// The encoding is that of a byte order mark, or else `encoding`, an XML declaration's, or UTF-8.
/// Invalid bytes become replacement characters.
///
/// ```
/// use sokoban_klotski::{Encoding, SokobanReader, decode};
///
/// let text = decode(&b"; Caf\xe9\r\n5#|#@$.#|5#"[..], Encoding::for_label(b"latin1"))?;
/// assert_eq!(SokobanReader::new(text)?.next().unwrap()?.title(), Some("Café"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode<R: Read>(
    mut bytes: R,
    encoding: Option<&'static Encoding>,
) -> io::Result<impl BufRead + use<R>> {
    let (mut head, mut buffer, mut has_ended) = (Vec::new(), [0; READ_BYTES], false);
    while !has_ended && may_be_incomplete_declaration(&head) {
        let amount = bytes.read(&mut buffer)?;
        head.extend(&buffer[..amount]);
        has_ended = amount == 0;
    }
    let encoding = encoding.or_else(|| declared_encoding(&head)).unwrap_or(UTF_8);
    // A terminal would wait for more if it were read again after its end.
    let rest = bytes.take(if has_ended { 0 } else { u64::MAX });
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build_with_buffer(Cursor::new(head).chain(rest), vec![0; READ_BYTES])?;
    Ok(BufReader::with_capacity(READ_BYTES, LineEnds::new(decoder)))
}

fn may_be_incomplete_declaration(head: &[u8]) -> bool {
    let text = head.trim_ascii_start();
    let is_open = text.first().is_none_or(|&first| first == b'<') && !text.contains(&b'>');
    is_open && head.len() < MAX_DECLARATION_BYTES
}

fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    let mut xml = quick_xml::Reader::from_reader(head.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = xml.read_event() else { return None };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}
