//! Decoded input, split at end marks, with a limit on the memory that one puzzle's text may take.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use sokoban_klotski::{Encoding, decode};

use super::bytes::Bytes;

/// A line with only EOT (Ctrl-D) ends a text, so that a writer can have its last puzzle answered.
const END_MARK: &[u8] = b"\x04\n";
const READ_BYTES: usize = 4096;
/// About how much memory a byte and a line of text take, once read, copied and worked on.
const BYTE_WEIGHT: usize = 6;
const LINE_WEIGHT: usize = 128;

#[derive(Clone, Copy)]
pub struct Settings {
    pub encoding: Option<&'static Encoding>,
    /// The most memory that the text of one puzzle may take.
    pub max_weight: usize,
}

impl Settings {
    pub fn new(encoding: Option<&'static Encoding>, memory_limit: Option<usize>) -> Self {
        const MAX_WEIGHT_BY_DEFAULT: usize = 1 << 30;
        let max_weight = memory_limit.map_or(MAX_WEIGHT_BY_DEFAULT, |limit| limit / 4);
        Self { encoding, max_weight }
    }
}

/// One text of an input: up to its end, or to an [`END_MARK`]. A clone reads from the same input.
#[derive(Clone)]
pub struct Text {
    input: Arc<Mutex<Decoded>>,
    /// The current line, or a part of it if it is long.
    line: Cursor<Vec<u8>>,
    /// The estimated memory of the text read so far. Its reader resets it after each puzzle.
    weight: Arc<AtomicUsize>,
    max_weight: usize,
}

struct Decoded {
    bytes: Box<dyn BufRead + Send>,
    is_at_end_mark: bool,
}

impl Text {
    pub fn new(bytes: Bytes, settings: Settings) -> io::Result<Self> {
        let bytes = Box::new(decode(bytes, settings.encoding)?);
        let input = Arc::new(Mutex::new(Decoded { bytes, is_at_end_mark: false }));
        let (line, weight) = Default::default();
        Ok(Self { input, line, weight, max_weight: settings.max_weight })
    }

    pub fn weight(&self) -> Arc<AtomicUsize> {
        self.weight.clone()
    }

    /// Skips the end mark at which reading has stopped, and returns whether another text follows.
    pub fn start_next(&self) -> io::Result<bool> {
        let Decoded { bytes, is_at_end_mark } = &mut *self.input.lock().unwrap();
        if !std::mem::take(is_at_end_mark) {
            return Ok(false);
        }
        loop {
            match bytes.fill_buf()?.first() {
                Some(b'\n' | b'\x04') => bytes.consume(1),
                next => return Ok(next.is_some()),
            }
        }
    }

    fn read_line_part(&mut self) -> io::Result<()> {
        let Decoded { bytes, is_at_end_mark } = &mut *self.input.lock().unwrap();
        self.line.set_position(0);
        let line = self.line.get_mut();
        let starts_line = line.last().is_none_or(|&last| last == b'\n');
        line.clear();
        if !*is_at_end_mark {
            bytes.take(READ_BYTES as u64).read_until(b'\n', line)?;
        }
        if starts_line && line == END_MARK {
            *is_at_end_mark = true;
            line.clear();
        }
        let weight = line.len() * BYTE_WEIGHT + usize::from(line.ends_with(b"\n")) * LINE_WEIGHT;
        if self.weight.fetch_add(weight, Relaxed) > self.max_weight {
            return Err(io::Error::other(
                "too large: this much text in one piece does not fit in the memory limit",
            ));
        }
        Ok(())
    }
}

impl BufRead for Text {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.line.fill_buf()?.is_empty() {
            self.read_line_part()?;
        }
        self.line.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.line.consume(amount);
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
