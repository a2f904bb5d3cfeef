//! The lines of a file or pipe of any length. It reads only when no whole line is left.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

const READ_BYTES: usize = 64 << 10;
/// Several times what the largest board takes.
pub const MAX_LINE_MIB: usize = 1;

pub enum Line<'a> {
    Text(&'a str),
    TooLong,
}

pub struct Lines {
    file: File,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// What has been decoded. The lines before `start` have been taken, and none ends before `searched`.
    text: String,
    start: usize,
    searched: usize,
    /// Whether the start of the current line was discarded for being too long.
    is_cut: bool,
    after_cr: bool,
    has_ended: bool,
    number: u64,
}

impl Lines {
    /// A byte order mark overrides `encoding`.
    pub fn new(file: File, encoding: &'static Encoding) -> Self {
        Self {
            file,
            decoder: encoding.new_decoder(),
            bytes: vec![0; READ_BYTES],
            text: String::new(),
            start: 0,
            searched: 0,
            is_cut: false,
            after_cr: false,
            has_ended: false,
            number: 0,
        }
    }

    /// The next whole line that has been read and is not blank, with its number from 1.
    pub fn take(&mut self) -> Option<(u64, Line<'_>)> {
        loop {
            let rest = &self.text.as_bytes()[self.searched..];
            let Some(end) = memchr::memchr2(b'\n', b'\r', rest).map(|at| self.searched + at) else {
                self.searched = self.text.len();
                return None;
            };
            let (line, is_cr) = (&self.text[self.start..end], self.text.as_bytes()[end] == b'\r');
            let ends_crlf =
                std::mem::replace(&mut self.after_cr, is_cr) && !is_cr && line.is_empty();
            self.number += u64::from(!ends_crlf || self.is_cut);
            (self.start, self.searched) = (end + 1, end + 1);
            // Joining files leaves byte order marks inside.
            let line = line.trim_start_matches('\u{feff}').trim_end();
            if std::mem::take(&mut self.is_cut) || line.len() > MAX_LINE_MIB << 20 {
                return Some((self.number, Line::TooLong));
            } else if !line.is_empty() {
                return Some((self.number, Line::Text(line)));
            }
        }
    }

    /// Blocks to read more, once every line has been taken. Returns `false` at the end.
    pub fn read(&mut self) -> io::Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        if self.text.len() - self.start > MAX_LINE_MIB << 20 {
            (self.start, self.is_cut) = (self.text.len(), true);
        }
        self.text.drain(..std::mem::take(&mut self.start));
        self.searched = self.text.len();

        let amount = self.file.read(&mut self.bytes)?;
        self.has_ended = amount == 0;
        self.text.reserve(self.decoder.max_utf8_buffer_length(amount).expect("a read is small"));
        let _all_read =
            self.decoder.decode_to_string(&self.bytes[..amount], &mut self.text, self.has_ended);
        self.text.extend(self.has_ended.then_some('\n'));
        Ok(true)
    }
}
